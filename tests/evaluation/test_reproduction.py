from dataclasses import replace

import pytest

from keyx.analyses.evaluation.metrics import count_hits
from keyx.analyses.evaluation.reproduction import published
from keyx.analyses.evaluation.reproduction.published import beats
from keyx.analyses.evaluation.reproduction.seafarer_paper import in_proportion
from keyx.analyses.evaluation.runs import Run
from keyx.cli import main
from keyx.engine.pipeline.samples import sample_documents


def write_folder(folder, documents, text_ending, gold_ending):
    folder.mkdir(parents=True)
    for document in documents:
        (folder / f"{document.id}{text_ending}").write_text(f"{document.title}\n{document.text}", "utf-8")
        (folder / f"{document.id}{gold_ending}").write_text("; ".join(document.keyphrases), "utf-8")


@pytest.fixture
def datasets(tmp_path):
    """The sample, laid out as the two datasets' makers gave them out."""
    documents = sample_documents()[::3]
    documents[0] = replace(documents[0], text=f"{published.SALIENCE_EXAMPLE_OPENS}. {documents[0].text}")
    for start, name in enumerate(("Training", "Validation", "Test")):
        write_folder(tmp_path / "Hulth2003" / name, documents[start::3], ".abstr", ".uncontr")
    write_folder(tmp_path / "crowd", documents[:12], ".txt", ".key")
    (tmp_path / "crowd" / "story-justTitle.txt").write_text("A title with no gold", "utf-8")
    return str(tmp_path / "Hulth2003"), str(tmp_path / "crowd")


@pytest.mark.filterwarnings("always::keyx.errors.KeyxWarning")
def test_every_table_is_computed_from_the_original_folders(datasets, tmp_path, capsys):
    folder = tmp_path / "new" / "tables"
    assert main(["reproduce", "--inspec", datasets[0], "--kpcrowd", datasets[1], "-o", str(folder)]) == 0
    printed = capsys.readouterr()
    for paper in ("Salience Rank", "SEAFARER"):
        for number in range(1, 5):
            assert f"### {paper}, Table {number}" in printed.out
    for expected in (
        "Figure 1",
        "literal α",
        "with an exponent",
        "“WordNet”",
        ".265 .298 .266",
        "12 phrases",
    ):
        assert expected in printed.out
    assert "same top ten for 40 of 40 documents" in printed.out
    assert "KPCrowd has 500 documents, but 12 with gold were read" in printed.err
    assert (folder / "tables.md").read_text("utf-8").strip() == printed.out.strip()
    assert (folder / "seafarer-figure-1.html").exists()


def test_inspec_without_its_split_is_refused_before_any_work(datasets, capsys):
    assert main(["reproduce", "--inspec", datasets[1], "--kpcrowd", datasets[1]]) == 1
    printed = capsys.readouterr()
    assert "no documents in these splits: train, validation, test" in printed.err
    assert printed.out == ""


def test_a_claim_is_tested_against_the_strongest_rival():
    def right(documents):
        return count_hits([["a"]] * documents + [["b"]] * (40 - documents), [["a"]] * 40, 1)

    assert beats(right(30), [right(5), right(10)]).startswith("holds: +.500")
    assert beats(right(30), [right(5), right(29)]).startswith("within noise: +.025")
    assert beats(right(10), [right(5), right(30)]).startswith("reversed: -.500")


def test_longer_documents_are_assigned_more_phrases():
    run = Run("sr", False, [0, 1], [["a"], ["f"]], [list("ab"), list("abcdef")], [[], []])
    counts = in_proportion(run, mean=2)
    assert (counts.returned.tolist(), counts.hits.tolist()) == ([1, 3], [1, 0])


def test_the_published_f_follows_from_its_precision_and_recall():
    """SEAFARER's are micro averages, so a slip in copying one would show."""
    by_top = [each for row in published.SEAFARER_TABLE_1.values() for each in row]
    for precision, recall, f in [*by_top, *published.SEAFARER_TABLE_3.values(), published.SEAFARER_AT_5]:
        assert 2 * precision * recall / (precision + recall) == pytest.approx(f, abs=0.0015)
