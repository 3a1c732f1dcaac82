"""One answer to "is this the same word?", wherever a user sees it."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import keyx
from keyx.analyses.concepts.mentions import PieceText
from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.analyses.review.correction_sheet import correction_sheet
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, LANGUAGES
from keyx.engine.pipeline.corpus import Corpus, analyse, extract, rank
from keyx.engine.pipeline.fitting import borrowed_background
from keyx.engine.rankers.learned.usage import Usage
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.engine.words.base_forms import PhraseFinder, base_key
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus


def pairs(code, text):
    return [(code, *(word.replace("_", " ") for word in pair.split("/"))) for pair in text.split()]


@pytest.mark.parametrize(
    ("code", "one", "other"),
    pairs(
        "en",
        """bacteriocin/bacteriocins LLM/LLMs microgrid/microgrids analysis/analyses study/studies movie/movies
        virus/viruses bias/biases cause/causes use/uses cache/caches approach/approaches matrix/matrices
        database/databases diagnosis/diagnoses dose/doses shoe/shoes hero/heroes topic/topics GPU/gpus
        criterion/criteria tumour/tumors naïve/naive multi-agent_system/Multi_agent_systems
        Parkinson's_disease/Parkinson_disease hearing_aid/HEARING_AIDS""",
    )
    + pairs("fr", "travail/travaux réseau_neuronal/réseaux_neuronaux plongement/plongements donnée/données")
    + pairs("de", "Nutzer/Nutzern Haus/Häuser Sprachmodell/Sprachmodelle neuronales_Netz/neuronale_Netze")
    + pairs("es", "red/redes aplicación/aplicaciones")
    + pairs("pt", "linha/linhas aplicação/aplicações árvore/árvores jornal/jornais autor/autores")
    + pairs("ru", "сеть/сетей")
    + pairs("tr", "Türkiye/Türkiye'nin"),
)
def test_inflections_have_one_key(code, one, other):
    assert base_key(one, LANGUAGES[code]) == base_key(other, LANGUAGES[code])


@pytest.mark.parametrize(
    ("code", "one", "other"),
    pairs(
        "en",
        """aid/AIDS who/WHO C/C++ C++/C# GP/GPS HTTP/HTTPS universe/university organ/organization new/news
        economic/economics learn/learning""",
    )
    + pairs("fr", "utilisation/utilisateur marché/marche port/porte")
    + pairs("de", "Nutzer/nutzen Nutzer/Nutzung")
    + pairs("es", "caso/casa")
    + pairs("pt", "partido/parte química/químico"),
)
def test_other_words_have_other_keys(code, one, other):
    assert base_key(one, LANGUAGES[code]) != base_key(other, LANGUAGES[code])


@cache
def corpus_in(code):
    return Corpus([], None, borrowed_background(FitSettings(language=code)))


def analysed(text, code="en", stop_list=None):
    return analyse([Document("1", text)], corpus_in(code).with_stop_list(stop_list or StopList()).background)


def listed(text, code="en", method="textrank", terms=False, stop_words=(), stop_phrases=()):
    """Each phrase of the text's list, with the words at its spans."""
    analysis = analysed(text, code, StopList(tuple(stop_words), tuple(stop_phrases)))
    (found,) = extract(analysis, Settings(method), 99, terms)
    return {each.phrase: [text[start:end] for start, end in each.spans] for each in found}


@pytest.mark.parametrize(
    ("code", "stop_word", "text", "left"),
    [
        ("en", "bacteriocin", "We saw bacteriocins in milk.", {"milk"}),
        ("en", "LLM", "We saw LLMs in schools.", {"schools"}),
        ("en", "llm", "We saw LLMs in schools.", {"schools"}),
        ("en", "microgrid", "We saw microgrids in villages.", {"villages"}),
        ("en", "analysis", "We saw the analyses of milk.", {"milk"}),
        ("en", "aid", "We saw the aid for AIDS.", {"AIDS"}),
        ("en", "AIDS", "We saw the aid for AIDS.", {"aid"}),
        ("en", "sars", "We saw the vaccine for SARS.", {"vaccine"}),
        ("fr", "travail", "Il voit les travaux dans la ville.", {"ville"}),
        ("fr", "utilisation", "Il voit les utilisations avec un utilisateur.", {"utilisateur"}),
        ("de", "nutzen", "Wir sehen den Nutzen und die Nutzer.", {"Nutzer"}),
    ],
)
def test_a_stop_word_covers_its_inflections_and_nothing_else(code, stop_word, text, left):
    assert set(listed(text, code, stop_words=[stop_word])) == left


@pytest.mark.parametrize("method", ["textrank", "learned"])
def test_a_phrase_has_spans_on_its_own_inflections_only(method):
    text = "The universe is old. A university has an organ. The organization sells organs to universities."
    found = listed(text, method=method)
    assert [found[word] for word in ("universe", "university", "organ", "organization")] == [
        ["universe"],
        ["university", "universities"],
        ["organ", "organs"],
        ["organization"],
    ]


def test_a_single_word_has_no_span_on_another_word_of_its_stem():
    found = listed("The universe is old. A university is in the universe.", terms=True)
    assert found["universe"] == ["universe", "universe"]


