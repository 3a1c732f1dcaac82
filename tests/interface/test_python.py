import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import spacy
from lxml import html
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import keyx
import keyx.api.spacy_component  # noqa: F401 (where keyx is installed, spaCy finds it by itself)
from keyx.cli import main
from keyx.engine.pipeline.samples import SAMPLE_TEXTS, sample_documents

ROOT = Path(__file__).parents[2]
REEFS = "Warm water bleaches the coral reefs. We survey a coral reef near the island."
BEES = "The wild bees visit the red clover."
FRENCH = "Les abeilles sauvages visitent les fleurs des haies, et les haies abritent les abeilles sauvages."


def phrases(found):
    return [each.phrase for each in found]


@pytest.fixture(scope="module")
def corpus():
    return keyx.fit(sample_documents()[::4], topics=4, stop_words="water")


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.S)
    exec("\n".join(examples), {})
    assert "coral reefs" in capsys.readouterr().out


def test_importing_keyx_loads_no_heavy_library_and_the_package_is_typed():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import keyx, sys; print(*sys.modules)"], text=True
    )
    assert not {"numpy", "scipy", "pandas", "spacy", "sklearn", "streamlit"} & set(loaded.split())
    assert Path(keyx.__file__).with_name("py.typed").is_file()
    assert set(keyx.__all__) <= set(dir(keyx)) and not hasattr(keyx, "Vectorizer")


def test_a_result_is_a_list_of_lists_and_a_frame():
    found = keyx.extract([BEES, "It is.", REEFS], "textrank", 2)
    assert found == [list(each) for each in found] and repr(found[1]) == "[]"
    frame = found.to_frame()
    assert list(frame.columns) == ["id", "rank", "phrase", "score", "spans"]
    assert list(zip(frame.index, frame["id"], frame["rank"], strict=True)) == [
        (0, "1", 1),
        (0, "1", 2),
        (2, "3", 1),
        (2, "3", 2),
    ]
    assert list(frame["phrase"][0]) == list(found[0].to_frame()["phrase"]) == phrases(found[0])
    assert frame["spans"].iloc[0] == found[0][0].spans
    assert list(keyx.extract([]).to_frame().columns) == list(frame.columns)


@pytest.mark.filterwarnings("ignore:Left out")
def test_the_frame_of_a_frames_result_joins_to_its_rows():
    papers = pd.DataFrame({"text": [BEES, None, REEFS]}, index=["b", "x", "a"])
    found = keyx.extract(papers, "textrank", 1)
    assert papers.join(found.to_frame())["phrase"].fillna("").tolist() == [
        "wild bees",
        "",
        found[2][0].phrase,
    ]
    found.reverse()
    assert list(found.to_frame().index) == ["a", "b"]
    assert list(keyx.extract(papers["text"].dropna(), "textrank", 1).to_frame().index) == ["b", "a"]


def test_a_notebook_shows_highlighted_text_that_stays_text():
    document = keyx.Document("a", f"{BEES} <script>alert(1)</script> $5 & $10", "On <b>it</b>")
    found = keyx.extract([document] * 7, "textrank", 10)
    page = html.fromstring(found[0]._repr_html_())
    assert {"wild bees", "red clover"} <= {mark.text for mark in page.iter("mark")}
    assert document.text in page.text_content() and document.title in page.text_content()
    assert not page.findall(".//script")
    assert found._repr_html_().count(">wild bees</mark>") == 5 and "and 2 more texts" in found._repr_html_()


def test_a_saved_corpus_ranks_as_before_also_from_the_command(corpus, tmp_path, capsys):
    corpus.save(path := tmp_path / "my.fit")
    (expected,) = corpus.extract(REEFS)
    assert keyx.FittedCorpus.load(path).extract(REEFS) == [expected] and "Warm water" not in phrases(expected)
    with np.load(path, allow_pickle=False) as arrays:
        assert json.loads(arrays["header"].tobytes())["version"] and all(
            arrays[n].dtype != object for n in arrays
        )
    (tmp_path / "a.txt").write_text(BEES, encoding="utf-8")
    assert main(["extract", str(tmp_path / "a.txt"), "--fit", str(path), "--format", "jsonl"]) == 0
    printed = json.loads(capsys.readouterr().out)["keyphrases"]
    assert [keyx.Keyphrase(**each) for each in printed] == corpus.extract(BEES)[0]
    assert [BEES[slice(*each["spans"][0])] for each in printed] == [each["phrase"] for each in printed]


