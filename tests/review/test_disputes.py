from dataclasses import replace

from keyx.analyses.review.disputes import cases
from keyx.analyses.review.study import Answer
from tests.review.examples import example_study, fieldwork_of, sensible_grades

STUDY = example_study()
AGREED = sensible_grades(STUDY, 1) + sensible_grades(STUDY, 2)


def test_acceptable_against_essential_is_no_dispute():
    assert cases(fieldwork_of(STUDY, [*AGREED, Answer(2, 1, "grade", "2", "1")])) == []


def test_splits_additions_and_comments_wait_until_they_are_settled():
    answers = [
        Answer(2, 1, "grade", "2", "0"),
        Answer(1, 1, "addition", "Sites", "added"),
        Answer(1, 1, "comment", "", "Too short."),
    ]
    fieldwork = fieldwork_of(STUDY, [*AGREED, *answers])
    (case,) = cases(fieldwork)
    text = STUDY.items[1].document.content
    assert [text[slice(*one.spans[0])] for one in case.phrases] == ["salt marshes", "site"]
    assert (case.item, case.unsettled) == (1, 3)
    settled = {(1, one.key): 0 for one in case.phrases}
    (case,) = cases(replace(fieldwork, settled=settled, settled_comments={(1, 1, "Too short.")}))
    assert case.unsettled == 0
    assert cases(replace(fieldwork, settled=settled, settled_comments={(1, 1, "Earlier.")}))[0].unsettled == 1


def test_a_grade_that_an_earlier_release_stored_under_stems_still_holds():
    fieldwork = fieldwork_of(STUDY, [*AGREED, Answer(1, 1, "addition", "C++ libraries", "added")])
    (case,) = cases(replace(fieldwork, settled={(1, "c++ librari"): 2}))
    assert [(one.key, one.judged.settled) for one in case.phrases] == [("c++ librari", 2)]


def test_added_phrases_that_only_share_a_stem_are_settled_apart():
    added = [Answer(1, 1, "addition", phrase, "added") for phrase in ("universe", "university")]
    fieldwork = fieldwork_of(STUDY, [*AGREED, *added])
    first = cases(fieldwork)[0].phrases[0]
    (case,) = cases(replace(fieldwork, settled={(1, first.key): 2}))
    assert [one.judged.settled for one in case.phrases] == [2, None]
