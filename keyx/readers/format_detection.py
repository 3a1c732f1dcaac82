"""Which reader a file needs. Each is imported when its format is met, and its library with it."""

import importlib
import re
from collections.abc import Iterator
from types import ModuleType

from keyx.errors import KeyxError
from keyx.readers.file_content import COMPOUND_FILE, FileContent
from keyx.readers.formats.news import split_into_articles
from keyx.readers.formats.sheets import Sheet, sheet_tables
from keyx.readers.input_files import InputFile
from keyx.readers.raw_tables import RawTable
from keyx.readers.stages.column_names import is_header_line

READERS = {
    "plain_text": ("", ".txt", ".text"),
    "inspec": (".abstr",),
    "markdown": (".md", ".markdown"),
    "delimited": (".csv", ".tsv", ".tab"),
    "json_records": (".json", ".jsonl", ".ndjson", ".ipynb"),
    "xlsx": (".xlsx", ".xlsm"),
    "xls": (".xls",),
    "ods": (".ods",),
    "parquet": (".parquet", ".pq"),
    "pdf": (".pdf",),
    "word": (".docx", ".docm"),
    "odt": (".odt",),
    "rtf": (".rtf",),
    "web_page": (".html", ".htm", ".xhtml"),
    "epub": (".epub",),
    "subtitles": (".vtt", ".srt"),
    "ris": (".ris",),
    "bibtex": (".bib", ".bibtex"),
    "medline": (".nbib", ".medline"),
    "web_of_science": (".ciw", ".isi"),
    "jats": (".xml", ".nxml", ".jats"),
}
# A format's own module has `read`. These formats share modules, with `read_ris`, `xls_sheets` and so on.
_FAMILIES = {
    "plain_text": "plain_text",
    "inspec": "plain_text",
    "xlsx": "excel",
    "xls": "excel",
    "ods": "open_document",
    "odt": "open_document",
    "ris": "tagged",
    "web_of_science": "tagged",
    "pubmed_xml": "reference_xml",
    "endnote_xml": "reference_xml",
}
_WORKBOOKS = ("xlsx", "xls", "ods")
_READER_OF = {suffix: reader for reader, suffixes in READERS.items() for suffix in suffixes}
_FOR_A_THESAURUS = "Load a thesaurus under Concepts, in the tab Vocabulary (--vocabulary)."
_REMEDIES = {
    "They hold thesaurus terms; the gold is in the .uncontr files.": ".contr",
    "It is a corpus exported from keyx, which the Corpus page imports.": ".keyx",
    "Save it as XLSX or CSV.": ".xlsb .numbers .sav .dta .rds",
    "Save it as DOCX, PDF or text.": ".doc .pages .mht .mhtml .ppt .pptx .tex",
    "Export the records as RIS, BibTeX or CSV.": ".enl .enlx .enw",
    f"Export records as RIS, BibTeX or CSV. {_FOR_A_THESAURUS}": ".rdf",
    "Save the subtitles as SRT or WebVTT.": ".ass .ssa .ttml .dfxp",
    "Unpack it first, or pack it as a ZIP.": ".tgz .tar .bz2 .xz .7z .rar",
    "Run a picture of a text through OCR first.": ".png .jpg .jpeg .tif .tiff .gif .heic",
}
_SIGNATURES = {b"%PDF-": "pdf", b"PAR1\x15": "parquet", b"{\\rtf": "rtf"}
# Endings that say little: databases name any export .txt, .csv, .xls or .xml.
_JUDGED_BY_OPENING = ("plain_text", "delimited", "xls", "web_page", "jats", "ris", "medline", "bibtex")
# When a session has run out, a database sends its sign-in page in place of one of these.
_NEVER_A_PAGE = ("ris", "medline", "bibtex")
_PROLOGUE = r"\s*(?:(?:<\?[^>]*>|<!--(?:(?!-->)[\s\S])*-->)\s*)*+"
# Markdown may open with a tag, but not with one of these.
_WHOLE_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|article)\b", re.IGNORECASE)
_OPENINGS = {
    "medline": re.compile(r"\s*(?:PMID- *\d|PMC - *(?:PMC)?\d)"),
    "web_of_science": re.compile(r"\s*(?:FN .*\nVR |PT [A-Z]\n[A-Z]{2} |PT\t(?:[A-Z][A-Z0-9]\t)*TI\t)"),
    "web_page": re.compile(
        rf"{_PROLOGUE}<(?:!doctype\s+html|(?:html|head|body|meta|link)[\s>]|title>.*</title>\s*<)",
        re.IGNORECASE,
    ),
    "pubmed_xml": re.compile(r"\s*<[\s\S]*?(?<=<)(?:Pubmed(?:Book)?Article|MedlineCitation)"),
    "endnote_xml": re.compile(r"\s*(?=<)[\s\S]*?<xml\b[^<>]*>\s*<records\b", re.IGNORECASE),
    "jats": re.compile(
        r"\s*(?=<)(?>[\s\S]*?<(?:\w+:)?article[\s>])[\s\S]*?<(?:\w+:)?(?:front|article-meta)[\s/>]"
    ),
    "subtitles": re.compile(r"\s*(?:WEBVTT\b|(?:\d+\s+)?\d+:\d+:\d+[,.]\d+ *--> *\d)"),
    "ris": re.compile(r"(?:.*\n){0,8}?TY  ?- \w+ *\n+[A-Z][A-Z0-9]  ?- "),
    "bibtex": re.compile(r"(?:.{0,80}\n){0,5}?@[a-zA-Z]+ ?\{[^\n,]*,\s*[\w-]+\s*="),
}
# SKOS as Turtle or N-Triples, and Annif's lines of an address, a label and any notation.
_THESAURUS = re.compile(
    r"(?:\s*#.*)*+\s*(?:@?(?:prefix|base) [\w:-]* *<|<\S+> <)[\s\S]*?/skos/core#"
    r"|(?:<https?://\S+>\t[^\t\n]{1,150}(?:\t\S*)?\n){3,}+.*\Z",
    re.IGNORECASE,
)


