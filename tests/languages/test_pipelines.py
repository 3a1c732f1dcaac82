"""Corpora in the languages that need a spaCy pipeline. The Catalan texts and their tags are model-written."""

import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

import keyx
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.text.pipelines import load_pipeline
from keyx.readers import Upload
from keyx.storage.jobs.fit_job import FitJob
from keyx.storage.workspace.drafts import Draft
from keyx.storage.workspace.export_file import read_export
from keyx.storage.workspace.transfer import export_corpus, import_export
from keyx.support.progress import quietly
from tests.owner import owners_workspace

STORED = Path(__file__).parents[1] / "workspace/format2/without_tagger"
PIPELINE = "ca_core_test_sm"
TAGS = {
    "NOUN": "sequera reg pagesos collita abelles jardins ciutat flors",
    "ADJ": "silvestres urbans",
    "VERB": "limita temen viuen necessiten",
}
TEXTS = [
    "La sequera limita el reg, i els pagesos temen per la collita.",
    "Les abelles silvestres viuen als jardins urbans de la ciutat.",
]
PASTED = "Amb la sequera, les abelles silvestres necessiten més flors."


@pytest.fixture
def site_packages(tmp_path, monkeypatch):
    """A folder on the path with a Catalan pipeline in it, laid out as pip installs spaCy's own."""
    import spacy

    tagger, site = spacy.blank("ca"), tmp_path / "site-packages"
    tagger.meta.update(name=PIPELINE.removeprefix("ca_"), version="1.0")
    ruler = tagger.add_pipe("attribute_ruler")
    for tag, words in TAGS.items():
        ruler.add([[{"LOWER": {"IN": words.split()}}]], {"POS": tag})
    files = {
        f"{PIPELINE}/meta.json": json.dumps(tagger.meta),
        f"{PIPELINE}/__init__.py": "from spacy.util import load_model_from_init_py\n"
        "def load(**overrides): return load_model_from_init_py(__file__, **overrides)\n",
        f"{PIPELINE}-1.0.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {PIPELINE}\nVersion: 1.0\n",
        f"{PIPELINE}-1.0.dist-info/entry_points.txt": f"[spacy_models]\n{PIPELINE} = {PIPELINE}\n",
    }
    for name, content in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(content, encoding="utf-8")
    tagger.to_disk(site / PIPELINE / f"{PIPELINE}-1.0")
    monkeypatch.syspath_prepend(site)
    yield site
    forget_pipeline()


def forget_pipeline():
    load_pipeline.cache_clear()
    sys.modules.pop(PIPELINE, None)


def reopened(corpus_id, method="sr"):
    corpus = owners_workspace().corpora.fitted(corpus_id)
    return [{each.phrase for each in found} for found in corpus.keyphrases(Settings(method), 10)]


def paste(corpus_id, text):
    import streamlit as st

    from keyx.app.ui.shared import state
    from keyx.app.ui.shared.fit_controls import current_view
    from keyx.app.ui.shared.pasted_text import pasted_text
    from keyx.app.ui.start.start_panels import own_text_actions
    from keyx.engine import pipeline

    state.choose(corpus=corpus_id)
    view = current_view()
    st.session_state.update(own_text=text, own_covers=(view.entry.id, view.number))
    own_text_actions(view, own := pasted_text(view))
    st.session_state["found"] = {
        each.phrase for each in pipeline.extract(own, view.settings_for("sr"), 10)[0]
    }


def pasted(corpus_id, text):
    return AppTest.from_function(paste, args=[corpus_id, text], default_timeout=120).run()


def test_an_installed_pipeline_tags_a_corpus_and_a_pasted_text(site_packages):
    lines = "\n".join(json.dumps({"text": text}) for text in TEXTS)
    draft = Draft(owners_workspace(), [Upload("camp.jsonl", lines.encode())])
    assert draft.fit == FitSettings(spacy_model=PIPELINE, language="ca")
    corpus_id = draft.store("Camp")
    FitJob(corpus_id, replace(draft.fit, topics=2)).run(owners_workspace(), quietly)
    forget_pipeline()

    wanted = [{"sequera", "reg", "pagesos", "collita"}, {"abelles silvestres", "jardins urbans", "ciutat"}]
    assert reopened(corpus_id) == wanted
    assert pasted(corpus_id, PASTED).session_state["found"] == {"sequera", "abelles silvestres", "flors"}

    shutil.rmtree(site_packages)
    forget_pipeline()
    assert reopened(corpus_id) == wanted
    with pytest.raises(keyx.KeyxError, match=f"{PIPELINE}.* is not an installed spaCy pipeline"):
        keyx.FittedCorpus(owners_workspace().corpora.fitted(corpus_id).background).extract(PASTED)


@pytest.fixture
def stored(keyx_home):
    """The id of each language's corpus, as the release that guessed their tags stored it."""
    shutil.copytree(STORED, keyx_home)
    return {entry.name: entry.id for entry in owners_workspace().corpora.entries()}


@pytest.mark.parametrize(
    ("code", "phrase"), [("ca", "abelles silvestres"), ("mk", "Дивите пчели"), ("ne", "जङ्गली मौरी")]
)
def test_a_corpus_with_guessed_tags_opens_travels_and_takes_other_topics(stored, code, phrase):
    workspace = owners_workspace()
    corpus = workspace.corpora.fitted(stored[code])
    assert (corpus.language.code, len(corpus.documents)) == (code, 3)
    assert not [note for note in corpus.background.notes if "Fit it again" in note]
    assert phrase in reopened(stored[code], "learned")[1]

    copy = import_export(workspace, read_export("corpus.keyx", export_corpus(workspace, stored[code])))
    assert reopened(copy) == reopened(stored[code])
    FitJob(copy, replace(corpus.background.settings, topics=3)).run(workspace, quietly)
    assert workspace.corpora.fitted(copy).background.topics.size == 3
    assert phrase in reopened(copy, "learned")[1]


def test_a_text_pasted_beside_such_a_corpus_is_told_what_to_install(stored):
    (error,) = pasted(stored["ca"], PASTED).error
    assert "Catalan without a spaCy pipeline" in error.value and "download ca" in error.value


def test_such_a_corpus_is_tagged_again_once_a_pipeline_is_installed(stored, site_packages):
    workspace = owners_workspace()
    FitJob(stored["ca"], FitSettings(2, spacy_model=PIPELINE, language="ca")).run(workspace, quietly)
    assert reopened(stored["ca"])[0] == {"sequera", "reg", "pagesos", "collita"}
