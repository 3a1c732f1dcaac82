import pytest

from keyx.engine.words.matching import (
    gold_forms,
    gold_keys,
    gold_met,
    keyed,
    occurrences,
    occurring,
    phrase_keys,
    term_keys,
)


def test_case_hyphens_and_plurals_make_no_difference():
    assert phrase_keys(["Multi-agent systems", "multi agent system", "--", "C"]) == [
        "multi agent system",
        "c",
    ]


def test_terms_are_the_words_of_the_phrases_less_function_words():
    assert term_keys(["Quality of service", "real-time services"]) == ["qualiti", "servic", "real", "time"]


def test_a_key_keeps_its_first_spelling():
    assert keyed(["Neural Networks", "neural network"]) == {"neural network": "Neural Networks"}


def test_a_phrase_occurs_only_as_whole_words_side_by_side():
    keys = phrase_keys(["neural network", "net", "deep network", "Deep"])
    assert occurring(keys, "Deep neural-networks.") == ["neural network", "deep"]


def test_occurrences_point_at_the_words_as_they_are_written():
    text = "İzmir's Neural-Networks; a neural network."
    found = occurrences(["neural network", "net"], text)
    assert [text[a:b] for a, b in found["neural network"]] == ["Neural-Networks", "neural network"]
    assert found["net"] == []


@pytest.mark.parametrize(
    ("gold", "long", "short"),
    [
        ("planar inverted-F antenna (PIFA)", "planar inverted-F antennas", "PIFAs"),
        ("planar inverted-f antenna (pifa)", "planar inverted-F antenna", "PIFA"),
        ("IoT (Internet of Things)", "Internet of Things", "IoT"),
        ("Building Information Modelling(BIM)", "building information modelling", "BIM"),
        ("Photovoltaic (PV)", "photovoltaic", "PV"),
        ("Power-to-gas (P2G)", "power to gas", "P2G"),
        ("genetic algorithms (GAs)", "genetic algorithm", "GAs"),
        ("Cadmium (Cd)", "cadmium", "Cd"),
        ("vegetation index (VI)", "vegetation index", "VI"),
        ("Differential evolution (DE) algorithm", "differential evolution algorithm", "DE algorithm"),
    ],
)
def test_a_gold_phrase_with_its_abbreviation_is_met_by_either_form(gold, long, short):
    assert gold_keys(gold) == phrase_keys([gold, long, short])


@pytest.mark.parametrize(
    "gold",
    [
        "leopard (Panthera pardus)",
        "Sr3La(BO3)3",
        "learning (artificial intelligence)",
        "Chitwan National Park (China)",
        "poly(propylene glycol)",
        "Regulation (EU) 2017/1938",
        "iridium (III)",
        "Pd(111)",
        "model(s)",
        "neural network",
        "()",
    ],
)
def test_other_brackets_make_no_pair(gold):
    assert gold_keys(gold) == phrase_keys([gold])


def test_both_forms_together_meet_their_gold_phrase_once():
    forms = gold_forms(["virtual machine (VM)", "cloud"])
    assert gold_met(["grid", "vm", "virtual machin", "cloud"], forms) == {
        "virtual machin vm": "vm",
        "cloud": "cloud",
    }


def test_a_form_that_is_gold_by_itself_meets_itself():
    assert gold_met(["vm"], gold_forms(["virtual machine (VM)", "VM"])) == {"vm": "vm"}
