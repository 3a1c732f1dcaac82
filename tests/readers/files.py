"""Small files in each format, made in memory, and short ways to read them."""

import csv
import io
import re
import textwrap
import zipfile

import openpyxl
import pyarrow.parquet

from keyx.readers import ReadOptions, Upload, read_sources

BEES = "Wild bees visit fewer flowers on windy days, so we counted them in São Paulo’s cafés and gardens."
ICE = 'Glacier melt feeds the river in summer. We model "peak water" from forty years of gauge records.'
RECORDS = [
    ("007", "Pollinators in city gardens", BEES, ("wild bees", "urban gardens")),
    ("1.10", "Runoff from shrinking glaciers", ICE, ("glacier melt", "peak water", "river gauges")),
]
HEADER = ["id", "title", "text", "keywords"]
ROWS = [[id_, title, text, "; ".join(gold)] for id_, title, text, gold in RECORDS]


def upload(name, data):
    return Upload(name, data.encode() if isinstance(data, str) else data)


def read(name, data, **options):
    return read_sources([upload(name, data)], ReadOptions(**options))


def documents(name, data, **options):
    found = read(name, data, **options)
    assert not found.report.refusals
    return found.documents


def texts(name, data, **options):
    return [document.text for document in documents(name, data, **options)]


def records(name, data, **options):
    return [(d.id, d.title, d.text, d.keyphrases) for d in documents(name, data, **options)]


def refusal(name, data, **options):
    found = read(name, data, **options)
    assert not found.documents
    (refused,) = found.report.refusals
    return refused.reason


def said(found):
    return "\n".join(found.report.messages())


