"""The stories are model-written, and their keyphrases model-labelled."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.engine.documents import Document
from keyx.engine.knowledge import LinkIndex
from keyx.engine.languages import LANGUAGES
from keyx.engine.pipeline import analyse, extract, fit, rank
from keyx.engine.pipeline.fitting import borrowed_background
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.knowledge_reach import knowledge_notice
from keyx.engine.rankers.relations import related_words
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.engine.text.asides import asides_of
from keyx.engine.text.plain_splitting import split_plainly
from keyx.engine.text.tokens import Tag
from keyx.engine.words.stems import stem_key

STORIES = list(map(json.loads, Path(__file__).with_name("stories.jsonl").read_text("utf-8").splitlines()))


def analysed(code, *texts, **fitting):
    documents = [Document(str(number), text) for number, text in enumerate(texts)]
    return analyse(documents, borrowed_background(FitSettings(language=code, **fitting)))


@cache
def stories_in(code):
    return analysed(code, *(f"{s['title']}\n\n{s['text']}" for s in STORIES if s["language"] == code))


def terms(analysis):
    return analysis.written(analysis.phrases, list(range(len(analysis.phrases))))


@pytest.mark.parametrize(
    ("code", "text", "tokens"),
    [
        (
            "fr",
            "M. Roy, l’ex-élu, a-t-il dit qu'aujourd'hui",
            "M. Roy , l’ ex-élu , a -t-il dit qu' aujourd'hui",
        ),
        ("fr", "le rendez-vous d'O'Neil (6,4 %)", "le rendez-vous d' O'Neil ( 6,4 % )"),
        ("it", "Dell'intelligenza e un'idea", "Dell' intelligenza e un' idea"),
        ("ca", "L'intel·ligència", "L' intel·ligència"),
        ("de", "z.B. die EU-Kommission.", "z.B. die EU-Kommission ."),
        ("de", "Kund:innen, Bundes- und Stadträte", "Kund:innen , Bundes- und Stadträte"),
        ("sv", "EU:s budget: hög", "EU:s budget : hög"),
        ("tr", "İstanbul'da", "İstanbul 'da"),
        ("ar", "النفط والغاز، والد", "النفط و الغاز ، والد"),
        ("hi", "भारत की अर्थव्यवस्था।", "भारत की अर्थव्यवस्था ।"),
    ],
)
def test_function_words_come_off_and_compounds_stay_whole(code, text, tokens):
    words, starts = split_plainly(text, LANGUAGES[code])
    assert words == tokens.split()
    assert [text[at : at + len(word)] for word, at in zip(words, starts, strict=True)] == words


@pytest.mark.parametrize(
    ("code", "wanted", "never"),
    [
        (
            "fr",
            "intelligence artificielle|Station spatiale internationale|projet de loi|état d'urgence|Mars",
            "amortisse|réclament|déclaré|lundi|mars|l'|une",
        ),
        ("es", "aceite de oliva|cambio climático|Estados Unidos|Junta de Andalucía", "obliga|aprobó|martes"),
        ("pt", "salário mínimo|greve geral|Orçamento do Estado|Governo", "reuniu-se|ajuda|anunciou"),
        ("it", "intelligenza artificiale|posti di lavoro|governo", "approva|dell'|temono"),
        (
            "de",
            "Erneuerbare Energien|bedrohte Vogelarten|Klimaschutz|Keller",
            "fordern|künftig|Zudem|Freitag",
        ),
        ("ru", "Центральный банк|ипотечные кредиты|экономический рост", "повысил|замедлится|пятницу"),
        ("tr", "kentsel dönüşüm|İstanbul|kira yardımı|Marmara Denizi", "başlattı|istiyor|İstanbul'da"),
        ("ar", "الطاقة المتجددة|فرص العمل|البنك الدولي|الجفاف", "وأضاف|ويستورد|تساعد|والغاز"),
    ],
)
def test_terms_follow_the_grammar_of_their_language(code, wanted, never):
    found = terms(stories_in(code))
    keys = {stem_key(term, LANGUAGES[code]) for term in found}
    assert [each for each in wanted.split("|") if stem_key(each, LANGUAGES[code]) not in keys] == []
    assert not {word for term in found for word in term.split()} & set(never.split("|"))


@pytest.mark.parametrize(
    ("code", "text", "wanted"),
    [
        ("de", "Die Kund:innen kaufen z. B. Äpfel.", ["Kund:innen", "Äpfel"]),
        ("de", "Er kritisiert die Bundes- und Landespolitik.", ["Landespolitik"]),
        ("es", "Los aranceles que impone EE. UU. suben.", ["aranceles", "EE. UU."]),
    ],
)
def test_abbreviations_and_gendered_forms_stay_whole(code, text, wanted):
    assert terms(analysed(code, text)) == wanted


def test_a_common_noun_is_a_term_only_of_a_text_that_is_about_it():
    text = "Sturmflut in Husum. Nach drei Stunden stand ein Deich zur Verfügung. Die Polizei half."
    for method in ("sr", "learned"):
        (found,) = extract(analysed("de", text), Settings(method), 10)
        assert {each.phrase for each in found} == {"Sturmflut", "Husum", "Deich"}
    assert "Polizei" in terms(analysed("de", f"{text} Die Polizei warnte."))
    assert "Stunden" not in terms(analysed("de", f"{text} Es dauerte zwei Stunden."))
    assert "any text may use" in verdict(rank(analysed("de", text), Settings()), "Verfügung").reasons[0]


@pytest.mark.parametrize("method", [name for name, m in METHODS.items() if m.presets or not m.supervised])
def test_a_text_ranks_alike_alone_and_among_others(method):
    together = stories_in("fr")
    alone = analysed("fr", together.documents[1].content)
    (found,) = extract(alone, Settings(method), 8)
    assert len(found) == 8
    assert [k.phrase for k in found] == [k.phrase for k in extract(together, Settings(method), 8)[1]]


def test_a_stop_word_covers_its_inflections():
    text = "Les réseaux sociaux changent la presse écrite."
    assert terms(analysed("fr", text, stop_list=StopList(("réseau", "social")))) == ["presse écrite"]
    assert terms(analysed("fr", text, stop_list=StopList((), ("réseau social",)))) == ["presse écrite"]


def test_prose_is_not_taken_for_references_addresses_or_formulas():
    prose = "En 2019, selon M. Dupont, l'Université de Lille a fermé. Il y a gaz à Paris depuis 2020. " * 60
    text = f"Titre\n{prose}\nBibliographie\nRoy, P. (2001). Grammaires locales.\nLi, K. (2003). Lexiques."
    found = terms(analysis := analysed("fr", text))
    assert {"Dupont", "Université de Lille"} <= set(found) and Tag.FORMULA not in analysis.tokens.tag
    assert not [each for each in found if "Grammaires" in each or "Lexiques" in each]


@pytest.mark.parametrize(
    ("code", "heading", "prose", "entries"),
    [
        (
            "fr",
            "Bibliographie",
            "En 1998, la ville ouvre un port.\nEnsuite, Marie dirige le chantier jusqu'en 2004.\n",
            "Roy, P. (2001). Les ports de la mer\ndu Nord. Paris.\nÉMERY Anne, Les quais, Lyon, 1887.\n"
            "Site du port\nJ.-P. Blanc et A. Noir, Digues,\nSeuil, 2003.\nINSEE (2010). Le fret.",
        ),
        (
            "de",
            "Literatur",
            "Der Roman erschien 1924 in Berlin. Thomas Mann erhielt 1929 den Nobelpreis.\n",
            "- Müller, Hans: Der Roman. Köln 1999.\n- Weber, Eva / Lang, Ute: Die Novelle. Wien 2004.",
        ),
        (
            "ru",
            "Литература",
            "В 1998 году город открыл новый порт.\n",
            "1. Иванов И. И. Морские порты. М., 2001.\n2. Петров А.Б. Причалы. СПб., 2004.",
        ),
        ("es", "References", "En 1998 la ciudad abrió un puerto.\n", "[1] Los puertos del norte, 2001."),
    ],
)
def test_under_a_heading_only_entries_are_references(code, heading, prose, entries):
    def references(text):
        asides = asides_of(text, LANGUAGES[code])
        return [text[start:end].strip() for start, end, kind in asides if kind == Tag.REFERENCE]

    assert references(f"Titel\n{heading}\n{prose * 40}") == []
    assert references(f"Titel\n{heading}\n{entries}\n\n{prose * 40}") == [f"{heading}\n{entries}"]


def test_a_small_corpus_takes_no_word_counts_from_the_english_sample():
    assert not analysed("de", "Das Modell nutzt ein System für Data Science.").known.any()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("l'océan", "“l'” is a stop word."),
        ("amortisse", "“amortisse” is tagged as a verb here"),
        ("lundi", "“lundi” is a date."),
        ("navire de la NASA", "It joins a term mainly where that recurs"),
    ],
)
def test_why_a_phrase_is_no_candidate(typed, reason):
    ranking = rank(analysed("fr", STORIES[0]["text"]), Settings())
    assert any(each.startswith(reason) for each in verdict(ranking, typed).reasons)
    assert verdict(ranking, "Stations spatiales internationales").rank


def test_seafarer_takes_an_index_of_the_language_and_not_wordnet(tmp_path):
    analysis, wordnet = analysed("fr", "Le pain, le chat, les chiens et la main."), Settings("seafarer")
    assert not related_words(analysis, wordnet).relations[:, 2].any()
    assert knowledge_notice(analysis.background, wordnet).startswith("WordNet does not cover French")
    assert not knowledge_notice(analysis.background, Settings())
    assert not knowledge_notice(analysis.background, replace(wordnet, without=frozenset({"knowledge"})))

    rows = {stem_key("chats"): 0, stem_key("chien"): 0}
    LinkIndex("Wikipédia", 100, rows, np.array([0, 3]), np.arange(3)).save(path := tmp_path / "fr.npz")
    own = replace(wordnet, kb=path)
    edges, labels = related_words(analysis, own), analysis.words.labels
    (edge,) = np.flatnonzero(edges.relations[:, 2])
    assert {labels[edges.source[edge]], labels[edges.target[edge]]} == {"chat", "chiens"}
    fitted = fit(stories_in("fr").documents, FitSettings(2, language="fr")).background
    assert "knows only 0% of this corpus's words" in knowledge_notice(fitted, own)


@pytest.mark.parametrize("code", ["fr", "de", "tr", "ar", "zh"])
def test_odd_texts_are_ranked_without_error(code):
    texts = [
        "",
        "…",
        "'",
        "l'",
        "de de de",
        "\u0301\u064b",
        "İ'İ -il C++ 1er",
        "A\0\ud800b",
        "MAISON BLEUE",
        "de",
    ]
    for method in ("sr", "learned"):
        assert len(extract(analysed(code, *texts), Settings(method), 5)) == len(texts)
        assert extract(analysed(code, "…"), Settings(method), 5) == [[]]
