"""Files beside a corpus, such as judgements, predictions and vocabularies, read as they stand."""

from collections.abc import Iterator
from contextlib import contextmanager

from keyx.errors import KeyxError
from keyx.readers.archives import Unpacked, gunzipped
from keyx.readers.file_content import FileContent
from keyx.readers.format_detection import tables_in
from keyx.readers.import_report import ImportReport
from keyx.readers.input_files import InputFile, Source, files_of, unread_because
from keyx.readers.read_options import ReadOptions
from keyx.readers.stages.column_roles import as_text


def read_table(source: Source) -> list[tuple[str, dict[str, str]]]:
    """The rows of a CSV, XLSX or JSON file as they stand, each with its place: ("line 2", {column: cell})."""
    rows = []
    for file in files_of(source, ImportReport()):
        with opened_file(file) as content:
            rows += rows_in(content)
    return rows


@contextmanager
def opened_file(packed: InputFile) -> Iterator[FileContent]:
    """A file's content. An error within the block names the file."""
    file = gunzipped(packed, Unpacked(), 0)
    try:
        with file.open() as stream:
            yield FileContent(stream, ReadOptions(), file.ending)
    except (KeyxError, OSError) as error:
        raise KeyxError(f"{file.name}: {unread_because(error)}") from error


def rows_in(content: FileContent) -> list[tuple[str, dict[str, str]]]:
    rows = [row for table in tables_in(content) for row in table.rows if not row.fault]
    return [(row.place, {name: as_text(cell).strip() for name, cell in row.cells.items()}) for row in rows]


def only_file(source: Source, holding: str) -> InputFile:
    """The one file that the source is. `holding` says in a refusal what it should hold."""
    files = list(files_of(source, ImportReport()))
    if len(files) != 1:
        raise KeyxError(f"{source.name} is a folder or a hidden file. Give one file of {holding}.")
    return files[0]
