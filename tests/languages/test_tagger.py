"""The sentences are model-written, and their nouns and verbs model-labelled."""

from itertools import product

import numpy as np
import pytest

from keyx.engine.languages import LANGUAGES
from keyx.engine.text.linear_tagger import FOLDER, _viterbi, tagger_of
from keyx.engine.text.tagging import tag
from keyx.engine.text.tokens import NOUNS, Tag

LINEAR = [code for code, language in LANGUAGES.items() if language.tagger == "linear"]


def test_each_language_with_the_linear_tagger_has_small_weights_and_a_row_on_the_card():
    files = list(FOLDER.glob("*.npz"))
    assert sorted(path.stem for path in files) == sorted(LINEAR)
    assert sum(path.stat().st_size for path in FOLDER.rglob("*.*")) < 10_000_000
    card = (FOLDER / "README.md").read_text(encoding="utf-8")
    for code in LINEAR:
        assert f"`{code}`" in card
        assert (np.diff(tagger_of(LANGUAGES[code]).keys.astype(int)) > 0).all()


def test_the_best_sequence_is_that_of_trying_all():
    chance = np.random.default_rng(0)
    scores, transitions = chance.integers(-999, 999, (9, 3)), chance.integers(-999, 999, (3, 3))

    def best(rows):
        def total(tags):
            return rows[range(len(rows)), tags].sum() + transitions[tags[:-1], tags[1:]].sum()

        return max(map(list, product(range(3), repeat=len(rows))), key=total)

    found = _viterbi(scores.copy(), transitions, np.isin(np.arange(9), (0, 5, 6)))
    assert found.tolist() == [*best(scores[:5]), *best(scores[5:6]), *best(scores[6:])]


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
