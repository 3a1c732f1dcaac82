import pytest
from streamlit.testing.v1 import AppTest

from keyx.analyses.concepts.term_index import ranked_nominations
from keyx.engine.pipeline.samples import sample_documents
from keyx.engine.settings import FitSettings, Settings
from keyx.storage.jobs import Jobs
from keyx.storage.jobs.fit_job import FitJob
from keyx.support.progress import quietly
from tests.owner import owners_jobs, owners_workspace


def page():
    import streamlit as st

    from keyx.app.ui.shared.job_progress import PendingJobError, offer_job, result_of
    from keyx.app.visitor import visitors_workspace
    from keyx.engine.settings import Settings
    from keyx.storage.jobs.corpus_jobs import KeyphraseJob

    job = KeyphraseJob("sample", "", Settings(), st.session_state["top"])
    try:
        result_of(visitors_workspace(), job)
    except PendingJobError:
        offer_job(job, "Rank", unasked=st.session_state["unasked"])


@pytest.fixture
def started(monkeypatch):
    """The runs that were started. They have no process, and count as alive."""
    runs = []
    monkeypatch.setattr(Jobs, "_spawn", lambda _, run: runs.append(run) or 0)
    monkeypatch.setattr("keyx.storage.jobs.job_control._is_alive", lambda run, pid: True)
    monkeypatch.setattr("keyx.storage.jobs.job_control._kill", lambda run, pid: None)
    return runs


def visitor(top, unasked=True):
    app = AppTest.from_function(page, default_timeout=90)
    app.session_state["top"], app.session_state["unasked"] = top, unasked
    return app.run()


def buttons(app):
    assert not app.exception, app.exception[0].stack_trace
    return [button.label for button in app.button]


def test_a_job_waits_for_its_button_and_can_be_started_again_after_cancel(started):
    app = visitor(5, unasked=False)
    assert (buttons(app), len(started)) == (["Rank"], 0)
    assert buttons(app.button[0].click().run()) == ["Cancel"]
    app.button[0].click().run()  # This reruns only the progress bar.
    assert buttons(app.run()) == ["Rank"]
    assert (buttons(app.button[0].click().run()), len(started)) == (["Cancel"], 2)


def test_two_visitors_do_not_keep_ending_each_others_job(started):
    first, second = visitor(5), visitor(6)
    assert (buttons(first.run()), buttons(second.run()), len(started)) == (["Rank"], ["Cancel"], 2)
    assert len(owners_jobs()._ledger.rows("SELECT key FROM jobs")) == 1


def test_a_job_starts_by_itself_when_the_visitor_comes_back_to_its_settings(started):
    app = visitor(5)
    for top in (6, 5):
        app.session_state["top"] = top
        assert buttons(app.run()) == ["Cancel"]
    assert len(started) == 3


def concepts_page():
    import streamlit as st

    from keyx.app.ui.shared.concept_source import ready_nominations, source_of
    from keyx.app.ui.shared.state import view_of

    view = view_of(st.session_state["entry"])
    st.session_state["found"] = ready_nominations(view, source_of(view))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_after_a_fit_the_concepts_need_no_job(monkeypatch, language):
    monkeypatch.setattr("keyx.storage.jobs.job._MOST_FOR_ALL", 0)
    workspace = owners_workspace()
    corpus_id = workspace.corpora.add("Some", sample_documents()[:12])
    FitJob(corpus_id, FitSettings(language=language)).run(workspace, quietly)
    app = AppTest.from_function(concepts_page, default_timeout=90)
    app.session_state["entry"] = workspace.corpora.entry(corpus_id)
    by_a_job = ranked_nominations(workspace.corpora.fitted(corpus_id), Settings("learned"))
    assert app.run().session_state["found"] == by_a_job
