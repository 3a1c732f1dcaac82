import json
import re
import warnings
import zipfile
from dataclasses import replace
from importlib.metadata import EntryPoint, EntryPoints
from io import BytesIO
from pathlib import Path

import pytest

import keyx
from keyx.cli import main
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, LANGUAGES
from keyx.engine.pipeline.fitting import borrowed_background
from keyx.engine.rankers import salience
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.text import language_choice
from keyx.engine.text.language_choice import in_language, with_choices
from keyx.exports.command_line import command_files
from keyx.exports.methods_paragraph import methods_paragraph
from keyx.readers import ImportReport, Upload, read_sources
from tests.languages.test_terms import STORIES

FRENCH = [story["text"] for story in STORIES if story["language"] == "fr"]
BEES = "Wild bees nest in the gardens of cities, and they need more flowers than lawns can give them."
FORMAT_1 = Path(__file__).parents[1] / "workspace/format1/home/corpora/65c4253a/report.json"


def report_of(*texts):
    lines = "\n".join(json.dumps({"id": f"t{n}", "text": text}) for n, text in enumerate(texts, 1))
    return read_sources([Upload("a.jsonl", lines.encode())]).report


def extracted(capsys, path, *flags):
    assert main(["extract", str(path), "--format", "jsonl", "--jobs", "1", *flags]) == 0
    out, err = capsys.readouterr()
    return [[each["phrase"] for each in json.loads(line)["keyphrases"]] for line in out.splitlines()], err


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    """The names of the pipelines that count as installed, whatever this machine has."""
    names = []

    def found(group):
        return EntryPoints(EntryPoint(name, name, group) for name in names)

    monkeypatch.setattr(language_choice, "entry_points", found)
    return names


@pytest.fixture
def french_file(tmp_path):
    (path := tmp_path / "news.txt").write_text(FRENCH[0], encoding="utf-8")
    return path


def test_each_story_is_found_to_be_in_its_language():
    assert [report_of(story["text"]).language.code for story in STORIES] == [s["language"] for s in STORIES]


@pytest.mark.parametrize(
    "text",
    [
        "Quercus robur, Fagus sylvatica, Pinus nigra et Abies alba in vitro",
        "Juan Carlos Fernández, José María García Rodríguez, Miguel de Cervantes",
        "Jean-Pierre Dupont, François Lefèvre, Université de Montréal, Québec",
        "Zeitgeist und Weltanschauung: a reading of Thomas Mann",
        "Pasta alla carbonara",
        "Coral reefs",
        "1984",
    ],
)
def test_names_and_borrowed_terms_leave_a_text_english(text):
    assert report_of(text).language is ENGLISH


def test_the_most_texts_decide_and_the_others_are_named():
    report = report_of(*FRENCH[:2], BEES, "Oui")
    assert report.language.code == "fr"
    assert report.messages()[-1] == (
        "1 text may not be in French, the corpus's language, and may get poor phrases or none: t3 (English)."
    )
    assert report.messages(ENGLISH)[-1].endswith("t1 (French) and t2 (French).")
    assert report_of(FRENCH[0], BEES).language is report_of(FRENCH[0], "A1", "B2", "C3").language is ENGLISH
    assert ImportReport.from_record(json.loads(json.dumps(report.to_record()))) == report


def test_a_report_of_format_1_is_of_an_english_corpus():
    record = json.loads(FORMAT_1.read_text(encoding="utf-8"))
    record["not_english"] = {"count": 6, "cases": [{"where": "one", "before": "", "after": ""}]}
    report = ImportReport.from_record(record)
    assert report.language is ENGLISH
    assert report.messages()[-1].startswith("6 texts may not be in English")


def test_the_command_says_the_language_and_can_be_overruled(capsys, french_file):
    (found,), said = extracted(capsys, french_file, "--method", "learned")
    assert {"SpaceX", "capsule Dragon", "Station spatiale internationale"} <= set(found)
    assert "The texts are in French" in said and "spacy download" not in said
    assert extracted(capsys, french_file, "--method", "learned", "--language", "French")[0] == [found]
    assert extracted(capsys, french_file, "--method", "learned", "--model", "multilingual")[0] == [found]
    (other,), said = extracted(capsys, french_file, "--method", "learned", "--language", "en")
    assert other != found and "1 text may not be in English" in said
    assert main(["extract", str(french_file), "--language", "klingon"]) == 1
    assert "no language 'klingon'" in capsys.readouterr().err


