import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.special import logit

from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.engine.documents import Document
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import analyse, extract
from keyx.engine.rankers.learned import best_count
from keyx.engine.rankers.learned.candidates import wide_phrases
from keyx.engine.rankers.learned.lexicon import meanings_of
from keyx.engine.rankers.learned.usage import AS_CANDIDATE, AS_FIRST, AS_LAST, Usage
from keyx.engine.settings import Settings, StopList
from keyx.engine.words.span_keys import key_of
from keyx.errors import KeyxError
from keyx.support.paths import ASSETS

LEARNED = Settings("learned")
TEXT = "We count the degrees of freedom of a distributed control system. Machine learning helps."


def candidates(corpus, text):
    analysis = analyse([Document("1", text)], corpus.background)
    phrases = wide_phrases(analysis)
    return set(analysis.written(phrases, np.arange(len(phrases))))


def test_candidates_include_parts_participles_and_of_phrases(corpus):
    found = candidates(corpus, TEXT)
    assert {"degrees of freedom", "distributed control system", "control system", "control"} <= found
    assert not {"degrees of", "of freedom", "the degrees"} & found
    assert not any("system" in phrase and "Machine" in phrase for phrase in found)


def test_the_stop_list_holds_for_the_wider_candidates(corpus):
    found = candidates(corpus.with_stop_list(StopList(("freedom",), ("control systems",))), TEXT)
    assert "distributed control system" in found
    assert not any("freedom" in phrase or phrase == "control system" for phrase in found)


def test_words_of_like_meaning_are_close_also_when_inflected_or_unknown(corpus):
    tokens = analyse(
        [Document("1", "physician doctors tractor telecardiology qqzx")], corpus.background
    ).tokens
    physician, doctors, tractor, compound, nonsense = meanings_of(tokens).vector[tokens.form]
    assert physician @ doctors > physician @ tractor + 0.3
    assert physician @ compound > tractor @ compound
    assert not nonsense.any()


def test_usage_tells_a_keyword_that_stands_in_its_text_and_the_words_at_its_ends(corpus):
    texts = [Document("1", "Salt marshes."), Document("2", "Salt concentration.")]
    phrases = wide_phrases(analyse(texts, corpus.background))
    usage = Usage.counted([(phrases, [("salt marsh",), ("salt marsh",)])])

    def counts(stems, role):
        return np.concatenate(usage.of(np.array([key_of(stems)], np.uint64) + role)).tolist()

    assert counts("salt marsh", np.uint64(0)) == [2, 2] and counts("salt marsh", AS_CANDIDATE) == [1, 1]
    assert counts("salt", AS_FIRST) == [1, 2] and counts("salt", AS_LAST) == [0, 0]
    assert counts("marsh", AS_LAST) == [1, 1] and counts("concentr", AS_LAST) == [0, 1]


def test_a_text_ranks_the_same_alone_and_among_others(corpus, learned):
    together = learned.rank(corpus.analysis(range(12)), LEARNED).keyphrases(None)
    for number in (0, 5, 11):
        assert learned.rank(corpus.analysis([number]), LEARNED).keyphrases(None) == [together[number]]


def test_gold_does_not_reach_the_ranking(corpus):
    document = corpus.documents[0]
    both = analyse([document, replace(document, keyphrases=())], corpus.background)
    with_gold, without = extract(both, LEARNED, 10)
    assert with_gold == without


@pytest.mark.parametrize("texts", [[""], ["It is so."], ["Cats"], ["Run!"], ["", "Salt marsh", "?!", ""]])
def test_texts_with_little_or_nothing_rank(corpus, texts):
    analysis = analyse([Document(str(n), text) for n, text in enumerate(texts)], corpus.background)
    for text, found in zip(texts, extract(analysis, LEARNED, None), strict=True):
        assert all(each.phrase in text and 0 < each.score < 1 for each in found)
        assert found or text not in ("Cats", "Salt marsh")


