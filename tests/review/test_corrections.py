from dataclasses import replace

import pytest

from keyx.analyses.evaluation.evaluation import pairs, standings, verdict
from keyx.analyses.evaluation.fair_runs import run_methods
from keyx.analyses.evaluation.pooled_gold import SUGGESTED_BY, pooled_methods
from keyx.analyses.evaluation.splits import with_gold
from keyx.analyses.evaluation.sweeps import tuning
from keyx.analyses.explanations.passages import passage
from keyx.analyses.review.correction_sheet import correction_sheet, refusal
from keyx.analyses.review.corrections import (
    Correction,
    corrected_corpus,
    corrected_documents,
    corrected_revision,
)
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH
from keyx.engine.pipeline import extract
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import Settings
from keyx.engine.words.term_keys import TermKeys
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus
from keyx.errors import KeyxError
from keyx.exports.bibliographies import bibtex, ris
from keyx.exports.corrected_keyphrases import corrections_table, with_keywords
from keyx.readers import Upload, read_sources, with_column_labels
from keyx.storage.jobs.evaluation_jobs import ScoringJob
from keyx.storage.workspace import SAMPLE, Workspace
from keyx.storage.workspace.drafts import Draft
from keyx.storage.workspace.export_file import read_export
from keyx.storage.workspace.transfer import export_corpus, import_export
from keyx.support.progress import quietly
from keyx.support.spreadsheets import csv_bytes
from tests.owner import owners_workspace

MARSH = Document("m", "Salt marshes slow C++ tides; salt marsh grass.", "Sea walls", ("tide", "coasts"))
RANKED = ["results", "salt marshes", "wetlands", "tides", "grass"]


def log_of(document, *choices):
    return [Correction(f"{document.id}{n}", document.id, *choice, "sr") for n, choice in enumerate(choices)]


def labels_of(thesaurus=None):
    return PreferredLabels(thesaurus or Thesaurus(), TermKeys(sample_corpus().tokens.select([0])))


def test_a_printed_line_runs_on_and_a_paragraph_does_not():
    printed = Document("1", "The salt\nmarsh floods\ntwice a day.\n\nBirds feed.")
    sheet = correction_sheet(printed, ["salt marsh"], 3, [], labels_of(), ENGLISH)
    assert "".join(sheet.pieces) == "The salt marsh floods twice a day.\n\nBirds feed."
    assert sheet.rows[0].spans == [(1, 2)]
    assert passage(printed, [(4, 21, 0)]).body[1:] == [
        ("salt marsh floods", 0),
        (" twice a day.\n\nBirds feed.", None),
    ]


def test_the_sheet_has_each_phrase_once_with_its_words():
    log = log_of(MARSH, ("C++", "accepted"), ("Salt marsh", "rejected"), ("coast", "accepted"))
    sheet = correction_sheet(MARSH, RANKED[1:], 3, log, labels_of(), ENGLISH)
    assert ("".join(sheet.pieces), sheet.title_words, sheet.pieces[11]) == (MARSH.content, 2, "C++")
    assert [(row.phrase, row.group, row.note, row.spans) for row in sheet.rows] == [
        ("Salt marsh", "suggested", "", [(2, 3), (7, 8)]),
        ("wetlands", "suggested", "not in the text", []),
        ("tides", "suggested", "also imported", [(6, 6)]),
        ("C++", "own", "", [(5, 5)]),
        ("coast", "imported", "not in the text", []),
    ]


def test_the_vocabulary_names_merges_hides_and_restricts():
    thesaurus = Thesaurus().merged(["salt marsh", "wetland"], "Wetlands").hidden("result")
    labels = labels_of(thesaurus)
    rows = correction_sheet(MARSH, RANKED, 2, [], labels, ENGLISH).rows
    assert [(row.label, row.note) for row in rows[:2]] == [
        ("Wetlands", "for “salt marshes”"),
        ("tides", "also imported"),
    ]
    assert "hides “results”" in refusal("results", labels) and not refusal("grass", labels)
    controlled = labels_of(replace(thesaurus, controlled=True))
    assert [row.label for row in correction_sheet(MARSH, RANKED, 9, [], controlled, ENGLISH).rows] == [
        "Wetlands"
    ]
    assert refusal("Wetlnds", controlled).endswith("controlled vocabulary. Did you mean “Wetlands”?")


def test_choices_are_stored_once_undone_and_exported_and_leave_the_gold_alone(tmp_path):
    here, there, first = owners_workspace(), Workspace(tmp_path / "elsewhere"), sample_corpus().documents[0]
    log = log_of(
        first, ("kelp", "accepted"), ("otters", "accepted"), ("Kelps", "rejected"), ("x", "accepted")
    )
    here.corrections.record(SAMPLE, log[:2])
    here.corrections.record(SAMPLE, log, [log[3].id])
    imported = import_export(there, read_export("a.keyx", export_corpus(here, SAMPLE)))
    assert here.corrections.log(SAMPLE) == there.corrections.log(imported) == log[:3]
    [one] = corrected_documents(sample_corpus(), log[:3])
    assert (one.accepted, one.rejected) == (("otters",), ("Kelps",))
    assert there.corpora.documents(imported)[0].keyphrases == first.keyphrases


