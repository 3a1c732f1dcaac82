import pickle

import pytest

from keyx.analyses.review.study_design import pooled
from keyx.engine.documents import Document
from keyx.engine.languages import LANGUAGES, language_named
from keyx.engine.words.matching import gold_forms, occurrences, term_keys
from keyx.engine.words.stems import stem_key
from keyx.errors import KeyxError

FRENCH = LANGUAGES["fr"]


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("fr", "réseaux sociaux", "Réseau social"),
        ("fr", "re\u0301seau", "réseau"),
        ("de", "erneuerbaren Energien", "erneuerbare Energie"),
        ("es", "elecciones generales", "elección general"),
        ("sr", "Ljudska prava", "људских права"),
        ("zh", "人工 智能", "人工智能"),
        ("ar", "الطاقة", "طاقة"),
        ("tr", "Ankara'nın", "Ankara"),
        ("tr", "IŞIK", "ışık"),
        ("tr", "İstanbul", "istanbul"),
    ],
)
def test_a_language_joins_the_forms_that_english_keeps_apart(code, one, other):
    assert stem_key(one, LANGUAGES[code]) == stem_key(other, LANGUAGES[code])
    assert stem_key(one) != stem_key(other)


def test_gold_is_met_and_found_by_the_stems_of_its_language():
    key = stem_key("réseaux sociaux", FRENCH)
    assert key in gold_forms(["réseau social"], language=FRENCH)
    assert occurrences([key], "Un réseau social.", FRENCH) == {key: [(3, 16)]}
    assert term_keys(["analyse de la parole"], FRENCH) == term_keys(["analyses", "paroles"], FRENCH)


def test_a_study_pools_the_forms_of_a_phrase():
    rankings = {"one": ["réseau social"], "other": ["réseaux sociaux"]}
    (phrase,) = pooled(Document("d", "Les réseaux sociaux"), rankings, 1, FRENCH).pool
    assert (phrase.ranks, phrase.spans) == ({"one": 1, "other": 1}, ((4, 19),))


def test_a_language_is_named_by_its_code_or_its_name():
    assert language_named("FR") is language_named("French") is pickle.loads(pickle.dumps(FRENCH))
    with pytest.raises(KeyxError, match=r"no language 'xx'.*fr \(French\)"):
        language_named("xx")
