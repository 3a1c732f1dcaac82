"""A phrase's score as sums that add up."""

import math
from dataclasses import dataclass, field

import numpy as np

from keyx.engine.rankers.ranking import PASSAGE, Ranking, earliness, recurrence
from keyx.support.arrays import Indices, Vector


@dataclass(frozen=True)
class Part:
    label: str
    value: float
    topic: int | None = None  # set where the label is a topic's name, which the user may have changed


@dataclass(frozen=True)
class Breakdown:
    """A score taken apart.

    The parts' sum times the factors is the phrase's score, or what `total_is` names instead.
    """

    title: str
    note: str
    parts: list[Part]
    total_is: str = "score"
    factors: list[Part] = field(default_factory=list)

    @property
    def sum_of_parts(self) -> float:
        return sum(part.value for part in self.parts)

    @property
    def total(self) -> float:
        return self.sum_of_parts * math.prod(factor.value for factor in self.factors)


def words_in(ranking: Ranking, phrase: int) -> tuple[Indices, Vector]:
    """The phrase's words, and the factor by which each word's score counts in it.

    Under an exponent the factor is score^(exponent − 1), so that parts of a word's score keep their shares.
    """
    assert ranking.word_scores is not None
    row = ranking.members([phrase])
    scores = ranking.word_scores[row.indices]
    return row.indices, row.data * np.where(scores > 0, scores, 1) ** ((ranking.settings.exponent or 1) - 1)


def in_phrase(ranking: Ranking, phrase: int, part_of_word_scores: Vector) -> float:
    """What a part of the word scores, of shape (nodes,), adds to the phrase's score."""
    nodes, factors = words_in(ranking, phrase)
    return float(part_of_word_scores[nodes] @ factors)


def words_as_read(ranking: Ranking, phrase: int) -> list[int]:
    """The phrase's nodes in reading order. A stop word in it, such as "of", is no node."""
    phrases = ranking.phrases
    shown = phrases.shown[phrase]
    nodes = phrases.words.node[phrases.start[shown] : phrases.stop[shown]]
    return nodes[nodes >= 0].tolist()


def prominence_factors(ranking: Ranking, phrase: int) -> list[Part]:
    """The phrase's recurrence and earliness, whose product is its prominence. None as published."""
    if ranking.prominence is None:
        return []
    phrases = ranking.phrases
    count = int(phrases.count[phrase])
    before = int(phrases.start[phrases.first[phrase]] - phrases.words.tokens.bounds[phrases.document[phrase]])
    times = {1: "once", 2: "twice"}.get(count, f"{count:,} times")
    return [
        Part(f"stands {times}", float(recurrence(phrases)[phrase])),
        Part(
            f"first at token {before + 1:,}" if before else "opens the text",
            float(earliness(phrases)[phrase]),
        ),
    ]


def by_words(ranking: Ranking, phrase: int) -> list[Breakdown]:
    """The breakdowns that every method has whose phrases score the sum of their words."""
    if ranking.word_scores is None:
        return []
    labels, scores = ranking.phrases.words.labels, ranking.word_scores
    nodes, breakdowns = words_as_read(ranking, phrase), [_word_sum(ranking, phrase, ranking.word_scores)]
    if ranking.walk is not None:
        own, factors = ranking.walk.own, dict(zip(*words_in(ranking, phrase), strict=True))
        parts = [
            Part(f"{labels[i]}: {source}", float(value * factors[i]))
            for i in dict.fromkeys(nodes)
            for source, value in (("its own", own[i]), ("from neighbours", max(scores[i] - own[i], 0)))
        ]
        note = (
            "Each word's part of the final score: it keeps some of its own preference, and its neighbours in "
            "the graph pass on the rest."
        )
        breakdowns.append(Breakdown("Own or passed on", note, parts))
    return breakdowns


def _word_sum(ranking: Ranking, phrase: int, scores: Vector) -> Breakdown:
    """The score as it is computed, from the word scores that the Graph page shows."""
    labels, exponent = ranking.phrases.words.labels, ranking.settings.exponent or 1
    parts = [
        Part(
            labels[i] if exponent == 1 else f"{labels[i]}: {score_text(scores[i])} to the power {exponent:g}",
            float(scores[i] ** exponent),
        )
        for i in words_as_read(ranking, phrase)
    ]
    note = "A phrase starts from the sum of its words' scores."
    if exponent != 1:
        effect = "evens them out" if exponent < 1 else "favours the strongest"
        note += f" Each is first raised to the exponent {exponent:g}, which {effect}."
    factors = prominence_factors(ranking, phrase)
    if not factors:
        return Breakdown("By word", f"{note} So longer phrases have a head start.", parts)
    note += (
        " The sum is multiplied by its prominence: it counts less the later the phrase first comes and, in a "
        f"text of over {PASSAGE} tokens, the rarer it is."
    )
    named = zip(("Recurrence", "Earliness"), factors, strict=True)
    return Breakdown(
        "By word", note, parts, factors=[Part(f"{name}: {each.label}", each.value) for name, each in named]
    )


def score_text(score: float) -> str:
    """A score to four decimals, or to three significant digits if that is more."""
    decimals = 2 - math.floor(math.log10(abs(score))) if abs(score) >= 1e-7 else 0
    return f"{score:.{max(4, decimals)}f}"
