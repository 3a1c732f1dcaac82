"""Why a phrase got its chance: the features' contributions to its log-odds, by group."""

from collections import defaultdict

import numpy as np

from keyx.engine.rankers import trees
from keyx.engine.rankers.explanations import Breakdown, Part
from keyx.engine.rankers.learned.corpus_stages import alpha_factors, in_corpus, mentions_of
from keyx.engine.rankers.learned.features import features_of
from keyx.engine.rankers.learned.stages import Stage, stages_of
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import DEFAULT_ALPHA
from keyx.support.arrays import Vector
from keyx.support.wording import counted, how_far_in

_START = "Starting point of any candidate"
_TEXT, _RIVALS = "The length and style of the text", "How it compares with the phrases around it"
# The parts that name nothing about the phrase itself.
IMPERSONAL = (_START, _TEXT, _RIVALS)


def explain(ranking: Ranking, phrase: int) -> list[Breakdown]:
    assert ranking.settings.model is not None and ranking.suggested is not None
    stages = stages_of(ranking.settings.model)
    features = features_of(ranking.analysis, ranking.phrases, stages.usage)
    totals: dict[str, float] = {}
    log_odds: Vector = np.zeros(len(ranking.phrases))
    for number, stage in enumerate(stages.stages):
        seen = stages.seen_by(number, ranking.phrases, features, log_odds)
        if log_odds[phrase] >= stage.floor:
            totals = _after(stage, seen[phrase], totals)
        undiluted = stage.log_odds(seen, log_odds)
        log_odds = stage.diluted(ranking.phrases, undiluted)
        if loss := float(log_odds[phrase] - undiluted[phrase]):
            totals["dilution"] = totals.get("dilution", 0) + loss
        if number + 1 == stages.corpus_after:
            alone, log_odds = log_odds, in_corpus(ranking.analysis, ranking.phrases, log_odds, stages.usage)
            if gain := float(log_odds[phrase] - alone[phrase]):
                totals["corpus"] = gain

    start = Part(_START, totals.pop(_START))
    labels = _labels(dict(zip(features.names, features.values[phrase].tolist(), strict=True)))
    mentions, others = (each[[phrase]] for each in mentions_of(ranking.analysis, ranking.phrases))
    spread = f"{mentions[0]:,} of {counted(int(others[0]), 'other document')}"
    labels["corpus"] = f"What the corpus and the similar documents take for keyphrases (it is in {spread})"
    parts = sorted((Part(labels[group], value) for group, value in totals.items()), key=lambda p: -p.value)
    count = int(ranking.suggested[ranking.phrases.document[phrase]])
    note = (
        f"The model puts its chance of being a keyphrase at {sigmoid(log_odds)[phrase]:.0%}. Parts "
        "above zero speak for it and parts below against; a total of zero would be an even chance. "
        f"Left to choose, it would give this text {counted(count, 'phrase')}."
    )
    if "corpus" in totals:
        note += (
            f" Without the corpus, its chance would be {sigmoid(log_odds - totals['corpus'])[phrase]:.0%}."
        )
    if (alpha := ranking.settings.alpha) != DEFAULT_ALPHA and others[0]:
        (factor,) = alpha_factors(mentions, others, alpha)
        note += f" As it is in {spread}, α = {alpha:g} multiplies the chance by {factor:.2f} for its score."
    return [Breakdown("By feature", note, [*parts, start], "log-odds")]


def _after(stage: Stage, row: Vector, before: dict[str, float]) -> dict[str, float]:
    totals = defaultdict(float, {group: stage.keep * value for group, value in before.items()})
    *values, mean = (stage.gain * trees.contributions(stage.trees, row)).tolist()
    totals[_START] += mean + stage.bias
    for name, value in zip(trees.names(stage.trees), values, strict=True):
        totals[name.partition(".")[0]] += value
    return totals


def _labels(facts: dict[str, float]) -> dict[str, str]:
    """Each group of features in plain words, with the phrase's own facts where they are easy to say."""
    count, words = int(facts["frequency.phrase"]), int(facts["form.words"])
    times = {1: "once", 2: "twice"}.get(count, f"{count:,} times")
    place = "in the title" if facts["position.title"] else how_far_in(facts["position.first_share"])
    return {
        "frequency": f"How often it and its words occur (the phrase: {times})",
        "position": f"Where it stands (first {place})",
        "form": f"Its length and parts of speech ({counted(words, 'word')})",
        "spelling": "Its spelling: capitals, hyphens, endings",
        "vocabulary": "How specialised its words are",
        "meaning": "What it means, and how close that is to the text's subject",
        "context": "The words before and after it",
        "cohesion": "Whether it stands whole, or is part of a longer phrase",
        "acronym": "Whether the text gives it an acronym, or spells it out",
        "repute": "How often it and its words were keyphrases in the model's training texts",
        "walk": "How central its words are in the word graph",
        "document": _TEXT,
        "dilution": "How thinly it is spread over so long a text",
        "rivals": _RIVALS,
    }
