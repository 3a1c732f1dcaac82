"""Stored link indexes."""

import sqlite3
from pathlib import Path

from keyx.storage.workspace import cached_files
from keyx.storage.workspace.catalogue import Catalogue, Change, digest_of, names_in, tidy_name
from keyx.storage.workspace.database import make_folder
from keyx.storage.workspace.entries import IndexEntry
from keyx.storage.workspace.guest_limits import require_owner
from keyx.support.files import written_atomically
from keyx.support.strings import unused_name


class IndexStore:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def entries(self) -> list[IndexEntry]:
        rows = self._catalogue.db.rows("SELECT id, name, created FROM indexes ORDER BY rowid")
        file = self._catalogue.file
        return [IndexEntry(id_, name, file(self._index_path(id_)), created) for id_, name, created in rows]

    def add(self, name: str, data: bytes, within: Change | None = None) -> str:
        """Store a link index, and return its id.

        The same index is stored once. A file that is none is refused.
        """
        name, digest = tidy_name(name), digest_of(data)
        if known := self._catalogue.db.rows("SELECT id FROM indexes WHERE digest = ?", digest):
            return known[0][0]
        require_owner("add knowledge bases")

        def insert(db: sqlite3.Connection) -> None:
            unused = unused_name(name, names_in(db.execute("SELECT name FROM indexes")))
            db.execute("INSERT INTO indexes (id, name, digest) VALUES (?, ?, ?)", (index_id, unused, digest))

        with self._catalogue.change(within) as change:
            path = self._index_path(index_id := change.claim())
            make_folder(path.parent)
            with written_atomically(path) as file:
                file.write(data)
            cached_files.check_index(path, name)
            change.writes.append(insert)
        return index_id

    def rename(self, index_id: str, name: str) -> None:
        self._catalogue.rename("indexes", index_id, name)

    def delete(self, index_id: str) -> None:
        self._catalogue.delete("indexes", index_id, self._index_path(index_id))

    def _index_path(self, index_id: str) -> Path:
        return self._catalogue.home / "indexes" / f"{index_id}.npz"
