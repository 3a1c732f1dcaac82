import psutil
import pytest

from keyx.analyses.concepts.topic_concepts import naming_terms, topic_names
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.engine.words.thesaurus import Thesaurus
from keyx.storage.jobs.fit_job import FitJob, first_look, fit_key, start_fit
from keyx.storage.workspace import SAMPLE
from keyx.support.progress import quietly
from tests.owner import owners_workspace


def fit_here(corpus_id, **settings):
    return owners_workspace().corpora.fitted(
        FitJob(corpus_id, FitSettings(**settings)).run(owners_workspace(), quietly).corpus
    )


@pytest.fixture
def copy():
    sample = owners_workspace().corpora.fitted(SAMPLE)
    return owners_workspace().corpora.add("Copy", sample.documents, fitted=sample)


def test_a_killed_fit_leaves_the_old_one_and_the_next_succeeds(copy, until):
    workspace = owners_workspace()
    before = workspace.corpora.entry(copy)
    start_fit(owners_workspace(), copy, FitSettings(topics=100, engine="gensim"))
    run = until(fit_key(copy), lambda status: status.step != "Starting").run
    for child in psutil.Process().children(recursive=True):
        if child.status() != psutil.STATUS_ZOMBIE and run in child.cmdline():
            child.kill()
    assert until(fit_key(copy)).state == "failed"
    assert workspace.corpora.entry(copy) == before
    assert (
        workspace.corpora.fitted(copy).background.topics.size
        == workspace.corpora.fitted(SAMPLE).background.topics.size
    )

    start_fit(owners_workspace(), copy, FitSettings(topics=3))
    assert FitJob.result_of(until(fit_key(copy))).corpus == copy
    assert workspace.corpora.fitted(copy).background.topics.size == 3


def test_a_refit_does_not_tag_again_and_leaves_stop_words_out_of_the_topics(copy, monkeypatch):
    monkeypatch.delattr(pipeline, "fit")
    assert "energy" in owners_workspace().corpora.fitted(copy).background.vocabulary.labels
    owners_workspace().corpora.set_stop_list(copy, StopList(("energy",)))
    assert "energy" not in fit_here(copy, topics=2).background.vocabulary.labels


def test_fitting_the_sample_makes_a_copy():
    topics = owners_workspace().corpora.fitted(SAMPLE).background.topics.size
    assert fit_here(SAMPLE, topics=2).background.topics.size == 2
    assert owners_workspace().corpora.fitted(SAMPLE).background.topics.size == topics
    assert [entry.sample for entry in owners_workspace().corpora.entries()] == ["abstracts", "abstracts"]


@pytest.mark.parametrize(
    ("texts", "topics", "note", "first_phrases"),
    [
        (["Wolves hunt in packs."], None, "too little text", {"Wolves", "packs"}),
        (["It is not so.", "Or is it?"], 5, "too little text", set()),
        (
            ["The wolves are here.", "The stars are out.", "The prices are up."],
            50,
            "keyx fitted 3",
            {"wolves"},
        ),
    ],
)
def test_a_tiny_corpus_gets_a_result_and_a_note(texts, topics, note, first_phrases):
    corpus_id = owners_workspace().corpora.add(
        "Tiny", [Document(str(n), text) for n, text in enumerate(texts)]
    )
    corpus = fit_here(corpus_id, topics=topics)
    assert note in corpus.background.notes[0]
    assert {one.phrase for one in next(corpus.keyphrases(Settings(), 10))} == first_phrases


def test_fitting_again_mends_a_damaged_fit():
    workspace = owners_workspace()
    corpus_id = workspace.corpora.add("Tiny", [Document("1", "A wolf."), Document("2", "An elk.")])
    workspace.corpora.save_fit(corpus_id, pipeline.fit(workspace.corpora.documents(corpus_id), FitSettings()))
    next(workspace.corpora.folder(corpus_id).glob("fit-*")).write_bytes(b"")
    assert fit_here(corpus_id).tokens.documents == 2


def test_the_fit_prepares_what_the_pages_would_compute_until_the_stop_words_change(copy, until):
    corpora = owners_workspace().corpora
    assert first_look(owners_workspace(), corpora.entry(copy)) is None
    start_fit(owners_workspace(), copy, FitSettings(topics=4))
    until(fit_key(copy))
    prepared, stored = first_look(owners_workspace(), corpora.entry(copy)), corpora.fitted(copy)
    assert prepared.topic_names == topic_names(naming_terms(stored), Thesaurus(), stored.background)
    corpora.set_stop_list(copy, StopList(("energy",)))
    assert first_look(owners_workspace(), corpora.entry(copy)) is None


def test_nothing_is_prepared_if_the_stop_words_change_during_the_fit(copy):
    def after_the_start(share, _):
        if share:
            owners_workspace().corpora.set_stop_list(copy, StopList(("energy",)))

    assert FitJob(copy, FitSettings(topics=2)).run(owners_workspace(), after_the_start).first_look is None
