import json
from dataclasses import replace

import numpy as np
import pytest

from keyx.analyses.review.judgement_files import judgements_csv, read_judgements
from keyx.analyses.review.judgements import gold_corpus, judged_documents, judgements_of
from keyx.analyses.review.significance import compared
from keyx.analyses.review.study import SKIPPED, Answer
from keyx.analyses.review.study_description import described
from keyx.analyses.review.study_report import report
from keyx.analyses.review.study_tables import pairs_table, results_sheet
from keyx.analyses.review.study_verdict import verdict
from keyx.cli import main
from keyx.figures.study_figures import difference_figure, score_figure
from tests.review.examples import GOOD, POOR, example_study, fieldwork_of, sensible_grades

HEADER = "document,phrase,reviewer,grade"
# By hand: the totals are 3, 2, 3; the ordinal distances 6.25, 6.25 and 25; α = 1 − 25 / (600 / 7).
ROWS = "1,café,A,0\n1,café,B,0\n1,b,A,0\n1,b,B,1\n2,b,A,1\n2,b,B,2\n2,c,A,2\n2,c,B,2\n"
ALPHA = 1 - 25 / (600 / 7)


def verdict_on(study, answers):
    return verdict(report(judgements_of(fieldwork_of(study, answers))))


def untidy_fieldwork():
    study = example_study(13)
    answers = sensible_grades(study, 1, range(12)) + sensible_grades(study, 2, range(11))
    answers += [
        Answer(2, 0, "grade", "0", "1"),
        Answer(2, 1, "grade", "1", "2"),
        Answer(1, 11, "grade", "0", SKIPPED),
        Answer(1, 12, "grade", "3", "1"),
        Answer(1, 0, "addition", "=SUM(A1)", "added"),
        Answer(1, 0, "addition", "Tidal Flat", "added"),
        Answer(2, 0, "comment", "", 'It says "no",\nthen stops.'),
    ]
    return fieldwork_of(study, answers, settled={(1, "result"): 1})


@pytest.fixture
def run(tmp_path, capsys):
    def report_on(content, *flags):
        path = tmp_path / "judgements.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["report", str(path), *flags]), *capsys.readouterr()

    return report_on


def test_a_clear_winner_is_named():
    study = example_study(12)
    found = verdict_on(study, sensible_grades(study, 1) + sensible_grades(study, 2))
    assert found.headline == "Zebra is better than Yak."
    assert "nDCG@3 1.00 against 0.23" in str(found) and "agree well" in str(found)


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_the_verdict_follows_the_test_where_the_means_point_the_other_way(order):
    scores = {"A": np.repeat([0.62, 0.1], [33, 7]), "B": np.repeat([0.6, 0.9], [33, 7])}
    tests = compared({name: scores[name] for name in order}, 3)
    study = example_study(40)
    graded = report(judgements_of(fieldwork_of(study, sensible_grades(study, 1))))
    found = verdict(replace(graded, measures={"ndcg": tests}))
    assert found.headline == "A is better than B (by ranks, though not on average)."
    assert "A is ahead on 33 of 40 documents and behind on 7" in str(found)
    assert "the means do not favour A: nDCG@3 0.53 against 0.65" in str(found)
    assert pairs_table(tests)[0]["Significant"] == "yes, for A"
    assert difference_figure(tests.pairs, "nDCG").layout.yaxis.ticktext == ("A over B",)


@pytest.mark.parametrize("documents", [1, 2])
def test_an_axis_that_names_an_interval_has_one_for_every_method(documents):
    study = example_study(documents)
    scores = report(judgements_of(fieldwork_of(study, sensible_grades(study, 1)))).measures["ndcg"].scores
    figure = score_figure(scores, study.contenders, "nDCG")
    assert "95% interval" in figure.layout.xaxis.title.text
    assert all(dot.error_x.array[0] + dot.error_x.arrayminus[0] > 0.5 for dot in figure.data)


def test_a_study_of_one_document_and_reviewer_is_described_in_the_singular():
    fieldwork = fieldwork_of(replace(example_study(1), top=1), [])
    words = described(replace(fieldwork, reviewers=fieldwork.reviewers[:1]))
    assert "the first phrase of Zebra and Yak in 1 document " in words
    assert "It was assigned to one reviewer." in words


