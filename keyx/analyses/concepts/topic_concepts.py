"""The topic that each concept belongs to, and names for the topics from their concepts."""

from itertools import chain

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.mentions import PieceText
from keyx.analyses.concepts.term_index import Nominations, TermIndex, index_terms
from keyx.engine.analysis import Background
from keyx.engine.pipeline import Corpus
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.words.stems import form_keys
from keyx.engine.words.thesaurus import Thesaurus
from keyx.support.arrays import Indices, Matrix

# Names are needed on every page, so they come from the whole terms of about 700 abstracts, unranked.
_MOST_TOKENS = 160_000
_CANDIDATES_A_TOPIC = 60
_OPENING = 15
# So many uses within one text count as a further text, so that a few long papers name their topics.
_USES_A_TEXT = 10
_SEVERAL_WORDS = 4
_LEADING = 0.5
_NAME_LENGTH, _CONCEPTS_A_NAME = 45, 3
_LISTED_A_TOPIC = 100


def _known_words(concepts: ConceptList, chosen: Indices, background: Background) -> list[list[int]]:
    """Each concept's words that the topics know, as rows of their vocabulary."""
    key_of, known = form_keys(background.language), background.vocabulary.row_of

    def rows_of(name: str) -> list[int]:
        return [known[key] for key in map(key_of, name.split()) if key in known]

    return [next(filter(None, map(rows_of, concepts.names(concept))), []) for concept in chosen.tolist()]


def _affinity(rows: list[list[int]], background: Background) -> Matrix:
    """The geometric mean of p(t | w) over each concept's words, or 0 if it has none, for each topic."""
    sizes = np.array(list(map(len, rows)), int)
    shares = background.topics.topic_given_word(np.fromiter(chain.from_iterable(rows), int))
    sums = np.zeros((len(rows), background.topics.size))
    np.add.at(sums, np.repeat(np.arange(len(sizes)), sizes), np.log(shares + 1e-3))
    return np.exp(sums / sizes.clip(1)[:, None]) * (sizes > 0)[:, None]


def home_topics(concepts: ConceptList, chosen: Indices, background: Background) -> Indices:
    """The topic that each concept's words most belong to; -1 if the topics are another corpus's.

    A concept with no word that the topics know takes the topic of the concepts that it occurs with, if any.
    """
    if background.borrowed:
        return np.full(len(chosen), -1)
    affinity = _affinity(_known_words(concepts, chosen, background), background)
    if (unknown := ~affinity.any(axis=1)).any():
        leading = concepts.among().best(_CANDIDATES_A_TOPIC * background.topics.size)
        of_leading = _affinity(_known_words(concepts, leading, background), background)
        affinity[unknown] = concepts.mentioned[chosen[unknown]] @ (concepts.mentioned[leading].T @ of_leading)
    return np.where(affinity.any(axis=1), affinity.argmax(axis=1), -1)


def concepts_by_topic(concepts: ConceptList, background: Background) -> list[dict[str, int]]:
    """Each topic's leading concepts, the best first, with the number of documents that mention each."""
    counts = concepts.among()
    best = counts.best(_LISTED_A_TOPIC * background.topics.size)
    home = home_topics(concepts, best, background)
    return [
        {concepts.label(each): int(counts.mentioning[each]) for each in best[home == topic].tolist()}
        for topic in range(background.topics.size)
    ]


def naming_terms(corpus: Corpus) -> TermIndex:
    """The whole terms of the corpus, or of the sample if it has that one's topics. Of a large one, a part."""
    corpus = sample_corpus() if _has_samples_topics(corpus.background) else corpus
    order = np.random.default_rng(0).permutation(len(corpus.documents))
    count = np.searchsorted(np.cumsum(np.diff(corpus.tokens.bounds)[order]), _MOST_TOKENS) + 1
    analysis = corpus.analysis(np.sort(order[:count]).tolist())
    phrases, tokens = analysis.phrases, analysis.tokens
    start, stop = phrases.start[phrases.first], phrases.stop[phrases.first]
    # A lone word must recur in its text or open it, and any term must count as in two texts.
    early = start - tokens.bounds[phrases.document] < _OPENING
    rows = np.flatnonzero((stop - start > 1) | (phrases.count > 1) | early)
    _, term, texts = np.unique(
        analysis.words.span_keys(start[rows], stop[rows]), return_inverse=True, return_counts=True
    )
    rows = rows[(texts[term] > 1) | (phrases.count[rows] >= _USES_A_TEXT)]
    terms = Nominations([] for _ in analysis.documents)
    for document, written in zip(
        phrases.document[rows].tolist(), analysis.written(phrases, rows), strict=True
    ):
        terms[document].append(written)
    return index_terms(PieceText(tokens), terms, ranked=False)


def _has_samples_topics(background: Background) -> bool:
    """Whether the topics are borrowed from the sample, of any release, and not from a user's corpus."""
    if not background.borrowed:
        return False
    words = background.vocabulary.labels
    return len(set(sample_corpus().background.vocabulary.labels).intersection(words)) > 0.8 * len(words)


def topic_names(terms: TermIndex, thesaurus: Thesaurus, background: Background) -> list[str]:
    """Each topic by its two or three most telling concepts; by its top words if it has none."""
    if not background.has_topics:
        return background.topic_names
    concepts = ConceptList(terms, Thesaurus(thesaurus.edits))
    counts = concepts.among()
    further = (concepts.uses() / _USES_A_TEXT).floor().multiply(concepts.nominated).sum(axis=1)
    best, texts = counts.best(len(counts.order)), counts.nominating + further
    best = best[np.argsort(-texts[best], kind="stable")][: _CANDIDATES_A_TOPIC * background.topics.size]
    rows, labels = _known_words(concepts, best, background), list(map(concepts.label, best.tolist()))
    affinity = _affinity(rows, background)
    home = affinity.argmax(axis=1).tolist()
    telling = (texts[best] - 1) * affinity.max(axis=1, initial=0) * concepts.standing[best]
    telling *= [_SEVERAL_WORDS if " " in label else 1 for label in labels]
    telling *= [not _is_cryptic(label) for label in labels]
    # A place name may belong to one topic alone, and yet have none of its leading words.
    in_topic = background.topics.word_given_topic
    telling *= [
        in_topic[words, topic].max(initial=0) ** _LEADING for words, topic in zip(rows, home, strict=True)
    ]
    order = [place for place in np.argsort(-telling, kind="stable").tolist() if telling[place] > 0]
    return [
        _joined([labels[place] for place in order if home[place] == topic]) or words
        for topic, words in enumerate(background.topic_names)
    ]


def _joined(labels: list[str]) -> str:
    """The first labels that fit in a name and do not hold one another, as "dark matter, galaxies"."""
    chosen: list[str] = []
    for label in labels[: 4 * _CONCEPTS_A_NAME]:
        own, *others = (each.casefold().removesuffix("s") for each in (label, *chosen))
        repeats = any(own in other or other in own for other in others)
        fits = len(chosen) < _CONCEPTS_A_NAME and len(", ".join([*chosen, label])) <= _NAME_LENGTH
        if not chosen or (fits and not repeats):
            chosen.append(label)
    return ", ".join(chosen)


def _is_cryptic(label: str) -> bool:
    """Whether it has only letters and units, as "mu M" has. An acronym, or a Chinese word, is not."""
    return " " in label and label.isascii() and max(map(len, label.split())) <= 2
