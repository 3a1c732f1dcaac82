import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline import fitting
from keyx.engine.pipeline.fit_file import fit_settings_from
from keyx.engine.pipeline.samples import sample_corpus, sample_documents
from keyx.engine.pipeline.streaming import extract_all
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.topics.lda import fit_lda
from keyx.errors import KeyxError, KeyxWarning


def planted(seed=0):
    """Sixty passages, each drawn from one of three sets of ten words."""
    draw = np.random.default_rng(seed)
    return [10 * (number % 3) + draw.integers(10, size=30) for number in range(60)]


@pytest.mark.parametrize("start", ["clusters", "random"])
@pytest.mark.parametrize("engine", ["gibbs", "gensim"])
def test_each_engine_finds_planted_topics_and_folds_a_new_text_in(engine, start):
    model = fit_lda(planted(), 30, FitSettings(3, engine, 1, start=start))
    found = [set((words // 10).tolist()) for words in model.top_words(10)]
    assert sorted(map(sorted, found)) == [[0], [1], [2]]
    assert_allclose(model.word_given_topic.sum(axis=0), 1, atol=1e-5)
    (mixture,) = model.fold_in(np.zeros(2, int), np.array([0, 10]), np.array([30, 10]), 1)
    assert_allclose([mixture[found.index({group})] for group in range(3)], [0.75, 0.25, 0], atol=0.02)


@pytest.mark.parametrize("engine", ["gibbs", "gensim"])
def test_the_seed_decides_the_topics(engine):
    first, again, other = (
        fit_lda(planted(), 30, FitSettings(7, engine, seed)).word_given_topic for seed in (5, 5, 6)
    )
    assert_array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("engine", ["gibbs", "gensim"])
def test_from_clusters_the_topics_are_the_samples_fields_under_any_seed(engine):
    sample = sample_corpus()
    fields = [document.metadata["field"] for document in sample.documents]
    for seed in (1, 2):
        corpus = pipeline.refit(sample.documents, sample.tokens, FitSettings(8, engine, seed))
        topics = corpus.analysis(range(120)).topic_given_document.argmax(axis=1)
        largest = Counter(zip(fields, topics, strict=True)).most_common(8)
        assert len({field for (field, _), _ in largest}) == len({topic for (_, topic), _ in largest}) == 8
        assert sum(count for _, count in largest) >= 100


@pytest.mark.parametrize(("groups", "topics"), [(1, 7), (6, 6), (12, 12), (25, 20)])
def test_the_default_number_of_topics_is_that_of_clear_groups_or_else_follows_the_size(groups, topics):
    draw = np.random.default_rng(0)
    passages = [1000 // groups * (n % groups) + draw.integers(1000 // groups, size=40) for n in range(300)]
    assert fit_lda(passages, 1000, FitSettings()).size == topics


@pytest.mark.parametrize("engine", ["gibbs", "gensim"])
@pytest.mark.parametrize("passages", [[[0, 1]] * 70, [[n] for n in range(70)], [[0], [1]]])
def test_texts_that_are_all_alike_or_share_no_word_still_get_topics(engine, passages):
    model = fit_lda(list(map(np.array, passages)), np.max(passages) + 1, FitSettings(engine=engine))
    assert_allclose(model.word_given_topic.sum(axis=0), 1, atol=1e-5)


def test_a_fit_that_was_stored_before_there_was_a_choice_had_a_random_start():
    record = {"topics": None, "engine": "gibbs", "seed": 0, "stop_list": {"words": [], "phrases": []}}
    assert fit_settings_from(record) == FitSettings(start="random")


def test_the_shipped_fit_is_of_the_shipped_texts_and_tagger():
    shipped, fresh = sample_corpus(), pipeline.fit(sample_documents(), FitSettings())
    assert_array_equal(shipped.tokens.start, fresh.tokens.start)
    assert (shipped.tokens.tag == fresh.tokens.tag).mean() > 0.9995
    assert shipped.background.topics.size == fresh.background.topics.size


def test_too_little_text_borrows_the_samples_topics_and_says_so():
    corpus = pipeline.fit([Document("1", "Coral reefs bleach in warm water.")], FitSettings())
    assert corpus.background.borrowed and "too little text" in corpus.background.notes[0]
    assert "warm water" in [found.phrase for found in next(corpus.keyphrases(Settings(), 5))]


def test_more_topics_than_texts_are_cut_down_with_a_note():
    background = pipeline.fit(sample_documents()[:4], FitSettings(topics=50)).background
    assert background.topics.size == 4 and "more than there are texts" in background.notes[0]


def test_nothing_to_fit_is_an_error():
    with pytest.raises(KeyxError, match="no documents"):
        pipeline.fit([], FitSettings())


def test_a_large_corpus_is_fitted_on_a_sample_and_streams_to_the_same_result(monkeypatch):
    monkeypatch.setattr(fitting, "MOST_FITTED", 50)
    documents = sample_documents()
    with pytest.warns(KeyxWarning, match="50 of the 120"):
        streamed = list(extract_all(documents, FitSettings(), Settings(), 5))
    corpus = pipeline.fit(documents, FitSettings())
    assert streamed == list(zip((d.id for d in documents), corpus.keyphrases(Settings(), 5), strict=True))
    chosen, _ = fitting.fitted_sample(documents, seed=0)
    assert len(Counter(document.metadata["field"] for document in chosen)) == 8


@pytest.mark.parametrize(
    ("name", "top", "floors"),
    [
        ("inspec", 10, {"sr": 0.345, "tpr": 0.335, "stpr": 0.335}),
        ("duc", 10, {"sr": 0.28}),
        ("kpcrowd", 50, {"sr": 0.229, "tpr": 0.229, "stpr": 0.229}),
    ],
)
def test_quality_by_an_independent_scorer(reference, tmp_path, name, top, floors):
    gold = reference / "data" / f"{name}.jsonl"
    records = map(json.loads, gold.read_text(encoding="utf-8").splitlines())
    corpus = pipeline.fit([Document(r["id"], r["text"], r.get("title", "")) for r in records], FitSettings())
    for method, floor in floors.items():
        found = zip(corpus.documents, corpus.keyphrases(Settings(method), top), strict=True)
        lines = ({"id": d.id, "keyphrases": [{"phrase": k.phrase} for k in ranked]} for d, ranked in found)
        (tmp_path / "found.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
        command = [sys.executable, reference / "score.py", gold, tmp_path / "found.jsonl", "--top", str(top)]
        assert json.loads(subprocess.check_output(command))["f"] >= floor, method


def test_a_temporary_folder_that_takes_nothing_is_named_as_the_cause(monkeypatch, tmp_path):
    monkeypatch.setattr("keyx.engine.pipeline.streaming._MOST_BYTES_HELD", 1)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    with pytest.raises(KeyxError, match="Could not write to the temporary folder"):
        list(extract_all(sample_corpus().documents[:12], FitSettings(), Settings("learned"), 5))
