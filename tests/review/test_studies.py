import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from keyx.analyses.review.judgements import gold_corpus
from keyx.analyses.review.study import Answer
from keyx.errors import KeyxError
from keyx.storage.workspace.studies import Studies
from keyx.support.paths import owners_home
from tests.review.examples import example_study, sensible_grades

NAMES = ["Reviewer 1", "Reviewer 2"]


@pytest.fixture
def fieldwork():
    return Studies(owners_home()).fieldwork(Studies(owners_home()).create(example_study(), NAMES, 2))


def test_a_study_comes_back_as_it_was_frozen(fieldwork):
    assert fieldwork.study == example_study()
    assert [entry.name for entry in Studies(owners_home()).entries()] == ["Zebra or Yak"]


def test_a_late_retry_neither_doubles_an_answer_nor_overrules_a_newer_one(fieldwork):
    reviewer = fieldwork.reviewers[0]
    old, new, other, undone = (
        Answer(reviewer.id, 0, "grade", subject, value)
        for subject, value in [("0", "0"), ("0", "2"), ("1", "1"), ("1", None)]
    )
    for batch in (
        [("a", old)],
        [("a", old), ("b", new), ("c", other), ("d", undone)],
        [("a", old), ("c", other)],
    ):
        assert Studies(owners_home()).record(reviewer, batch)
    assert Studies(owners_home()).fieldwork(fieldwork.id).answers == (new,)


def test_writers_at_once_lose_nothing(fieldwork):
    given = [
        (one, answer) for one in fieldwork.reviewers for answer in sensible_grades(fieldwork.study, one.id)
    ]
    with ThreadPoolExecutor(8) as threads:
        assert all(
            threads.map(
                lambda n: Studies(owners_home()).record(given[n][0], [(str(n), given[n][1])]), range(20)
            )
        )
    assert set(Studies(owners_home()).fieldwork(fieldwork.id).answers) == {answer for _, answer in given}


def test_a_link_that_lapses_during_a_request_stores_nothing(fieldwork):
    reviewer = fieldwork.reviewers[0]
    Studies(owners_home()).revoke(reviewer.id)
    assert not Studies(owners_home()).record(reviewer, [("a", Answer(reviewer.id, 0, "grade", "0", "1"))])
    assert Studies(owners_home()).fieldwork(fieldwork.id).answers == ()


def test_deleting_a_study_ends_its_links(fieldwork):
    Studies(owners_home()).delete(fieldwork.id)
    assert (
        Studies(owners_home()).entries() == []
        and Studies(owners_home()).invitation(fieldwork.reviewers[0].token) is None
    )


def test_a_study_with_two_reviewers_of_one_name_is_not_half_made():
    with pytest.raises(KeyxError, match="Two reviewers are called A"):
        Studies(owners_home()).create(example_study(), ["a", " A "], 1)
    assert Studies(owners_home()).entries() == []


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (newer, "newer keyx"),
        (foreign, "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_untouched(fieldwork, keyx_home, spoil, message):
    path = keyx_home / "studies.sqlite"
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(KeyxError, match=message):
        Studies(owners_home())
    assert path.read_bytes() == before


def test_a_file_that_is_emptied_while_in_use_is_damaged_until_it_is_moved_away(fieldwork):
    studies = Studies(owners_home())
    studies.path.write_bytes(b"")
    for use in (lambda: studies.invitation(fieldwork.reviewers[0].token), lambda: studies.delete("any")):
        with pytest.raises(KeyxError, match="damaged"):
            use()
    assert studies.path.read_bytes() == b""
    studies.path.unlink()
    assert studies.entries() == Studies(owners_home()).entries() == []


def test_several_may_make_the_file_at_once_and_only_its_owner_reads_it(keyx_home):
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda _: Studies(owners_home()).create(example_study(), ["A"], 1), range(6)))
    assert len(Studies(owners_home()).entries()) == 6
    assert [(path.name, path.stat().st_mode & 0o777) for path in keyx_home.iterdir()] == [
        ("studies.sqlite", 0o600)
    ]


def test_a_file_of_format_1_still_opens(tmp_path):
    """Never write the fixture again: it stands for the files that users have."""
    shutil.copy(Path(__file__).with_name("format-1.sqlite"), tmp_path / "studies.sqlite")
    studies = Studies(tmp_path)
    paired, graded = (studies.fieldwork(entry.id) for entry in studies.entries())
    (document,) = gold_corpus(graded)
    assert document.keyphrases == ("results", "salt marsh", "sediment", "tidal flats", "site")
    assert len(graded.settled_comments) == 1 and paired.closed and paired.answers[0].value == "first"
    first, revoked = graded.reviewers
    assert studies.invitation(first.token).blind.reviewer == first and revoked.revoked


def test_studies_of_one_name_are_numbered():
    ids = [Studies(owners_home()).create(example_study(), ["A"], 1) for _ in range(2)]
    assert [Studies(owners_home()).fieldwork(one).study.name for one in ids] == [
        "Zebra or Yak",
        "Zebra or Yak (2)",
    ]
