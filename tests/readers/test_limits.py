import errno
import gzip
import io
import re
import tempfile
import tracemalloc
import zipfile
from contextlib import contextmanager
from pathlib import Path

import docx
import pytest

from keyx.readers import limits, read_sources, stream_documents
from keyx.readers.limits import MB
from tests.readers import files
from tests.readers.files import ICE, archive, column, documents, pdf, refusal, saved, texts, workbook


@contextmanager
def memory_below(size):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < size
    finally:
        tracemalloc.stop()


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "a.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with memory_below(5 * MB):
        assert "limit of 1,000 MB" in read_sources([path]).report.refusals[0].reason


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx", "a.docx"])
def test_a_small_file_that_unpacks_past_the_limit_is_refused_packed(name):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as file:
        file.writestr("a.txt", "x")
        file.getinfo("a.txt").file_size = limits.UNPACKED_BYTES + 1
    assert "unpacked size is 1,001 MB, over the limit" in refusal(name, stream.getvalue())


def test_a_member_that_understates_its_size_is_not_unpacked_beyond_it():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("a.txt", bytes(30 * MB))
        file.getinfo("a.txt").file_size = 10
    with memory_below(10 * MB):
        assert "damaged" in refusal("a.zip", stream.getvalue())


@pytest.mark.parametrize(
    ("name", "opening", "ending"),
    [
        ("a.txt", "", ""),
        ("a.md", "", ""),
        ("a.csv", 'id,text\n1,"', '"'),
        ("a.jsonl", '{"text": "', '"}'),
        ("a.json", '[{"text": "', '"}]'),
        ("a.ris", "TY  - JOUR\nAB  - ", "\nER  - "),
        ("a.nbib", "PMID- 1\nAB  - ", ""),
        ("a.bib", "@book{a, abstract = {", "}}"),
        ("a.xml", "<article><front/><body><p>", "</p></body></article>"),
    ],
)
@pytest.mark.parametrize(
    "characters", [limits.DOCUMENT_CHARACTERS + 100, pytest.param(120 * MB, marks=pytest.mark.slow)]
)
def test_a_text_past_the_limit_is_refused_in_little_memory(tmp_path, name, opening, ending, characters):
    with (path := tmp_path / name).open("w", encoding="utf-8") as file:
        file.writelines([opening, *["wild bees " * (characters // 100)] * 10, ending])
    with memory_below(100 * MB):
        assert "limit of 5,000,000 characters" in read_sources([path]).report.refusals[0].reason
    path.unlink()


def word_file():
    file = docx.Document()
    file.add_paragraph(ICE)
    return saved(file)


@pytest.mark.parametrize(
    ("limit", "value", "name", "data"),
    [
        ("ARCHIVE_FILES", 2, "a.zip", archive(dict.fromkeys(["a.txt", "b.txt", "c.txt"], ICE))),
        ("ARCHIVE_DEPTH", 1, "a.zip", archive({"b.zip": archive({"c.txt": ICE})})),
        ("DOCUMENTS", 2, "a.csv", "text\nBees\nIce\nClover"),
        ("PDF_PAGES", 2, "a.pdf", pdf([column(["Bees"])] * 3)),
        ("DOCUMENT_CHARACTERS", 3, "a.pdf", pdf([column(["Bees"])])),
        ("MARKUP_BYTES", 0, "a.docx", word_file()),
        ("PARSED_BYTES", 0, "a.xlsx", saved(workbook(Sheet=[["text"], [ICE]]))),
        ("PARSED_BYTES", 0, "a.json", '["Bees"]'),
        ("PARSED_BYTES", 0, "a.ods", files.ods([["text"], [ICE]])),
        ("PARSED_BYTES", 0, "a.xls", Path(__file__).with_name("papers.xls").read_bytes()),
        ("UNPACKED_BYTES", 0, "a.parquet", files.parquet([{"text": ICE}])),
        ("UNPACKED_BYTES", 0, "a.txt.gz", gzip.compress(ICE.encode())),
        ("ARCHIVE_DEPTH", 1, "a.txt.gz.gz", gzip.compress(gzip.compress(ICE.encode()))),
        ("ARCHIVE_DEPTH", 1, "a.zip", archive({"b.txt.gz": gzip.compress(ICE.encode())})),
        ("MARKUP_BYTES", 0, "a.xml", files.pubmed_xml()),
        ("MARKUP_BYTES", 0, "a.epub", files.epub(["", ICE])),
        ("MARKUP_BYTES", 0, "a.odt", files.open_document(f"<office:text>{ICE}</office:text>")),
        ("MARKUP_BYTES", 0, "a.html", ICE),
        ("MARKUP_BYTES", 0, "a.rtf", r"{\rtf1 Bees}"),
        ("MARKUP_BYTES", 0, "a.srt", "1\n00:00:01,000 --> 00:00:02,000\nBees"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_each_limit_is_named_when_it_is_passed(monkeypatch, limit, value, name, data):
    assert documents(name, data)
    monkeypatch.setattr(limits, limit, value)
    assert f"limit of {value}" in refusal(name, data)


def article(declarations, text):
    return f"<!DOCTYPE article [{declarations}]>" + files.jats("1", "Bees", text, [])


def test_entities_that_multiply_are_refused_in_little_memory():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with memory_below(20 * MB):
        for last in (2, 9):
            assert "entities past the limit" in refusal(
                "a.xml", article(f'<!ENTITY e0 "ha">{levels}', f"&e{last};")
            )
    assert texts("a.xml", article('<!ENTITY place "the hedge">', "In &place;.")) == ["In the hedge."]


def test_no_file_that_xml_points_to_is_opened(tmp_path):
    (other := tmp_path / "other.dtd").write_text('<!ENTITY word "secret">', encoding="utf-8")
    assert "never opens" in refusal("a.xml", article(f'<!ENTITY e SYSTEM "{other.as_uri()}">', "&e;"))
    linked = f'<!DOCTYPE article SYSTEM "{other.as_uri()}">' + files.jats("1", "Bees", "A &word; hedge", [])
    assert texts("a.xml", linked) == ["A hedge"]


XML_FILES = {
    "pubmed.xml": files.pubmed_xml().partition('dtd">')[2].encode(),
    "endnote.xml": files.endnote_xml().encode(),
    "a.nxml": files.jats("1", "Bees", ICE, []).encode(),
    "a.odt": files.open_document(f"<office:text><text:p>{ICE}</text:p></office:text>"),
    "a.ods": files.ods([["text"], [ICE]]),
    "a.docx": word_file(),
    "a.xlsx": saved(workbook(Sheet=[["text"], [ICE]])),
}


def with_markup(name, inserted, declarations=""):
    """That file with markup within its text."""

    def changed(xml):
        if b"Glacier" not in xml:
            return xml
        body = re.sub(rb"^<\?xml.*?\?>", b"", xml).replace(b"Glacier", inserted.encode())
        return f"<!DOCTYPE a [{declarations}]>".encode() * bool(declarations) + body

    data = XML_FILES[name]
    return files.repacked(data, changed) if data.startswith(b"PK") else changed(data)


@pytest.mark.parametrize("name", XML_FILES)
def test_in_no_format_are_entities_multiplied_or_their_files_opened(name, tmp_path):
    assert "Snow melt" in texts(name, with_markup(name, "Snow"))[-1]
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with memory_below(60 * MB):
        assert "entities" in refusal(name, with_markup(name, "&e9;", f'<!ENTITY e0 "ha">{levels}'))
    (other := tmp_path / "other.txt").write_text("secret", encoding="utf-8")
    assert "entit" in refusal(name, with_markup(name, "&e;", f'<!ENTITY e SYSTEM "{other.as_uri()}">'))


DEEP = {
    **{name: with_markup(name, "<b>" * 300 + "</b>" * 300) for name in XML_FILES if name != "a.xlsx"},
    "a.html": f"<p>{ICE}</p>{'<div>' * 3_000}{ICE}",
    "a.epub": files.epub(["", f"<p>{ICE}</p>{'<div>' * 3_000}{ICE}"]),
    "a.rtf": rf"{{\rtf1 {'{' * 3_000}Bees{'}' * 3_000}}}",
}


@pytest.mark.parametrize("name", DEEP)
def test_markup_that_is_nested_too_deeply_is_refused_and_not_cut_short(name):
    assert "nested past the limit" in refusal(name, DEEP[name])


@pytest.mark.parametrize("name", XML_FILES)
def test_a_gzipped_file_reads_as_it_does_unpacked(name):
    assert documents(f"{name}.gz", gzip.compress(XML_FILES[name])) == documents(name, XML_FILES[name])


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.txt.gz", gzip.compress(b"Bees")), ("a.zip", archive({"a.txt": "Bees"}))],
    ids=["gz", "zip"],
)
def test_a_full_temporary_folder_is_named_and_the_file_is_not_blamed(monkeypatch, name, data):
    def write(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "write", write)
    assert "No space left on device. Make room there, or set TMPDIR" in refusal(name, data)


@pytest.mark.parametrize("repeats", [(10**9, 1), (1, 10**9), (10**6, 10**4)])
def test_a_cell_that_an_ods_file_repeats_without_end_is_refused_in_little_memory(repeats):
    row = (
        '<table:table-row table:number-rows-repeated="{}">'
        '<table:table-cell table:number-columns-repeated="{}">'
        "<text:p>Bees</text:p></table:table-cell></table:table-row>"
    )
    with memory_below(20 * MB):
        assert "limit of" in refusal("a.ods", files.ods([row.format(*repeats)]))


def test_bibtex_strings_that_multiply_are_refused():
    strings = "".join(f"@string{{s{n + 1} = {' # '.join([f's{n}'] * 10)}}}\n" for n in range(12))
    assert "limit of" in refusal("a.bib", f"@string{{s0 = {{ha}}}}\n{strings}@book{{a, title = s12}}")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "Bees\n" * 600),
        ("a.csv", "id,text\n" + "1,Bees\n" * 600),
        ("a.jsonl", '{"text": "Bees"}\n' * 600),
        ("a.json", "[" + '{"text": "Bees"},' * 600 + '{"text": "Bees"}]'),
        ("a.parquet", files.parquet([{"text": "Bees"}] * 600)),
    ],
    ids=["txt", "csv", "jsonl", "json", "parquet"],
)
def test_too_many_rows_are_refused_before_any_becomes_a_document(monkeypatch, name, data):
    monkeypatch.setattr(limits, "DOCUMENTS", 500)
    monkeypatch.setattr("keyx.readers.spool.Spool.append", lambda *_: pytest.fail("A row was worked on."))
    assert "limit of 500" in refusal(name, data, lines=True)


@pytest.mark.slow
def test_a_book_of_500_pages_fits():
    lines = [f"{ICE[:90]}." for _ in range(40)]
    (text,) = texts("book.pdf", pdf([column(lines)] * 500))
    assert text.count("Glacier melt") == 20_000


@pytest.mark.slow
def test_100_000_abstracts_fit(tmp_path):
    with (path := tmp_path / "a.tsv").open("w", encoding="utf-8") as file:
        file.write("id\ttext\n")
        file.writelines(f"{number}\t{ICE * 12} {number}\n" for number in range(100_000))
    stream = stream_documents([path])
    path.unlink()
    assert len(stream) == sum(1 for _ in stream) == 100_000