def test_a_corpus_that_cannot_be_saved_or_loaded_says_why(corpus, tmp_path):
    with pytest.raises(keyx.KeyxError, match="Check that the folder exists"):
        corpus.save(tmp_path / "absent" / "fit.npz")
    np.savez(tmp_path / "new.npz", header=np.frombuffer(b'{"version": 99}', np.uint8))
    np.save(tmp_path / "other.npy", np.zeros(3))
    for name, cause in (("new.npz", "newer keyx"), ("other.npy", "damaged"), ("absent.npz", "missing")):
        with pytest.raises(keyx.KeyxError, match=cause):
            keyx.FittedCorpus.load(tmp_path / name)


def test_evaluate_gives_what_the_command_prints(capsys):
    flags = ["--method", "textrank", "--method", "tfidf", "--top", "3", "--top", "5", "--format", "json"]
    assert main(["evaluate", str(SAMPLE_TEXTS), *flags]) == 0
    printed = json.loads(capsys.readouterr().out)
    found = keyx.evaluate(keyx.read(SAMPLE_TEXTS), ["textrank", "tfidf"], [3, 5])
    assert found.scores.equals(pd.DataFrame(printed["scores"]))
    assert found.comparisons.equals(pd.DataFrame(printed["comparisons"]))
    assert "textrank" in repr(found) and "<td>tfidf</td>" in found._repr_html_()


GOLD = [
    keyx.Document("7", BEES, keyphrases=("wild bee", "clover")),
    keyx.Document("8", REEFS, keyphrases=("reef",)),
]


@pytest.mark.filterwarnings("ignore:.*too little text")
def test_predictions_of_every_shape_are_scored_alike(tmp_path):
    (tmp_path / "a.csv").write_text("id,phrase\n7,wild bees\n7,ice\n8,reefs\n", encoding="utf-8")
    shapes = {
        "file": tmp_path / "a.csv",
        "by id": {8: ["reefs"], 7: ["wild bees", "ice"], 9: []},
        "pairs": [[("wild bees", 0.1), ("ice", 0.2)], [keyx.Keyphrase("reefs", 1)]],
    }
    with pytest.warns(keyx.KeyxWarning, match=r"by id: Left out 1 id that no document has \(9\)"):
        scores = keyx.evaluate(GOLD, [], predictions=shapes).scores
    assert dict(zip(scores["method"], scores["f"], strict=True)) == dict.fromkeys(shapes, 0.75)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"documents": [BEES]}, "No document has gold"),
        ({"documents": SAMPLE_TEXTS}, "Read files with keyx.read"),
        ({"method": []}, "nothing to score"),
        ({"top": 0}, "at least 1"),
        ({"predictions": [["a"], ["b"]]}, "a name"),
        ({"predictions": {"x": [["a"]]}}, "1 list for 2 texts"),
        ({"predictions": {"x": ["a", "b"]}}, "no list of phrases"),
        ({"predictions": {"x": {"a": ["b"]}}}, "no id of a document"),
        ({"documents": GOLD[:1] * 2, "predictions": {"x": [["a"], ["b"]]}}, "different ids"),
    ],
)
def test_evaluate_names_what_is_wrong_with_its_arguments(given, cause):
    with pytest.raises(keyx.KeyxError, match=cause):
        keyx.evaluate(**{"documents": GOLD} | given)


def test_a_spacy_doc_is_one_text(corpus):
    doc = spacy.blank("en")(REEFS)
    assert corpus.extract(doc) == corpus.extract([doc]) == corpus.extract(doc[:]) == corpus.extract(REEFS)


def test_the_component_marks_each_occurrence_and_survives_saving(corpus, tmp_path):
    corpus.save(tmp_path / "fit.npz")
    nlp = spacy.blank("en")
    nlp.add_pipe("keyx", config={"method": "sr", "top": 1, "fit": str(tmp_path / "fit.npz")})
    nlp.to_disk(tmp_path / "nlp")
    (tmp_path / "fit.npz").unlink()
    doc, empty = spacy.load((tmp_path / "nlp").rename(tmp_path / "moved")).pipe([REEFS, ""])
    group, ((best,),) = doc.spans["keyphrases"], corpus.extract(REEFS, "sr", top=1)
    assert [(span.text, span.label_) for span in group] == [
        ("coral reefs", best.phrase),
        ("coral reef", best.phrase),
    ]
    assert group.attrs["scores"] == [best.score] * 2 and len(empty.spans["keyphrases"]) == 0


