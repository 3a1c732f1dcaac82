"""A PDF as a paper: its title, keywords, abstract, DOI and year, on front pages as publishers set them."""

import textwrap

import pytest

from tests.readers.files import documents, pdf, read

TITLE = "Wild bees in the gardens of a northern city"
ABSTRACT = (
    "We counted the wild bees that visit forty gardens over two summers, and asked which plants they prefer. "
    "Gardens with old hedges had twice as many species as those with lawns, whatever their size or their age."
)
BODY = (
    "Pollinators are in decline across the farmland of the north, and towns may now be a refuge for them. "
    "Little is known of what makes one garden better than the next, so we set out to compare many of them."
)
KEYWORDS = ("Wild bees", "Urban ecology", "Hedge management")


def lines(texts, x, y, size=10):
    return [(x, y - 1.2 * size * number, text, size) for number, text in enumerate(texts)]


def prose(text, x, y, size=10, width=80):
    return lines(textwrap.wrap(text, width), x, y, size)


def authors(x, y):
    return [
        (x, y, "Wren Alder1, Robin B. Birch2", 12),
        (x, y - 20, "1 Department of Zoology, University of Northby, Northby, Norland", 8),
    ]


def paper(*page, **options):
    later = prose(" ".join(f"On day {day} we saw more of them than before." for day in range(30)), 50, 700)
    (document,) = documents("a.pdf", pdf([[line for part in page for line in part], later]), **options)
    return document


def with_keywords(*printed):
    return paper(
        [(50, 700, TITLE, 18), *authors(50, 670), (50, 620, "Abstract", 12)],
        prose(ABSTRACT, 50, 600),
        lines(printed, 50, 540),
        [(50, 470, "1 Introduction", 12), *prose(BODY, 50, 450)],
    )


def assert_is_the_paper(document):
    assert (document.title, document.keyphrases) == (TITLE, KEYWORDS)
    assert document.metadata == {"abstract": ABSTRACT, "doi": "10.1234/bees.2019.07", "year": "2019"}
    assert [part for part in document.text.split("\n\n") if "introduction" not in part.lower()][:2] == [
        ABSTRACT,
        BODY,
    ]
    assert not any(word in document.text for word in ("Alder", "Northby", "Urban", "2019", "licen"))


def test_a_journals_name_may_be_larger_than_the_title_and_keywords_stand_one_a_line():
    assert_is_the_paper(
        paper(
            [(220, 760, "Urban Field Studies 12 (2019) 1-10", 7), (210, 730, "Urban Field Studies", 16)],
            [(190, 705, "journal homepage: www.example.org/ufs", 8), (50, 670, TITLE, 14), *authors(50, 645)],
            [(50, 590, "a r t i c l e i n f o", 9), (220, 590, "a b s t r a c t", 9)],
            lines(["Article history:", "Received 2 May 2018", "Keywords:", *KEYWORDS], 50, 570, 7),
            prose(ABSTRACT, 220, 570, 8),
            [(220, 535, "© 2018 A Press Ltd. All rights reserved.", 8)],
            [(50, 470, "1. Introduction"), *prose(BODY, 50, 450)],
            lines(["* Corresponding author.", "https://doi.org/10.1234/bees.2019.07"], 50, 80, 7),
        )
    )


def test_notes_in_the_margin_are_left_out_and_an_abstract_needs_no_heading():
    notes = (
        "Citation: Alder W (2019) Wild bees. This is what the authors ask of all those who wish to use it, "
        "under a licence that allows it in any medium and for any purpose, provided that they are named."
    )
    assert_is_the_paper(
        paper(
            [(50, 740, "beestudies", 24), (200, 720, "ORIGINAL RESEARCH ARTICLE", 14)],
            [*prose(TITLE, 200, 690, 20, 30), *authors(200, 635), *prose(ABSTRACT, 200, 580)],
            [(200, 520, f"Keywords: {', '.join(KEYWORDS)}", 8), (200, 490, "INTRODUCTION", 12)],
            prose(BODY, 200, 470),
            prose(notes, 40, 400, 7, 36),
            lines(["Published: 3 July 2019", "doi: 10.1234/bees.", "2019.07"], 40, 300, 7),
        )
    )


