import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyx.analyses.evaluation.splits import folds, in_split, with_gold
from keyx.engine.documents import Document
from keyx.errors import KeyxError


def labelled(text, split=""):
    return Document(text, text, keyphrases=("gold",), metadata={"Split": split})


def test_splits_are_read_however_they_are_spelled():
    documents = [labelled("a", " Training"), labelled("b", "DEV"), labelled("c", "Test"), labelled("d")]
    assert with_gold(documents) == {0: "train", 1: "validation", 2: "test", 3: ""}


def test_punctuation_is_no_gold():
    assert with_gold([Document("1", "text", keyphrases=("--",)), Document("2", "text")]) == {}


def test_a_wrong_split_names_those_that_exist():
    with pytest.raises(KeyxError, match="Choose from: train, test, all"):
        in_split({0: "train", 1: "test"}, "tset")


def test_the_split_column_gives_one_fold_without_copies_of_the_test_texts():
    documents = [labelled("a", "train"), labelled("B!", "train"), labelled("c", "dev"), labelled("b", "test")]
    (fold,) = folds(documents, [3])
    assert (fold.training, fold.validation, fold.scored) == ([0], [2], [3])


def test_the_test_split_is_not_learned_from_when_another_is_scored():
    (fold,) = folds([labelled("a", "train"), labelled("b", "dev"), labelled("c", "test")], [1])
    assert (fold.training, fold.validation) == ([0], [])


@given(st.lists(st.sampled_from("abcdefgh"), max_size=20))
def test_cross_validation_scores_each_document_once_and_never_trains_on_its_text(repeats):
    texts = [*"abcde", *repeats]
    plan = folds(list(map(labelled, texts)), list(range(len(texts))))
    assert sorted(number for fold in plan for number in fold.scored) == list(range(len(texts)))
    for fold in plan:
        assert fold.scored
        assert {texts[n] for n in fold.training} == set(texts) - {texts[n] for n in fold.scored}


def test_too_few_documents_for_cross_validation_say_so():
    with pytest.raises(KeyxError, match="at least 5 different documents"):
        folds(list(map(labelled, "aabbcc")), list(range(6)))