def test_python_detects_the_language_and_can_be_told_it():
    def phrases(found):
        return [each.phrase for each in found[0]]

    assert "réforme des retraites" in phrases(keyx.extract(FRENCH[1], "learned"))
    title = "Le gouvernement Dupont"
    assert set(phrases(keyx.extract(title, "learned", language="fr"))) <= {title[3:], *title.split()[1:]}
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        corpus = keyx.fit([*FRENCH, BEES], topics=2)
    assert [str(each.message)[:27] for each in said if each.category is keyx.KeyxWarning] == [
        "1 text may not be in French"
    ]
    assert set(phrases(corpus.extract("Ils aiment les fromages de chèvre."))) == {"fromages de chèvre"}


def test_evaluation_matches_gold_by_the_stems_of_the_language(capsys, tmp_path):
    record = {"id": "1", "text": FRENCH[1], "keyphrases": ["ligne régionale", "manifestations nationales"]}
    (path := tmp_path / "gold.jsonl").write_text(json.dumps(record), encoding="utf-8")
    assert main(["evaluate", str(path), "--method", "brw", "--top", "50", "--format", "csv"]) == 0
    head, row = (line.split(",") for line in capsys.readouterr().out.lstrip("\ufeff").splitlines()[:2])
    assert float(row[[name.lower() for name in head].index("recall")]) == 1


def test_the_apps_command_repeats_a_result_in_its_language(capsys, tmp_path, monkeypatch, installed):
    documents = [keyx.Document(str(number), text) for number, text in enumerate(FRENCH)]
    corpus = pipeline.fit(documents, FitSettings(topics=2, language="fr"))
    zipfile.ZipFile(BytesIO(command_files(corpus, Settings(), 5))).extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    installed.append("fr_core_news_sm")
    flags = (tmp_path / "command.txt").read_text(encoding="utf-8").split()[3:-2]
    found, _ = extracted(capsys, "corpus.jsonl", *flags)
    assert found == [[each.phrase for each in one] for one in corpus.keyphrases(Settings(), 5)]
    assert main(["extract", "corpus.jsonl", "--fit", "fit.npz", "--language", "es"]) == 1
    assert "fitted to texts in French" in capsys.readouterr().err

    paragraph = methods_paragraph(corpus, Settings("learned"), 5)
    assert all(
        said in paragraph for said in ("read as French", "French tagger", "Snowball", "“multilingual”")
    )
    assert "English tagger" not in paragraph and "Porter" not in paragraph


def test_an_installed_pipeline_is_taken_for_all_but_english(installed):
    installed += ["de_core_news_sm", "de_core_news_md", "en_core_web_sm"]
    german = in_language(FitSettings(), LANGUAGES["de"])
    assert german == FitSettings(spacy_model="de_core_news_md", language="de")
    assert in_language(FitSettings(spacy_model="none"), LANGUAGES["de"]).spacy_model is None
    assert in_language(FitSettings(), ENGLISH) == FitSettings()
    assert (
        with_choices(FitSettings(), "de", None)
        == with_choices(FitSettings(), "en", "de_core_news_md")
        == german
    )
    assert with_choices(german, "fr", german.spacy_model) == FitSettings(language="fr")
    assert with_choices(german, "de", None) == replace(german, spacy_model=None)


KOREAN = "도시의 정원에는 야생 벌이 많이 산다. 연구자들은 야생 벌의 이동을 기록했다."