@pytest.mark.parametrize(
    "printed",
    [
        ["Keywords Wild bees · Urban ecology ·", "Hedge management"],
        ["Keywords Wild bees . Urban ecology . Hedge management"],
        ["Index Terms—Wild bees, Urban ecology, Hedge man-", "agement."],
        ["K E Y W O R D S", "Wild bees, Urban ecology, Hedge management"],
        ["Key words: Wild bees; Urban ecology; Hedge management", "JEL classification: Q57"],
        [
            "KEYWORDS",
            "Wild bees, Urban ecology, Hedge management",
            "ACM Reference Format:",
            "W. Alder, 2019.",
        ],
        ["Additional Key Words and Phrases: Wild bees, Urban ecology, and Hedge management"],
        ["Mots-clés : abeilles, haies", "", "Keywords: Wild bees, Urban ecology, Hedge management"],
    ],
)
def test_printed_keywords_become_the_gold_and_leave_the_text(printed):
    document = with_keywords(*printed)
    assert document.keyphrases == KEYWORDS
    assert "Urban" not in document.text and document.metadata["abstract"] == ABSTRACT


@pytest.mark.parametrize(
    "sentence", ["Keywords were chosen by two of us, in turn.", "Keyword extraction helps, as we show."]
)
def test_a_sentence_about_keywords_stays_in_the_text(sentence):
    document = with_keywords(sentence)
    assert not document.keyphrases and sentence in document.text


def test_a_short_title_is_not_passed_over_for_its_authors():
    assert (
        paper([(50, 700, "Wild bees", 20), *authors(50, 670)], prose(ABSTRACT, 50, 600)).title == "Wild bees"
    )


def test_the_headings_of_sections_are_no_title_and_what_is_no_paper_loses_nothing():
    document = paper(
        [(50, 740, "Those who were present", 14), (50, 720, "Wren Alder, University of Northby")],
        [(50, 690, "Matters that arose", 14), *prose(BODY, 50, 670)],
    )
    assert (document.title, document.metadata) == ("", {})
    assert document.text.startswith("Those who were present\n\nWren Alder, University of Northby")


def test_a_manuscript_loses_its_line_numbers():
    printed = [
        TITLE.upper(),
        "",
        "Wren Alder, University of Northby",
        "",
        "Abstract",
        *textwrap.wrap(ABSTRACT, 30),
    ]
    printed += ["", "Introduction"]
    document = paper(lines([f"{number} {line}" for number, line in enumerate(printed, 1)], 50, 700))
    assert (document.title, document.metadata["abstract"]) == (TITLE.upper(), ABSTRACT)


def test_of_two_dois_neither_is_given():
    foot = lines(["doi:10.1234/bees.1", "A comment on doi:10.1234/wasps.2"], 50, 80, 7)
    assert "doi" not in paper([(50, 700, TITLE, 18), *authors(50, 670)], prose(BODY, 50, 600), foot).metadata


def test_the_report_names_what_was_left_out_and_without_clean_up_it_stays():
    page = [(50, 700, TITLE, 18), *authors(50, 670), *prose(f"Abstract: {ABSTRACT}", 50, 600)]
    assert "authors, addresses and notices" in read("a.pdf", pdf([page])).report.cleanups
    assert "University of Northby" in paper(page, clean=False).text


def test_a_manuscripts_short_title_page_loses_its_line_numbers():
    page = [TITLE.upper(), "", "Wren Alder", "University of Northby", "Word count: 4500", "Figures: two"]
    numbered = [text and f"{number} {text}" for number, text in zip((1, 0, 2, 3, 4, 5), page, strict=True)]
    assert paper(lines(numbered, 50, 700)).title == TITLE.upper()