@pytest.mark.parametrize(
    ("shares", "words"),
    [
        (((0, 1), (0, 1)), "both reviewers"),
        (((0, 1), (0, 1), (0, 1)), "all 3 reviewers"),
        (((0, 1), (0,), (1,)), "2 of 3 reviewers"),
    ],
)
def test_the_description_says_how_many_reviewers_saw_a_document(shares, words):
    fieldwork = fieldwork_of(example_study(), [])
    reviewers = [replace(one, items=items) for one, items in zip(fieldwork.reviewers, shares, strict=False)]
    assert f"Each was assigned to {words}." in described(replace(fieldwork, reviewers=tuple(reviewers)))


def test_the_sheet_of_results_has_the_verdict_the_scores_and_the_tests():
    study = example_study(12)
    rows = results_sheet(report(judgements_of(fieldwork_of(study, sensible_grades(study, 1)))))
    by_name = {row[0]: row[1:] for row in rows if row}
    assert rows[0] == ["Zebra is better than Yak."]
    assert [cell[:5] for cell in by_name["Zebra"]] == ["1.000", "1.000"]
    assert by_name["Yak"][1].startswith("0.333")
    assert by_name["Zebra − Yak"][-1] == "yes, for Zebra"


def test_the_sheet_of_a_study_of_lists_has_the_win_rates():
    study = example_study(3, "paired")
    answers = [Answer(1, item, "choice", "0", "tie") for item in range(3)]
    rows = results_sheet(report(judgements_of(fieldwork_of(study, answers))))
    assert ["Zebra against Yak", "0–3–0"] in [row[:2] for row in rows]


def test_a_few_documents_name_no_winner_however_clear():
    study = example_study(7)
    found = verdict_on(study, sensible_grades(study, 1))
    assert found.headline.startswith("Too few documents") and "agreement is unknown" in str(found)


def test_no_difference_is_not_called_equality():
    study = example_study(30)
    found = verdict_on(study, [replace(answer, value="1") for answer in sensible_grades(study, 1)])
    assert "does not make the methods equal" in str(found)


def test_a_paired_study_names_the_preferred_method():
    answers = [Answer(1, item, "choice", "0", "second" if item else "first") for item in range(12)]
    found = verdict_on(example_study(12, "paired"), answers)
    assert found.headline == "Yak is better than Zebra." and "11 of 12" in str(found)


def test_half_judged_documents_stay_out_of_tests_and_gold():
    fieldwork = untidy_fieldwork()
    found = report(judgements_of(fieldwork))
    assert (found.documents, found.compared_documents, len(gold_corpus(fieldwork))) == (13, 11, 11)


def test_gold_has_the_majoritys_the_settled_and_the_added_phrases():
    tied, settled, *_, begun = judged_documents(untidy_fieldwork())
    assert (set(tied.accepted), tied.rejected) == ({*GOOD, "=SUM(A1)"}, ("results",))
    assert (set(settled.accepted), settled.rejected) == ({*GOOD, "results"}, POOR[:1])
    assert (begun.accepted, begun.rejected, begun.complete) == (("sediment",), (), False)


def test_settling_leaves_agreement_as_it_was():
    fieldwork = untidy_fieldwork()
    settled, unsettled = (report(judgements_of(each)) for each in (fieldwork, replace(fieldwork, settled={})))
    assert settled.agreement == unsettled.agreement and settled.measures != unsettled.measures


def test_the_file_gives_back_all_that_was_exported(tmp_path):
    choices = [Answer(1, 0, "choice", "0", "tie"), Answer(2, 0, "choice", "0", SKIPPED)]
    paired = fieldwork_of(example_study(kind="paired"), [*choices, Answer(1, 0, "comment", "", "-so so")])
    for judgements in map(judgements_of, (untidy_fieldwork(), paired)):
        (tmp_path / "all.csv").write_bytes(judgements_csv(judgements))
        assert read_judgements(tmp_path / "all.csv") == judgements
        assert b",=SUM" not in judgements_csv(judgements)


