"""The sentences of Compare's cards: how each part in which two methods differ moves one phrase."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keyx.analyses.explanations.lesson_preferences import weights_and_ingredients
from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.analyses.explanations.word_graph import word_ranks
from keyx.engine.graphs import Walk, pagerank, transitions
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.explanations import prominence_factors, words_as_read
from keyx.engine.rankers.ranking import Ranking
from keyx.support.arrays import Vector
from keyx.support.wording import counted

# What a value above the text's average means, and one below, in the order of a method's ingredients.
_MEANINGS = {
    "sr": (
        ("is common in the corpus", "is less common in the corpus"),
        ("is special to a topic", "is less special to a topic"),
    ),
    "seafarer": (
        ("is frequent in this text", "is infrequent in this text"),
        ("stands in many documents", "stands in few documents"),
        ("has a high TF-IDF", "has a low TF-IDF"),
        ("comes late", "comes early"),
        ("is a long word", "is a short word"),
    ),
}


@dataclass(frozen=True)
class Side:
    """One column's view of a phrase."""

    name: str
    ranking: Ranking
    rank: int  # from 1; 0 if it is not ranked
    phrase: int | None

    @classmethod
    def of(cls, name: str, ranking: Ranking, rank: int | None) -> "Side":
        return cls(name, ranking, rank or 0, int(ranking.best(rank)[0][-1]) if rank else None)

    @property
    def walk(self) -> Walk:
        assert self.ranking.walk is not None
        return self.ranking.walk


@dataclass(frozen=True)
class DisputedPhrase:
    text: str
    high: Side
    low: Side
    topic_names: Sequence[str]

    @property
    def words(self) -> list[int]:
        assert self.high.phrase is not None
        return words_as_read(self.high.ranking, self.high.phrase)

    def rival_lengths(self) -> list[int]:
        """The number of words of each phrase that only the `low` column ranks above this one."""
        above = self.high.ranking.best(self.high.rank)[0]
        above_in_both = {self.high.ranking.phrases.keys[row] for row in above}
        low = self.low.ranking
        rivals = [row for row in low.best(self.low.rank)[0] if low.phrases.keys[row] not in above_in_both]
        return [len(words_as_read(low, row)) for row in rivals]

    def quoted(self, word: int) -> str:
        return f"“{self.high.ranking.analysis.words.labels[word]}”"


@dataclass(frozen=True)
class GapReason:
    gist: str  # for a reader who knows none of the methods
    figures: str = ""


def shares(walk: Walk) -> Vector:
    """The walk's preference, scaled to sum to 1."""
    return walk.preference / (walk.preference.sum() or 1)


def preference(dispute: DisputedPhrase) -> GapReason:
    """Name the word, in the phrase or next to it, whose greater preference gives the phrase most."""
    high, low, words = dispute.high, dispute.low, dispute.words
    walk = high.walk
    inside, out = np.bincount(words, minlength=len(walk.document)), walk.graph.sum(axis=0)
    out[out == 0] = 1
    # The graph is symmetric, so one walk from the phrase tells how much of each word's preference reaches it.
    reach = pagerank(walk.graph, inside * out, walk.document, walk.damping) / out
    gains = reach * (shares(walk) - shares(low.walk)) * (inside + walk.graph @ inside > 0)
    word = int(gains.argmax())
    if gains[word] <= 0:
        return GapReason(f"{high.name} prefers its words no more than {low.name} does, but its rivals' less.")
    lead = named = dispute.quoted(word)
    if not inside[word]:
        joined = max(words, key=lambda own: walk.graph[own, word])
        lead = f"{lead}, which passes its score along an edge to {dispute.quoted(joined)},"
        named = f"its neighbour {named}"
    ours, theirs = (_fact(side, word, dispute.topic_names, sign) for side, sign in ((high, 1), (low, -1)))
    first, second = (
        f" (it {fact.figures})" if fact else "" for fact in (ours, theirs if theirs != ours else None)
    )
    because = f": the word {ours.gist}" if ours else ""
    return GapReason(
        f"{high.name} gives {named} a bigger head start than {low.name} does{because}.",
        f"{high.name} gives {lead} {shares(walk)[word]:.1%} of its preference{first}; "
        f"{low.name} gives it {shares(low.walk)[word]:.1%}{second}.",
    )


def _fact(side: Side, word: int, topic_names: Sequence[str], sign: int) -> GapReason | None:
    """What most raises (sign 1) or lowers (-1) the method's preference for a word."""
    analysis, method = side.ranking.analysis, side.ranking.settings.method
    if method in ("tpr", "stpr"):
        own, (of_text,) = analysis.topic_given_word()[word], analysis.topic_given_document
        topic = int((own * of_text if sign > 0 else own).argmax())
        is_large_topic = of_text[topic] > of_text.mean()
        if is_large_topic != (sign > 0):
            return None
        share = f"{of_text[topic]:.0%}" if of_text[topic] >= 0.005 else "under 1%"
        return GapReason(
            f"belongs {'mostly' if own[topic] > 0.5 else 'partly'} to a topic that is {share} of this text",
            f"belongs {own[topic]:.0%} to topic “{topic_names[topic]}”, which is {share} of this text",
        )
    if method not in _MEANINGS:
        return None
    weights, ingredients = weights_and_ingredients(side.ranking)
    usual = ingredients.mean(axis=0)
    effects = sign * weights * (ingredients[word] - usual)
    part = int(effects.argmax())
    if effects[part] <= 1e-12:
        return None
    meaning = _MEANINGS[method][part][int(ingredients[word, part] < usual[part])]
    if method != "sr" or side.ranking.settings.literal_alpha:
        return GapReason(meaning, meaning)
    numbers = f"{ingredients[word, part]:.2f} against this text's average of {usual[part]:.2f}"
    return GapReason(meaning, f"{meaning}: {numbers}")


