"""Files as people save them, to documents and a report of what was done to them.

`formats` has one reader a format, and `stages` what then happens to the rows of all of them.
"""

from keyx.readers.bibliographic_records import bibliographic_record
from keyx.readers.copies import find_copies, text_names, without_copies
from keyx.readers.import_report import ImportReport, ReportedCase, Tally, UnreadFile
from keyx.readers.import_run import (
    DocumentStream,
    ImportedDocuments,
    read_frame,
    read_sources,
    read_text,
    stream_documents,
)
from keyx.readers.input_files import Source, Upload
from keyx.readers.read_options import NO_COLUMN, ReadOptions
from keyx.readers.side_files import read_table
from keyx.readers.stages.column_labels import column_labels, with_column_labels

__all__ = [
    "NO_COLUMN",
    "DocumentStream",
    "ImportReport",
    "ImportedDocuments",
    "ReadOptions",
    "ReportedCase",
    "Source",
    "Tally",
    "UnreadFile",
    "Upload",
    "bibliographic_record",
    "column_labels",
    "find_copies",
    "read_frame",
    "read_sources",
    "read_table",
    "read_text",
    "stream_documents",
    "text_names",
    "with_column_labels",
    "without_copies",
]
