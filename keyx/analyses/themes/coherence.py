"""How well each topic's top words go together, and how that changes with the number of topics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csc_array, vstack

from keyx.analyses.concepts.topic_concepts import naming_terms, topic_names
from keyx.engine.analysis import Analysis
from keyx.engine.pipeline import Corpus, refit
from keyx.engine.settings import MOST_TOPICS, require
from keyx.engine.topics.lda import passages_of
from keyx.engine.words.thesaurus import Thesaurus
from keyx.support.arrays import Indices, Vector
from keyx.support.progress import Progress, quietly

TOP_WORDS = 10
# As in gensim: keeps the logarithm finite for two words that never meet.
_EPSILON = 1e-12


def coherence(analyses: Iterable[Analysis], top_words: Indices) -> Vector:
    """Each topic's coherence as NPMI, from -1 to 1.

    The mean over pairs of a topic's words, by the documents that hold both. A long document counts as the
    passages that LDA sees. A word that is in none of them is left out, and a topic without a pair gets NaN.
    `top_words` holds rows of the vocabulary, shape (topics, words).
    """
    wanted, place = np.unique(top_words, return_inverse=True)
    place = place.reshape(top_words.shape)
    held = _passages_holding(analyses, wanted)
    found = []
    for words in place:
        columns = held[:, words]
        joint = (columns.T @ columns).toarray() / max(held.shape[0], 1)
        present = np.flatnonzero(joint.diagonal())
        first, second = (present[side] for side in np.triu_indices(len(present), 1))
        both = joint[first, second] + _EPSILON
        npmi = np.log(both / (joint[first, first] * joint[second, second])) / -np.log(both)
        # Two words that are in every passage go together perfectly.
        found.append(np.where(both >= 1, 1, npmi).mean() if len(both) else np.nan)
    return np.array(found)


def _passages_holding(analyses: Iterable[Analysis], wanted: Indices) -> csc_array:
    """A matrix with 1 where a passage holds a word. Shape (passages, len(wanted))."""
    blocks = [csc_array((0, len(wanted)))]
    for analysis in analyses:
        if passages := passages_of(analysis.words):
            rows = analysis.background.vocabulary.rows(analysis.words.stems)[np.concatenate(passages)]
            passage = np.repeat(np.arange(len(passages)), list(map(len, passages)))
            kept = np.isin(rows, wanted)
            at = passage[kept], np.searchsorted(wanted, rows[kept])
            blocks.append(csc_array((np.ones(kept.sum()), at), (len(passages), len(wanted))).sign())
    return vstack(blocks, format="csc")


@dataclass(frozen=True)
class Trial:
    """One fit of a sweep."""

    topics: int
    coherence: float  # the mean over its topics
    diversity: float  # the share of all topics' top words that are different words
    names: list[str]  # of its largest topics
    most: bool = False  # this corpus cannot have more topics


def trial(corpus: Corpus) -> Trial:
    top_words = corpus.background.topics.top_words(TOP_WORDS)
    scores = np.nan_to_num(coherence(corpus.analyses(), top_words))
    diversity = len(np.unique(top_words)) / top_words.size
    names = topic_names(naming_terms(corpus), Thesaurus(), corpus.background)
    return Trial(len(top_words), float(scores.mean()), diversity, names[:5])


def sweep(corpus: Corpus, sizes: Sequence[int], progress: Progress = quietly) -> list[Trial]:
    """Fit each number of topics with the corpus's own engine and seed, so that a later fit gives the same."""
    trials: dict[int, Trial] = {}
    most = min(MOST_TOPICS, sum(len(passages_of(analysis.words)) for analysis in corpus.analyses()))
    for place, size in enumerate(sizes):

        def report(share: float, _: str, place: int = place, size: int = size) -> None:
            progress((place + share) / len(sizes), f"Fitting {size} topics, {place + 1} of {len(sizes)}")

        fitted = refit(
            corpus.documents, corpus.tokens, replace(corpus.background.settings, topics=size), report
        )
        require(not fitted.background.borrowed, "This is too little text to find topics in. Add documents.")
        found = trial(fitted)
        trials[found.topics] = replace(found, most=found.topics >= most)
    return list(trials.values())


def range_advice(trials: Sequence[Trial]) -> str:
    """A sentence on where to look next, if the best trial is at an end of the range; else nothing."""
    best = max(trials, key=lambda each: each.coherence)
    if len(trials) < 2:
        return ""
    if best is trials[-1] and (best.most or best.topics >= MOST_TOPICS):
        return f"{best.topics:,} topics are the most that this corpus can have."
    if best is trials[-1]:
        return "The best is at the end of the range, so try larger numbers."
    if best is trials[0] and best.topics > 2:
        return "The best is at the start of the range, so try smaller numbers."
    return ""


def sizes_to_try(documents: int) -> list[int]:
    """The numbers of topics that a sweep starts with.

    Up to a topic for every four documents; the nine largest of those.
    """
    ladder = (2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 50, 75, 100)
    return [size for size in ladder if size <= max(documents / 4, 4)][-9:]
