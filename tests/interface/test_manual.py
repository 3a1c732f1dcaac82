"""The manual is the public interface: its examples run, and it names all that keyx offers."""

import inspect
import re
import runpy
import shlex
from operator import attrgetter

import pandas as pd
import pytest

import keyx
from keyx.analyses.review.study import LINK_PREFIX
from keyx.cli import build_parser, main
from keyx.engine.rankers import METHODS
from keyx.storage.workspace.guest_links import GUEST_PREFIX
from keyx.support.paths import APP_ROOT as ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"^\| `keyx \[?([a-z][a-z ]*[a-z])", REFERENCE, re.M)
# The examples that need no server, cluster or dataset.
RUNNABLE = ("extract", "concepts", "documents", "convert", "evaluate", "train")


def example_commands(page):
    """The words after `keyx` in each line of a page's code blocks, without the [optional] ones."""
    blocks = "".join(re.findall(r"^```\w*\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M))
    lines = re.findall(r"^(?:uv run )?keyx (?!is running)(.*)", blocks, re.M)
    return [shlex.split(re.sub(r"\[.*?\]", "", line), comments=True) for line in lines]


def is_runnable(words):
    return words and words[0] in RUNNABLE and not {"--scheduler", "--kb"} & set(words)


@pytest.fixture
def readers_files(tmp_path, monkeypatch):
    """A working folder with the files that the examples name, made from the sample."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    papers = pd.read_json(ROOT / "assets" / "samples" / "abstracts.jsonl", lines=True)[::2]
    papers["split"] = ["train", "train", "validation", "test"] * 15
    for name in ("inspec", "test", "corpus"):
        papers.to_json(f"{name}.jsonl", orient="records", lines=True)
    predictions = papers.assign(keyphrases=papers["title"].str.split())[["id", "keyphrases"]]
    predictions.to_json("yake.jsonl", orient="records", lines=True)
    predictions.explode("keyphrases").set_axis(["id", "phrase"], axis=1).to_csv("llm.csv", index=False)
    papers["keyphrases"] = papers["keyphrases"].str.join("; ")
    for name in ("papers", "scopus", "abstracts", "labelled", "new", "texts", "other"):
        papers.to_csv(f"{name}.csv", index=False)
    papers[["text"]].set_axis(["Any other comments?"], axis=1).to_excel("survey.xlsx", index=False)
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / "kelp.txt").write_text(papers["text"][0], encoding="utf-8")
    (tmp_path / "thesaurus.txt").write_text("label\treplace by\nkelp\tkelp forests\n", encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(map(is_runnable, example_commands(page)))], ids=attrgetter("name")
)
def test_the_example_commands_run(page, readers_files, capsys):
    for words in filter(is_runnable, example_commands(page)):
        assert main(words) == 0, (words, capsys.readouterr().err)


def test_every_example_command_is_understood():
    for words in (words for page in PAGES for words in example_commands(page)):
        command = words if words and not words[0].startswith("-") else ["app", *words]
        assert callable(build_parser().parse_args(command).run)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_every_flag(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    flags = set(re.findall(r"(?<= )--[-a-z]+", capsys.readouterr().out.partition("\noptions:")[2]))
    assert {flag for flag in flags if flag not in MANUAL} <= {"--help"}


def test_every_flag_in_the_manuals_tables_exists(capsys):
    for command in COMMANDS:
        with pytest.raises(SystemExit):
            main([*command.split(), "--help"])
    offered = set(re.findall(r"--[-a-z]+", capsys.readouterr().out))
    documented = set(re.findall(r"^\| `(--[-a-z]+)", MANUAL, re.M))
    assert "--alpha" in documented and documented <= offered


def test_the_reference_has_every_python_name_and_its_parameters_in_order():
    assert [name for name in keyx.__all__ if f"`{name}" not in REFERENCE] == []
    calls = re.findall(r"^\| `(\w+)\(([^`]*)\)`", REFERENCE, re.M)
    assert "extract" in dict(calls)
    for name, parameters in calls:
        documented = [each.partition("=")[0] for each in parameters.split(", ") if each != "*"]
        assert documented == list(inspect.signature(getattr(keyx, name)).parameters)


def test_the_released_methods_and_presets_are_there():
    assert set(METHODS) >= set("sr tpr stpr seafarer learned tfidf brw wrw lr ranksvm listnet gbm".split())
    assert set(METHODS) >= {"textrank", "positionrank", "multipartiterank"}
    assert "inspec" in METHODS["seafarer"].presets
    assert {"general", "abstracts", "news", "multilingual"} <= set(METHODS["learned"].presets)


def test_the_reference_has_every_address():
    pages = [f"/{page.lower()}" for page in runpy.run_path(str(ROOT / "app.py"))["PAGES"] if page != "Start"]
    assert set(re.findall(r"`(/[a-z/]*)…?`", REFERENCE)) == {"/", *pages, LINK_PREFIX, GUEST_PREFIX}


def test_the_index_lists_every_page_of_the_manual():
    _, index = (ROOT / "README.md").read_text(encoding="utf-8").split("\n## Manual\n")
    assert set(re.findall(r"\]\(docs/([\w.]+)", index)) == {page.name for page in ROOT.glob("docs/*.md")}


def test_every_link_in_the_manual_leads_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md", *ROOT.glob("assets/**/README.md")]:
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
