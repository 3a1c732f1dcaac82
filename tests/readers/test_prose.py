"""Text, Markdown, PDF and DOCX."""

import gzip

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.readers import files
from tests.readers.files import BEES, ICE, column, documents, pdf, read, records, refusal, said, saved, texts


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("mac-roman", "\r")],
)
def test_a_text_file_is_one_document_named_after_it(encoding, line_end):
    data = f"{BEES}\n\n{ICE}\n".replace("\n", line_end).encode(encoding)
    assert records("Notes v1.2.TXT", data) == [("Notes v1.2", "", f"{BEES}\n\n{ICE}", ())]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_each_line_can_be_a_document(name):
    assert records(name, f"{BEES}\n \n{ICE}", lines=True) == [("1", "", BEES, ()), ("2", "", ICE, ())]


@pytest.mark.parametrize(
    "opening", ["Title, abstract, and keywords", f"Abstract\t{BEES}", "1. Aims\nPMID: 1\n\n2. Bees", "PT J"]
)
def test_prose_that_opens_like_a_table_stays_prose(opening):
    text = f"{opening}\n\t{BEES}\n\t{ICE}"
    assert texts("a.txt", text) == [text]


def test_accents_have_one_spelling_and_control_codes_go():
    assert texts("a.txt", "\x1b[32mThe cafe\u0301\x1b[0m is open all day, every day.\0") == [
        "The café is open all day, every day."
    ]


def test_markdown_is_read_as_it_is_shown():
    source = (
        "---\nkeywords: [wild bees, gardens]\nyear: 2020\n---\n# City *bees*\n\n"
        "See [the **survey**](survey.html) for $5.\n\n```\nimport bees\n```\n\n- red clover\n- wild thyme\n"
    )
    found = read("a.md", source)
    (document,) = found.documents
    assert document.content == "City bees\n\nSee the survey for $5.\n\nred clover\n\nwild thyme"
    assert (document.keyphrases, document.metadata) == (("wild bees", "gardens"), {"year": "2020"})
    assert "code were left out" in said(found)


def test_pdf_columns_are_read_in_turn_with_words_rejoined():
    left = ["Wild bees", "", "We counted the insects that polli-", "nate city gardens with a cheap low-"]
    right = ["cost camera on forty days in the", "summer."]
    (text,) = texts("a.pdf", pdf([column(left) + column(right, left=320)]))
    assert [" ".join(paragraph.split()) for paragraph in text.split("\n\n")] == [
        "Wild bees",
        "We counted the insects that pollinate city gardens with a cheap low-cost camera on forty days "
        "in the summer.",
    ]


def test_running_heads_and_page_numbers_go_unless_clean_up_is_off():
    bodies = ["Bees visit the", "gardens in June", "and rest in winter."]
    pages = [column(["Field Notes 12", "", "", body, "", "", str(n)]) for n, body in enumerate(bodies, 1)]
    assert texts("a.pdf", pdf(pages)) == [" ".join(bodies)]
    assert texts("a.pdf", pdf(pages), clean=False)[0].count("Field Notes 12") == 3


@pytest.mark.parametrize(
    ("top", "foot"),
    [
        ("{n} J. Doe et al.", ""),
        ("", "This paper is for the use of members only."),
        ("", "Page {n} of 60"),
        ("{word} of the hedgerow {n}", ""),
    ],
)
def test_running_heads_go_though_they_end_in_a_full_stop_or_change(top, foot):
    words = ["Bees", "Wasps", "Moths", "Birds"]
    bodies = [[f"{word} were seen on {day}." for day in ("Monday", "Friday", "Sunday")] for word in words]
    pages = [
        column([top.format(n=n, word=word), "", "", *body, "", "", foot.format(n=n)])
        for n, (word, body) in enumerate(zip(words, bodies, strict=True), 41)
    ]
    assert texts("a.pdf", pdf(pages))[0].split() == " ".join(line for body in bodies for line in body).split()


@pytest.mark.parametrize("lower", [0, 5])
def test_pdf_columns_that_are_typeset_row_by_row_are_read_in_turn(lower):
    title = "A long title that runs right across both of the columns of this one printed page of ours"
    left = [
        "We counted the insects that polli-",
        "nate the city gardens with a",
        "cheap camera on forty days",
        "in the",
    ]
    right = ["summer of last year, and found", "that most of them were wild", "bees from the old hedgerows."]
    rows = sorted(column(left) + column(right, 320, 740 - lower), key=lambda line: (-line[1], line[0]))
    (text,) = texts("a.pdf", pdf([[(50, 770, title), *rows]]))
    assert text.split() == " ".join([title, *left, *right]).replace("- ", "").split()


