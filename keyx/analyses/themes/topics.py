"""A corpus's topics as every page and file has them: their names, numbers, colours and documents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from keyx.analyses.concepts.topic_concepts import naming_terms, topic_names
from keyx.engine.analysis import Analysis
from keyx.engine.pipeline import Corpus
from keyx.engine.topics.topic_model import TopicModel
from keyx.engine.words.thesaurus import Thesaurus
from keyx.support.arrays import Indices, Matrix, Vector

# Okabe and Ito's and Paul Tol's colours, for colour-blind readers; each shows on light and on dark.
TOPIC_COLOURS = (
    "#2B83C9", "#E69F00", "#009E73", "#CC79A7", "#D55E00",
    "#56B4E9", "#7A68C7", "#999933", "#AA4499", "#44AA99",
)  # fmt: skip
# For further topics: each is the colour of medium lightness farthest from all before it, in Oklab.
_FURTHER_COLOURS = (
    "#785808", "#78D870", "#A82838", "#C8B0F0", "#287008", "#107070", "#F0A8A0", "#B880F0",
    "#28D8D0", "#B8C088", "#986070", "#585888", "#F87070", "#C08870", "#F890E8", "#3058C0",
    "#7890F8", "#C0C008", "#688048", "#C84870", "#7840A0", "#509818", "#A87008", "#08C078",
    "#A04808", "#884070", "#408898", "#F88848", "#A080C0", "#086898", "#A860C8", "#F888B0",
    "#80B838", "#78C898", "#98A0E0", "#6878A8", "#B86050", "#80C8D8", "#08A0F8", "#D08008",
)  # fmt: skip
_TOPICS_A_DOCUMENT = 5


def topic_colour(place: int) -> str:
    """A topic's colour, by its place from 0. The colours repeat after fifty."""
    colours = TOPIC_COLOURS + _FURTHER_COLOURS
    return colours[place % len(colours)]


@dataclass(frozen=True)
class Topic:
    place: int  # from 0, for the largest
    name: str

    @property
    def number(self) -> int:
        return self.place + 1

    @property
    def colour(self) -> str:
        return topic_colour(self.place)

    @property
    def label(self) -> str:
        """Such as "3 · dark matter, galaxies"."""
        return f"{self.number} · {self.name}"


def topics_named(names: Sequence[str], given: Mapping[str, str] | None = None) -> list[Topic]:
    """The topics of these names. A name that the user has `given`, by the topic's place, comes first."""
    return [Topic(place, (given or {}).get(str(place)) or name) for place, name in enumerate(names)]


def corpus_topics(corpus: Corpus) -> list[Topic]:
    """The corpus's topics, each named by its leading concepts."""
    return topics_named(topic_names(naming_terms(corpus), Thesaurus(), corpus.background))


@dataclass(frozen=True, eq=False)
class DocumentTopics:
    """Each document's largest topics.

    It has none if they know no word of it, or if they are borrowed from another corpus.
    """

    largest: Indices  # (documents, a few) places of topics, or -1
    shares: Matrix  # (documents, a few) p(t | d)
    typicality: Vector  # (documents,) how well it stands for its main topic, from 0 to 1

    @property
    def main(self) -> Indices:
        """Each document's main topic, or -1. Shape (documents,)."""
        return self.largest[:, 0]

    def documents_of(self, topic: int) -> Indices:
        """The positions of the documents that have this main topic, the most typical first."""
        members = np.flatnonzero(self.main == topic)
        return members[np.argsort(-self.typicality[members], kind="stable")]


def document_topics(corpus: Corpus) -> DocumentTopics:
    """The topics of all of the corpus's documents."""
    weights = _word_weights(corpus.background.topics)
    batches = (_largest_topics(analysis, weights) for analysis in corpus.analyses())
    return DocumentTopics(*map(np.concatenate, zip(*batches, strict=True)))


def _largest_topics(analysis: Analysis, weights: Matrix) -> tuple[Indices, Matrix, Vector]:
    mixtures, size = analysis.topic_given_document, len(analysis.documents)
    largest = np.argsort(-mixtures, axis=1, kind="stable")[:, :_TOPICS_A_DOCUMENT]
    has_topics = np.bincount(analysis.words.document[analysis.known], minlength=size)[:, None] > 0
    has_topics &= not analysis.background.borrowed
    shares = np.take_along_axis(mixtures, largest, axis=1) * has_topics
    return (
        np.where(has_topics, largest, -1),
        shares,
        shares[:, 0] * _likeness(analysis, weights, largest[:, 0]),
    )


def _word_weights(model: TopicModel) -> Matrix:
    """p(w | t) p(t | w), each topic at unit length. Shape (words, topics)."""
    joint = model.word_given_topic * model.topic_prior.astype(np.float32)
    weights = model.word_given_topic * joint / joint.sum(axis=1, keepdims=True)
    return weights / np.linalg.norm(weights, axis=0)


def _likeness(analysis: Analysis, weights: Matrix, topic: Indices) -> Vector:
    """The cosine between each document's words and the weights of the topic that is given for it.

    By its share alone, a text full of rare words would be the most typical: no other topic claims those.
    """
    known, size = analysis.known, len(topic)
    document, row = analysis.words.document[known], analysis.rows[known]
    uses = np.log1p(analysis.words.count[known])
    lengths = np.sqrt(np.bincount(document, uses**2, size))
    return np.bincount(document, uses * weights[row, topic[document]], size) / lengths.clip(1e-9)
