"""What is the same text or the same record, and what only looks so."""

from dataclasses import replace

import pytest

from keyx.engine.documents import Document
from keyx.engine.same_text import KnownTexts, signature
from keyx.readers import find_copies, text_names, without_copies

TITLE = "Pollinators in the gardens of a city"
TEXT = (
    "Wild bees visit fewer flowers on windy days, so we counted them in São Paulo’s cafés & gardens. Hedges "
    "gave shelter to twice as many species as fences did, and lawns that were mown once a month fed more "
    "bumblebees than those mown weekly. Street trees mattered little. We advise councils to plant hedges "
    "along the windward side of parks, and to leave the clover standing until the end of summer."
)
OTHER = (
    "Glacier melt feeds the river in summer. We model peak water from forty years of gauge records, and find "
    "that it has passed in the lower valleys. Reservoirs can make up for about a third of the coming loss."
)
PAPER = Document("paper", TEXT, TITLE)
RESPELLED = {
    "untitled": Document("x", TEXT),
    "retitled": Document("x", TEXT, "Bees"),
    "title run in": Document("x", f"{TITLE}. {TEXT}"),
    "capitals": Document("x", TEXT.upper(), TITLE),
    "spacing": Document("x", TEXT.replace(" ", "\u00a0 ").replace("bumble", "bumble-\n")),
    "markup": Document("x", "<p>" + TEXT.replace("&", "&amp;").replace("é", "&eacute;") + "</p>"),
}


def record(title=TITLE, text=TEXT, **columns):
    return Document("x", text, title, metadata=columns)


@pytest.mark.parametrize("copy", RESPELLED.values(), ids=RESPELLED)
def test_a_text_is_the_same_to_a_corpus_and_to_a_model_however_it_is_written(copy):
    assert len(without_copies([PAPER, copy, Document("other", OTHER, TITLE)])) == 2
    assert len(set(text_names([PAPER, copy]))) == 1
    assert copy in KnownTexts([signature(PAPER)])
    assert PAPER in KnownTexts([signature(copy)])


def test_a_model_knows_a_text_with_its_notice_or_without_and_no_other_text():
    uncleaned = replace(PAPER, text=f"Abstract: {TEXT} © 2020 Elsevier Ltd.")
    assert uncleaned in KnownTexts([signature(PAPER)])
    assert PAPER in KnownTexts([signature(uncleaned)])
    assert Document("x", TEXT[:100] + OTHER, TITLE) not in KnownTexts([signature(PAPER)])


def test_a_model_of_format_1_knows_a_text_by_its_fingerprint():
    assert RESPELLED["title run in"] in KnownTexts([PAPER.fingerprint])
    assert PAPER in KnownTexts([RESPELLED["untitled"].fingerprint])


@pytest.mark.parametrize(
    "spare",
    [
        record("Polinizadores", "As abelhas visitam menos flores.", doi="https://doi.org/10.1000/A"),
        record(TITLE.upper(), "", year="2020"),
        record(TITLE, TEXT[:300], year="2020"),
    ],
)
def test_a_record_recurs_by_doi_or_by_title_and_year_and_the_fuller_is_kept(spare):
    assert find_copies([spare, record(year="2020", doi="10.1000/a")]) == {0: 1}


def test_of_two_whole_copies_the_one_with_gold_is_kept():
    assert find_copies([replace(PAPER, text=TEXT + "."), replace(PAPER, keyphrases=("bees",))]) == {0: 1}


DIFFERENT = {
    "short answers": [
        Document(str(n), "Yes, I visit the museum once a month with my family") for n in (1, 2)
    ],
    "answers under their question": [
        record("What should we improve in the museum?", answer, year="2024")
        for answer in ["Cafe", "Lift"] * 3
    ],
    "reviews": [record("Great product", "Love it", year="2024")] * 2,
    "editorials": [record("Editorial", text, year="2020") for text in (TEXT, OTHER, "", "")],
    "special issues": [record("Introduction to the special issue", t, year="2020") for t in (TEXT, OTHER)],
    "annual reports": [record("Annual report", text, year="2020") for text in (TEXT, OTHER)],
    "other years": [record(text="", year=year) for year in ("2020", "2021")],
    "other DOIs": [record(text="", year="2020", doi=doi) for doi in ("10.1000/a", "10.1000/b")],
    "paragraphs": [record(text=text, year="2020", doi="10.1000/a") for text in TEXT.split(". ")],
    "a volume's titles": [record(title, "", doi="10.1000/a") for title in TEXT.split(". ")],
}


@pytest.mark.parametrize("documents", DIFFERENT.values(), ids=DIFFERENT)
def test_what_only_looks_alike_is_no_copy(documents):
    assert find_copies(documents) == {}


def test_a_bare_title_does_not_join_two_papers():
    papers = [record(text=text, year="2020", doi=f"10.1000/{n}") for n, text in enumerate((TEXT, OTHER))]
    assert find_copies([record(text="", year="2020"), *papers]) == {0: 1}


ANSWERS = ["No", "The bus is late", "No", "More bike lanes", "Nothing", "No"]


def survey(ids, minutes, answers=ANSWERS):
    times = (f"3/4/2021 10:{minute:02}" for minute in minutes)
    return [
        Document(id_, text, metadata={"Timestamp": at})
        for id_, text, at in zip(ids, answers, times, strict=True)
    ]


@pytest.mark.parametrize(
    ("ids", "minutes"),
    [("abcdef", range(20, 26)), ([f"{id_}-2" for id_ in "abcdef"], range(20, 26)), ("uvwxyz", range(6))],
    ids=["ids", "renamed ids", "timestamps"],
)
def test_a_survey_that_was_exported_twice_counts_once(ids, minutes):
    first = survey("abcdef", range(6))
    assert without_copies([*first, *survey(ids, minutes)]) == first


def test_ids_that_end_in_a_number_are_not_taken_for_renamed_ones():
    ids = [f"r-{number}" for number in range(1, 7)]
    assert len(find_copies([*survey(ids, range(6)), *survey(ids, range(20, 26))])) == 6


def test_equal_answers_of_two_surveys_or_of_one_minute_are_no_copies():
    other = survey("abcdef", range(20, 26), ["No", "The bus is late", "Trams", "Parks", "Nothing", "Yes"])
    assert find_copies([*survey("abcdef", range(6)), *other]) == {}
    assert find_copies(survey("abcdef", [0] * 6)) == find_copies(survey("abcdef", [0, 1, 0, 3, 4, 5])) == {}