def test_a_scan_is_refused_and_a_scanned_page_reported():
    assert "OCR" in refusal("a.pdf", pdf([[], []]))
    assert "No text was found on 1 page" in said(read("a.pdf", pdf([column(["Wild bees."]), []])))


@pytest.mark.parametrize("name", ["a.pdf", "a.docx"])
def test_a_web_page_saved_under_a_documents_name_is_refused(name):
    assert f"not {name[2:].upper()}" in refusal(name, "<html>Access denied</html>")


def test_docx_has_its_tables_and_its_tracked_changes_accepted():
    file = docx.Document()
    file.add_heading("City bees", 0)
    paragraph = file.add_paragraph("We counted ")
    for change in (
        "<w:del {}><w:r><w:delText>tame</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>wild</w:t></w:r></w:ins>",
        "<w:moveFrom {}><w:r><w:t>moved</w:t></w:r></w:moveFrom>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run(" bees.")
    grid = file.add_table(2, 2)
    grid.cell(0, 0).merge(grid.cell(0, 1)).text = "Plants"
    grid.cell(1, 0).text, grid.cell(1, 1).text = "red clover", "wild thyme"
    file.add_paragraph("The end.")
    file.sections[0].header.paragraphs[0].text = "Draft"
    (document,) = documents("a.docx", saved(file))
    assert document.title == "City bees"
    assert document.text == "We counted wild bees.\n\nPlants\n\nred clover\n\nwild thyme\n\nThe end."


def test_docx_text_boxes_and_footnotes_are_read_once():
    file = docx.Document()
    box = "<w:txbxContent><w:p><w:r><w:t>In a box.</w:t></w:r></w:p></w:txbxContent>"
    file.add_paragraph("Wild bees.").add_run()._r.append(
        parse_xml(
            f"<mc:AlternateContent {nsdecls('w')} "
            'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
            f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
        )
    )
    note = "<w:footnote><w:p><w:r><w:t>A note.</w:t></w:r></w:p></w:footnote>"
    markup = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, markup, file.part.package)
    file.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    assert texts("a.docx", saved(file)) == ["Wild bees.\n\nIn a box.\n\nA note."]


def test_docx_leaves_out_hidden_text_and_keeps_symbols_also_when_strict():
    file = docx.Document()
    file.styles.add_style("Secret", 2).font.hidden = True
    paragraph = file.add_paragraph("TNF-")
    paragraph.add_run()._r.append(parse_xml(f'<w:sym {nsdecls("w")} w:font="Symbol" w:char="F061"/>'))
    paragraph.add_run(" hidden").font.hidden = True
    paragraph.add_run(" by its style", "Secret")
    paragraph.add_run(" and IL-1", "Secret").font.hidden = False
    paragraph.add_run("b").font.name = "Symbol"
    assert texts("a.docx", saved(file)) == texts("a.docx", files.strict(saved(file))) == ["TNF-α and IL-1β"]


def test_docx_leaves_out_its_table_of_contents():
    file = docx.Document()
    file.add_paragraph("Wild bees\t1", file.styles.add_style("toc 1", 1))
    file.add_heading("Wild bees")
    assert texts("a.docx", saved(file)) == ["Wild bees"]


PAGE = f"""<!DOCTYPE html><html><head><title>City bees | Farm News</title><script>var views;</script></head>
<body><header><h1>Farm News</h1><nav><a href="/">Home</a></nav></header>
<div class="cookie-banner">Accept cookies</div>
<article><h1>City bees</h1><p>{BEES}</p><p hidden>Unseen.</p><p>{ICE}</p></article><footer>Privacy</footer>"""
ARTICLE = files.jats("1", "City bees", BEES, [], f"<p>{ICE[:-1]} [<xref>1</xref>, <xref>2</xref>].</p>")
TITLED = {
    "a.html": PAGE,
    "page.txt": PAGE,
    "page.md": PAGE,
    "no doctype.txt": f"<meta charset=utf-8><title>City bees</title><p>{BEES}<p>{ICE}",
    "windows.htm": PAGE.encode("cp1252"),
    "a.html.gz": gzip.compress(PAGE.encode()),
    "a.nxml": ARTICLE,
    "article.md": ARTICLE,
    "entities.txt": '<!DOCTYPE article SYSTEM "jats.dtd">' + ARTICLE.replace("é", "&eacute;"),
    "a.epub": files.epub(["<p>Contents</p>", f"<h1>City bees</h1><p>{BEES}</p>", f"<p>{ICE}</p>"]),
    "a.odt": files.open_document(
        "<office:text><text:tracked-changes><text:p>Deleted.</text:p></text:tracked-changes>"
        f'<text:p text:style-name="Title">City<text:s/>bees</text:p><text:p>{BEES[:4]}<text:note>'
        f"<text:note-citation>1</text:note-citation><text:note-body><text:p>{ICE}</text:p></text:note-body>"
        f'</text:note>{BEES[4:]}<text:span text:style-name="T1">Hidden.</text:span></text:p></office:text>',
        '<style:style style:name="T1"><style:text-properties text:display="none"/></style:style>',
    ),
}