def test_corrections_follow_files_that_are_read_again_under_any_ids():
    workspace, upload = (
        owners_workspace(),
        Upload("a.csv", b"id,no,text\n1,2,Kelp grows.\n2,1,Otters dive.\n"),
    )
    corpus_id, log = (
        Draft(owners_workspace(), [upload]).store("A"),
        log_of(Document("1", ""), ("kelp", "accepted")),
    )
    workspace.corrections.record(corpus_id, log)
    same, renumbered = Draft.of_corpus(workspace, corpus_id), Draft.of_corpus(workspace, corpus_id)
    renumbered.choose_column("id", "no")
    logs = [workspace.corrections.log(one.store("B")) for one in (same, renumbered)]
    assert [[(each.document, each.phrase) for each in log] for log in logs] == [
        [("1", "kelp")],
        [("2", "kelp")],
    ]


def test_a_job_scores_against_the_corrections_of_its_revision():
    workspace, log = owners_workspace(), log_of(sample_corpus().documents[1], ("quantum gravity", "accepted"))
    workspace.corrections.record(SAMPLE, log)
    revision = corrected_revision(workspace.corpora.entry(SAMPLE).revision, log)
    job = ScoringJob(SAMPLE, revision, [1], False, [Settings()], 5, [])
    assert job.run(owners_workspace(), quietly)[0].gold == [["quantum graviti"]]
    workspace.corrections.record(SAMPLE, [], [log[0].id])
    with pytest.raises(KeyxError, match="has changed"):
        job.run(owners_workspace(), quietly)


def test_gold_that_a_method_suggested_names_no_winner_and_no_setting():
    numbers = list(range(30))
    suggested = extract(sample_corpus().analysis(numbers), Settings(), 5)
    log = [
        Correction(f"{document.id} {each.phrase}", document.id, each.phrase, "accepted", "sr")
        for document, found in zip(sample_corpus().documents, suggested, strict=False)
        for each in found
    ]
    corpus = corrected_corpus(sample_corpus(), log)
    # Without SR, TPR would win for resembling it.
    for methods in (["sr", "brw"], ["tpr", "brw"]):
        runs = run_methods(corpus, numbers, list(map(Settings, methods)), 5)
        assert verdict(standings(runs, 5)).startswith("No winner can be named") and not pairs(runs, 5)
    assert "favours the settings" in tuning(corpus, with_gold(corpus.documents), Settings()).obstacle


def test_the_spreadsheet_is_a_corpus_whose_gold_owns_up_to_its_method():
    first = sample_corpus().documents[0]
    log = log_of(first, ("kelp", "accepted"), ("=1+1", "accepted"), ("years", "rejected"))
    corrected, labels = (
        corrected_documents(sample_corpus(), log),
        labels_of(Thesaurus().renamed("kelp", "Algae")),
    )
    [read] = read_sources([Upload("a.csv", csv_bytes(*corrections_table(corrected, labels)))]).documents
    assert (read.id, read.text, read.keyphrases) == (first.id, first.text, ("Algae", "=1+1"))
    assert read.metadata["imported keyphrases"] == "; ".join(first.keyphrases)
    assert pooled_methods([read], SUGGESTED_BY) == ["sr"]
    assert with_keywords(corrected, labels)[0].keyphrases == read.keyphrases


def test_a_lone_phrase_with_a_comma_comes_back_whole():
    log = log_of(sample_corpus().documents[0], ("Neoplasms, Breast", "accepted"))
    table = corrections_table(corrected_documents(sample_corpus(), log), labels_of(Thesaurus()))
    [read] = read_sources([Upload("a.csv", csv_bytes(*table))]).documents
    assert read.keyphrases == ("Neoplasms, Breast",)


@pytest.mark.parametrize(("write", "name"), [(ris, "a.ris"), (bibtex, "a.bib")])
@pytest.mark.parametrize("phrases", [("R&D", "café"), ("tide, high", "C#", "1,3-butadiene")])
def test_a_bibliography_reads_back_with_its_keywords(write, name, phrases):
    columns = {"Year": "2020", "Journal": "Coasts", "Authors": "Smith J.R.; Ng, Li", "DOI": "10.1000/a_b"}
    paper = Document("ng2020", "Up 5% for $5 and $10.\nER  - A {brace.", "Walls & tides", phrases, columns)
    documents = read_sources([Upload(name, write([paper, replace(MARSH, id="a b,c")]).encode())]).documents
    first, second = with_column_labels(documents)
    assert (first.id, first.title, first.keyphrases) == (paper.id, paper.title, phrases)
    assert first.text.replace("{", "").split() == paper.text.replace("{", "").split()
    assert second.keyphrases == MARSH.keyphrases
    assert {name: first.metadata[name] for name in columns} == columns | {"Authors": "Smith, J.R.; Ng, Li"}