def table(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def archive(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in members.items():
            file.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def repacked(data, change):
    """The package with `change` made to the bytes of each member."""
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return archive({name: change(file.read(name)) for name in file.namelist()})


def strict(data):
    """An Office file as Office saves it under "Strict Open XML"."""
    usual = re.compile(rb"schemas.openxmlformats.org/(officeDocument|wordprocessingml|spreadsheetml)/2006/")
    return repacked(data, lambda markup: usual.sub(rb"purl.oclc.org/ooxml/\1/", markup))


def open_document(body, styles=""):
    prefixes = ("office", "text", "table", "style")
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in prefixes)
    styles = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    body = f"<office:body>{body}</office:body>"
    root = f"<office:document-content {spaces}>{styles}{body}</office:document-content>"
    return archive({"content.xml": root})


def ods(rows):
    """Each row is a list of cells, or its own XML."""
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    lines = (
        row if isinstance(row, str) else f"<table:table-row>{''.join(map(cell, row))}</table:table-row>"
        for row in rows
    )
    return open_document(
        f'<office:spreadsheet><table:table table:name="A">{"".join(lines)}</table:table></office:spreadsheet>'
    )


def epub(chapters, **more):
    """The chapters' bodies, of which the first is the table of contents."""
    items = "".join(
        f'<item id="c{n}" href="part%20{n}.xhtml" media-type="application/xhtml+xml" '
        f'properties="{"nav" * (not n)}"/>'
        for n in reversed(range(len(chapters)))
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    metadata = "<metadata><title>City bees</title></metadata>"
    package = f"<package>{metadata}<manifest>{items}</manifest><spine>{spine}</spine></package>"
    pages = {
        f"book/part {n}.xhtml": f"<html><head><title/></head><body>{body}</body></html>"
        for n, body in enumerate(chapters)
    }
    container = '<container><rootfiles><rootfile full-path="book/a.opf"/></rootfiles></container>'
    return archive({"META-INF/container.xml": container, "book/a.opf": package, **pages, **more})


def parquet(objects):
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(objects), stream)
    return stream.getvalue()


def pubmed_xml():
    entries = (
        f"<PubmedArticle><MedlineCitation><PMID>{id_}</PMID><Article><Journal><JournalIssue><PubDate>"
        "<MedlineDate>2021 Jan-Feb</MedlineDate></PubDate></JournalIssue><Title>Field Notes</Title></Journal>"
        f"<ArticleTitle><i>{title}</i></ArticleTitle><Abstract>"
        f"<AbstractText Label='AIM'>{wrapped(text, '  ')}"
        "</AbstractText><CopyrightInformation>A Press</CopyrightInformation></Abstract><AuthorList><Author>"
        "<LastName>Doe</LastName><Initials>J</Initials></Author></AuthorList></Article><KeywordList>"
        f"{''.join(f'<Keyword>{phrase}</Keyword>' for phrase in gold)}</KeywordList>"
        "</MedlineCitation></PubmedArticle>"
        for id_, title, text, gold in RECORDS
    )
    prologue = '<?xml version="1.0"?>\n<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">\n'
    return f"{prologue}<PubmedArticleSet>{''.join(entries)}</PubmedArticleSet>"


def endnote_xml():
    entries = (
        f"<record><rec-number>{id_}</rec-number><titles><title><style>{title[:3]}</style>"
        f"<style>{title[3:]}</style>"
        f"</title></titles><keywords><keyword><style>{'&#xD;'.join(gold)}</style></keyword></keywords>"
        f"<abstract><style>{text}\x0b</style></abstract></record>"
        for id_, title, text, gold in RECORDS
    )
    return f"<?xml version='1.0' encoding='UTF-8'?><xml><records>{''.join(entries)}</records></xml>"


def jats(id_, title, text, gold, body=""):
    keywords = "".join(f"<kwd>{phrase}</kwd>" for phrase in gold)
    return (
        f"<article><front><article-meta><article-id>{id_}</article-id><title-group><article-title>{title}"
        f"</article-title></title-group><abstract abstract-type='teaser'><p>Read on.</p></abstract><abstract>"
        f"<title>Abstract</title><p>{text}</p></abstract><kwd-group>{keywords}</kwd-group>"
        "<kwd-group kwd-group-type='abbreviations'><kwd>CI</kwd></kwd-group></article-meta></front>"
        f"<body>{body}</body><back><ref-list><ref>Doe 2020</ref></ref-list></back></article>"
    )


def wrapped(text, indent):
    return f"\n{indent}".join(textwrap.wrap(text, 40))


def ris():
    return "".join(
        f"TY  - JOUR\nID  - {id_}\nTI  - {title}\nAB  - {wrapped(text, '')}\n"
        + "".join(f"KW  - {phrase}\n" for phrase in gold)
        + "ER  - \n\n"
        for id_, title, text, gold in RECORDS
    )


def bibtex():
    return "".join(
        f"@article{{{id_},\n title = {{{title}}},\n abstract = {{{wrapped(text, '  ')}}},\n"
        f" keywords = {{{', '.join(gold)}}}\n}}\n"
        for id_, title, text, gold in RECORDS
    )


def pubmed():
    return "\n".join(
        f"PMID- {id_}\nOWN - NLM\nTI  - {title}\nAB  - {wrapped(text, ' ' * 6)}\nMH  - Animals\n"
        + "".join(f"OT  - *{phrase.replace(' ', chr(10) + ' ' * 6)}\n" for phrase in gold)
        for id_, title, text, gold in RECORDS
    )


def web_of_science_plain():
    entries = (
        f"PT J\nAU Doe, J\n   Roe, K\nTI {title}\nDE {wrapped(gold, '   ')}\nID ECOLOGY\n"
        f"AB {wrapped(text, '   ')}\nUT {id_}\nER\n\n"
        for id_, title, text, gold in ROWS
    )
    return f"FN Clarivate Analytics Web of Science\nVR 1.0\n{''.join(entries)}EF"


def web_of_science_tabs():
    rows = (f"J\tDoe, J\t{title}\t{gold}\tECOLOGY\t{text}\t{id_}\t\r\n" for id_, title, text, gold in ROWS)
    return "PT\tAU\tTI\tDE\tID\tAB\tUT\r\n" + "".join(rows)


def column(lines, left=50, top=740):
    """Lines of ten-point type, one below the other. An empty one leaves a gap."""
    return [(left, top - 12 * number, line) for number, line in enumerate(lines) if line]


def pdf(pages):
    """Each page is a list of (x, y, text), or of (x, y, text, size) for type other than 10 points."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        drawing = "\n".join(
            f"BT /F {size[0] if size else 10} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"
            for x, y, text, *size in page
        )
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
        ]
    body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 {size}\n{index}{trailer}".encode()
