import pytest

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.term_index import index_terms
from keyx.engine.words.thesaurus import Thesaurus
from tests.concepts.examples import indexed, listed


def two_spellings(one, other):
    return listed([f"We saw the {each} there. | {each}" for each in (one, other)])


@pytest.mark.parametrize(
    "pair",
    [
        "Wi-Fi/WiFi",
        "health care/healthcare",
        "data sets/dataset",
        "on-line course/online courses",
        "energy policies/energy policy",
        "meta-analyses/meta-analysis",
        "viruses/virus",
        "children/child",
        "tumour/tumors",
        "behavioural modelling/behavioral modeling",
        "optimisation/optimization",
        "data centres/data center",
        "leukaemia/leukemia",
        "Parkinson's disease/Parkinson disease",
    ],
)
def test_two_spellings_are_one_concept(pair):
    ((label, (documents, variants)),) = two_spellings(*pair.split("/")).items()
    assert (documents, {label, *variants}) == (2, set(pair.split("/")))


@pytest.mark.parametrize(
    "pair",
    [
        "organ/organisation",
        "university/universe",
        "C++/C#",
        "AIDS/aid",
        "policy/police",
        "mining/mines",
        "camera traps/camera trapping",
    ],
)
def test_words_that_only_look_alike_stay_apart(pair):
    assert [documents for documents, _ in two_spellings(*pair.split("/")).values()] == [1, 1]


def test_an_acronym_merges_with_its_long_form_also_inside_longer_terms():
    found = listed(
        [
            "Bluetooth Low Energy (BLE) beacons help. | Bluetooth Low Energy; Low Energy",
            "We placed BLE beacons. | BLE beacons",
            "We placed Bluetooth Low Energy beacons. | Bluetooth Low Energy beacons; Low Energy",
            "We use Bluetooth Low Energy and nothing else. | Bluetooth Low Energy",
            "A BLE-based lock. | BLE",
        ]
    )
    assert found == {
        "Bluetooth Low Energy": (5, {"BLE"}),
        "Bluetooth Low Energy beacons": (3, {"BLE beacons"}),
    }


LEARNING = "We use machine learning (ML) here. | machine learning"
LIKELIHOOD = "We use maximum likelihood (ML) here. ML is exact. | maximum likelihood; ML"


def test_an_acronym_with_two_meanings_merges_with_neither():
    found = listed([LEARNING, LIKELIHOOD, "We use ML here. | ML"])
    assert found == {"machine learning": (1, set()), "maximum likelihood": (1, set()), "ML": (3, set())}


def test_a_rare_second_meaning_keeps_only_its_own_document_out():
    found = listed([*[LEARNING] * 12, LIKELIHOOD, "We use ML here. | ML"])
    assert found["machine learning"] == (13, {"ML"}) and found["maximum likelihood"] == (1, set())


def test_an_acronym_is_not_the_word_that_it_spells():
    rows = ["The World Health Organization (WHO) warns. | WHO", "Those who smoke cough. |", "Ask the WHO. |"]
    assert listed(rows) == {"World Health Organization": (2, {"WHO"})}


def test_a_keyword_in_capitals_is_the_term_that_the_texts_have():
    rows = [
        "In data science, the DATA step reads data. | data science",
        "Good data need data science and big data. | DATA SCIENCE; BIG DATA",
        "The FAIR principles make data FAIR. | FAIR PRINCIPLES",
        "Those who can, and who care, follow WHO advice. | WHO ADVICE",
        "It is a fair test and a fair price, and FAIR too. |",
    ]
    found = {label.lower(): documents for label, (documents, _) in listed(rows).items()}
    assert found == {"data science": 2, "big data": 1, "fair principles": 1, "who advice": 1}
    key = indexed(*rows).text.keys.key
    assert all(key(one.upper()) == key(one) for one in ("big data", "FAIR principles", "WHO advice"))


def test_a_mention_crosses_no_comma_and_no_sentence():
    rows = [
        "Inpatient care. | inpatient care",
        "Care in patient care. |",
        "An inpatient, care. Inpatient. Care. |",
    ]
    assert listed(rows) == {"inpatient care": (1, set())}


def test_a_concept_is_chosen_by_keyphrases_and_counted_by_mentions():
    rows = [
        *["Otters eat urchins. | otters"] * 2,
        *["Many urchins. |"] * 2,
        "Non-otters eat urchins. | urchins",
    ]
    concepts = ConceptList(indexed(*rows), Thesaurus())
    counts = concepts.among()
    best = counts.best(5).tolist()
    assert [(concepts.label(c).lower(), counts.nominating[c], counts.mentioning[c]) for c in best] == [
        ("otters", 2, 2),
        ("urchins", 1, 5),
    ]


def test_generic_words_stay_off_the_top_but_can_be_found():
    rows = ["The results of this study show kelp. | results; study; kelp"] * 3
    assert list(listed(rows)) == ["kelp"]
    concepts = ConceptList(indexed(*rows), Thesaurus())
    assert [concepts.label(c) for c in concepts.matching("Studies").nonzero()[0]] == ["study"]


def test_authors_keywords_rank_by_their_count_alone():
    text = indexed(*["Otters swim. |"] * 3).text
    keywords = [["survival", "survival rates"], ["survival", "sea otters", "survival rates"], ["survival"]]
    concepts = ConceptList(index_terms(text, keywords, ranked=False), Thesaurus())
    assert [concepts.label(each) for each in concepts.among().best(3).tolist()] == [
        "survival",
        "survival rates",
        "sea otters",
    ]


def test_a_bracketed_acronym_leaves_no_space_before_a_hyphen():
    rows = ["We test Internet of Things (IoT)-based sensors. | IoT-based sensors"] * 2
    ((label, (_, variants)),) = listed(rows).items()
    assert {label, *variants} == {"Internet of Things-based sensors", "IoT-based sensors"}


def test_an_acronym_that_the_texts_define_in_small_letters_is_merged_in_them_too():
    rows = ["We ship hazardous materials (HAZMAT).|hazardous materials"]
    rows += ["The hazmat leaked.|hazmat", "Some hazmat burned.|hazmat"]
    assert len(listed(rows)) == 2
    rows += ["They store hazardous materials (hazmat).|hazardous materials"]
    assert [documents for documents, _ in listed(rows).values()] == [4]
