"""Bundles of news articles, pages of several articles, and notebooks."""

import json
import textwrap

import docx
import pytest

from tests.readers.files import BEES, ICE, column, documents, pdf, read, refusal, said, saved

ARTICLES = [("Bees shun the wind", BEES, 2019), ("Rivers will peak", ICE, 2021)]
COVER = ["Job Number: 1", "Documents (2)", "1. Bees shun the wind", "Narrowed by:", "News", "All dates"]


def lines_of(template):
    return [
        line.format(title=title, text=text, year=year, n=n)
        for n, (title, text, year) in enumerate(ARTICLES, 1)
        for line in template.split("|")
    ]


NEXIS = COVER + lines_of(
    "{title}|Field News|May 3, {year} Friday|Edition 1|Copyright {year} A Press|Length: 18 words|"
    "Byline: Jo Doe|Body|{text}|Classification|Language: ENGLISH|Load-Date: May 4, 2022|End of Document"
)
OLD_NEXIS = lines_of(
    "   {n} of 2 DOCUMENTS|   Field News|   May 3, {year} Friday|{title}|BYLINE: Jo Doe|LENGTH: 18 words|"
    "{text}|LOAD-DATE: May 4, 2022|LANGUAGE: ENGLISH|   Copyright {year} A Press"
)
FRENCH_NEXIS = lines_of(
    "{n} of 2 DOCUMENTS|Field News|3 mai {year} vendredi|{title}|RUBRIQUE: Nature|LONGUEUR: 18 mots|"
    "URL: example.org|{text}|SUJET: ABEILLE (90%); VENT (71%)|DATE-CHARGEMENT: 4 mai 2022"
)
FACTIVA = lines_of(
    "Nature|{title}|By Jo Doe and Al Roe in Rome|18 words|3 May {year}|09:30|Field News|FIELD|English|"
    "© {year} A Press|{text}|Document FIELD000{year}0503ab000000{n}"
)
CODED = lines_of(
    "HD|{title}|WC|18 words|PD|3 May {year}|SN|Field News|LP|{text}|NS|gcat : News|"
    "AN|Document FIELD000{year}0503ab000000{n}"
)
EUROPRESSE = lines_of(
    "<article><span class='DocPublicationName'>Field News</span>"
    "<span class='DocHeader'>3 mai, 18 mots</span>|"
    "<p class='titreArticleVisu'>{title}</p><div class='docOcurrContainer'><p>{text}</p></div>|"
    "<div class='publiC-lblNodoc'>news·{year}0503·FN·{n}</div></article>"
)


def word_file(lines):
    file = docx.Document()
    for line in lines:
        file.add_paragraph(line)
    return saved(file)


BUNDLES = {
    "nexis.docx": word_file(NEXIS),
    "nexis.txt": "\r\n".join(NEXIS),
    "old nexis.txt": "\n\n".join(OLD_NEXIS),
    "factiva.docx": word_file([*FACTIVA, "Search Summary"]),
    "french nexis.txt": "\n\n".join(FRENCH_NEXIS),
    "bare byline.txt": "\n".join(FACTIVA).replace("By Jo", "Jo"),
    "no copyright.txt": "\n".join(line for line in FACTIVA if "©" not in line),
    "factiva.html": "<html>" + "".join(f"<div>{line}</div>" for line in CODED),
    "factiva.txt": "\n".join(f"{code}  {line}" for code, line in zip(CODED[::2], CODED[1::2], strict=True)),
    "europresse.html": "<html>" + "".join(EUROPRESSE),
    "no container.html": "<html>"
    + "".join(EUROPRESSE)
    .replace("<div class='docOcurrContainer'>", "<section><div>", 1)
    .replace("</p></div>", "</p></div></section>", 1),
}


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_is_its_articles_without_their_fields(name):
    found = documents(name, BUNDLES[name])
    assert [(one.title, one.text, int(one.metadata["year"])) for one in found] == ARTICLES
    assert {one.metadata["publication title"] for one in found} == {"Field News"}


def test_a_printed_bundle_is_its_articles():
    lines = [part for line in NEXIS for part in textwrap.wrap(line.replace(BEES, ICE), 60)]
    found = documents("a.pdf", pdf([column(lines)]))
    assert [(one.title, one.text.split()) for one in found] == [(a[0], ICE.split()) for a in ARTICLES]


def test_a_bundle_that_cannot_be_split_is_refused_by_name():
    assert "Nexis" in refusal("a.txt", "\n".join(line for line in NEXIS if "Friday" not in line))
    assert "Europresse" in refusal("a.txt", f"{BEES}\nnews·20190503·FN·1\n{ICE}\nnews·20210503·FN·2")


def test_a_text_that_says_where_it_ends_is_no_bundle():
    assert len(documents("a.txt", f"{BEES}\n\nEnd of Document\n\n{ICE}")) == 1


def test_a_page_is_read_whole_or_says_that_it_is_not():
    posts = [f"Post {n}. {BEES} It was day {n}. {ICE}" for n in range(6)]
    page = "".join(f"<article><h2>Day {n}</h2><p>{post * 3}</p></article>" for n, post in enumerate(posts))
    found = read("a.html", f"<html><body>{page}</body></html>")
    assert all(post in found.documents[0].text for post in posts) != ("running text" in said(found))


@pytest.mark.parametrize("name", ["a.ipynb", "a.json"])
def test_a_notebook_is_its_markdown_cells(name):
    cells = [("markdown", ["# Bees\n", BEES]), ("code", ["count()"]), ("markdown", ICE)]
    notebook = {"nbformat": 4, "cells": [{"cell_type": kind, "source": source} for kind, source in cells]}
    (document,) = documents(name, json.dumps(notebook))
    assert (document.id, document.title, document.text) == ("a", "Bees", f"{BEES}\n\n{ICE}")


def test_a_chat_from_telegram_is_its_messages():
    message = (
        "<div class='message default'><div class='from_name'>Jo Doe</div><div class='text'>{}</div></div>"
    )
    page = f"<html><div class='history'>{message.format(BEES)}{message.format(ICE)}</div></html>"
    assert documents("a.html", page)[0].text == f"{BEES}\n\n{ICE}"
