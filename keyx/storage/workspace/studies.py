"""The workspace's studies, with their reviewers and every answer."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from keyx.analyses.review.assignment import assigned, share_for_newcomer
from keyx.analyses.review.blinding import Blind
from keyx.analyses.review.study import Answer, Fieldwork, Kind, Reviewer, Study
from keyx.errors import KeyxError
from keyx.storage.workspace.studies_file import decoded, encoded, studies_database
from keyx.storage.workspace.study_models import seen_texts
from keyx.storage.workspace.workspace import Workspace
from keyx.support.strings import unused_name

# With max(), SQLite takes the other columns from the row that holds the maximum.
_IN_FORCE = """
    SELECT reviewer, item, question, subject, value FROM (
        SELECT max(answers.id) AS latest, reviewer, item, question, subject, value
        FROM reviewers JOIN answers ON reviewer = reviewers.id WHERE reviewers.{} = ?
        GROUP BY reviewer, item, question, subject
    ) WHERE value IS NOT NULL ORDER BY latest"""


@dataclass(frozen=True)
class StudyEntry:
    """A line in the list of studies. `created` is in UTC."""

    id: str
    name: str
    kind: Kind
    corpus: str
    created: str
    closed: bool


@dataclass(frozen=True)
class Invitation:
    """What a valid link leads to."""

    blind: Blind
    closed: bool


class Studies:
    """The store of studies. Safe to use from several threads and processes at once."""

    def __init__(self, home: Path) -> None:
        self._db = studies_database(home)
        self.path = self._db.path
        self._designs: dict[str, Study] = {}
        self._db.check()

    def entries(self) -> list[StudyEntry]:
        """The studies, newest first."""
        with self._db.reading() as db:
            rows = db.execute(
                "SELECT id, name, kind, corpus, created, closed FROM studies ORDER BY rowid DESC"
            )
            return [replace(StudyEntry(*row), closed=bool(row[-1])) for row in rows]

    def create(self, study: Study, reviewers: Sequence[str], per_document: int) -> str:
        """Freeze a study and invite its reviewers. Returns its id. A name that is taken gets a number."""
        shares = assigned(len(study.items), len(reviewers), per_document, study.seed)
        if not all(shares):
            raise KeyxError("Some reviewers would have no document. Add documents, or reviewers for each.")
        study_id = secrets.token_hex(4)
        with self._db.transaction() as db:
            taken = {name for (name,) in db.execute("SELECT name FROM studies")}
            study = replace(study, name=unused_name(study.name, taken))
            db.execute(
                "INSERT INTO studies (id, name, kind, corpus, salt) VALUES (?, ?, ?, ?, ?)",
                (study_id, study.name, study.kind, study.corpus, secrets.token_hex(16)),
            )
            db.execute("INSERT INTO designs VALUES (?, ?)", (study_id, encoded(study)))
            for name, share in zip(reviewers, shares, strict=True):
                _invite(db, study_id, name, share)
        return study_id

    def fieldwork(self, study_id: str) -> Fieldwork:
        with self._db.reading() as db:

            def rows(query: str) -> list[tuple]:
                return db.execute(query, (study_id,)).fetchall()

            if not (state := rows("SELECT closed, created FROM studies WHERE id = ?")):
                raise KeyxError("This study is not in the workspace; it may have been deleted.")
            reviewers = rows(
                "SELECT id, name, items, token, revoked FROM reviewers WHERE study = ? ORDER BY id"
            )
            answers = rows(_IN_FORCE.format("study"))
            settled = rows("SELECT item, phrase, grade FROM settled WHERE study = ?")
            comments = rows(
                "SELECT item, id, comment FROM settled_comments"
                " JOIN reviewers ON id = reviewer WHERE study = ?"
            )
        (closed, created), study = state[0], self._design(study_id)
        return Fieldwork(
            study_id,
            replace(study, seen=seen_texts(Workspace(self.path.parent), study, created)),
            tuple(_reviewer(*row) for row in reviewers),
            tuple(Answer(*row) for row in answers),
            {(item, phrase): grade for item, phrase, grade in settled},
            frozenset(comments),
            closed=bool(closed),
        )

    def add_reviewer(self, study_id: str, name: str) -> None:
        share = share_for_newcomer(self.fieldwork(study_id))
        with self._db.transaction() as db:
            _invite(db, study_id, name, share)

    def revoke(self, reviewer: int) -> None:
        """Revoke a reviewer's link. The link stops working; the answers stay."""
        self._db.write("UPDATE reviewers SET revoked = 1 WHERE id = ?", reviewer)

    def renew(self, reviewer: int) -> None:
        """A new link to the same assignment and answers; the old one stops working."""
        self._db.write(
            "UPDATE reviewers SET revoked = 0, token = ?, digest = ? WHERE id = ?", *_link(), reviewer
        )

    def set_closed(self, study_id: str, closed: bool) -> None:
        self._db.write("UPDATE studies SET closed = ? WHERE id = ?", closed, study_id)

    def delete(self, study_id: str) -> None:
        self._db.write_on_full_disk(lambda db: db.execute("DELETE FROM studies WHERE id = ?", (study_id,)))

    def settle(self, study_id: str, item: int, key: str, grade: int | None) -> None:
        """Overrule the reviewers on a phrase, or with None, stop doing so."""
        if grade is None:
            self._db.write(
                "DELETE FROM settled WHERE study = ? AND item = ? AND phrase = ?", study_id, item, key
            )
        else:
            self._db.write("REPLACE INTO settled VALUES (?, ?, ?, ?)", study_id, item, key, grade)

    def settle_comment(self, comment: Answer, settled: bool) -> None:
        """Mark a comment as dealt with, or not.

        The text is kept, so that a comment which its author changes comes up again.
        """
        text = comment.value if settled else ""
        self._db.write("REPLACE INTO settled_comments VALUES (?, ?, ?)", comment.reviewer, comment.item, text)

    def invitation(self, token: str) -> Invitation | None:
        """What a link's token leads to.

        Found by digest, so that the time the search takes tells nothing about any token.
        """
        with self._db.reading() as db:
            row = db.execute(
                "SELECT study, salt, closed, reviewers.id, reviewers.name, items, token, revoked"
                " FROM reviewers JOIN studies ON studies.id = study WHERE digest = ? AND NOT revoked",
                (_digest(token),),
            ).fetchone()
        if row is None:
            return None
        study_id, salt, closed, *columns = row
        reviewer = _reviewer(*columns)
        if not secrets.compare_digest(reviewer.token, token):
            return None
        return Invitation(Blind(self._design(study_id), reviewer, salt), bool(closed))

    def answers_of(self, reviewer: Reviewer) -> list[Answer]:
        with self._db.reading() as db:
            return [Answer(*row) for row in db.execute(_IN_FORCE.format("id"), (reviewer.id,))]

    def record(self, reviewer: Reviewer, answers: Sequence[tuple[str, Answer]]) -> bool:
        """Store each (receipt, answer) once, however often it comes. False if the link has just lapsed."""
        with self._db.transaction() as db:
            valid = db.execute(
                "SELECT 1 FROM reviewers JOIN studies ON studies.id = study"
                " WHERE digest = ? AND NOT revoked AND NOT closed",
                (_digest(reviewer.token),),
            ).fetchone()
            if valid:
                db.executemany(
                    "INSERT INTO answers (reviewer, receipt, item, question, subject, value)"
                    " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (reviewer, receipt) DO NOTHING",
                    [
                        (reviewer.id, receipt, a.item, a.question, a.subject, a.value)
                        for receipt, a in answers
                    ],
                )
        return bool(valid)

    def _design(self, study_id: str) -> Study:
        if study_id not in self._designs:
            with self._db.reading() as db:
                row = db.execute("SELECT design FROM designs WHERE study = ?", (study_id,)).fetchone()
            try:
                self._designs[study_id] = decoded(row[0])
            except (ValueError, KeyError, TypeError) as error:
                raise self._db.damaged() from error
        return self._designs[study_id]


def _invite(db: sqlite3.Connection, study_id: str, name: str, share: Sequence[int]) -> None:
    if not (name := " ".join(name.split())):
        raise KeyxError("A reviewer needs a name. Initials or a number will do.")
    # `keyx report` takes ANNA and Anna for one reviewer.
    others = db.execute("SELECT name FROM reviewers WHERE study = ?", (study_id,))
    if name.casefold() in {other.casefold() for (other,) in others}:
        raise KeyxError(f"Two reviewers are called {name}. Give each a name of their own.")
    db.execute(
        "INSERT INTO reviewers (study, name, items, token, digest) VALUES (?, ?, ?, ?, ?)",
        (study_id, name, json.dumps(share), *_link()),
    )


def _reviewer(number: int, name: str, items: str, token: str, revoked: int) -> Reviewer:
    return Reviewer(number, name, tuple(json.loads(items)), token, bool(revoked))


def _link() -> tuple[str, bytes]:
    """A new link's token, and its digest.

    The token is hexadecimal: mail programs take a final hyphen or underscore for punctuation.
    """
    token = secrets.token_hex(20)
    return token, _digest(token)


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()
