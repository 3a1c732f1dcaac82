"""Exports and thesauri that are no corpus as they stand, and what keyx says to do with them."""

import pytest

from tests.readers import files
from tests.readers.files import BEES, documents, read, refusal, table


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.ris", files.ris()[:-20], "cut off"),
        ("a.ris", files.ris() + "TI  - Lost\nER  - \n", "does not start with TY"),
        ("a.txt", files.web_of_science_plain()[:-30], "cut off"),
        ("a.bib", files.bibtex()[:-20], "cut off"),
        ("a.nbib", BEES, "not in the PubMed format"),
        ("a.txt", "Record #1 of 2\nID: CN-1\nTI: Bees", "Cochrane"),
        ("a.txt", "<1>\nTitle\n  Bees\n\n<2>\nTitle\n  Ice", "Ovid"),
        ("a.txt", "Scopus\nEXPORT DATE: 1 May 2024\n\nDoe J.\nBees", "CSV, RIS or BibTeX"),
        ("a.txt", f"1. Field Notes. 2020.\n\n{BEES}\n\nPMID: 12\n\n\n2. Field Notes.", 'format "PubMed"'),
        ("a.txt", "%0 Journal Article\n%T Bees\n", "RIS"),
        ("a.txt", "RT Journal Article\nA1 Doe,J.\nT1 Bees\n", "RefWorks"),
        ("a.csv", table([["TITLE", "Bees"], ["AUTHOR NAMES", "Doe J."], ["ABSTRACT", BEES]]), "by column"),
        ("a.ris", "<!DOCTYPE html><p>Please sign in to the library to go on.", "web page"),
        ("a.bib", "<!DOCTYPE html><p>Please sign in to the library to go on.", "web page"),
        ("a.txt", f'<?xml version="1.0"?><TEI><front/><p>{BEES}</p></TEI>', "Of XML, keyx reads"),
    ],
    ids=range(15),
)
def test_an_export_that_cannot_be_read_says_what_to_do(name, data, cause):
    assert cause in refusal(name, data)


SKOS = "http://www.w3.org/2004/02/skos/core#"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.ttl", f'# Insects\n@prefix skos: <{SKOS}> .\n<urn:1> skos:prefLabel "Bees" .\n'),
        ("a.nt", f'<urn:1> <{SKOS}prefLabel> "Bees" .\n'),
        ("a.rdf", f'<rdf:RDF xmlns:skos="{SKOS}"/>'),
        ("a.tsv", "".join(f"<http://example.org/{n}>\tBees of kind {n}\r\n" for n in range(200))),
    ],
    ids=["Turtle", "N-Triples", "RDF", "Annif"],
)
def test_a_thesaurus_among_the_texts_is_no_document_and_is_told_where_it_goes(name, data):
    assert "in the tab Vocabulary" in refusal(name, data)


def test_texts_about_a_thesaurus_or_under_an_address_are_documents():
    assert len(documents("a.txt", f"# SKOS\nBase forms are labels in <{SKOS}>. {BEES}")) == 1
    rows = (f"<http://example.org/{n}>\t{n} hives. {BEES * 4}\n" for n in range(4))
    assert read("a.tsv", "".join(rows)).documents
