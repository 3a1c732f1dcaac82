"""Terms come out whole, and what is not prose yields none."""

import pytest

import keyx
from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import Settings, StopList
from keyx.engine.words.acronyms import long_form

FILLER = "There was a survey of a farm in the valley, and it was repeated in spring. " * 70
ENTRIES = "".join(
    f"\nOlm, R., Vesk, T. ({year}). Hedgerow census. Journal of Imagined Botany, 4, 10-19."
    for year in range(2001, 2006)
)


def ranked(text, method="sr", stop_list=None, **settings):
    background = sample_corpus().with_stop_list(stop_list or StopList()).background
    return pipeline.rank(pipeline.analyse([Document("1", text)], background), Settings(method, **settings))


def phrases(text, method="sr", top=None, **options):
    return [found.phrase for found in ranked(text, method, **options).keyphrases(top)[0]]


WHOLE = [
    ("The bank loan and the EU subsidy both rest on old promises.", "EU subsidy"),
    ("The front line reported a side channel attack.", "side channel attack"),
    ("Surgeons gave first aid at the scene.", "first aid"),
    ("We fit the curve by least squares.", "least squares"),
    ("The firm cut its IT budget.", "IT budget"),
    ("The drug slows stage 4 melanoma.", "stage 4 melanoma"),
    ("A phase III trial is under way.", "phase III trial"),
    ("Factories adopt Industry 4.0 slowly.", "Industry 4.0"),
    ("The spring obeys Hooke's law.", "Hooke's law"),
    ("Clinics neglect women’s health, and women’s health suffers.", "women’s health"),
    ("The arm has six degrees of freedom.", "degrees of freedom"),
    ("Sensors join the Web of Things in homes.", "Web of Things"),
    (
        "Prevention of mother-to-child transmission (PMTCT) works.",
        "Prevention of mother-to-child transmission",
    ),
    ("Routers need quality of service, and quality of service has a price.", "quality of service"),
    ("Bottles leak bisphenol A. Parents worry.", "bisphenol A"),
    ("The water held E. coli in summer.", "E. coli"),
    ("We solve the Navier–Stokes equations.", "Navier–Stokes equations"),
    ("The team writes F# and likes it.", "F#"),
    ("The site is built with Vue.js today.", "Vue.js"),
    ("Farmers plant genetically modified crops.", "genetically modified crops"),
    ("We compare federated learning with the proposed baseline.", "federated learning"),
    ("We compare federated learning with the proposed baseline.", "baseline"),
    ("The clinic treats non alcoholic fatty liver disease.", "non alcoholic fatty liver disease"),
]


@pytest.mark.parametrize("method", ["sr", "learned"])
@pytest.mark.parametrize(("text", "term"), WHOLE)
def test_a_term_is_a_candidate_as_a_whole(method, text, term):
    assert verdict(ranked(text, method), term).phrase is not None


def test_a_negated_term_does_not_become_its_opposite():
    ranking = ranked("The clinic treats non alcoholic fatty liver disease.", "learned")
    assert verdict(ranking, "alcoholic fatty liver disease").phrase is None


def test_a_preposition_that_only_relates_two_things_parts_them():
    assert set(phrases("The number of goats fell, as the number of goats will.")) == {"goats"}


def test_what_stems_confuse_stays_apart():
    assert {"AIDS", "aid"} <= set(phrases("Donors fight AIDS with aid."))
    ranking = ranked("We wrote a C++ compiler in a year.")
    assert (
        verdict(ranking, "C++ compiler").rank
        and "does not stand" in verdict(ranking, "C# compiler").reasons[0]
    )


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("Cold wind damages young vines.", "damages"),
        ("The valve controls pressure, and the pump moves water.", "controls"),
        ("Heavy rain floods coastal roads.", "floods"),
        ("WIND FARMS REDUCE CARBON EMISSIONS", "REDUCE"),
    ],
)
def test_a_verb_between_nouns_is_in_no_phrase(text, verb):
    assert not [phrase for phrase in phrases(text) if verb in phrase]


