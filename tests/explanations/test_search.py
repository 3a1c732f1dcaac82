from keyx.analyses.themes.search import document_name
from keyx.engine.documents import Document


def test_a_title_comes_before_a_long_id_which_stays_whole():
    assert document_name(Document("7", "Text.", title="Coral reefs")) == "7 · Coral reefs"
    assert document_name(Document("interview-with-a-diver", "Text.")) == "interview-with-a-diver · Text."
    scopus = Document("2-s2.0-85000000124", "Text.", title="Coral reefs")
    assert document_name(scopus, 8) == "Coral r… · 2-s2.0-85000000124"
