"""The sentences are model-written, and their nouns and verbs model-labelled."""

from itertools import product

import numpy as np
import pytest

from keyx.engine.languages import LANGUAGES
from keyx.engine.text.linear_tagger import FOLDER, _shortfalls, _sure_tags, tagger_of
from keyx.engine.text.tagging import tag
from keyx.engine.text.tokens import NOUNS, PARTS_OF_SPEECH, Tag

LINEAR = [code for code, language in LANGUAGES.items() if language.tagger == "linear"]


def test_each_language_with_the_linear_tagger_has_small_weights_and_a_row_on_the_card():
    files = list(FOLDER.glob("*.npz"))
    assert sorted(path.stem for path in files) == sorted(LINEAR)
    assert sum(path.stat().st_size for path in FOLDER.rglob("*.*")) < 10_000_000
    card = (FOLDER / "README.md").read_text(encoding="utf-8")
    for code in LINEAR:
        assert f"`{code}`" in card
        assert (np.diff(tagger_of(LANGUAGES[code]).keys.astype(int)) > 0).all()


def test_each_tags_shortfall_is_that_of_trying_all_sequences():
    chance = np.random.default_rng(0)
    scores, transitions = chance.integers(-999, 999, (9, 3)), chance.integers(-999, 999, (3, 3))

    def shortfalls(rows):
        best, places = np.full(rows.shape, -np.inf), range(len(rows))
        for tags in map(list, product(range(3), repeat=len(rows))):
            total = rows[places, tags].sum() + transitions[tags[:-1], tags[1:]].sum()
            best[places, tags] = np.maximum(best[places, tags], total)
        return (best.max() - best).tolist()

    found = _shortfalls(scores, transitions, np.isin(np.arange(9), (0, 5, 6)))
    assert found.tolist() == [*shortfalls(scores[:5]), *shortfalls(scores[5:6]), *shortfalls(scores[6:])]


@pytest.mark.parametrize(("rival", "lead"), [(Tag.ADJ, 0.9), (Tag.VERB, 1.9)])
def test_a_doubtful_noun_is_none_unless_its_own_text_repeats_it(rival, lead):
    tokens = tag(["talo", "talo talo"], language=LANGUAGES["fi"])
    shortfalls = np.full((3, len(PARTS_OF_SPEECH)), 99.0)
    shortfalls[:, [Tag.NOUN, rival]] = 0, lead * tokens.language.caution
    assert _sure_tags(tokens, shortfalls).tolist() == [rival, Tag.NOUN, Tag.NOUN]


def test_french_nouns_in_ment_are_no_adverbs():
    text = "Alignement automatique de corpus\n\nLe réordonnancement améliore nettement le plongement lexical."
    tokens = tag([text], language=LANGUAGES["fr"])
    assert tokens.tag[tokens.ending("ment")].tolist() == [Tag.NOUN, Tag.NOUN, Tag.ADV, Tag.NOUN]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "sentence", "nouns", "verbs"),
    [
        ("sv", "Ett vittne berättade att bilen är stulen.", "vittne bilen", "berättade är"),
        ("nl", "De gemeente bouwt nieuwe woningen en sluit de school.", "gemeente woningen", "bouwt sluit"),
        ("fi", "Hallitus päätti eilen nostaa veroja.", "Hallitus veroja", "päätti nostaa"),
        ("cs", "Vláda schválila zákon, který omezí hazard.", "Vláda zákon", "schválila omezí"),
        ("pl", "Rząd przyjął ustawę, która obniży podatki.", "Rząd ustawę podatki", "przyjął obniży"),
        ("hi", "सरकार ने किसानों को पानी दिया।", "सरकार किसानों", "दिया"),
        ("id", "Pemerintah membangun jalan baru di desa.", "Pemerintah jalan desa", "membangun"),
        ("sr", "Влада је усвојила нови закон о порезу.", "Влада закон порезу", "усвојила"),
        ("de", "Nehmen Sie derzeit Tabletten? Schlafen Sie in der Nacht?", "Tabletten", "Nehmen Schlafen"),
    ],
)
def test_nouns_are_told_from_verbs(code, sentence, nouns, verbs):
    tokens = tag([sentence], language=LANGUAGES[code])
    tags = {tokens.forms[form]: found for form, found in zip(tokens.form, tokens.tag, strict=True)}
    assert [word for word in nouns.split() if tags[word] not in NOUNS] == []
    assert [word for word in verbs.split() if tags[word] not in (Tag.VERB, Tag.AUX)] == []


def test_a_text_without_punctuation_is_tagged_to_its_end():
    tokens = tag(["hallitus päätti nostaa veroja " * 300], language=LANGUAGES["fi"])
    assert tokens.tag[-4:].tolist() == [Tag.NOUN, Tag.VERB, Tag.VERB, Tag.NOUN]
