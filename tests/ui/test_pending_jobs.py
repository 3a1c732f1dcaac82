import pytest
from streamlit.testing.v1 import AppTest

from keyx.storage.jobs import Jobs
from tests.owner import owners_jobs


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
