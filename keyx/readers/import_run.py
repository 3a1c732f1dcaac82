"""An import from start to end. A file that fails is refused whole, and the others are still read."""

import io
from array import array
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from keyx.engine.documents import Document
from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.archives import Unpacked, check_depth, gunzipped, members, opened_archive
from keyx.readers.copies import find_copies
from keyx.readers.file_content import FileContent
from keyx.readers.format_detection import UnknownFormat, check_ending, tables_in
from keyx.readers.import_report import COPY, ImportReport, Tally, UnreadFile
from keyx.readers.input_files import InputFile, Source, Upload, files_of, unread_because
from keyx.readers.raw_tables import RawTable, one_document
from keyx.readers.read_options import ReadOptions
from keyx.readers.spool import Spool
from keyx.readers.stages.column_roles import find_column
from keyx.readers.stages.gold_keyphrases import GOLD_SUFFIXES, GoldFiles, keyphrases_in_file
from keyx.readers.stages.table_documents import NoDocuments, TableReading

if TYPE_CHECKING:
    from pandas import DataFrame

DEFAULTS = ReadOptions()


@dataclass(frozen=True)
class ImportedDocuments:
    documents: list[Document]
    report: ImportReport


@dataclass(frozen=True)
class DocumentStream:
    """Documents that wait on disk. It has a length, and can be gone through any number of times."""

    report: ImportReport
    _spool: Spool
    _renamed: dict[int, str]
    _dropped: Container[int]

    def __len__(self) -> int:
        return self.report.documents

    def __iter__(self) -> Iterator[Document]:
        for position, document in enumerate(self._spool):
            if position not in self._dropped:
                yield replace(document, id=self._renamed[position]) if position in self._renamed else document


def stream_documents(
    sources: Iterable[Source],
    options: ReadOptions = DEFAULTS,
    check: Callable[[Document], None] | None = None,
) -> DocumentStream:
    """The documents of these sources. Every file is read first, so the report is complete from the start.

    Trouble with a file goes into the report. Only options that cannot be met raise KeyxError.
    `check` sees each document as it is read, and refuses its file by raising one.
    """
    _check_encoding(options.encoding)
    run = _Run(options, check)
    sources = list(sources)
    files = [file for source in sources for file in files_of(source, run.report)]
    run.read_files(files, alone=len(files) == 1)
    report = run.report
    if not (report.files or report.refusals):
        for source in sources:
            name = source.name if isinstance(source, Upload) else str(source)
            report.refusals.append(UnreadFile(name, "There are no documents in it that keyx can read."))
    return run.finished()


def read_sources(sources: Iterable[Source], options: ReadOptions = DEFAULTS) -> ImportedDocuments:
    """As `stream_documents`, with all documents in memory."""
    stream = stream_documents(sources, options)
    return ImportedDocuments(list(stream), stream.report)


def read_text(text: str, name: str) -> ImportedDocuments:
    """A typed or pasted text as one document, whatever format it resembles. None if it is empty."""
    run = _Run(DEFAULTS)
    with suppress(NoDocuments):
        reading = TableReading(one_document("text", text), name, name, DEFAULTS, run.report)
        run.keep(reading, 0)
        run.report.files.append(reading.file_report(""))
    stream = run.finished()
    return ImportedDocuments(list(stream), stream.report)


def read_frame(frame: "DataFrame", options: ReadOptions = DEFAULTS) -> tuple[ImportedDocuments, list[int]]:
    """A DataFrame's documents, read as a sheet's would be, and the position of each one's row."""
    from keyx.readers.formats.data_frames import frame_table

    run = _Run(options)
    positions = []
    try:
        reading = TableReading(frame_table(frame), "DataFrame", "", options, run.report)
        for document in reading:
            run.keep([document], 0)
            positions.append(int(reading.place.removeprefix("row ")))
    except KeyxError as error:
        reason = str(error).replace("--text-column", "keyx.read(frame, text_column=...)")
        raise KeyxError(f"The DataFrame could not be read. {reason}") from error
    run.report.files.append(reading.file_report(""))
    stream = run.finished()
    return ImportedDocuments(list(stream), stream.report), positions


def _check_encoding(encoding: str | None) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise KeyxError(f'There is no encoding "{encoding}". Try utf-8, windows-1252 or utf-16.') from error


