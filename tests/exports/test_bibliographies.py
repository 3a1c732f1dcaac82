"""A document's bibliographic record, from each database and through RIS and BibTeX."""

import json
import re

import pytest

from keyx.engine.documents import Document
from keyx.exports.bibliographies import bibtex, ris
from keyx.readers import bibliographic_record, with_column_labels
from tests.readers.files import documents, table

GROUP = "Food and Drug Administration"


def row(columns):
    return table([columns, columns.values()])


SOURCES = {
    "scopus.csv": row(
        {"Authors": f"Doe J.; {GROUP}", "Title": "Bees", "Year": 2021, "Source title": "Notes", "Volume": 3}
        | {"Issue": 2, "Page start": 123, "Page end": 129, "Document Type": "Review", "EID": "2-s2"}
    ),
    "savedrecs.txt": f"PT J\nAU Doe, J\nCA {GROUP}\nTI Bees\nSO Notes\nDT Article; Proceedings Paper\n"
    "PY 2021\nVL 3\nIS 2\nBP 123\nEP 129\nPG 7\nER\n",
    "a.nbib": f"PMID- 1\nIS  - 1234-5678 (Print)\nVI  - 3\nIP  - 2\nDP  - 2021 Mar\nTI  - Bees\nPG  - 123-9\n"
    f"AU  - Doe J\nCN  - {GROUP}\nPT  - Consensus Development Conference\nPT  - Journal Article\n"
    "JT  - Notes\n",
    "pubmed.csv": row(
        {"PMID": 1, "Title": "Bees", "Authors": f"Doe J; {GROUP}", "Journal/Book": "Notes"}
        | {"Citation": "Notes. 2021 Mar;3(2):123-9. doi: 10.1000/a.", "Publication Year": 2021}
    ),
    "pubmed.xml": "<PubmedArticle><MedlineCitation><Article><Journal><JournalIssue><Volume>3</Volume><Issue>2"
    "</Issue><PubDate><Year>2021</Year></PubDate></JournalIssue><Title>Notes</Title></Journal><ArticleTitle>Bees"
    "</ArticleTitle><Pagination><MedlinePgn>123-9</MedlinePgn></Pagination><AuthorList><Author><LastName>Doe"
    f"</LastName><Initials>J</Initials></Author><Author><CollectiveName>{GROUP}</CollectiveName></Author>"
    "</AuthorList></Article></MedlineCitation></PubmedArticle>",
    "jats.xml": "<article><front><journal-meta><journal-title>Notes</journal-title></journal-meta>"
    "<article-meta><title-group><article-title>Bees</article-title></title-group>"
    "<contrib-group><contrib contrib-type='author'>"
    "<name><surname>Doe</surname><given-names>J</given-names></name></contrib><contrib contrib-type='author'>"
    f"<collab>{GROUP}</collab></contrib></contrib-group><pub-date><year>2021</year></pub-date><volume>3</volume>"
    "<issue>2</issue><fpage>123</fpage><lpage>129</lpage></article-meta></front></article>",
    "a.ris": f"TY  - JOUR\nTI  - Bees\nAU  - Doe, J\nAU  - {GROUP}\nPY  - 2021\nT2  - Notes\nVL  - 3\n"
    "IS  - 2\nSP  - 123\nEP  - 129\nER  - \n",
    "a.bib": f"@article{{a, title={{Bees}}, author={{Doe, J and {{{GROUP}}}}}, year=2021, journal={{Notes}}, "
    "volume=3, number=2, pages={123--129}}",
    "openalex.csv": row(
        {"id": "openalex.org/W1", "display_name": "Bees", "authorships.author.display_name": f"J Doe|{GROUP}"}
        | {"publication_year": 2021, "primary_location.source.display_name": "Notes", "type": "article"}
        | {"biblio.volume": 3, "biblio.issue": 2, "biblio.first_page": 123, "biblio.last_page": 129}
    ),
    "zotero.json": json.dumps(
        [
            {"title": "Bees", "type": "article-journal", "container-title": "Notes", "page": "123-129"}
            | {"author": [{"family": "Doe", "given": "J"}, {"literal": GROUP}], "volume": "3", "issue": "2"}
            | {"issued": {"date-parts": [["2021"]]}}
        ]
    ),
}


@pytest.mark.parametrize("name", SOURCES)
def test_a_record_is_whole_from_any_source_and_after_either_export(name):
    stored = documents(name, SOURCES[name])
    shown = with_column_labels(stored)
    for document in [*stored, *shown, *documents("a.ris", ris(shown)), *documents("a.bib", bibtex(shown))]:
        found = bibliographic_record(document)
        assert [(one.name.rstrip("."), one.is_group) for one in found.authors] == [
            ("Doe, J", False),
            (GROUP, True),
        ]
        assert (found.year, found.journal, found.type) == ("2021", "Notes", "journal article")
        assert (found.volume, found.issue, found.pages) == ("3", "2", "123-129")


@pytest.mark.parametrize(
    ("named", "tag", "entry"),
    [
        ("Article; Book Chapter", "CHAP", "incollection"),
        ("bookSection", "CHAP", "incollection"),
        ("proceedings-article", "CPAPER", "inproceedings"),
        ("Book Review", "JOUR", "article"),
        ("Case Reports; Evidence Synthesis", "JOUR", "article"),
        ("Book, Whole", "BOOK", "book"),
        ("mastersthesis", "THES", "phdthesis"),
    ],
)
def test_a_work_keeps_its_type(named, tag, entry):
    work = [Document("a", "", "Bees", metadata={"Document type": named, "Journal": "Notes"})]
    assert ris(work).startswith(f"TY  - {tag}\r") and bibtex(work).startswith(f"@{entry}{{")


def test_a_survey_has_no_record_and_keeps_its_columns():
    answer = Document("a", "Fine.", metadata={"type": "book", "page": "2", "number": "7"})
    assert with_column_labels([answer]) == [answer]
    assert bibliographic_record(answer).issue == ""


def test_citations_are_a_number_or_unknown():
    counts = [bibliographic_record(Document("a", "", metadata={"Cited by": n})).citations for n in ("12", "")]
    assert counts == [12, None]


@pytest.mark.parametrize(("write", "name"), [(ris, "a.ris"), (bibtex, "a.bib")])
@pytest.mark.parametrize("phrases", [("t(9;22)", "1,3-butadiene", "tide, high"), ("tide, high",), ("a; b",)])
def test_signs_and_long_abstracts_read_back(write, name, phrases):
    text = "From $5 to $10, ~3 sets {a, b} at x^2 with --force. " + "Bees fly. " * 2_000
    (read,) = documents(name, write([Document("a", text, "Bees", phrases)]))
    assert (read.text, read.keyphrases) == (text.strip(), phrases)


def test_bibtex_is_spelled_as_zotero_reads_it():
    written = bibtex([Document("a", "~3 {sets} at $5 or $6", "Bees", ("1,3-butadiene", "t(9;22)"))])
    assert r"abstract = {\~{}3 \{sets\} at \$${}$5 or \$6}" in written
    assert len(re.split("[,;]", re.search(r"keywords = \{(.*)\}", written)[1])) == 2