@pytest.mark.parametrize("name", TITLED)
def test_a_marked_up_document_gives_its_title_and_what_a_reader_reads(name):
    (document,) = documents(name, TITLED[name])
    assert (document.title, document.text) == ("City bees", f"{BEES}\n\n{ICE}")


def test_a_book_under_copy_protection_is_refused():
    locks = {
        "META-INF/encryption.xml": '<encryption><CipherReference URI="book/part%201.xhtml"/></encryption>'
    }
    assert "copy protection" in refusal("a.epub", files.epub(["", "<p>x</p>"], **locks))


def test_rtf_is_read_without_its_links_addresses_pictures_and_hidden_text():
    source = (
        r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}Caf\'e9 \u-10179?\u-9187? {\v hidden }in "
        r'{\field{\*\fldinst{HYPERLINK "http://example.org"}}{\fldrslt our survey}}.\par'
        "{\\pict " + "00ff" * 500 + "}{\\pict\\bin3 \0}\0" + r"}red clover\cell wild thyme\cell\row}"
    )
    assert (
        texts("a.rtf", source)
        == texts("a.txt", source)
        == ["Café 🐝 in our survey.\n\nred clover\n\nwild thyme"]
    )
    assert "cut off" in refusal("a.rtf", source[:-9])


def test_rtf_keeps_symbols_and_has_its_tracked_changes_accepted():
    source = (
        r"{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f3\fbidi \froman\fcharset2\fprq2{\*\panose 0505}Symbol;}"
        r"{\f30 Segoe UI Symbol;}}\f0 TNF-{\f3\b a}, IL-1\f3 \'62\f0 , {\f3 \u-3993\'67}-rays and NF-"
        r'{\field{\*\fldinst SYMBOL 107 \\f "Symbol" \\s 12}{\fldrslt\f3\fs24}}B '
        r"{\deleted fell}{\f30\revised rose}.}"
    )
    assert texts("a.rtf", source) == ["TNF-α, IL-1β, γ-rays and NF-κB rose."]


TIMES = [f"00:00:0{second}.000 --> 00:00:0{second + 1}.000" for second in range(3)]
SUBTITLES = {
    "teams.vtt": "WEBVTT\n\nNOTE made today\n\na1/1-0\n{}\n<v Jo Doe>The night</v>\n\n"
    "a1/1-1\n{}\n<v Jo Doe>shift rota</v>\n\n{}\n<v Jo Doe>is R&amp;D.</v>",
    "zoom.txt": "WEBVTT\n\n1\n{}\nJo Doe: The night\n\n2\n{}\nJo Doe: shift rota\n\n3\n{}\nJo Doe: is R&D.\n",
    "youtube.vtt": "WEBVTT\nKind: captions\n\n{} align:start\n \nThe<00:00:00.500><c> night</c>\n\n"
    "{}\nThe night\nshift rota\n\n{}\nshift rota\nis R&amp;D. [Music]\n",
    "a.srt": "1\r\n{}\r\n{{\\an8}}<i>The night</i>\r\n\r\n2\r\n{}\r\n\r\nshift\r\nrota\r\n3\r\n{}\r\nis R&D.",
    "no header.txt": "{}\nThe night\n\n{}\nshift rota\n\n{}\nis R&D.",
    "odd times.vtt": "WEBVTT\n\n{}\nThe night\n\n0:1 --> 0:2\nshift rota\n\n{}\nis R&amp;D.",
    "srt.txt": "1\n{}\nThe night\n\n2\n{}\nshift rota\n\n3\n{}\nis R&D.",
}


@pytest.mark.parametrize("name", SUBTITLES)
def test_subtitles_give_what_is_said_as_running_text(name):
    times = [one.replace(".", ",") for one in TIMES] if "srt" in name else TIMES
    assert texts(name, SUBTITLES[name].format(*times)) == ["The night shift rota is R&D."]


def test_each_speakers_turn_is_a_paragraph():
    cues = "WEBVTT\n\n{}\n<v Jo>The night\n\n{}\n<v Jo>shift\n\n{}\n<v Al>rota".format(*TIMES)
    assert texts("a.vtt", cues) == ["The night shift\n\nrota"]
