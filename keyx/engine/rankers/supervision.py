"""What training SEAFARER and its baselines share: keyterms, validation data, the AUC and the exponent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.same_text import signatures
from keyx.engine.settings import Settings
from keyx.engine.words.matching import phrase_keys, term_keys
from keyx.errors import KeyxError
from keyx.support.arrays import Indices, Mask, Vector, bounds_of

EXPONENTS = (1.0, 0.75, 0.5, 0.35, 0.25, 0.15, 0.1, 1.5, 2.0)
# The exponent is judged by the mean of micro F at these numbers of phrases.
_TOPS = (5, 10, 15)
# With no validation data, one training document in this many is held out, if there are enough.
_HELD_OUT, _FEWEST_TO_HOLD_OUT = 5, 10
# A few weights learn nothing from more words than this (some 2,500 abstracts), and memory stays small.
_MOST_WORDS = 100_000
# A long document has millions of pairs of a keyterm and another word; a seeded sample stands for them.
_MOST_PAIRS = 5000


def keyterms(analysis: Analysis) -> Mask:
    """Whether each word is in one of its document's gold keyphrases (Section 3.1). Shape (nodes,)."""
    gold = [set(term_keys(document.keyphrases, analysis.language)) for document in analysis.documents]
    parts = [set(term_keys([label], analysis.language)) for label in analysis.words.labels]
    owners = analysis.words.document.tolist()
    return np.array([bool(word) and word <= gold[d] for word, d in zip(parts, owners, strict=True)], bool)


