import csv
import io
import shlex
import zipfile
from contextlib import chdir
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given
from hypothesis import settings as examples
from hypothesis import strategies as st

from keyx.cli import main
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.knowledge.link_index import WORDNET
from keyx.engine.pipeline.samples import sample_documents
from keyx.engine.rankers import METHODS, OPTIONS
from keyx.engine.settings import SEAFARER_PARTS, FitSettings, Settings, StopList
from keyx.exports.command_line import command_files, extract_command

STOP_LISTS = [StopList(), StopList(("species", "prices", "café"), ("coral reefs",)), StopList(("model",))]


@cache
def corpus_of(kind):
    documents = sample_documents()[::10]
    if kind == "titles only":
        documents = [
            Document(each.id, "", each.title, metadata={"Abstract": each.text}) for each in documents
        ]
    if kind == "pasted":
        background = replace(corpus_of("abstracts").background, borrowed=True)
        pasted = pipeline.analyse(sample_documents()[1:2], background)
        return pipeline.Corpus(pasted.documents, pasted.tokens, background)
    return pipeline.fit(documents, FitSettings(4, seed=3, stop_list=STOP_LISTS[2]))


@st.composite
def any_settings(draw):
    method = draw(st.sampled_from([each for each in METHODS.values() if each.presets or not each.supervised]))
    settings = Settings(
        method.name,
        without=draw(st.frozensets(st.sampled_from(SEAFARER_PARTS), max_size=2)),
        model=draw(st.sampled_from([None, *map(method.load_model, method.presets[-1:])])),
        kb=draw(st.sampled_from([None, WORDNET])),
    )
    for option in OPTIONS:
        if option.is_switch or option.bounds:
            values = st.integers if option.is_whole else st.floats
            changed = st.booleans() if option.is_switch else values(*option.bounds)
            settings = option.set(settings, draw(st.just(option.default) | changed))
    return settings


@pytest.mark.filterwarnings("ignore::keyx.KeyxWarning")
@examples(max_examples=40, phases=[Phase.generate])
@given(
    st.sampled_from(["abstracts", "titles only", "pasted"]),
    st.sampled_from(STOP_LISTS),
    any_settings(),
    st.integers(1, 12),
)
def test_the_printed_command_gives_the_apps_result(kind, stop_list, settings, top):
    corpus = corpus_of(kind).with_stop_list(stop_list)
    with TemporaryDirectory() as folder, chdir(folder):
        zipfile.ZipFile(io.BytesIO(command_files(corpus, settings, top))).extractall()
        assert main(shlex.split(extract_command(corpus, settings, top))[1:]) == 0
        rows = list(csv.DictReader(Path("keyphrases.csv").read_text(encoding="utf-8-sig").splitlines()))
    results = zip(corpus.documents, corpus.keyphrases(settings, top), strict=True)
    expected = [(document.id, each.phrase, each.score) for document, found in results for each in found]
    assert [(row["id"], row["phrase"], float(row["score"])) for row in rows if row["rank"]] == expected


@pytest.mark.parametrize(("flags", "message"), [([], "is no fit"), (["--topics", "5"], "Leave out --topics")])
def test_a_wrong_use_of_a_fit_is_explained(tmp_path, capsys, flags, message):
    (text := tmp_path / "text.txt").write_text("Solar panels need light.")
    assert main(["extract", str(text), "--fit", str(text), *flags]) == 1
    assert message in capsys.readouterr().err
