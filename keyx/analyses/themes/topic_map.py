"""What a topic model says by itself: each topic's words, and where the topics lie to one another."""

from dataclasses import dataclass

import numpy as np

from keyx.engine.analysis import Background
from keyx.engine.topics.topic_model import TopicModel
from keyx.engine.words.base_forms import base_key
from keyx.engine.words.stop_lists import stop_keys
from keyx.support.arrays import Matrix, Vector

# Sievert and Shirley (2014) found that readers recognise topics best at about this relevance.
DEFAULT_RELEVANCE = 0.6
MOST_MAPPED = 100
# The map's units are meant as pixels.
MAP_WIDTH, MAP_HEIGHT = 500, 430
_SHARE_COVERED = 0.5
_SMALLEST_RADIUS = 9
_GAP = 4
_NEIGHBOURS = 3
_SEPARATING_STEPS = 1000


@dataclass(frozen=True)
class TopicWord:
    word: str
    in_topic: float  # how many of its uses the model puts down to this topic
    in_corpus: int
    topics: list[tuple[int, float]]  # the word's likeliest topics, with p(t | w)


def relevant_words(background: Background, topic: int, relevance: float, count: int) -> list[TopicWord]:
    """A topic's most relevant words.

    By λ log p(w | t) + (1 − λ) log(p(w | t) / p(w)), with λ = `relevance` (Sievert and Shirley, 2014).
    """
    topics, vocabulary = background.topics, background.vocabulary
    likelihood = topics.word_given_topic[:, topic].astype(float)
    overall = topics.word_given_topic @ topics.topic_prior.astype(topics.word_given_topic.dtype)
    best = np.argsort((1 - relevance) * np.log(overall) - np.log(likelihood), kind="stable")[:count]
    return [
        TopicWord(
            vocabulary.labels[word],
            float(shares[topic] * vocabulary.count[word]),
            int(vocabulary.count[word]),
            [
                (t, float(shares[t]))
                for t in np.argsort(-shares, kind="stable")[:4].tolist()
                if shares[t] >= 0.05
            ],
        )
        for word, shares in zip(best.tolist(), topics.topic_given_word(best), strict=True)
    ]


@dataclass(frozen=True, eq=False)
class TopicMap:
    """The places of the largest topics on a plane, in their order.

    A circle's area is its topic's share, and no two overlap.
    """

    centres: Matrix  # (topics, 2) with the map's middle at 0
    radii: Vector  # (topics,)


def topic_map(topics: TopicModel) -> TopicMap:
    shares = topics.topic_prior[:MOST_MAPPED]
    radii = np.sqrt(shares / shares.sum() * _SHARE_COVERED * MAP_WIDTH * MAP_HEIGHT / np.pi)
    radii = np.maximum(radii * min(1, MAP_HEIGHT / 5 / radii.max()), _SMALLEST_RADIUS)
    roots = np.sqrt(topics.word_given_topic[:, : len(shares)])
    # Bhattacharyya's distance between the topics' distributions over words.
    distances = -np.log(np.clip((roots.T @ roots).astype(float), 1e-12, 1 - 1e-6))
    return TopicMap(_separated(_unfolded(distances), radii), radii)


def _unfolded(distances: Matrix) -> Matrix:
    """The topics' places by Isomap, scaled to [-1, 1].

    Plain scaling would draw a heap: most topics are equally far apart.
    """
    from scipy.sparse.csgraph import minimum_spanning_tree, shortest_path

    size = len(distances)
    near = distances.argsort(axis=1, kind="stable").argsort(axis=1) <= _NEIGHBOURS
    linked = near | (minimum_spanning_tree(distances).toarray() > 0)
    paths = shortest_path(np.where(linked, distances, 0), directed=False)
    centring = np.eye(size) - 1 / size
    values, vectors = np.linalg.eigh(-centring @ paths**2 @ centring / 2)
    points = vectors[:, :-3:-1] * (values[:-3:-1] > 1e-9 * values[-1])
    points *= np.where(points[0] > 0, -1, 1)  # An eigenvector's sign is arbitrary.
    reach = np.ptp(points, axis=0)
    return (2 * points - points.max(axis=0) - points.min(axis=0)) / np.where(reach > 0, reach, 1)


def _separated(points: Matrix, radii: Vector) -> Matrix:
    """Push circles that overlap apart, within the map."""
    room = np.array([MAP_WIDTH, MAP_HEIGHT]) / 2 - radii[:, None] - _GAP
    centres, noise = 0.9 * points * room, np.random.default_rng(0)
    needed = (radii[:, None] + radii + _GAP) * (1 - np.eye(len(radii)))
    for _ in range(_SEPARATING_STEPS):
        offsets = centres[:, None] - centres
        apart = np.linalg.norm(offsets, axis=2) + 1e-9
        lacking = np.maximum(needed - apart, 0)
        if lacking.max() < _GAP / 4:
            break
        # A little noise, as circles on one spot or one line would not know which way to give.
        push = (offsets * (lacking / apart)[..., None]).sum(axis=1) / 2 + noise.normal(0, 0.1, points.shape)
        centres = np.clip(centres + push, -room, room)
    return centres


def stop_words_in_topics(background: Background) -> list[str]:
    """The stop words that were added after the fit, and that a new fit would take out of the topics."""
    words = () if background.borrowed else background.settings.stop_list.words
    language, labels = background.language, background.vocabulary.labels if words else []
    keys = {base_key(label, language) for label in labels}
    in_topics = keys.union(*(key.split() for key in keys))
    return [
        word for word in words if word in background.late_sentences or stop_keys([word], language) & in_topics
    ]