def test_a_saved_pipeline_holds_its_model(tmp_path):
    model = Path(shutil.copy(ROOT / "assets/models/learned/general.json", tmp_path / "mine.json"))
    nlp = spacy.blank("en")
    nlp.add_pipe("keyx", config={"model": str(model)})
    before = nlp(BEES)
    nlp.to_disk(tmp_path / "nlp")
    model.unlink()
    after = spacy.load(tmp_path / "nlp")(BEES)
    assert after.spans["keyphrases"].attrs["scores"] == before.spans["keyphrases"].attrs["scores"] != []


def test_the_component_names_a_fit_that_is_not_there(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("keyx", config={"method": "sr", "fit": str(tmp_path / "absent.npz")})
    with pytest.raises(keyx.KeyxError, match=r"absent\.npz"):
        nlp(BEES)


def test_the_component_reads_its_pipelines_language_and_asks_for_a_corpus_where_it_needs_one():
    nlp = spacy.blank("fr")
    with pytest.raises(keyx.KeyxError, match="sr ranks a text against a corpus"):
        nlp.add_pipe("keyx", config={"method": "sr"})
    nlp.add_pipe("keyx", config={"method": "textrank"})
    doc = nlp(FRENCH)
    labels = {span.label_ for span in doc.spans["keyphrases"]}
    assert labels == set(phrases(keyx.extract(FRENCH, "textrank", language="fr")[0])) and "haies" in labels


@pytest.mark.slow
def test_spacy_finds_the_component_by_its_entry_point(tmp_path):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["entry-points"]
    (info := tmp_path / "declared-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: declared\nVersion: 1\n", encoding="utf-8")
    entry = f"[spacy_factories]\nkeyx = {declared['spacy_factories']['keyx']}\n"
    (info / "entry_points.txt").write_text(entry, encoding="utf-8")
    script = f"import spacy; nlp = spacy.blank('en'); nlp.add_pipe('keyx'); doc = nlp({BEES!r})"
    script += "; print(doc.spans)"
    path = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    assert "wild bees" in subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | path, text=True
    )


def test_the_vectorizer_counts_the_keyphrases_that_it_was_fitted_to():
    vectorizer = keyx.KeyphraseVectorizer("textrank", 2)
    with pytest.raises(NotFittedError):
        vectorizer.transform([BEES])
    texts = [BEES, "The wild bees like a hedge."]
    assert vectorizer.fit_transform(texts).toarray().tolist() == [[0, 1, 1], [1, 0, 1]]
    assert list(vectorizer.get_feature_names_out()) == ["hedge", "red clover", "wild bees"]
    assert vectorizer.transform(["A Wild Bee, and wild bees.", ""]).toarray().tolist() == [
        [0, 0, 2],
        [0, 0, 0],
    ]
    assert clone(vectorizer).set_params(min_df=2).fit(np.array(texts)).vocabulary_ == {"wild bees": 0}
    with pytest.raises(keyx.KeyxError, match="lower min_df"):
        vectorizer.set_params(min_df=3).fit(texts)


def test_the_vectorizer_tells_the_samples_fields_apart_in_a_pipeline():
    texts, fields = zip(*((each.text, each.id.split("-")[0]) for each in sample_documents()), strict=True)
    model = make_pipeline(keyx.KeyphraseVectorizer("textrank", 20), LogisticRegression())
    assert cross_val_score(model, list(texts), fields, cv=2).mean() > 2 / len(set(fields))


def test_a_notebook_shows_the_longer_of_two_phrases_that_overlap():
    found = [keyx.Keyphrase("bees", 2, [(9, 13)]), keyx.Keyphrase("wild bees", 1, [(4, 13)])]
    page = html.fromstring(keyx.KeyphraseList(found, keyx.Document("a", BEES))._repr_html_())
    assert [(mark.text, mark.get("title")) for mark in page.iter("mark")] == [
        ("wild bees", "Rank 2, score 1")
    ]


def test_a_dict_is_refused_as_texts():
    with pytest.raises(keyx.KeyxError, match=r"Give its values"):
        keyx.extract({"1": BEES})
