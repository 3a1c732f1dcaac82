"""Text files: one document, one a line, or an abstract of the Inspec dataset."""

import re
from collections.abc import Iterator

from keyx.errors import KeyxError
from keyx.readers.file_content import FileContent
from keyx.readers.raw_tables import RawRow, RawTable, one_document, prose_table

# Each of these would pass for one long document.
_NOT_PROSE = {
    r"Scopus\s+EXPORT DATE:": "It is Scopus's plain text export. Export it as CSV, RIS or BibTeX.",
    r"1[.:] (?s:.{0,400}?)\. (?:19|20)\d\d\b(?s:.*?)\bPMID: \d+(?s:.{0,300}?)\n\n2[.:] ": (
        'It is a list of PubMed records. Export it with the format "PubMed".'
    ),
    r"RT [A-Z][a-z].*\n[A-Z][A-Z0-9] ": "It is a RefWorks export. Export it as RIS.",
    r"(?s:.{0,5000}?)_{20,}\n(?s:.*?)\nProQuest document ID: ": (
        "It is a ProQuest export. Export it as RIS or XLS."
    ),
    r"Record #\d+ of \d+\s+[A-Z]{2}: ": "It is the Cochrane Library's plain text. Export it as CSV or RIS.",
    r"(?s:.{0,5000}?)^<1>\s*\n(?s:.*?)^(?:Title$|TI +- )": "It is an Ovid export. Export it as RIS.",
    r"%0 [A-Z].*\n%\w ": "It is an EndNote export. Export it as RIS.",
}


def read_plain_text(content: FileContent) -> Iterator[RawTable]:
    if content.options.lines:
        rows = (RawRow(f"line {number}", {"text": line}) for number, line in content.filled_lines())
        yield prose_table("text", rows, tags="unknown")
        return
    head = content.head(20_000).lstrip()
    for opening, remedy in _NOT_PROSE.items():
        if re.match(opening, head, re.MULTILINE):
            raise KeyxError(remedy)
    yield prose_table("text", [RawRow("", {"text": content.document_text()})], tags="unknown")


def read_inspec(content: FileContent) -> Iterator[RawTable]:
    """A title and an abstract, each wrapped onto lines that start with a tab."""
    title, _, text = content.document_text().strip().replace("\n\t", " ").partition("\n")
    yield one_document("Inspec abstract", text, title)