class _Run:
    """An import under way: the documents and the report so far."""

    def __init__(self, options: ReadOptions, check: Callable[[Document], None] | None = None) -> None:
        self.options, self.check = options, check
        self.report = ImportReport()
        self.spool = Spool()
        self.ids: list[str] = []
        self.tables = array("L")  # The number of each document's file or sheet.

    def finished(self) -> DocumentStream:
        """The documents, once ids are settled and copies are reported."""
        report = self.report
        for name in filter(None, self.options.chosen_columns.values()):
            if report.columns and find_column(name, report.columns) is None:
                raise KeyxError(f'There is no column "{name}". Choose one of: {", ".join(report.columns)}.')
        copies = find_copies(self.spool)
        dropped = copies if self.options.drop_shared else {}
        renamed = self._settle_ids(dropped)
        for spare, kept in copies.items():
            tally = report.left_out.setdefault(COPY, Tally()) if dropped else report.duplicates
            tally.add(self.ids[spare], self.ids[kept])
        for table, count in Counter(self.tables[position] for position in dropped).items():
            report.files[table] = replace(
                report.files[table], documents=report.files[table].documents - count
            )
        return DocumentStream(report, self.spool, renamed, dropped)

    def _settle_ids(self, dropped: Container[int]) -> dict[int, str]:
        """The new id at each position whose id came before. It is never one that another document has."""
        renamed = {}
        last_suffix = dict.fromkeys(self.ids, 0)
        for position, id_ in enumerate(self.ids):
            if position in dropped:
                continue
            last_suffix[id_] += 1
            if last_suffix[id_] > 1:
                while f"{id_}-{last_suffix[id_]}" in last_suffix:
                    last_suffix[id_] += 1
                renamed[position] = self.ids[position] = f"{id_}-{last_suffix[id_]}"
                self.report.renamed.add(renamed[position], id_, renamed[position])
        return renamed

    def read_files(
        self, files: Sequence[InputFile], *, alone: bool, unpacked: Unpacked | None = None, depth: int = 0
    ) -> None:
        """Reads each file or reports why not. `alone` spares numbered rows their file's name."""
        files = [gunzipped(file, unpacked or Unpacked(), depth) for file in files]
        gold = GoldFiles(files)
        for file in files:
            if file.suffix in GOLD_SUFFIXES:
                continue
            mark, count = self.spool.mark(), len(self.ids)
            try:
                if file.suffix == ".zip":
                    self._read_archive(file, alone, unpacked, depth + 1)
                else:
                    check_ending(file)
                    self.report.merge(self._read_file(file, alone, gold))
            except (KeyxError, OSError) as error:
                self.spool.return_to(mark)
                del self.ids[count:], self.tables[count:]
                ordinary = isinstance(error, UnknownFormat) and not file.given
                unread = self.report.skipped if ordinary else self.report.refusals
                unread.append(UnreadFile(file.name, unread_because(error)))
        reason = "It holds keyphrases, and no text of the same name was read."
        self.report.skipped += [UnreadFile(name, reason) for name in gold.unused]

    def _read_archive(self, file: InputFile, alone: bool, unpacked: Unpacked | None, depth: int) -> None:
        check_depth(depth)
        unpacked = unpacked or Unpacked()
        with (
            file.open() as stream,
            opened_archive(FileContent(stream, self.options).rewound(), unpacked) as archive,
        ):
            files = members(archive, file.name)
            if not files:
                raise KeyxError("It is empty, so there are no documents in it.")
            self.read_files(files, alone=alone and len(files) == 1, unpacked=unpacked, depth=depth)

    def _read_file(self, file: InputFile, alone: bool, gold: GoldFiles) -> ImportReport:
        report = ImportReport()
        with file.open() as stream:
            content = FileContent(stream, self.options, file.ending)
            for table in tables_in(content):
                name = f"{file.name} [{table.sheet}]" if table.sheet else file.name
                if table.skipped:
                    report.skipped.append(UnreadFile(name, table.skipped))
                    continue
                whole_text = table.prose and isinstance(table.rows, list)
                if whole_text and self.options.gold_column != "" and (gold_file := gold.for_text(file)):
                    table = self._with_gold(table, gold_file, report)
                prefix = ":".join(filter(None, ["" if alone and not whole_text else file.id, table.sheet]))
                own = ImportReport()
                try:
                    reading = TableReading(table, name, prefix, self.options, own)
                    self.keep(reading, len(self.report.files) + len(report.files))
                except NoDocuments as error:
                    if not table.sheet:
                        raise
                    report.skipped.append(UnreadFile(name, str(error)))
                    continue
                reading.notes += content.notes()
                own.files.append(reading.file_report(content.reported_encoding))
                report.merge(own)
        if not report.files:
            raise KeyxError("There is no text in any of its sheets. Check that it is the right file.")
        return report

    def keep(self, documents: Iterable[Document], table: int) -> None:
        """Spools the documents of the report's file or sheet of that number."""
        for document in documents:
            if len(self.ids) == limits.DOCUMENTS:
                raise limits.too_many_documents()
            if self.check:
                self.check(document)
            self.ids.append(document.id)
            self.tables.append(table)
            self.spool.append(document)

    def _with_gold(self, table: RawTable, file: InputFile, report: ImportReport) -> RawTable:
        try:
            with file.open() as stream:
                phrases = list(keyphrases_in_file(FileContent(stream, self.options).document_text()))
        except (KeyxError, OSError) as error:
            report.refusals.append(UnreadFile(file.name, unread_because(error)))
            return table
        return replace(
            table, rows=[replace(row, cells={**row.cells, "keyphrases": phrases}) for row in table.rows]
        )