@pytest.mark.parametrize(
    ("text", "language", "said"),
    [
        (STORIES[-2]["text"], None, "in Chinese without a spaCy pipeline.*download zh_core_web_sm"),
        ("Les abelles viuen als jardins.", "ca", "in Catalan without a spaCy.*download ca_core_news_sm"),
        ("मौरी बगैँचामा बस्छन्।", "ne", "in Nepali without a spaCy pipeline. spaCy offers none"),
        ("野生蜜蜂", "en", "in Chinese.*download zh_core_web_sm"),
        ("都市の庭には野生のハチが多い。", "en", "in Japanese.*download ja_core_news_sm"),
        (KOREAN, None, "in Korean.*download ko_core_news_sm"),
        ("ผึ้งป่าอาศัยอยู่ในสวนของเมือง นักวิจัยนับผึ้งทุกวัน", None, "in the Thai script.*translate"),
        ("דבורי בר רבות חיות בגינות העיר", None, "in the Hebrew script"),
        ("В городских садах живут дикие пчёлы.", "fr", "Cyrillic script when it reads the texts as French"),
    ],
)
def test_texts_in_which_keyx_can_find_nothing_are_refused(capsys, tmp_path, text, language, said):
    for function in (keyx.extract, keyx.concepts, keyx.fit):
        with pytest.raises(keyx.KeyxError, match=said):
            function([text], language=language)
    (path := tmp_path / "text.txt").write_text(text, encoding="utf-8")
    for command in ("extract", "concepts"):
        assert main([command, str(path), *(["--language", language] if language else [])]) == 1
        printed = capsys.readouterr()
        assert not printed.out and re.search(said, printed.err)


def test_a_few_texts_in_another_script_are_named_and_the_others_get_their_phrases():
    with pytest.warns(keyx.KeyxWarning, match=r"poor phrases or none: .*\(Korean\)"):
        assert [bool(each) for each in keyx.extract([BEES, KOREAN], "learned")] == [True, False]


def test_a_fitted_corpus_refuses_a_text_that_it_cannot_read_and_the_spacy_component_warns():
    import spacy

    with pytest.raises(keyx.KeyxError, match="in Korean"):
        keyx.FittedCorpus(borrowed_background(FitSettings())).extract([KOREAN])
    nlp = spacy.blank("en")
    nlp.add_pipe("keyx", config={"method": "textrank"})
    with pytest.warns(keyx.KeyxWarning, match="cannot be read.*Korean"):
        nlp(KOREAN)


def test_a_fitted_vectorizer_says_that_it_cannot_read_a_text():
    vectorizer = keyx.KeyphraseVectorizer("textrank").fit([BEES])
    with pytest.warns(keyx.KeyxWarning, match="1 of the texts cannot be read.*Korean"):
        assert (vectorizer.transform([BEES, KOREAN]).sum(axis=1) > 0).tolist() == [[True], [False]]


def test_salience_rank_credits_no_topic_in_a_text_that_has_none():
    background = borrowed_background(FitSettings(language="fr"))
    ranking = pipeline.rank(pipeline.analyse([Document("1", FRENCH[0])], background), Settings("sr"))
    (breakdown,) = salience.explain(ranking, int(ranking.best(1)[0][0]))
    assert "no topics" in breakdown.note and not any("topic" in part.label for part in breakdown.parts)


def test_a_pipelines_tags_are_read_with_the_grammar_of_its_language(capsys, tmp_path):
    import spacy

    tagger = spacy.blank("es")
    ruler = tagger.add_pipe("attribute_ruler")
    for tag, words in {"NOUN": "red modelo", "ADJ": "neuronal profunda hermoso", "VERB": "cuenta"}.items():
        ruler.add([[{"LOWER": {"IN": words.split()}}]], {"POS": tag})
    tagger.to_disk(folder := tmp_path / "pipeline")
    (path := tmp_path / "a.txt").write_text(
        "Una red neuronal profunda cuenta con un hermoso modelo.", "utf-8"
    )
    (found,), _ = extracted(capsys, path, "--method", "sr", "--spacy-model", str(folder))
    assert set(found) == {"red neuronal profunda", "modelo"}
    assert main(["extract", str(path), "--spacy-model", str(folder), "--language", "fr"]) == 1
    assert "is for Spanish, not for French" in capsys.readouterr().err


def test_a_german_word_that_shares_its_end_is_not_joined_to_und():
    (document,) = read_sources([Upload("a.txt", b"Die Ein-\nund Ausfuhr ist wich-\ntig.")]).documents
    assert document.text.split() == "Die Ein- und Ausfuhr ist wichtig.".split()