@dataclass(frozen=True, eq=False)
class WordExamples:
    """Documents that each have keyterms and other words. Nodes and documents are numbered right through."""

    analyses: list[Analysis]
    positive: Mask  # (nodes,)
    document: Indices  # (nodes,)

    @classmethod
    def of(cls, analyses: Sequence[Analysis]) -> "WordExamples":
        """The words of these documents, marked as keyterms or not.

        Leaves out the documents that have nothing to teach.
        """
        sizes = [size for analysis in analyses for size in np.diff(analysis.words.bounds).tolist()]
        document = np.repeat(np.arange(len(sizes)), np.array(sizes, int))
        positive = np.concatenate([np.zeros(0, bool), *map(keyterms, analyses)])
        positives = np.bincount(document, positive, len(sizes))
        return cls(list(analyses), positive, document).chosen((positives > 0) & (positives < sizes))

    def __len__(self) -> int:
        return sum(len(analysis.documents) for analysis in self.analyses)

    @property
    def signatures(self) -> frozenset[str]:
        return signatures(document for analysis in self.analyses for document in analysis.documents)

    def chosen(self, wanted: Mask) -> "WordExamples":
        """The examples of the wanted documents. `wanted` has shape (documents,)."""
        bounds = np.cumsum([0, *(len(analysis.documents) for analysis in self.analyses)]).tolist()
        picks = [np.flatnonzero(wanted[start:stop]).tolist() for start, stop in pairwise(bounds)]
        analyses = [_within(whole, pick) for whole, pick in zip(self.analyses, picks, strict=True) if pick]
        nodes = wanted[self.document]
        return WordExamples(analyses, self.positive[nodes], (np.cumsum(wanted) - 1)[self.document[nodes]])

    def thinned(self, words: int) -> "WordExamples":
        """Evenly spaced documents with about this many words in all, or all if there are fewer."""
        share = min(words / max(len(self.document), 1), 1)
        return self.chosen(np.diff(np.ceil(np.arange(len(self) + 1) * share)) > 0)

    def pairs(self) -> tuple[Indices, Indices]:
        """I_p × I_n of every document: a keyterm, and a word that it should outscore. Shapes (pairs,)."""
        draw, better, worse = np.random.default_rng(0), [], []
        for start, stop in pairwise(bounds_of(self.document, len(self)).tolist()):
            positive, nodes = self.positive[start:stop], np.arange(start, stop)
            good, bad = nodes[positive], nodes[~positive]
            count = len(good) * len(bad)
            pair = (
                np.arange(count) if count <= _MOST_PAIRS else draw.choice(count, _MOST_PAIRS, replace=False)
            )
            better.append(good[pair // len(bad)])
            worse.append(bad[pair % len(bad)])
        return np.concatenate(better), np.concatenate(worse)

    def auc(self, scores: Vector) -> float:
        """The area under the ROC curve: Eq. 4, averaged over the documents; a tie counts a half.

        Computed from ranks, without the pairs.
        """
        order = np.lexsort((scores := scores.round(12), self.document))
        document, positive = self.document[order], self.positive[order]
        tie = np.cumsum((np.diff(scores[order], prepend=0) != 0) | (np.diff(document, prepend=-1) != 0)) - 1
        place = np.arange(len(order)) - bounds_of(document, len(self))[document]
        rank = (np.bincount(tie, place) / np.bincount(tie))[tie]
        good, bad = np.bincount(document, positive), np.bincount(document, ~positive)
        ahead = np.bincount(document, rank * positive) - good * (good - 1) / 2
        return round(float(np.mean(ahead / (good * bad))), 4)


def _within(analysis: Analysis, numbers: list[int]) -> Analysis:
    if len(numbers) == len(analysis.documents):
        return analysis
    documents = [analysis.documents[number] for number in numbers]
    return Analysis(documents, analysis.tokens.select(numbers), analysis.background)


@dataclass(frozen=True, eq=False)
class TrainingData:
    """The examples, divided in two.

    Weights are learned from `training`, and settings chosen on `validation`.
    """

    training: WordExamples
    validation: WordExamples
    validation_is: str  # "given", "held out" of the training documents, or "training" itself if they are few
    trained_on: frozenset[str]

    @classmethod
    def of(cls, training: Sequence[Analysis], validation: Sequence[Analysis]) -> "TrainingData":
        learning, choosing = WordExamples.of(training), WordExamples.of(validation)
        if not len(learning):
            raise KeyxError(
                "There is nothing to learn from: no training document has both words that are in its gold "
                "keyphrases and words that are not. Check which column is read as the keyphrases."
            )
        seen, origin = learning.signatures, "given"
        if not len(choosing) and len(learning) < _FEWEST_TO_HOLD_OUT:
            choosing, origin = learning, "training"
        elif not len(choosing):
            held = np.arange(len(learning)) % _HELD_OUT == _HELD_OUT - 1
            learning, choosing, origin = learning.chosen(~held), learning.chosen(held), "held out"
        return cls(learning.thinned(_MOST_WORDS), choosing.thinned(_MOST_WORDS // 2), origin, seen)

    @property
    def history(self) -> dict[str, Any]:
        return {
            "training_documents": len(self.training),
            "validation_documents": len(self.validation),
            "validation_is": self.validation_is,
            "validated_on": " ".join(sorted(self.validation.signatures)),
        }


def choose_exponent(
    examples: WordExamples, word_scores: Vector, settings: Settings
) -> tuple[float, list[dict[str, float]]]:
    """The exponent under which these word scores give the best phrases, and the F of each that was tried."""
    exponents = EXPONENTS if settings.exponent is None else (settings.exponent,)
    hits, returned, wanted = np.zeros((len(exponents), len(_TOPS))), np.zeros(len(_TOPS)), 0
    ends = np.cumsum([len(analysis.words) for analysis in examples.analyses])
    for analysis, scores in zip(examples.analyses, np.split(word_scores, ends[:-1]), strict=True):
        gold = [set(phrase_keys(d.keyphrases, analysis.language)) for d in analysis.documents]
        phrases = analysis.candidates(settings)
        correct = np.array(
            [key in gold[d] for key, d in zip(phrases.keys, phrases.document, strict=True)], bool
        )
        wanted += sum(map(len, gold))
        returned += [np.minimum(np.diff(phrases.bounds), top).sum() for top in _TOPS]
        for row, exponent in enumerate(exponents):
            best = Ranking.of_words(analysis, replace(settings, exponent=exponent), scores).best(max(_TOPS))
            hits[row] += [correct[np.concatenate([order[:top] for order in best])].sum() for top in _TOPS]
    f = (2 * hits / (returned + wanted)).mean(axis=1)
    table = [{"exponent": e, "f": round(value, 4)} for e, value in zip(exponents, f.tolist(), strict=True)]
    return exponents[int(f.argmax())], sorted(table, key=lambda row: row["exponent"])