def test_the_command_prints_the_pages_figures(run):
    judgements = judgements_of(untidy_fieldwork())
    status, out, _ = run(judgements_csv(judgements))
    assert status == 0 and "Zebra is better than Yak." in out and "Zebra − Yak" in out
    printed = json.loads(run(judgements_csv(judgements), "--format", "json")[1])
    assert printed["ndcg"]["scores"]["Yak"]["mean"] == report(judgements).measures["ndcg"].scores["Yak"].value


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER}\n{ROWS}",
        f"{HEADER.title()}\n{ROWS}".replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        f"{HEADER}\n{ROWS}".replace(",", "\t").encode("utf-16"),
        f"{HEADER}\n{ROWS}{ROWS}\n3,skipped,A,\n,,,\n".replace(",2\n", ",2.0\n"),
        f"{HEADER}\n{ROWS}".replace(",2\n", ",2E+00\n").replace(",1\n", ",１\n"),
    ],
    ids=["plain", "excel", "unicode text", "repeated and empty rows", "numbers spelt otherwise"],
)
def test_four_columns_give_alpha_however_they_are_saved(run, content):
    status, out, _ = run(content, "--format", "json")
    assert status == 0 and json.loads(out)["krippendorff_alpha"] == pytest.approx(ALPHA)


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER},a_rank,Rank b\n1,x,A,2,1,2\n1,y,A,0,2,\n1,z,A,1,,1\n",
        f"{HEADER},method,rank\n1,x,A,2,a,1\n1,x,A,2,b,2\n1,y,A,0,a,2\n1,z,A,1,b,1\n",
    ],
)
def test_ranks_may_be_in_columns_or_in_rows(run, content):
    scores = json.loads(run(content, "--format", "json")[1])["precision"]["scores"]
    assert {method: score["mean"] for method, score in scores.items()} == {"a": 0.5, "b": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "judgements.csv"),
        (f"{HEADER}\n", "no judgements"),
        ("document,phrase,grade\n1,a,2\n", "no column reviewer"),
        (f"{HEADER}\n1,a,A,2\n1,b,A,3\n", "line 3: the grade is “3”"),
        (f"{HEADER}\n1,a,A,2\n1,a,A,0\n", "is 0 here, but 2 further up"),
        (f"{HEADER}\n1,a,,2\n", "the reviewer is empty"),
        (f"{HEADER},rank_sr\n1,a,A,2,0\n", "a whole number from 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(run, content, cause):
    status, out, err = run(content)
    assert (status, out) == (1, "") and cause in err and "judgements.csv" in err


def read(tmp_path, text):
    path = tmp_path / "judgements.csv"
    path.write_text(text, encoding="utf-8")
    return read_judgements(path)


@pytest.mark.parametrize("column", range(4))
@pytest.mark.parametrize(
    "respell",
    [str.upper, "{}\xa0".format, "\u200b{}".format, lambda cell: cell.replace(" ", "\xa0"),
     lambda cell: cell.replace(" ", "  "), lambda cell: cell.replace("é", "e\u0301")],
)  # fmt: skip
def test_capitals_and_spacing_change_no_name_id_phrase_or_grade(tmp_path, column, respell):
    cells = [line.split(",") for line in ROWS.splitlines()]
    rows = [[f"doc {id_}", f"le {phrase}", f"Renée {who}", grade] for id_, phrase, who, grade in cells]
    for row in rows[1::3]:
        row[column] = respell(row[column])
    found = report(read(tmp_path, "\n".join([HEADER, *map(",".join, rows)])))
    assert (found.reviewers, found.documents, found.agreement.alpha) == (2, 2, pytest.approx(ALPHA))


def test_spellings_with_different_ranks_stay_apart(tmp_path):
    rows = "a,AIDS,A,2,1\na,aids,A,0,2\na,Tide,A,1,3\na,tide,B,1,3\nA,marsh,A,1,1"
    found = read(tmp_path, f"{HEADER},rank_sr\n{rows}")
    phrases = [(each.document, each.phrase) for each in found.phrases]
    assert phrases == [("a", "AIDS"), ("a", "aids"), ("a", "Tide"), ("A", "marsh")]


def test_a_method_is_one_whatever_its_capitals(tmp_path):
    rows = "document,reviewer,first,second,choice\n1,A,SR,TPR,first\n2,a,tpr,sr,Second"
    (rate,) = report(read(tmp_path, rows)).win_rates
    assert (rate.first, rate.second, rate.wins) == ("SR", "TPR", 2)