def test_the_vectorizer_finds_no_acronym_in_a_word_and_no_phrase_across_a_full_stop():
    texts = ["We study AIDS.", "We asked the WHO.", "We write in C++.", "We study machine learning."]
    vectorizer = keyx.KeyphraseVectorizer("textrank", language="en").fit(texts)
    assert list(vectorizer.get_feature_names_out()) == ["AIDS", "C++", "WHO", "machine learning"]
    others = ["Foreign aid helps those who need vitamin C.", "We built a machine. Learning came later."]
    assert vectorizer.transform(others).sum() == 0
    assert vectorizer.transform(texts).sum(axis=0).tolist() == [[1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("phrase", "text", "expected"),
    [
        ("E. coli", "We grew E. coli.", ["E. coli"]),
        (
            "salt marsh",
            "A salt\nmarsh, salt-marshes; salt, marsh. Salt\n\nMarsh",
            ["salt\nmarsh", "salt-marshes"],
        ),
        ("Crohn disease", "In Crohn’s disease", ["Crohn’s disease"]),
        ("aid", "HEARING AIDS HELP. Few have AIDS.", ["AIDS"]),
        ("?", "Why?", []),
    ],
)
def test_a_phrase_runs_over_no_punctuation_but_its_own(phrase, text, expected):
    assert [text[start:end] for start, end in PhraseFinder(text, ENGLISH).spans(phrase)] == expected


@pytest.mark.parametrize(
    ("code", "text", "typed"),
    [("en", "We use naïve Bayes.", "naive bayes"), ("fr", "Il voit le réseau.", "reseau")],
)
def test_a_missing_phrase_is_found_without_its_accents(code, text, typed):
    assert verdict(rank(analysed(text, code), Settings("textrank")), typed).rank == 1


def test_a_gold_phrase_in_small_letters_is_the_suggested_acronym():
    document = Document("1", "We treat AIDS.", keyphrases=("aids",))
    labels = PreferredLabels(Thesaurus(), PieceText(analysed(document.text).tokens).keys)
    (row,) = correction_sheet(document, ["AIDS"], 5, [], labels, ENGLISH).rows
    assert (row.phrase, row.note, row.spans) == ("AIDS", "also imported", [(2, 2)])


def test_usage_counts_acronyms_and_signed_words_as_chosen():
    phrases = analysed("We use GPS in C++ for boats.").phrases
    usage = Usage.counted([(phrases, [("GPS", "C++")])])
    chosen, _ = usage.of(phrases.words.stem_keys(phrases.start, phrases.stop))
    assert chosen.tolist() == [1, 1, 0]


# A sentence with a place for a noun, and families of nouns. Many families share a stem with another.
FAMILIES = {
    "en": (
        "We like the {}.",
        "universe/universes university/universities organ/organs organization/organisations aid/aids AIDS "
        "LLM/LLMs hypothesis/hypotheses microgrid/microgrids C++ C# WHO",
    ),
    # These make one sentence, as a common noun that comes later and once is no candidate.
    "fr": (
        "il parle de la {};",
        "travail/travaux travailleur/travailleurs utilisateur/utilisateurs utilisation/utilisations "
        "plongement/plongements",
    ),
    "de": ("wir sprechen von den {};", "Nutzer/Nutzern Nutzen Haus/Häusern Sprachmodell/Sprachmodellen"),
}


@pytest.mark.slow
@pytest.mark.parametrize("code", FAMILIES)
@settings(max_examples=10, deadline=None, derandomize=True)
@given(data=st.data())
def test_lists_spans_stop_words_concepts_correct_and_the_vectorizer_agree(code, data):
    sentence, families = FAMILIES[code]
    family = {word: number for number, each in enumerate(families.split()) for word in each.split("/")}
    words = data.draw(st.lists(st.sampled_from(list(family)), min_size=2, max_size=10))
    text, language = " ".join(map(sentence.format, words)), LANGUAGES[code]

    found = listed(text, code)
    assert sorted(family[phrase] for phrase in found) == sorted({family[word] for word in words})
    expected = {phrase: [word for word in words if family[word] == family[phrase]] for phrase in found}
    assert found == expected

    stop_word = data.draw(st.sampled_from([word for word in family if word != "aids"]))
    kept = {phrase for phrase in found if family[phrase] != family[stop_word]}
    assert set(listed(text, code, stop_words=[stop_word])) == kept
    assert set(listed(text, code, stop_phrases=[stop_word])) == kept

    pieces = PieceText(analysed(text, code).tokens)
    for phrase, spellings in expected.items():
        mentions = pieces.find({pieces.keys.key(phrase)})
        assert [text[pieces.start[at] : pieces.end[at]] for at in mentions.first] == spellings

    labels = PreferredLabels(Thesaurus(), pieces.keys)
    sheet = correction_sheet(Document("1", text), [*found, *words], 99, [], labels, language)
    marked = [[sheet.pieces[2 * at + 1] for at, _ in row.spans] for row in sheet.rows]
    assert marked == list(expected.values())
    assert [row.phrase for row in sheet.rows] == list(map(PhraseFinder(text, language).published, found))

    vectorizer = keyx.KeyphraseVectorizer("textrank", 99, language=code)
    (counts,) = vectorizer.fit_transform([text]).toarray().tolist()
    assert dict(zip(vectorizer.vocabulary_, counts, strict=True)) == {p: len(expected[p]) for p in found}
