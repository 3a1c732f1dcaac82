"""Every list that is meant for use follows the vocabulary."""

import csv
import io
import shlex
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from keyx.analyses.explanations.alpha import alpha_sweep
from keyx.analyses.review.corrections import Correction, corrected_documents
from keyx.cli import main
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.words.term_keys import TermKeys
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus, VocabularyEntry
from keyx.exports.command_line import command_files, extract_command
from keyx.exports.corrected_keyphrases import corrections_table
from keyx.exports.html_report import html_report
from keyx.storage.jobs.corpus_jobs import KeyphraseJob
from keyx.storage.workspace import SAMPLE
from keyx.support.paths import APP_ROOT
from keyx.support.progress import quietly
from tests.owner import owners_workspace

TEXTS = (
    "Sea otters protect kelp forests. Sea otters eat urchins, and urchins graze kelp forests. "
    "Storms harm reefs.",
    "Marine protected areas (MPAs) shelter fish. Tourism funds marine protected areas.",
    "MPAs help divers. MPAs attract sea otters.",
)
EDITED = (
    Thesaurus()
    .merged(["sea otter", "urchin"], "Fauna")
    .hidden("kelp forest")
    .renamed("marine protected area", "Reserve")
)


@pytest.fixture(scope="module")
def corpus():
    return pipeline.fit([Document(str(number), text) for number, text in enumerate(TEXTS)], FitSettings())


def lists_of(corpus, thesaurus, method="sr", top=3):
    labels = PreferredLabels(thesaurus, TermKeys(corpus.tokens))
    return [
        [each.phrase for each in found] for found in corpus.keyphrases(Settings(method), top, labels=labels)
    ]


def test_a_list_is_named_merged_and_filled_up_again(corpus):
    assert {"Sea otters", "kelp forests"} < set(lists_of(corpus, Thesaurus())[0])
    first, second, third = lists_of(corpus, EDITED)
    assert first[0] == "Fauna" and set(first[1:]) == {"Storms", "reefs"}
    assert "Reserve" in second and "Reserve" in third


@pytest.mark.filterwarnings("ignore::keyx.KeyxWarning")
@pytest.mark.parametrize("controlled", [False, True])
@pytest.mark.parametrize("method", ["sr", "learned"])
def test_the_slider_the_report_and_the_command_give_the_same_lists(
    corpus, method, controlled, tmp_path, monkeypatch
):
    thesaurus, settings = replace(EDITED, controlled=controlled), Settings(method)
    labels, expected = (
        PreferredLabels(thesaurus, TermKeys(corpus.tokens)),
        lists_of(corpus, thesaurus, method),
    )

    sweep = alpha_sweep(corpus.analysis([0]), Settings(), 3, labels)
    assert [phrase for alpha, _, phrase in sweep.rows() if alpha == 0.4] == lists_of(corpus, thesaurus)[0]

    report = html_report("Coast", corpus, 0, Settings(), 3, [settings], labels=labels).replace('", "', '","')
    assert all('["' + '","'.join(phrases) + '"]' in report for phrases in expected)
    assert "We applied a vocabulary of 6 labels, of which 1 was excluded" in report

    monkeypatch.chdir(tmp_path)
    zipfile.ZipFile(io.BytesIO(command_files(corpus, settings, 3, labels))).extractall()
    assert main(shlex.split(extract_command(corpus, settings, 3, labels))[1:]) == 0
    rows = list(csv.DictReader(Path("keyphrases.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [[row["phrase"] for row in rows if row["id"] == str(number)] for number in range(3)] == expected


def test_a_large_corpus_is_ranked_under_the_vocabulary_too():
    workspace = owners_workspace()
    best = next(sample_corpus().keyphrases(Settings(), 1))[0]
    job = KeyphraseJob(
        SAMPLE,
        workspace.corpora.entry(SAMPLE).revision,
        Settings(),
        1,
        Thesaurus().renamed(best.phrase, "First"),
    )
    assert job.run(workspace, quietly)[0] == [("First", best.score)]


def test_a_controlled_vocabulary_gives_no_fragment_and_no_passing_word():
    text = (
        "Social capital and wages. Social capital raises wages in cities. Workers with social capital earn "
        "higher wages, since trade unions, family ties, job referrals, shared languages and local clubs "
        "spread news of vacancies. Surveys of households, firms and schools in forty regions support the "
        "finding, as do tax records, census data and interviews with managers. The last section of the "
        "paper has a map."
    )
    corpus = pipeline.fit([Document("1", text)], FitSettings())
    terms = [VocabularyEntry(each, each) for each in ("Social capital", "Capital", "Wages", "Paper", "Map")]
    controlled = Thesaurus(controlled=True).edited("Loaded", terms)
    assert lists_of(corpus, controlled, "learned", 10) == [["Social capital", "Wages"]]


def page(name):
    return AppTest.from_file(APP_ROOT / "pages" / f"{name}.py", default_timeout=90)


def results_of(corrected, labels):
    from unittest.mock import patch

    from keyx.app.ui.correct.correction_results import results

    with patch("streamlit.page_link"):
        results(corrected, labels)


def test_accepted_phrases_that_a_later_edit_leaves_out_are_kept_and_counted_apart(corpus):
    log = [Correction(each, "0", each, "accepted", "sr") for each in ("Sea otters", "kelp forests")]
    corrected, labels = corrected_documents(corpus, log), PreferredLabels(EDITED, TermKeys(corpus.tokens))
    header, (row,) = corrections_table(corrected, labels)
    cells = dict(zip(header, row, strict=True))
    assert cells["accepted, but left out by the vocabulary"] == ["kelp forests"]
    counted, left_out = (
        AppTest.from_function(results_of, args=[corrected, labels], default_timeout=90).run().caption
    )
    assert (
        counted.value.startswith("1 phrase accepted")
        and "1 more that you accepted: “kelp forests”" in left_out.value
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["salience", "graph", "compare", "learn"])
def test_a_methods_page_says_that_its_ranking_is_raw_once_there_is_a_vocabulary(name):
    def says_so():
        return any("raw ranking" in caption.value for caption in page(name).run().caption)

    assert not says_so()
    owners_workspace().corpora.edit_thesaurus(SAMPLE, lambda stored: stored.hidden("stars"))
    assert says_so()
