"""The links by which guests come in, each for some corpora."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from keyx.engine.settings import require
from keyx.storage.workspace.database import Database

# A link is this path and its token. Links that were handed out must keep working.
GUEST_PREFIX = "/g/"
_MIGRATIONS = (
    (
        """CREATE TABLE links (id TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE, corpora TEXT NOT NULL,
            created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
    ),
    ("ALTER TABLE links ADD columns TEXT NOT NULL DEFAULT '{}'",),
)


@dataclass(frozen=True)
class GuestLink:
    id: str
    token: str = field(repr=False)
    corpora: tuple[str, ...]  # their ids; the link opens on the first
    created: str  # in UTC
    columns: Mapping[str, Sequence[str]]  # by corpus, those that guests get beside id, title, text and gold


class GuestLinks:
    def __init__(self, home: Path) -> None:
        self._db = Database(home / "guests.sqlite", _MIGRATIONS, "delete it and make new guest links")

    def entries(self) -> list[GuestLink]:
        """The links in force, newest first."""
        rows = self._db.rows("SELECT id, token, corpora, created, columns FROM links ORDER BY rowid DESC")
        try:
            return [
                GuestLink(id_, token, tuple(json.loads(ids)), made, dict(json.loads(columns)))
                for id_, token, ids, made, columns in rows
            ]
        except (ValueError, TypeError) as error:
            raise self._db.damaged() from error

    def opened_by(self, token: str) -> GuestLink | None:
        offered = token.encode(errors="replace")
        return next(
            (one for one in self.entries() if secrets.compare_digest(one.token.encode(), offered)), None
        )

    def create(
        self, corpus_ids: Sequence[str], columns: Mapping[str, Sequence[str]] | None = None
    ) -> GuestLink:
        require(bool(corpus_ids), "Choose at least one corpus for your guests.")
        row = (secrets.token_hex(4), secrets.token_urlsafe(16), json.dumps(list(corpus_ids)))
        self._db.write(
            "INSERT INTO links (id, token, corpora, columns) VALUES (?, ?, ?, ?)",
            *row,
            json.dumps(columns or {}),
        )
        return next(link for link in self.entries() if link.id == row[0])

    def sharing(self, corpus_id: str) -> list[GuestLink]:
        return [link for link in self.entries() if corpus_id in link.corpora]

    def share_in_place_of(self, earlier: str, corpus_id: str) -> None:
        """Put a corpus before the earlier one in each link. The earlier stays, for guests who work on it."""
        for link in self.sharing(earlier):
            place = link.corpora.index(earlier)
            corpora = [*link.corpora[:place], corpus_id, *link.corpora[place:]]
            columns = {**link.columns, corpus_id: link.columns.get(earlier, ())}
            changed = json.dumps(corpora), json.dumps(columns), link.id
            self._db.write("UPDATE links SET corpora = ?, columns = ? WHERE id = ?", *changed)

    def revoke(self, link_id: str) -> None:
        self._db.write_on_full_disk(lambda db: db.execute("DELETE FROM links WHERE id = ?", (link_id,)))
