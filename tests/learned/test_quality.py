"""The figures that the presets' card promises, on the test splits."""

import json

import numpy as np
import pytest

from keyx.analyses.evaluation.metrics import averages, count_hits
from keyx.engine.documents import Document
from keyx.engine.pipeline import analyse
from keyx.engine.rankers.learned.examples import PhraseExamples
from keyx.engine.settings import Settings
from keyx.engine.words.matching import phrase_keys


def split(reference, dataset, name):
    lines = (reference / "data" / f"{dataset}.jsonl").read_text(encoding="utf-8").splitlines()
    records = (record for record in map(json.loads, lines) if record["split"] == name)
    return [Document(r["id"], r["text"], r.get("title", ""), tuple(r["keyphrases"])) for r in records]


def f_at(ranking, top):
    ranked = [phrase_keys(each.phrase for each in found) for found in ranking.keyphrases(top)]
    gold = [phrase_keys(document.keyphrases) for document in ranking.analysis.documents]
    return averages(count_hits(ranked, gold, top))[2]


@pytest.fixture(scope="module")
def inspec(reference, corpus):
    return analyse(split(reference, "inspec", "test"), corpus.background)


def test_abstracts_is_accurate_and_calibrated_on_inspec(inspec, learned):
    ranking = learned.rank(inspec, Settings("learned", model=learned.load_model("abstracts")))
    assert not any(document in ranking.settings.model.training_texts for document in inspec.documents)
    assert f_at(ranking, 10) >= 0.48
    right, band = PhraseExamples.of([inspec]).right, np.digitize(ranking.scores, [0.2, 0.4, 0.6])
    assert np.abs(np.bincount(band, right - ranking.scores) / np.bincount(band)).max() < 0.08


@pytest.mark.parametrize(
    ("dataset", "floor", "lengths"),
    [("authors", 0.24, (3, 8)), ("duc", 0.32, (5, 15)), ("semeval2010", 0.27, (8, 25))],
)
def test_general_is_accurate_and_calibrated_on_each_genre(
    reference, corpus, learned, dataset, floor, lengths
):
    analysis = analyse(split(reference, dataset, "test"), corpus.background)
    ranking = learned.rank(analysis, Settings("learned"))
    assert not any(document in ranking.settings.model.training_texts for document in analysis.documents)
    assert f_at(ranking, 10) >= floor
    assert lengths[0] <= np.median(ranking.suggested) <= lengths[1]
    right, band = PhraseExamples.of([analysis]).right, np.digitize(ranking.scores, [0.1, 0.3])
    # A band of the news has fewer than 100 phrases, so chance alone moves its share by .05.
    error = np.abs(np.bincount(band, right - ranking.scores) / np.bincount(band))
    assert (error < 0.06 + 1 / np.sqrt(np.bincount(band))).all()


def test_25_abstracts_are_enough_to_train_on(reference, inspec, learned):
    training = analyse(split(reference, "inspec", "train")[::40], inspec.background)
    model = learned.train([training], [], Settings("learned"))
    assert f_at(learned.rank(inspec, Settings("learned", model=model)), 10) >= 0.41


def test_news_is_accurate_on_kpcrowd(reference, corpus, learned):
    model = learned.load_model("news")
    # Of the 158, some recur among the training stories under other titles, as the presets' card says.
    unseen = [story for story in split(reference, "kpcrowd", "test") if story not in model.training_texts]
    assert len(unseen) == 154
    ranking = learned.rank(analyse(unseen, corpus.background), Settings("learned", model=model))
    assert f_at(ranking, 10) >= 0.22
    assert f_at(ranking, 50) >= 0.30
