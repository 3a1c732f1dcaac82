"""Analyses made by hand, so that a test depends on neither the tagger nor LDA."""

import numpy as np

from keyx.engine.analysis import Analysis, Background
from keyx.engine.documents import Document
from keyx.engine.settings import FitSettings
from keyx.engine.text.tokens import Tag, Tokens
from keyx.engine.topics.topic_model import TopicModel
from keyx.engine.words.candidate_words import Vocabulary
from keyx.engine.words.stems import stem_key


def tagged(text):
    """A document and its tokens, from words with their tags: "red/ADJ fox/NOUN"."""
    words, tags = zip(*(word.split("/") for word in text.split()), strict=True)
    forms = list(dict.fromkeys(words))
    tokens = Tokens(
        forms,
        np.zeros(len(forms), np.uint8),
        np.array([forms.index(word) for word in words]),
        np.array([Tag[tag] for tag in tags], np.uint8),
        np.cumsum([0, *(len(word) + 1 for word in words[:-1])]),
        np.arange(len(words)) == 0,
        np.array([0, len(words)]),
    )
    return Document("1", " ".join(words)), tokens


def worked_example():
    """The graph is red - fox - den, and the one phrase "red fox den"; hill stands alone."""
    document, tokens = tagged("red/ADJ fox/NOUN den/NOUN on/ADP hill/NOUN")
    words = ["red", "fox", "den", "hill"]
    vocabulary = Vocabulary(list(map(stem_key, words)), words, np.array([5, 3, 1, 1]), np.ones(4, int), 5)
    word_given_topic = np.array([[0.25, 0.25], [0.45, 0.05], [0.05, 0.45], [0.25, 0.25]])
    topics = TopicModel(word_given_topic, np.array([0.5, 0.5]))
    return Analysis([document], tokens, Background(FitSettings(), vocabulary, topics))