def edges(dispute: DisputedPhrase) -> GapReason:
    """Name the edge that brings the phrase most more in one graph than in the other."""
    high, low, words = dispute.high, dispute.low, dispute.words
    ours, theirs = (transitions(side.walk.graph)[words].toarray() for side in (high, low))
    place, giver = np.unravel_index(((ours - theirs) * high.walk.scores).argmax(), ours.shape)
    if ours[place, giver] <= theirs[place, giver]:
        return GapReason(f"No edge brings its words more in {high.name}'s graph, but its rivals get less.")
    share, other = ours[place, giver], theirs[place, giver]
    there = "there is no such edge" if not other else f"{other:.0%}" if other >= 0.005 else "under 1%"
    taking, giving = dispute.quoted(words[place]), dispute.quoted(int(giver))
    return GapReason(
        f"{high.name} ties {taking} more closely to {giving} than {low.name} does.",
        f"In {high.name}'s graph the edge to {taking} takes {share:.0%} of what {giving} passes on; "
        f"in {low.name}'s, {there}.",
    )


def damping(dispute: DisputedPhrase) -> GapReason:
    high, low = dispute.high, dispute.low
    source = "neighbours" if high.walk.damping > low.walk.damping else "head start"
    return GapReason(
        f"A word's score comes more from its {source} in {high.name} than in {low.name}, which suits these "
        "words better than their rivals'.",
        f"In {high.name} a word passes on {high.walk.damping:.0%} of its score, and in {low.name} "
        f"{low.walk.damping:.0%}.",
    )


def exponent(dispute: DisputedPhrase) -> GapReason:
    """Say what a lower exponent does to the phrase. Its length is named only if most rivals bear that out."""
    even = min(dispute.high, dispute.low, key=lambda side: side.ranking.settings.exponent or 1)
    helped = even is dispute.high
    other = dispute.low if helped else dispute.high
    ranks = word_ranks(other.ranking)
    best = min(dispute.words, key=lambda word: ranks[word])
    length, rivals = len(dispute.words), dispute.rival_lengths()
    bearing_out = sum(length > rival if helped else length < rival for rival in rivals)
    if bearing_out > len(rivals) / 2:
        words = counted(length, "word") if helped else f"only {counted(length, 'word')}"
        gist = f"{even.name} favours long phrases more than {other.name} does, and this has {words}."
    else:
        strong = (
            "its rivals' stronger words count" if helped else f"the strong word {dispute.quoted(best)} counts"
        )
        gist = f"{even.name} evens out word scores more than {other.name} does, so {strong} for less."
    return GapReason(
        gist,
        f"{even.name} raises each word's score to the exponent {even.ranking.settings.exponent or 1:g}. "
        f"For {other.name}, {dispute.quoted(best)} is word no. {ranks[best]} of {len(ranks):,}.",
    )


def prominence(dispute: DisputedPhrase) -> GapReason:
    side = dispute.low if dispute.high.ranking.prominence is None else dispute.high
    assert side.phrase is not None
    facts = ", ".join(factor.label for factor in prominence_factors(side.ranking, side.phrase))
    place = "ahead of" if side is dispute.high else "behind"
    return GapReason(
        f"Of the two, only {side.name} favours phrases that recur and come early, and in that this one is "
        f"{place} its rivals.",
        f"It {facts}.",
    )


def word_scores(dispute: DisputedPhrase) -> GapReason:
    high, low = dispute.high, dispute.low
    ours, theirs = word_ranks(high.ranking), word_ranks(low.ranking)
    word, analysis = max(dispute.words, key=lambda word: theirs[word] / ours[word]), high.ranking.analysis
    if ours[word] >= theirs[word]:
        return GapReason(
            f"{high.name} ranks its words no higher than {low.name} does, but scores rivals' lower."
        )
    count, documents = int(analysis.words.count[word]), analysis.background.vocabulary.documents
    return GapReason(
        f"{dispute.quoted(word)} is word no. {ours[word]} for {high.name}, and no. {theirs[word]} for "
        f"{low.name}.",
        f"It has {counted(count, 'use')} in this text, and stands in "
        f"{analysis.document_frequency[word]:,} of {counted(documents, 'document')}.",
    )


def no_candidate(dispute: DisputedPhrase) -> GapReason:
    reasons = verdict(dispute.low.ranking, dispute.text).reasons
    return GapReason(" ".join([f"{dispute.low.name} does not rank it.", *reasons[:1]]))


def no_one_thing(dispute: DisputedPhrase) -> GapReason:
    return GapReason(
        f"No one thing decides: {dispute.low.name} has other rivals for it, or small differences add up."
    )


def whole_phrases(dispute: DisputedPhrase) -> GapReason:
    """For a method whose score is no sum of words: the feature that counts most, if it has features."""
    for side, sign, way in ((dispute.high, 1, "most"), (dispute.low, -1, "least")):
        if side.ranking.settings.method == "learned" and side.phrase is not None:
            from keyx.engine.rankers.learned.contributions import IMPERSONAL, explain

            parts = [
                part for part in explain(side.ranking, side.phrase)[0].parts if part.label not in IMPERSONAL
            ]
            part = max(parts, key=lambda part: sign * part.value)
            if sign * part.value > 0:
                trait = part.label[0].lower() + part.label[1:]
                return GapReason(f"What {side.name} likes {way} about it: {trait}.")
    sides = (dispute.high, dispute.low)
    return GapReason(
        " ".join(f"{side.name}: {METHODS[side.ranking.settings.method].summary}" for side in sides)
    )
