import pytest

from keyx.analyses.documents.records import relevant_first
from keyx.analyses.documents.word_search import WordSearch
from keyx.engine.documents import Document
from keyx.engine.text.tagging import tag

DOCUMENTS = [
    Document("a-1", "Learning is hard for a machine. Mice are not.", "A naïve view"),
    Document("a-2", "We use machine-learning on particles.", "Biodiversity in art"),
    Document("b", "The study of AIDS. Who knows a-2?", "Machine learning studies"),
]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("machine learning", ["b", "a-2", "a-1"]),
        ('"machine learning"', ["b", "a-2"]),
        ("the mouse of a machine", ["a-1"]),
        ("NAIVE", ["a-1"]),
        ("aids", ["b"]),
        ("art", ["a-2"]),
        ("biodiv", ["a-2"]),
        ("muller machines", ["a-1"]),
        ("10.1000/xyz", ["b"]),
        ("a-2", ["a-2", "b"]),
        ("machine zebra", []),
        ("(", []),
        ("mice OR zebra", ["a-1"]),
        ("mice or zebra", []),
        ("machine AND NOT (mice OR particles)", ["b"]),
        ("NOT mice OR particles", ["b"]),
        ('"machine learning" AND biodiversity OR mice', ["a-2"]),
        ("(mice AND hard) OR (zebra AND art", ["a-1"]),
        ('"mice are NOT" AND machine', ["a-1"]),
        ("OR", []),
        ("mice OR NOT particles", ["a-1", "b"]),
        ("NOT mice OR NOT hard", ["a-2", "b"]),
        ("NOT mice OR NOT particles", ["a-1", "a-2", "b"]),
        ("zebra OR (", []),
        ("mice NOT ()", ["a-1"]),
        ("AND OR NOT", []),
        ("(mice OR zebra), (hard).", ["a-1"]),
        ("(mice OR zebra) and (hard OR art)", ["a-1"]),
        ('"who" OR zebra', ["b"]),
        ("machine we*", ["a-2"]),
        ("mach* AND stud*", ["b"]),
        ('"use mach* learning"', ["a-2"]),
    ],
)
def test_a_search_finds_whole_words_in_any_form_with_the_most_relevant_first(query, found):
    tokens = tag([document.content for document in DOCUMENTS])
    search = WordSearch(DOCUMENTS, tokens, ["Müller, C.", "", "Martin, D. 10.1000/xyz"])
    assert [DOCUMENTS[number].id for number in relevant_first(search.scores(query))] == found


def test_a_star_finds_the_longer_words_also_where_the_word_itself_occurs():
    documents = [Document("a", "The rail is new."), Document("b", "The railway is new.")]
    search = WordSearch(documents, tag([document.content for document in documents]), ["", ""])
    assert [(search.scores(query) > 0).tolist() for query in ("rail", "rail*")] == [
        [True, False],
        [True, True],
    ]
