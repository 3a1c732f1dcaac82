"""Informal text, and text in two languages: what yields no phrases, and what still does."""

import re

import pytest

import keyx
from keyx.analyses.concepts.mentions import PieceText
from keyx.engine.languages import language_named
from keyx.engine.text import talk
from keyx.engine.text.tagging import tag
from keyx.engine.text.tokens import Tag


def phrases(text, method="learned", **options):
    return [found.phrase for found in keyx.extract(text, method=method, top=50, **options)[0]]


def turned(text, language="en"):
    tokens = tag([text], language=language_named(language))
    found = (tokens.tag == Tag.NEGATED) | talk.denied(tokens)
    return " ".join(tokens.forms[form] for form in tokens.form[found])


def tagged_as(kind, text):
    tokens = tag([text])
    return " ".join(tokens.forms[form] for form in tokens.form[tokens.tag == kind])


@pytest.mark.parametrize("method", ["sr", "learned"])
@pytest.mark.parametrize(
    ("text", "kept", "never"),
    [
        ("RT @mill_road: The bike lanes are open, thanks to u/roadcrew", "bike lanes", "RT|mill|crew"),
        ("im so annoyed, the delivery driver didnt ring the bell", "delivery driver", r"\bim\b|didnt"),
        ("So, um, the night shifts are, uhh, kinda hard. Mm-hmm.", "night shifts", "um|uh|kinda|hmm"),
        ("The card reader is not working. Nothing is fine, it isnt fine.", "card reader", "^working"),
        ("The hinge broke. It is not a safe ladder.", "hinge", "safe"),
        ("The shower had no hot water.", "shower", "hot|water"),
        ("Drip irrigation saves water.", "Drip irrigation", "saves water"),
    ],
)
def test_only_what_the_text_is_about_yields_phrases(text, kept, never, method):
    found = phrases(text, method)
    assert kept in found and not [phrase for phrase in found if re.search(never, phrase)]


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("The pump is not working.", "working"),
        ("app not working at all", "working"),
        ("The food wasn't fresh.", "fresh"),
        ("it doesnt work fine", "work fine"),
        ("The lift is no longer working.", "working"),
        ("My charger stopped working.", "working"),
        ("This is not a reliable car.", "reliable car"),
        ("It is not only cheap.", ""),
        ("We planted oaks and not young pines.", ""),
        ("They do not use neural networks.", "use"),
        ("There is no parking.", "parking"),
        ("The room had no hot water, and we left without breakfast.", "hot water breakfast"),
        ("I don't have any complaints.", "complaints"),
        ("I did not get a refund.", "get refund"),
        ("We never received a confirmation email.", "received confirmation email"),
        ("I did not like a single dish, but I got a refund.", "like"),
        ("This is not a bargain.", "bargain"),
        ("Patients with and without diabetes had the same NO levels.", ""),
        ("She works for Doctors Without Borders.", ""),
    ],
)
def test_what_a_negation_turns_is_passed_over(text, denied):
    assert turned(text) == denied


@pytest.mark.parametrize(
    ("language", "text", "denied"),
    [
        ("de", "Die nicht funktionierende Heizung stört.", "funktionierende"),
        ("de", "Es gab kein warmes Wasser im Zimmer.", "warmes Wasser"),
        ("fr", "Il n'y a pas d'eau chaude dans la chambre.", "eau chaude"),
        ("fr", "Les déchets non recyclables sont brûlés.", ""),
        ("es", "No hay agua caliente en la habitación.", "agua caliente"),
        ("cs", "Dostali jsme pokoj bez teplé vody.", "teplé vody"),
        ("tr", "Odada sıcak su yok.", "sıcak su"),
        ("tr", "Yangın ormanları yok etti.", ""),
        ("es", "Las organizaciones no gubernamentales ayudan.", ""),
    ],
)
def test_negations_count_in_other_languages(language, text, denied):
    assert turned(text, language) == denied


def test_what_is_absent_is_not_mentioned():
    text = PieceText(tag(["We had no problems.", "We had problems."]))
    assert text.document[text.find([text.keys.key("problems")]).first].tolist() == [1]


def test_acronyms_that_look_like_talk_stay():
    found = phrases("The mean RT fell. An HMM was fitted to IM logs at P@10.")
    assert {"RT", "HMM", "IM"} <= {word for phrase in found for word in phrase.split()}


ENGLISH = "Mulch keeps the soil moist in olive groves. We measured the fruit yield on twelve farms."
SPANISH = "El acolchado conserva la humedad en los olivares. Medimos el rendimiento de los frutos."


def test_a_translation_gives_no_fragments_in_either_language():
    text = f"{ENGLISH} {SPANISH}"
    for language, own in (("en", ENGLISH), ("es", SPANISH)):
        found = phrases(text, "sr", language=language)
        assert found and all(phrase in own for phrase in found)


def test_a_text_all_in_another_language_and_foreign_names_are_not_passed_over():
    assert not tagged_as(Tag.OTHER_LANGUAGE, SPANISH)
    assert not tagged_as(
        Tag.OTHER_LANGUAGE, f"{ENGLISH} Río de la Plata farms grew de novo olive lines in vitro."
    )