@pytest.mark.parametrize("preset", ["general", "abstracts", "news"])
def test_contributions_add_up_to_the_log_odds(corpus, learned, preset):
    ranking = learned.rank(corpus.analysis([3]), replace(LEARNED, model=learned.load_model(preset)))
    (order,) = ranking.best(None)
    for phrase in order[[0, 9, -1]].tolist():
        (breakdown,) = learned.explain(ranking, phrase)
        assert breakdown.total == pytest.approx(logit(ranking.scores[phrase]))


def test_the_subject_of_a_long_text_beats_terms_in_passing(corpus, learned):
    text = " ".join(f"{document.text} We return to the salt marsh." for document in corpus.documents[::4])
    ranking = learned.rank(analyse([Document("1", text)], corpus.background), LEARNED)
    assert "salt marsh" in [each.phrase for each in ranking.keyphrases(5)[0]]
    phrase = ranking.phrases.keys.index("kelp forest")
    assert learned.explain(ranking, phrase)[0].total == pytest.approx(logit(ranking.scores[phrase]))


HEARTS = (
    "Chronic heart failure (CHF) is common. Heart failure patients have acute heart failure, and "
    "heart failure clinics give heart failure therapy. Hailee Marsden studied CHF. Genomic tests and "
    "diuretics help."
)


def test_the_general_list_says_each_thing_once_and_tells_what_it_left_out(corpus, learned):
    ranking = learned.rank(analyse([Document("1", HEARTS)], corpus.background), LEARNED)
    listed = [each.phrase.lower() for each in ranking.keyphrases(None)[0]]
    assert 1 <= sum("heart" in phrase or "failure" in phrase for phrase in listed) <= 2
    assert len({"chf", "chronic heart failure"} & set(listed)) == 1
    assert "diuretics" in listed and "hailee marsden" in listed
    assert not {"genomic", "hailee", "marsden"} & set(listed)
    assert "never a noun" in verdict(ranking, "genomic").reasons[0]
    assert "nearly repeats a better phrase" in verdict(ranking, "Hailee").reasons[0]


def test_a_model_of_the_first_release_still_finds_keyphrases(corpus, learned):
    # Trained by that release on the first twelve sample abstracts, and never made again.
    model = learned.load_model(str(Path(__file__).with_name("format-1") / "own.json"))
    unseen = corpus.analysis(range(60, 120))
    lists = learned.rank(unseen, replace(LEARNED, model=model)).keyphrases(1)
    right = [
        best.phrase.lower() in map(str.lower, document.keyphrases)
        for (best,), document in zip(lists, unseen.documents, strict=True)
    ]
    assert model.parameters["features"] == 1 and np.mean(right) > 0.6


def test_the_suggested_count_stops_where_the_chances_fall():
    assert best_count(np.array([0.9, 0.9, 0.8, 0.05, 0.05]), 1) == 3
    assert best_count(np.array([0.01]), 1) == 1
    assert best_count(np.zeros(0), 1) == 0


@pytest.mark.parametrize("preset", ["general", "abstracts", "news"])
def test_a_preset_is_small_and_knows_what_it_has_seen(learned, preset):
    assert (ASSETS / "models" / "learned" / f"{preset}.json").stat().st_size < 4e6
    assert len(learned.load_model(preset).trained_on) > 300


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda p: p["stages"][0].update(trees=p["stages"][0]["trees"][:5000]), "damaged"),
        (lambda p: p["stages"][0].update(gain="much"), "damaged"),
        (lambda p: p.update(stages=[]), "damaged"),
        (lambda p: p.update(reach=0), "damaged"),
        (lambda p: p.update(features=99), "newer keyx"),
        (lambda p: p["stages"].reverse(), "other features"),
    ],
)
def test_a_damaged_model_gets_a_message(corpus, learned, damage, message):
    record = json.loads(learned.load_model("abstracts").to_json())
    damage(record["parameters"])
    model = TrainedModel.from_json(json.dumps(record), "model.json")
    with pytest.raises(KeyxError, match=message):
        learned.rank(corpus.analysis([0]), replace(LEARNED, model=model))
