import shutil
from pathlib import Path

import pytest

from keyx.engine.settings import Settings
from keyx.errors import KeyxError
from keyx.storage.jobs.corpus_jobs import AgreementJob, TopicSweepJob
from keyx.storage.jobs.evaluation_jobs import ScoringJob, SettingSweepJob
from keyx.storage.jobs.training_jobs import TrainingJob
from keyx.storage.workspace import SAMPLE
from keyx.support.progress import quietly
from tests.jobs.passage import through_json
from tests.owner import owners_jobs, owners_workspace

# Written by the first release, and never made again. Its taught model's text is cut short.
FORMAT_1 = Path(__file__).with_name("format-1.sqlite")


def test_the_results_of_another_release_are_to_be_computed_again(keyx_home, until):
    (keyx_home / "jobs").mkdir(parents=True)
    shutil.copy(FORMAT_1, keyx_home / "jobs" / "jobs.sqlite")
    assert [owners_jobs().status(key) for key in ("fit", "train", "topic-sweep", "teach")] == [None] * 4
    owners_jobs().start("topic-sweep", TopicSweepJob(SAMPLE, [2]))
    assert [trial.topics for trial in TopicSweepJob.result_of(until("topic-sweep"))] == [2]


def test_measures_of_a_corpus_come_back_as_they_were_made():
    agreement = AgreementJob(SAMPLE, "", [Settings(), Settings("tfidf")], 5)
    assert through_json(agreement) == agreement.run(owners_workspace(), quietly)


def test_runs_come_back_as_they_were_made_and_whole_numbers_stay_whole():
    about = (SAMPLE, owners_workspace().corpora.entry(SAMPLE).revision, [0, 1], False)
    scoring = ScoringJob(*about, [Settings()], 5, [])
    assert vars(through_json(scoring)[0]) == vars(scoring.run(owners_workspace(), quietly)[0])
    found = through_json(SettingSweepJob(*about, Settings(), "window", 5)).unpacked()
    assert {type(value) for value in [found.current, *found.runs]} == {int}


def test_settings_that_cannot_be_handed_over_give_their_own_message(tmp_path):
    with pytest.raises(KeyxError, match="Could not read the link index"):
        owners_jobs().start("job", TrainingJob(SAMPLE, Settings("seafarer", kb=tmp_path / "gone.npz"), "all"))
