"""What a user has added by hand outlasts another reading of the files, and another fit."""

from dataclasses import replace

import numpy as np
import pytest

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.review.corrections import Correction
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.topics.topic_model import TopicModel
from keyx.readers import Upload
from keyx.storage.workspace.drafts import Draft
from keyx.storage.workspace.guest_links import GuestLinks
from tests.readers.files import BEES, ICE, table, upload

FIRST = upload(
    "a.csv", table([["id", "text", "notes"], ["1", BEES, "Bees"], ["2", "Yes", ""], ["3", "Yes", ""]])
)
SECOND = upload("b.csv", table([["id", "text", "notes"], ["1", ICE, "Ice"], ["9", BEES.upper(), ""]]))


def corrected(workspace, draft):
    """Store the draft, with a correction and a prediction that name each document's id."""
    corpus_id = draft.store("Read once")
    ids = [document.id for document in workspace.corpora.documents(corpus_id)]
    workspace.corrections.record(
        corpus_id, [Correction(id_, id_, f"of {id_}", "accepted", "sr") for id_ in ids]
    )
    workspace.predictions.add(corpus_id, OutsideMethod.of("YAKE", {id_: [f"of {id_}"] for id_ in ids}))
    return Draft.of_corpus(workspace, corpus_id)


def carried(workspace, draft):
    """Where each document's correction has gone, and each document's predictions."""
    corpus_id = draft.store("Read again")
    (method,) = workspace.predictions.methods(corpus_id)
    moved = {each.id: each.document for each in workspace.corrections.log(corpus_id)}
    return moved, {id_: phrase.removeprefix("of ") for id_, (phrase,) in method.lists.items()}


def test_the_app_drops_copies_and_brings_them_back(workspace):
    draft = Draft(workspace, [FIRST, SECOND])
    assert [document.id for document in draft.reading().first] == ["1", "2", "3", "1-2"]
    again = corrected(workspace, draft)
    again.change(drop_shared=False)
    assert len(again.reading().first) == 5
    assert carried(workspace, again) == ({id_: id_ for id_ in ("1", "2", "3", "1-2")},) * 2


def test_a_dropped_copys_corrections_go_to_the_copy_that_stays(workspace):
    draft = Draft(workspace, [FIRST, SECOND])
    draft.change(drop_shared=False)
    again = corrected(workspace, draft)
    again.change(drop_shared=True)
    assert again.handwork().lost == []
    moved, predicted = carried(workspace, again)
    assert moved == {"1": "1", "2": "2", "3": "3", "1-2": "1-2", "9": "1"}
    assert predicted == {id_: id_ for id_ in ("1", "2", "3", "1-2")}


def test_an_id_that_another_document_has_taken_carries_nothing_and_the_loss_is_told(workspace):
    again = corrected(workspace, Draft(workspace, [SECOND, FIRST]))
    again.remove(0)
    assert again.handwork().lost == ["1 correction of 1 document (1).", "YAKE’s phrases for 1 document (1)."]
    assert carried(workspace, again)[0] == {"1-2": "1", "2": "2", "3": "3"}


def test_a_row_keeps_its_handwork_when_another_column_is_its_text(workspace):
    again = corrected(workspace, Draft(workspace, [FIRST]))
    again.choose_column("text", "notes")
    assert carried(workspace, again) == ({"1": "1"}, {"1": "1"})


def test_files_are_still_added_if_the_earlier_corpus_is_deleted_meanwhile(workspace):
    again = corrected(workspace, Draft(workspace, [Upload("a.txt", ICE.encode())]))
    workspace.corpora.delete(again.source)
    assert workspace.corpora.documents(again.store("Ice"))[0].text == ICE


def with_topics(order):
    """The sample, with these of its topics."""
    corpus = sample_corpus()
    topics = corpus.background.topics
    chosen = TopicModel(np.ascontiguousarray(topics.word_given_topic[:, order]), topics.topic_prior[order])
    return replace(corpus, background=replace(corpus.background, topics=chosen))


@pytest.fixture
def named(workspace):
    corpus_id = workspace.corpora.add("Named", sample_corpus().documents, fitted=with_topics([0, 1, 2]))
    workspace.corpora.set_preference(corpus_id, "topic_names", {"0": "First", "2": "Third"})
    return corpus_id


def names_after(workspace, corpus_id, order):
    workspace.corpora.save_fit(corpus_id, with_topics(order))
    preferences = workspace.corpora.preferences(corpus_id)
    return preferences.get("topic_names", {}), [name for name, _ in preferences.get("spare_topic_names", [])]


def test_names_follow_their_topics_and_wait_for_those_that_are_gone(workspace, named):
    assert names_after(workspace, named, [2, 1, 0]) == ({"2": "First", "0": "Third"}, [])
    assert names_after(workspace, named, [3, 2, 4]) == ({"1": "Third"}, ["First"])
    assert names_after(workspace, named, [0, 1, 2]) == ({"0": "First", "2": "Third"}, [])


def test_names_reach_the_first_fit_of_a_corpus_that_is_read_again(workspace, named):
    preferences = workspace.corpora.lasting_preferences(named)
    again = workspace.corpora.add("Again", sample_corpus().documents, preferences=preferences)
    assert names_after(workspace, again, [2, 0]) == ({"0": "Third", "1": "First"}, [])


def test_guest_links_follow_unless_guests_would_see_more(workspace):
    corpus_id, links = Draft(workspace, [FIRST]).store("Shared"), GuestLinks(workspace.home)
    links.create([corpus_id], {corpus_id: ["year"]})
    same, notes, more, raw = (Draft.of_corpus(workspace, corpus_id) for _ in range(4))
    raw.change(clean=False)
    notes.choose_column("text", "notes")
    more.add([SECOND])
    new, *_ = [draft.store("Again") for draft in (same, notes, more, raw)]
    (link,) = links.entries()
    assert (link.corpora, link.columns[new]) == ((new, corpus_id), ["year"])
