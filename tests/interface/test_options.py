"""What follows from a method's declaration."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from keyx.analyses.review.study_design import contender_for
from keyx.cli import build_parser
from keyx.cli.shared_flags import ranking_settings
from keyx.engine import pipeline
from keyx.engine.pipeline.samples import sample_corpus, sample_documents
from keyx.engine.rankers import METHODS, OPTIONS
from keyx.engine.settings import FitSettings, Settings
from keyx.storage.workspace import SAMPLE
from keyx.storage.workspace.stored_settings import settings_from, settings_record
from tests.owner import owners_workspace

ROOT = Path(__file__).parents[2]
READY = [method for method in METHODS.values() if method.presets or not method.supervised]


def scored(corpus, settings):
    return list(corpus.keyphrases(settings, 30, numbers=range(4)))


@pytest.mark.parametrize("method", READY, ids=lambda method: method.name)
def test_an_option_matters_to_the_methods_that_declare_it_and_to_no_other(method):
    usual = Settings(method.name)
    before = scored(sample_corpus(), usual)
    for option in [each for each in OPTIONS if each.is_switch or each.bounds]:
        settings = option.set(usual, not option.default if option.is_switch else option.bounds[1])
        named = contender_for(settings, usual).label != method.label
        assert named == (option in method.options), option.name
        if option.name != "as_published" or option not in method.options:  # The engine's tests cover that.
            assert (scored(sample_corpus(), settings) != before) == named, option.name


def test_topics_matter_to_the_methods_that_say_so():
    corpus = sample_corpus()
    other = pipeline.with_peers(pipeline.refit(sample_documents(), corpus.tokens, FitSettings(3)))
    for method in READY:
        settings = Settings(method.name)
        assert (scored(corpus, settings) != scored(other, settings)) == (method.uses == "topics"), method.name


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", Settings()),
        ("--window-over-candidates", Settings(window_over_candidates=True)),
        ("--no-window-over-candidates", Settings(window_over_candidates=False)),
        ("--as-published --alpha 0", Settings(as_published=True, alpha=0)),
    ],
)
def test_flags_give_settings(flags, expected):
    assert ranking_settings(build_parser().parse_args(["extract", "x", *flags.split()]), "sr") == expected


def test_a_record_of_the_first_release_opens():
    plain = {"method": "tpr", "alpha": 0.7, "literal_alpha": True, "window": 5, "damping": 0.5}
    plain |= {"window_over_candidates": False, "exponent": 0.5, "distinct": True}
    record = plain | {"without": ["nodes"], "model": None, "kb": None}
    settings = settings_from(record, owners_workspace())
    assert settings == Settings(**plain, without=frozenset({"nodes"}))
    assert settings_record(replace(settings, as_published=True), owners_workspace()) == record | {
        "as_published": True
    }


def settings_dialog():
    from keyx.app.ui.shared.method_settings import method_settings

    method_settings()


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


def test_the_dialog_keeps_its_settings_until_all_go_back_to_the_defaults():
    app = AppTest.from_function(settings_dialog, default_timeout=90).run()
    labelled(app.selectbox, "Learned").set_value("news").run()
    labelled(app.toggle, "As published").set_value(True).run()
    assert labelled(app.toggle, "Count only").disabled and labelled(app.selectbox, "Learned").value == "news"
    assert owners_workspace().corpora.preferences(SAMPLE)["settings"]["as_published"]

    labelled(app.button, "Back to the defaults").click().run()
    assert labelled(app.selectbox, "Learned").value == METHODS["learned"].presets[0]
    assert (
        settings_from(owners_workspace().corpora.preferences(SAMPLE)["settings"], owners_workspace())
        == Settings()
    )


def variant_form(method):
    from keyx.app.ui.shared.method_settings import SettingsForm
    from keyx.engine.settings import Settings

    SettingsForm("variant", Settings(method), print).draw()


@pytest.mark.parametrize(("method", "numbers"), [("learned", []), ("tfidf", []), ("wrw", ["Damping"])])
def test_a_variant_offers_only_its_methods_settings(method, numbers):
    app = AppTest.from_function(variant_form, args=[method], default_timeout=90).run()
    assert [widget.label for widget in app.number_input] == numbers and app.toggle


def test_the_manuals_example_method_is_found_everywhere(tmp_path):
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    module, entry = re.findall(r"```python\n(.*?)```", manual, re.S)[:2]
    copy = tmp_path / "copy"
    rankers = shutil.copytree(ROOT / "keyx", copy / "keyx") / "engine" / "rankers"
    for name in ("assets", "app.py"):
        (copy / name).symlink_to(ROOT / name)
    (rankers / "position.py").write_text(module, encoding="utf-8")
    settings = rankers.with_name("settings.py")
    field = re.search(r"`(decay: [^`]*)`", manual)[1]
    declared = settings.read_text(encoding="utf-8").replace(
        "    distinct: ", f"    {field}\n    distinct: ", 1
    )
    settings.write_text(declared, encoding="utf-8")
    registry = (rankers / "__init__.py").read_text(encoding="utf-8")
    registry = registry.replace("_REGISTRY = (", f"_REGISTRY = ({entry},")
    (rankers / "__init__.py").write_text(registry, encoding="utf-8")

    command = [sys.executable, str(Path(__file__).with_name("example_method.py"))]
    environment = os.environ | {"PYTHONPATH": str(copy)}
    ran = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr[-3000:]
