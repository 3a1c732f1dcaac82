import numpy as np
import pytest

from keyx.engine.pipeline.samples import lee_documents
from keyx.engine.text import tagger
from keyx.engine.text.splitting import split
from keyx.engine.text.tagging import tag
from keyx.engine.text.tokens import Tag


def tags(text):
    return [Tag(number).name for number in tag([text]).tag]


@pytest.mark.parametrize(
    "word",
    "COVID-19 low-cost state-of-the-art low\u2010cost low\u2011cost Bose–Einstein 5G 3D CO2 mRNA C++ TCP/IP "
    "cafe\u0301 3.5 1,000 https://example.org/a/b?c=d name@example.org C# .NET Node.js O'Brien R&D".split(),
)
def test_a_compound_is_one_token_whatever_surrounds_it(word):
    assert split(f"({word}), {word}.")[0] == ["(", word, ")", ",", word, "."]


def test_dashes_slashes_and_possessives_part_words():
    words, _ = split("the model's speed/accuracy—or cost--isn’t known")
    assert " ".join(words) == "the model 's speed / accuracy — or cost -- is n’t known"


def test_an_abbreviation_or_an_initial_does_not_end_a_sentence():
    tokens = tag(
        ["See Fig. 2, e.g. for the U.S. market. It uses 5G. Ann B. Olm had hepatitis B. Doctors came."]
    )
    assert [tokens.forms[form] for form in tokens.form[tokens.opens]] == ["See", "It", "Ann", "Doctors"]


@pytest.mark.parametrize("case", [str, str.title, str.lower, str.upper])
def test_tags_do_not_depend_on_a_title_s_case(case):
    found = tags(case("A new algorithm for the efficient compression of digital images"))
    assert " ".join(found).replace("PROPN", "NOUN") == "DET ADJ NOUN ADP DET ADJ NOUN ADP ADJ NOUN"


@pytest.mark.parametrize(
    "modifier", ["agent-based", "low-cost", "real-time", "state-of-the-art", "well-known"]
)
def test_a_hyphenated_modifier_can_be_part_of_a_phrase(modifier):
    assert tags(f"We compare two {modifier} models.")[3] in {"ADJ", "NOUN"}


def test_a_text_has_the_same_tags_alone_and_among_others():
    texts = [document.text for document in lee_documents()[:60]]
    assert np.array_equal(tag(texts).tag, np.concatenate([tag([text]).tag for text in texts]))


def test_the_weights_hold_no_training_text():
    with np.load(tagger.WEIGHTS, allow_pickle=False) as stored:
        assert {stored[name].dtype.kind for name in stored} <= set("iuf")
