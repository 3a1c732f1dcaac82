from dataclasses import replace

import pytest
import streamlit as st
from hypothesis import given, strategies

from keyx.analyses.evaluation.pooled_gold import from_pool
from keyx.app.ui.shared import state
from keyx.app.ui.shared.choice import COLUMN_SETS, Choice
from keyx.app.ui.shared.widgets import mirrored
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.storage.workspace import SAMPLE
from tests.owner import owners_workspace


@pytest.fixture
def session(monkeypatch):
    monkeypatch.setattr(st, "session_state", {})
    return st.session_state


@given(
    strategies.builds(
        Choice,
        document=strategies.none() | strategies.text(min_size=1),
        alpha=strategies.none() | strategies.integers(0, 100).map(lambda step: step / 100),
        top=strategies.none() | strategies.integers(1, 50),
        method=strategies.sampled_from([None, "tpr"]),
        columns=strategies.sampled_from([None, *COLUMN_SETS]),
        unique=strategies.none() | strategies.booleans(),
    )
)
def test_an_address_gives_back_the_choice(choice):
    assert Choice.from_query(choice.to_query()) == (choice, [])


@pytest.mark.parametrize("query", [{"alpha": "nan"}, {"alpha": "1.5"}, {"top": "0"}, {"method": "best"}])
def test_nonsense_in_an_address_is_named_and_left_out(query):
    assert Choice.from_query(query) == (Choice(), list(query))


def test_a_moved_value_goes_along_to_another_corpus_and_an_unmoved_one_yields_to_its_own(session):
    kept = {"top": 5, "settings": {"alpha": 0.1}}
    other = owners_workspace().corpora.add("Other", [Document("a", "Text.")], preferences=kept)
    state.begin_with(Choice(document="ecology-03", alpha=0.8, top=10))
    state.choose(corpus=other)
    state.settle()
    assert state.chosen() == Choice(other, None, 0.8, 5)
    state.choose(corpus=SAMPLE)
    state.settle()
    assert state.chosen() == Choice(SAMPLE, "ecology-03", 0.8, 10)


def test_a_studys_gold_opens_at_the_k_and_alpha_that_were_judged(session):
    corpus, kept = sample_corpus(), {"top": 5, "settings": {"alpha": 0.1}}
    gold = [from_pool(each, ["reef"], ["reef"], ["sr"], 5) for each in corpus.documents]
    fitted = replace(corpus, documents=gold)
    other = owners_workspace().corpora.add("Gold", gold, fitted=fitted, preferences=kept)
    state.begin_with(Choice(alpha=0.8, top=20))
    state.choose(corpus=other)
    state.settle()
    assert (state.chosen().alpha, state.chosen().top) == (0.1, 5)


def test_a_widget_whose_value_was_changed_elsewhere_cannot_bring_the_old_one_back(session):
    heard = []
    old = mirrored("corpus", "sample", heard.append)
    new = mirrored("corpus", "copy", heard.append)
    old["on_change"]()
    session[new["key"]] = "third"
    new["on_change"]()
    assert heard == ["third"]
    # The visitor's own change keeps the widget, and so the focus.
    assert mirrored("corpus", "third", heard.append)["key"] == new["key"]
