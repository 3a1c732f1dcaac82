"""The public interface. Programs rely on it, so add to these lists, and never take away."""

import inspect
import re
import runpy
from pathlib import Path

import pytest

import keyx
from keyx.analyses.review.study import LINK_PREFIX
from keyx.cli import main
from keyx.engine.rankers import METHODS
from keyx.storage.workspace.guest_links import GUEST_PREFIX

ROOT = Path(__file__).parents[2]
READING = "--id-column --title-column --text-column --gold-column --lines --no-clean --encoding"
FITTING = "--topics --lda --seed --language --spacy-model --stop-words --stop-phrases"
RANKING = "--alpha --literal-alpha --window --window-over-candidates --damping --distinct"
RANKING += " --without --model --kb --as-published --no-window-over-candidates"
ENGINE = f"{READING} {FITTING} {RANKING} --method -o --output"
FLAGS = {
    "app": "--port --host --no-browser --public-url",
    "convert": f"{READING} -o --output",
    "extract": f"{ENGINE} --top --terms --format --jobs --scheduler --fit",
    "concepts": f"{ENGINE} --top --format --from-gold --vocabulary --controlled --jobs --scheduler",
    "evaluate": f"{ENGINE} --top --terms --format --split --micro --retrain --predictions",
    "train": f"{ENGINE} --split",
    "kb build": "-o --output",
    "reproduce": "--inspec --kpcrowd --kb -o --output",
    "report": "--format",
}
EXTRACTING = "texts, method='sr', top=10, alpha=0.4, *, terms=False, distinct=False, model=None, kb=None"
SIGNATURES = {
    keyx.extract: f"{EXTRACTING}, language=None",
    keyx.FittedCorpus.extract: f"self, {EXTRACTING}",
    keyx.fit: "documents, *, topics=None, lda='gibbs', seed=0, spacy_model=None, stop_words=(), "
    "stop_phrases=(), language=None",
    keyx.read: "paths, *, id_column=None, title_column=None, text_column=None, gold_column=None, "
    "lines=False, clean=True, encoding=None",
    keyx.Document: "id, text, title='', keyphrases=(), metadata=<factory>",
    keyx.Concept: "concept, documents, variants, cluster, trend, burst, keyphrase_in, id",
    keyx.Keyphrase: "phrase, score, spans=()",
    keyx.FittedCorpus.save: "self, path",
    keyx.FittedCorpus.load: "path",
    keyx.KeyphraseList.to_frame: "self",
    keyx.KeyphraseLists.to_frame: "self",
    keyx.evaluate: "documents, method=None, top=10, alpha=0.4, *, predictions=None, split=None, terms=False, "
    "language=None",
    keyx.Evaluation: "scores, comparisons",
    keyx.KeyphraseVectorizer: "method='learned', top=10, alpha=0.4, *, min_df=1, model=None, language=None",
    keyx.concepts: "texts, method='learned', top=50, alpha=0.4, *, from_gold=False, vocabulary=None, "
    "controlled=False, model=None, language=None",
}


@pytest.mark.parametrize("command", FLAGS)
def test_a_commands_flags_are_pinned_and_documented(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    offered = set(re.findall(r"^  (-[-a-z]+)(?: [A-Z]+)?(?:, (--[-a-z]+))?", capsys.readouterr().out, re.M))
    flags = {flag for names in offered for flag in names} - {"", "-h", "--help"}
    assert flags == set(FLAGS[command].split())
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert [flag for flag in flags if flag not in manual] == []


def test_the_python_names():
    names = "Concept Document Evaluation FittedCorpus Keyphrase KeyphraseList KeyphraseLists"
    names += " KeyphraseVectorizer KeyxError KeyxWarning concepts evaluate extract fit read"
    assert keyx.__all__ == names.split()


@pytest.mark.parametrize("offered", SIGNATURES)
def test_a_signature(offered):
    parameters = [
        each.replace(annotation=each.empty) for each in inspect.signature(offered).parameters.values()
    ]
    assert str(inspect.Signature(parameters)) == f"({SIGNATURES[offered]})"


def test_the_methods_presets_and_pages():
    assert set(METHODS) >= set("sr tpr stpr seafarer learned tfidf brw wrw lr ranksvm listnet gbm".split())
    assert set(METHODS) >= {"textrank", "positionrank", "multipartiterank"}
    assert "inspec" in METHODS["seafarer"].presets
    assert {"general", "abstracts", "news", "multilingual"} <= set(METHODS["learned"].presets)
    pages = "Start Corpus Topics Concepts Salience Graph Compare Correct Evaluate Review Learn"
    assert runpy.run_path(str(ROOT / "app.py"))["PAGES"] == tuple(pages.split())


def test_the_links_that_are_handed_out():
    assert (LINK_PREFIX, GUEST_PREFIX) == ("/r/", "/g/")


def test_every_link_in_the_manual_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("assets/**/README.md")]:
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            linked = page.parent / target if target else page
            assert linked.exists(), (page.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
                assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], (
                    page.name
                )
