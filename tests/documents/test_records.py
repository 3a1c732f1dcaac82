from keyx.analyses.documents.records import document_name, link_to
from keyx.engine.documents import Document
from keyx.readers import bibliographic_record


def test_a_title_comes_before_a_long_id_which_stays_whole():
    assert document_name(Document("7", "Text.", title="Coral reefs")) == "7 · Coral reefs"
    assert document_name(Document("interview-with-a-diver", "Text.")) == "interview-with-a-diver · Text."
    scopus = Document("2-s2.0-85000000124", "Text.", title="Coral reefs")
    assert document_name(scopus, 8) == "Coral r… · 2-s2.0-85000000124"


def test_only_a_doi_or_a_web_address_becomes_a_link():
    def link(**columns):
        return link_to(bibliographic_record(Document("1", "Text.", metadata=columns)))

    assert link(DOI="10.1000/a#b", URL="https://example.org") == "https://doi.org/10.1000/a%23b"
    assert (link(URL="https://example.org"), link(URL="javascript:void(0)")) == ("https://example.org", "")
