"""What each of the four main methods makes its preference vector from."""

from dataclasses import dataclass

import numpy as np

from keyx.analyses.explanations.topic_ranks import largest_topics
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.salience import corpus_specificity, topic_specificity
from keyx.engine.rankers.seafarer.supervised_walk import in_force
from keyx.engine.rankers.stpr import topical_word_importance
from keyx.engine.rankers.tpr import topic_preferences
from keyx.engine.rankers.word_features import standard_features
from keyx.support.arrays import Indices, Matrix, Vector


@dataclass(frozen=True)
class Recipe:
    """How a method makes its preference vector.

    A word's raw preference is `weights` · its `ingredients`, through a sigmoid for SEAFARER. TPR's
    ingredients are the document's topics, largest first; STPR's is the one cosine; SR's are CS and TS;
    SEAFARER's are its five features and the bias.
    """

    weights: list[float]
    ingredients: list[list[float]]  # a row for each word of `nodes`
    raw: list[float]
    total: float  # of all the document's words; the walk's preference is raw / total


def recipe(ranking: Ranking, nodes: Indices) -> Recipe:
    weights, ingredients = weights_and_ingredients(ranking)
    raw: Vector = ingredients @ weights
    if ranking.settings.method == "seafarer":
        raw = sigmoid(raw)
    return Recipe(weights.tolist(), ingredients[nodes].tolist(), raw[nodes].tolist(), float(raw.sum()))


def weights_and_ingredients(ranking: Ranking) -> tuple[Vector, Matrix]:
    """The two factors of `Recipe`, for all words. Shapes (ingredients,) and (nodes, ingredients)."""
    analysis, settings = ranking.analysis, ranking.settings
    if settings.method == "tpr":
        order = largest_topics(analysis)
        return analysis.topic_given_document[0, order], topic_preferences(analysis)[:, order]
    if settings.method == "stpr":
        return np.ones(1), topical_word_importance(analysis)[:, None]
    if settings.method == "sr":
        ends = corpus_specificity(analysis, settings.literal_alpha), topic_specificity(analysis)
        return np.array([1 - settings.alpha, settings.alpha]), np.column_stack(ends)
    parameters, _ = in_force(settings)
    features = np.column_stack([standard_features(analysis), np.ones(len(analysis.words))])
    return parameters.node, np.zeros_like(features) if "nodes" in parameters.without else features
