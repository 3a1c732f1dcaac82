import numpy as np

from keyx.engine import similarity
from keyx.engine.documents import Document
from keyx.engine.similarity import document_vectors, nearest, weights_by_rank
from keyx.engine.text.tagging import tag


def vectors_of(*texts, **options):
    documents = [each if isinstance(each, Document) else Document("", each) for each in texts]
    return document_vectors(documents, tag([document.content for document in documents]), **options)


def neighbours(vectors, count, text=None):
    return nearest(vectors, vectors, count, np.arange(vectors.shape[0]), text)[0].tolist()


def test_documents_that_share_no_content_word_are_not_similar():
    vectors = vectors_of("The glaciers are melting.", "A glacier melts.", "The violins are loud.", "It is.")
    assert neighbours(vectors, 2) == [[1, -1], [0, -1], [-1, -1], [-1, -1]]


def test_a_word_counts_for_more_in_the_title():
    vectors = vectors_of(
        "Glaciers.", Document("", "Glaciers.", "Violins"), Document("", "Violins.", "Glaciers")
    )
    assert neighbours(vectors, 2)[0] == [2, 1]


def test_a_shared_keyphrase_decides_between_equal_texts_and_else_the_earlier_wins():
    texts = ["Solar wind power."] * 3
    phrases = [weights_by_rank([phrase]) for phrase in ("solar wind", "wind power", "solar winds")]
    assert neighbours(vectors_of(*texts), 2)[0] == [1, 2]
    assert neighbours(vectors_of(*texts, phrases=phrases), 2)[0] == [2, 1]


def test_a_text_is_listed_once_and_never_for_its_own_copy():
    vectors = vectors_of("Glacier ice.", "Glacier ice.", "Sea ice.")
    assert neighbours(vectors, 2, text=np.array([1, 1, 2])) == [[2, -1], [2, -1], [1, -1]]


def test_the_users_stop_words_make_nothing_similar():
    assert neighbours(vectors_of("Glacier ice.", "Sea ice.", stop_words=["ice"]), 1) == [[-1], [-1]]


def test_blocks_give_what_all_pairs_would(monkeypatch):
    words = "glacier violin harbour enzyme turbine orchard senate comet".split()
    random = np.random.default_rng(0)
    vectors = vectors_of(*(" ".join(random.choice(words, 12)) for _ in range(30)))
    all_pairs = (vectors @ vectors.T).toarray()
    np.fill_diagonal(all_pairs, 0)
    monkeypatch.setattr(similarity, "_BLOCK", 7 * 30)
    assert neighbours(vectors, 5) == np.argsort(-all_pairs, axis=1, kind="stable")[:, :5].tolist()