@pytest.mark.parametrize("method", ["sr", "learned"])
@pytest.mark.parametrize(
    ("text", "junk", "place"),
    [
        ("Hedges shelter birds, as Olm et al. found.", "Olm", "a citation"),
        ("Hedges shelter birds (Olm and Vesk, 2004).", "Vesk", "a citation"),
        ("Olm and Vesk (2004) counted birds in hedges.", "Olm", "a citation"),
        (f"Hedges shelter birds.\n\nBibliography{ENTRIES}", "Imagined Botany", "a reference list"),
        (f"{FILLER}\n{ENTRIES}", "Imagined Botany", "a reference list"),
        ("The hedge grows as lim N k p k = 0 holds.", "lim", "a formula"),
        (r"The hedge grows as $\alpha_{growth} x$ does.", "growth", "a formula"),
        ("Hedges helped (aOR = 2.1, 95% CI 1.2-3.0).", "CI", "a formula"),
        (
            "Hedges are counted so:\n\nimport hedgerow\ntally = hedgerow.count(plots)\n\nIt works.",
            "tally",
            "code",
        ),
        ("Hedges shelter birds, as Table 3 shows.", "Table", "the number of a figure"),
        ("Design/methodology/approach: Hedges were mapped. Findings: Birds nest there.", "Findings", "label"),
        ("AimsHedges shelter birds.MethodsPlots were mapped.ResultsBirds nest there.", "Results", "label"),
    ],
)
def test_what_is_not_prose_yields_no_phrase_and_the_reason_is_given(method, text, junk, place):
    assert not [phrase for phrase in phrases(text, method) if junk in phrase]
    assert place in " ".join(verdict(ranked(text, method), junk).reasons)


def test_prose_that_looks_like_an_aside_keeps_its_phrases():
    assert "Design patterns" in phrases("Design patterns help. Results vary.")
    assert "appendix surgery" in phrases(
        f"Hedges shelter birds.\n\nReferences{ENTRIES}\n\nWe turn to appendix surgery."
    )
    assert {"Tariffs", "steel"} <= set(phrases("Tariffs of $5 on steel and $10 on tin were set in 2001."))


def test_a_phrase_inside_several_candidates_is_not_said_to_be_in_one():
    (reason,) = verdict(
        ranked("We study the salt marsh birds and the salt marsh soils."), "salt marsh"
    ).reasons
    assert reason.startswith("It stands only inside 2 longer candidates, such as “salt marsh")


@pytest.mark.parametrize(
    ("acronym", "words", "length"),
    [
        ("MRI", "we used magnetic resonance imaging", 3),
        ("IoT", "in the Internet of Things", 3),
        ("MSM", "among men who have sex with men", 6),
        ("CNNs", "deep convolutional neural networks", 3),
        ("TB", "cases of tuberculosis", 1),
        ("USA", "a lab in Boston", 0),
    ],
)
def test_an_acronym_finds_its_long_form(acronym, words, length):
    assert long_form(acronym, words.split()) == length


@pytest.mark.parametrize(
    ("stop_word", "gone", "kept"),
    [
        ("community", "communities", "communications"),
        ("university", "universities", "universal laws"),
        ("time", "time-frequency analysis", "timing"),
        ("matrix", "matrices", "mattresses"),
        ("C++", "C++", "C#"),
    ],
)
def test_a_stop_word_covers_its_inflections_and_nothing_else(stop_word, gone, kept):
    text = f"We wrote about {gone}, and then about the {kept} in a book."
    assert gone in phrases(f"We wrote about {gone}.")
    found = phrases(text, stop_list=StopList((stop_word,)))
    assert kept in found and gone not in found


def test_a_stop_word_of_two_words_is_a_stop_phrase():
    text = "We study neural networks and deep neural networks."
    assert phrases(text, stop_list=StopList(("neural network",))) == ["deep neural networks"]


@pytest.mark.parametrize("method", ["tpr", "stpr", "sr", "seafarer"])
def test_in_a_long_text_a_recurring_term_beats_a_long_one_in_passing(method):
    text = (
        f"We study hedges. {FILLER} It saw a spring valley farm survey method. "
        + "Birds nest in hedges. " * 9
    )
    found = phrases(text, method)
    assert found.index("hedges") < found.index("spring valley farm survey method")


def test_as_published_gives_the_papers_candidates_and_plain_sums():
    ranking = ranked(f"The arm has six degrees of freedom. {FILLER}", as_published=True)
    assert {"degre", "freedom"} <= set(
        ranking.phrases.keys
    ) and "degre of freedom" not in ranking.phrases.keys
    assert ranking.scores == pytest.approx(ranking.phrases.members @ ranking.word_scores)
    farms = ranking.analysis.words.labels.index("farm")
    assert not ranking.walk.graph[[farms]].sum()


def test_a_general_noun_is_no_term_by_itself():
    text = "Our analyses of the data took a year. The AIM trial and AIM used data mining and two approaches."
    assert set(phrases(text)) == {"AIM trial", "AIM", "data mining"}
    assert "year" in phrases(text, as_published=True)
    assert "any text may use" in verdict(ranked(text), "year").reasons[0]


@pytest.mark.parametrize("method", ["sr", "learned"])
def test_a_species_is_one_phrase_under_its_full_name(method):
    text = "Olea europaea L. is a tree. Roots of O. europaea are deep, and flies feed on O. europaea."
    found = {each.phrase: len(each.spans) for each in keyx.extract(text, method=method, top=50)[0]}
    assert found["Olea europaea"] == 3 and not {"O. europaea", "Olea europaea L."} & found.keys()
