"""Ids that collide, texts that repeat and records that files share, across all the files of an import."""

import hashlib
import string
from array import array
from collections.abc import Container, Iterator

from keyx.engine.documents import Document
from keyx.readers.import_report import ImportReport
from keyx.readers.stages.column_labels import DOI, YEAR, doi_in, labelled_value

_NOT_LETTERS = (string.punctuation + string.whitespace).encode()
# Many a record of one year has one of these titles.
_COMMON_TITLES = frozenset(
    "editorial guesteditorial introduction preface foreword conclusion conclusions erratum correction reply "
    "bookreview bookreviews lettertotheeditor frontmatter tableofcontents index untitled".split()
)


def _digest(key: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest()) if key else 0


class Repeats:
    """What tells the documents of an import apart: an id and a few numbers for each."""

    def __init__(self) -> None:
        self.ids: list[str] = []
        self.tables = array("L")  # The number of each document's file or sheet.
        self._has_text = array("B")
        self._texts, self._dois, self._titles = array("Q"), array("Q"), array("Q")

    def add(self, document: Document, table: int) -> None:
        self.ids.append(document.id)
        self.tables.append(table)
        self._has_text.append(bool(document.text))
        # Like Document.fingerprint, at a tenth of the cost.
        self._texts.append(_digest(b"=" + document.content.lower().encode().translate(None, _NOT_LETTERS)))
        doi = doi_in(labelled_value(document.metadata, DOI) or document.id)
        self._dois.append(_digest(doi.lower().encode()))
        year = labelled_value(document.metadata, YEAR)
        title = "".join(filter(str.isalnum, document.title.casefold())) if year else ""
        self._titles.append(
            _digest(f"{title} {year}".encode() if title and title not in _COMMON_TITLES else b"")
        )

    def keep_first(self, count: int) -> None:
        for values in (self.ids, self.tables, self._has_text, self._texts, self._dois, self._titles):
            del values[count:]

    def shared(self) -> dict[int, int]:
        """The position of each spare copy of a record in several files, and that of the copy to keep.

        The first copy with a text is the one to keep. Records with different DOIs are never the same.
        """
        copies: dict[int, list[int]] = {}
        for position, first in self._matches():
            copies.setdefault(first, [first]).append(position)
        spare: dict[int, int] = {}
        for positions in copies.values():
            kept = max(positions, key=self._has_text.__getitem__)
            spare |= {position: kept for position in positions if self.tables[position] != self.tables[kept]}
        return dict(sorted(spare.items()))

    def _matches(self) -> Iterator[tuple[int, int]]:
        """Each record that an earlier file has too, with the position of the first of them."""
        if not self.tables or self.tables[0] == self.tables[-1]:
            return
        by_doi: dict[int, int] = {}
        by_title: dict[int, int] = {}
        for position, (doi, title) in enumerate(zip(self._dois, self._titles, strict=True)):
            first = by_doi.get(doi)
            if (
                first is None
                and (alike := by_title.get(title)) is not None
                and not (doi and self._dois[alike])
            ):
                first = alike
            if first is None or self.tables[first] == self.tables[position]:
                first = position
            else:
                yield position, first
            for key, firsts in ((doi, by_doi), (title, by_title)):
                if key:
                    firsts.setdefault(key, first)

    def settle(self, report: ImportReport, dropped: Container[int]) -> dict[int, str]:
        """Reports repeated ids and texts, and gives the new id at each position whose id came before.

        A new id is never one that another document has.
        """
        renamed = {}
        last_suffix = dict.fromkeys(self.ids, 0)
        first_with: dict[int, str] = {}
        for position, id_ in enumerate(self.ids):
            if position in dropped:
                continue
            last_suffix[id_] += 1
            if last_suffix[id_] > 1:
                while f"{id_}-{last_suffix[id_]}" in last_suffix:
                    last_suffix[id_] += 1
                renamed[position] = self.ids[position] = f"{id_}-{last_suffix[id_]}"
                report.renamed.add(renamed[position], id_, renamed[position])
            first = first_with.setdefault(self._texts[position], self.ids[position])
            if first != self.ids[position]:
                report.duplicates.add(self.ids[position], first)
        return renamed