class UnknownFormat(KeyxError):
    """A file that keyx does not read: a fault if the user named it, but ordinary in a folder."""


def check_ending(file: InputFile) -> None:
    """Raises UnknownFormat for a file that keyx does not try. One that the user named is tried as text."""
    if (suffix := file.ending) in _READER_OF:
        return
    for remedy, suffixes in _REMEDIES.items():
        if suffix in suffixes.split():
            raise UnknownFormat(f"keyx does not read {suffix} files. {remedy}")
    if not file.given:
        raise UnknownFormat(f"keyx does not read {suffix} files. If it is text, rename it to .txt.")


def tables_in(content: FileContent) -> Iterator[RawTable]:
    if not content.size:
        raise KeyxError("It is empty, so there are no documents in it.")
    if (reader := _reader(content)) in _WORKBOOKS:
        return sheet_tables(reader.upper(), _sheets(reader, content), content.options)
    if reader in ("plain_text", "delimited") and _THESAURUS.match(content.head()):
        raise KeyxError(f"It is a thesaurus, not texts. {_FOR_A_THESAURUS}")
    read = getattr(_module(reader), f"read_{reader}" if reader in _FAMILIES else "read")
    return map(split_into_articles, read(content))


def sheets_in(content: FileContent) -> list[Sheet] | None:
    """A workbook's sheets as they stand, or None if the file is no workbook."""
    reader = _reader(content)
    return _sheets(reader, content) if reader in _WORKBOOKS else None


def _sheets(reader: str, content: FileContent) -> list[Sheet]:
    return list(getattr(_module(reader), f"{reader}_sheets")(content))


def _module(reader: str) -> ModuleType:
    return importlib.import_module(f"keyx.readers.formats.{_FAMILIES.get(reader, reader)}")


def _reader(content: FileContent) -> str:
    named = _READER_OF.get(content.suffix, "plain_text")
    for signature, reader in _SIGNATURES.items():
        if content.signature.startswith(signature):
            return reader
    if named in ("delimited", "xls") and content.signature.startswith((b"PK\x03\x04", COMPOUND_FILE)):
        return "xlsx" if content.signature.startswith(b"PK") else "xls"
    if named == "markdown" and _WHOLE_MARKUP.match(head := content.head(20_000)):
        return _opened_as(head) or named
    return _reader_of_text(content, named) if named in _JUDGED_BY_OPENING else named


def _opened_as(head: str) -> str:
    """The reader of the format that opens like this text, or "" for none."""
    return next((reader for reader, opening in _OPENINGS.items() if opening.match(head)), "")


def _reader_of_text(content: FileContent, named: str) -> str:
    head = content.head(20_000)
    reader = _opened_as(head)
    if reader == "web_page" and named in _NEVER_A_PAGE:
        raise KeyxError("It is a web page (HTML), despite its name. Sign in, and export the records again.")
    if reader:
        return reader
    if named in ("xls", "delimited") and re.match(r"\s*<(?:table|style)\b", head, re.IGNORECASE):
        return "web_page"
    if named == "jats" or (named != "web_page" and head.lstrip().startswith("<?xml")):
        raise UnknownFormat(
            "Of XML, keyx reads PubMed's, JATS and EndNote's. Export it as RIS, CSV or text instead."
        )
    if named == "plain_text" and not content.options.lines:
        if re.match(r'(?:\[\s*)?\{\s*"[^"\n]+"\s*:', head.lstrip()):
            return "json_records"
        first_line, _, rest = head.lstrip().partition("\n")
        if any(is_header_line(first_line, mark) and mark in rest for mark in "\t,;"):
            return "delimited"
    return "delimited" if named == "xls" else named
