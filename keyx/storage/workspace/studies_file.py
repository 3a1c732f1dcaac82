"""The SQLite file that holds studies: its tables, and a study's design as JSON."""

import json
from pathlib import Path

from keyx.analyses.review.study import Contender, Item, PooledPhrase, Study
from keyx.engine.documents import Document
from keyx.storage.workspace.database import Database

_TABLES = (
    """studies (id TEXT PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, corpus TEXT NOT NULL,
        created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, closed INTEGER NOT NULL DEFAULT 0,
        salt TEXT NOT NULL)""",
    """designs (study TEXT PRIMARY KEY REFERENCES studies ON DELETE CASCADE, design TEXT NOT NULL)""",
    """reviewers (id INTEGER PRIMARY KEY AUTOINCREMENT,
        study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, name TEXT NOT NULL, items TEXT NOT NULL,
        token TEXT NOT NULL, digest BLOB NOT NULL UNIQUE, revoked INTEGER NOT NULL DEFAULT 0,
        UNIQUE (study, name))""",
    # Rows are only ever added; the last on a subject is in force. A repeated receipt is a retry.
    """answers (id INTEGER PRIMARY KEY, reviewer INTEGER NOT NULL REFERENCES reviewers ON DELETE CASCADE,
        receipt TEXT NOT NULL, item INTEGER NOT NULL, question TEXT NOT NULL, subject TEXT NOT NULL,
        value TEXT, stored TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, UNIQUE (reviewer, receipt))""",
    """settled (study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, item INTEGER NOT NULL,
        phrase TEXT NOT NULL, grade INTEGER NOT NULL, PRIMARY KEY (study, item, phrase))""",
    """settled_comments (reviewer INTEGER NOT NULL REFERENCES reviewers ON DELETE CASCADE,
        item INTEGER NOT NULL, comment TEXT NOT NULL, PRIMARY KEY (reviewer, item))""",
)
_MIGRATIONS = (tuple(f"CREATE TABLE {table}" for table in _TABLES),)


def studies_database(home: Path) -> Database:
    return Database(home / "studies.sqlite", _MIGRATIONS, "move it away to start afresh", may_be_empty=False)


def encoded(study: Study) -> str:
    """A study as JSON. Spelt out, so that renaming a field in the code cannot change the stored format."""
    return json.dumps(
        {
            "name": study.name,
            "kind": study.kind,
            "contenders": [[one.label, one.method, one.settings] for one in study.contenders],
            "top": study.top,
            "instructions": study.instructions,
            "corpus": study.corpus,
            "sampling": study.sampling,
            "seed": study.seed,
            "column": study.column,
            "passed_over": study.passed_over,
            "setup": study.setup,
            "tuned_on": study.tuned_on,
            "items": [
                {
                    "id": item.document.id,
                    "title": item.document.title,
                    "text": item.document.text,
                    "metadata": dict(item.document.metadata),
                    "pool": [[one.text, one.key, one.spans, dict(one.ranks)] for one in item.pool],
                }
                for item in study.items
            ],
        }
    )


def decoded(design: str) -> Study:
    stored = json.loads(design)
    items = [
        Item(
            Document(item["id"], item["text"], item["title"], metadata=item["metadata"]),
            tuple(
                PooledPhrase(text, key, tuple((start, stop) for start, stop in spans), ranks)
                for text, key, spans, ranks in item["pool"]
            ),
        )
        for item in stored["items"]
    ]
    return Study(
        name=stored["name"],
        kind=stored["kind"],
        contenders=tuple(Contender(*one) for one in stored["contenders"]),
        top=stored["top"],
        items=tuple(items),
        instructions=stored["instructions"],
        corpus=stored["corpus"],
        sampling=stored["sampling"],
        seed=stored["seed"],
        column=stored.get("column", ""),
        passed_over=stored.get("passed_over", 0),
        setup=stored.get("setup", {}),
        tuned_on={label: tuple(ids) for label, ids in stored.get("tuned_on", {}).items()},
    )
