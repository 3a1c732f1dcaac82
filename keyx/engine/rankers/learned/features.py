"""What the ranker sees of each candidate. All comes from its own document, and none from the corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.analysis import Analysis
from keyx.engine.graphs import cooccurrence_graph, pagerank
from keyx.engine.rankers.learned import evidence
from keyx.engine.rankers.learned.grammar import EDGE, grammar_of
from keyx.engine.rankers.learned.lexicon import unit
from keyx.engine.rankers.learned.places import Column, Places
from keyx.engine.rankers.learned.usage import Usage
from keyx.engine.text.tokens import NOUNS, Tag
from keyx.engine.words.phrases import Phrases
from keyx.support.arrays import Mask, Matrix, Vector, group_totals

# Models name the version that they were trained on. A version only adds features, so older models still work.
VERSION = 3
# Whose habits to follow. Only the training of `general` sets it, for indexers' keyphrases.
HABIT = "document.habit_class"

# The trees see this many of the word vectors' dimensions; likenesses use them all.
_AXES = 16


@dataclass(frozen=True, eq=False)
class Features:
    names: list[str]  # "group.feature"; one that ends in "_class" is a category, not a quantity
    values: Matrix  # (phrases, names)

    def of_rows(self, rows: Mask | None) -> "Features":
        if rows is None or rows.all():
            return self
        return Features(self.names, self.values.T.compress(rows, axis=1).T)

    def columns(self, names: list[str]) -> Matrix:
        """Raises ValueError if it lacks one."""
        return self.values if names == self.names else self.values.T[list(map(self.names.index, names))].T


def features_of(analysis: Analysis, phrases: Phrases, usage: Usage, wanted: Sequence[str] = ()) -> Features:
    """Describe each candidate, of which there must be one: by all features, or by those that are `wanted`."""
    places = Places(analysis, phrases, grammar_of(analysis.tokens))
    groups = [(group.__name__.strip("_"), group(places)) for group in _GROUPS]
    groups.append(("repute", evidence.repute(places, usage)))
    named = ((f"{group}.{name}", values) for group, found in groups for name, values in found)
    columns = {name: values.astype(np.float32, copy=False) for name, values in named}
    names = [name for name in wanted or columns if name in columns]
    return Features(names, np.array([columns[name] for name in names]).T)


def _frequency(c: Places) -> Iterator[Column]:
    yield "phrase", c.phrases.count
    yield from c.word_by_word("word", c.word_count)


def _position(c: Places) -> Iterator[Column]:
    phrases, bounds = c.phrases, c.analysis.tokens.bounds
    origin, size = bounds[phrases.document], np.diff(bounds)[phrases.document]
    first, last = phrases.start[phrases.first], np.zeros(len(phrases), int)
    np.maximum.at(last, phrases.phrase, phrases.start)
    yield "first", first - origin
    yield "first_share", (first - origin) / size
    yield "last_share", (last - origin) / size
    yield "spread", (last - first) / size
    yield "sentence", c.sentence[first] - c.sentence[origin]
    yield "in_sentence", first - np.flatnonzero(c.analysis.tokens.opens)[c.sentence[first] - 1]
    yield "title", c.in_title[first]
    yield "title_words", c.word_mean(group_totals(c.in_title.astype(float), c.word) > 0)
    earliest = np.unique(c.word, return_index=True)[1][c.word] - bounds[c.analysis.tokens.document]
    yield "earliest_word", c.over_words(np.minimum, earliest)
    yield "latest_word", c.over_words(np.maximum, earliest)


def _form(c: Places) -> Iterator[Column]:
    tag, role, length = c.analysis.tokens.tag, c.grammar.role, c.stop - c.start
    yield "words", length
    yield "parts", length + c.over_words(np.add, c.grammar.hyphens)
    yield "first_class", role[c.start]
    yield "last_class", role[c.stop - 1]
    yield "second_class", np.where(length > 2, c.beside(role, c.start, 1, EDGE), EDGE)
    yield "penultimate_class", np.where(length > 2, c.beside(role, c.stop - 1, -1, EDGE), EDGE)
    yield "adjectives", c.over_words(np.add, tag == Tag.ADJ)
    yield "verbs", c.over_words(np.add, np.isin(tag, (Tag.VERB, Tag.ADV, Tag.MODIFIER)))
    yield "links", c.over_words(np.add, ~c.analysis.words.allowed)
    noun = np.isin(tag, NOUNS)
    noun_share = group_totals(noun.astype(float), c.word) / c.word_count
    yield "nouns", c.word_mean(noun)
    yield "first_as_noun", noun_share[c.start]
    yield "last_as_noun", noun_share[c.stop - 1]


def _spelling(c: Places) -> Iterator[Column]:
    grammar = c.grammar
    telling = grammar.capital & ~c.analysis.tokens.opens & ~c.in_title
    yield "letters", c.over_words(np.add, grammar.letters)
    yield "first_letters", grammar.letters[c.start]
    yield "last_letters", grammar.letters[c.stop - 1]
    yield "mean_letters", c.word_mean(grammar.letters)
    yield "capitals", c.word_mean(grammar.capital)
    yield "names", c.word_mean(group_totals(telling.astype(float), c.word) / c.word_count)
    yield "first_capital", telling[c.start]
    yield "last_capital", telling[c.stop - 1]
    yield "acronyms", c.word_mean(grammar.acronym)
    yield "first_hyphens", grammar.hyphens[c.start]
    yield "last_hyphens", grammar.hyphens[c.stop - 1]
    yield "digits", c.word_mean(grammar.digit)
    yield "first_ending_class", grammar.ending[c.start]
    yield "last_ending_class", grammar.ending[c.stop - 1]


def _vocabulary(c: Places) -> Iterator[Column]:
    grammar = c.grammar
    yield "first_class", grammar.general[c.start]
    yield "last_class", grammar.general[c.stop - 1]
    yield "general", c.word_mean(grammar.general > 0)
    yield "particular", c.over_words(np.add, (grammar.general == 0) & c.analysis.words.allowed)
    yield from c.word_by_word("breadth", grammar.breadth)


def _meaning(c: Places) -> Iterator[Column]:
    """What kind of thing the phrase names, and how close that is to the subject of its text."""
    tokens, document, allowed = c.analysis.tokens, c.phrases.document, c.analysis.words.allowed
    meanings = c.meanings
    vector, pull = meanings.vector.take(tokens.form, axis=0), meanings.pull[tokens.form] * allowed
    phrase = unit(c.tokens_in @ (vector * pull[:, None]).astype(np.float32, copy=False))

    def subject(weights: Vector) -> Matrix:
        shape = (tokens.documents, len(tokens.forms))
        return unit(csr_array((weights, tokens.form, tokens.bounds), shape) @ meanings.vector)

    text, title = subject(pull), subject(pull * c.in_title)
    first, last = vector.take(c.start, axis=0), vector.take(c.stop - 1, axis=0)
    like_text = (phrase * text.take(document, axis=0)).sum(axis=1)
    yield "like_text", like_text
    yield "like_text_lead", like_text - group_totals(like_text, document) / np.bincount(document)[document]
    yield "like_title", (phrase * title.take(document, axis=0)).sum(axis=1)
    yield "ends_alike", (first * last).sum(axis=1)
    yield from c.word_by_word("like_text", (vector * text.take(tokens.document, axis=0)).sum(axis=1))
    yield from c.word_by_word("pull", pull)
    yield from c.word_by_word("everyday", meanings.frequency[tokens.form])
    yield "total_pull", c.over_words(np.add, pull)
    for axis in range(_AXES):
        yield f"axis_{axis}", phrase[:, axis]
        yield f"last_axis_{axis}", last[:, axis]
        if axis < _AXES // 2:
            yield f"first_axis_{axis}", first[:, axis]


def _context(c: Places) -> Iterator[Column]:
    grammar, phrases, tokens = c.grammar, c.phrases, c.analysis.tokens
    listing = tokens.where({",", "and", "or", ";"}.__contains__)
    for side, at, uses, step in (
        ("before", c.start, phrases.start, -1),
        ("after", c.stop - 1, phrases.stop - 1, 1),
    ):
        yield f"{side}_class", c.beside(grammar.role, at, step, EDGE)
        yield f"second_{side}_class", c.beside(grammar.role, at, 2 * step, EDGE)
        yield f"{side}_general_class", c.beside(grammar.general, at, step, 0)
        yield f"second_{side}_general_class", c.beside(grammar.general, at, 2 * step, 0)
        yield f"{side}_hyphens", c.beside(grammar.hyphens, at, step, 0)
        yield f"{side}_capital", c.use_mean(c.beside(grammar.capital, uses, step, 0))
        yield f"{side}_acronym", c.use_mean(c.beside(grammar.acronym, uses, 2 * step, 0))
        yield f"{side}_list", c.use_mean(c.beside(listing, uses, step, 0))
    commas = group_totals(listing.astype(float), c.sentence)
    yield "list_marks", commas[c.start]
    yield "sentence_length", np.bincount(c.sentence)[c.sentence[c.start]]


def _cohesion(c: Places) -> Iterator[Column]:
    phrases, tokens, words = c.phrases, c.analysis.tokens, c.analysis.words
    noun, content = (words.node >= 0) & np.isin(tokens.tag, NOUNS), words.node >= 0
    particular = content & (c.grammar.general == 0)
    open_left = c.beside(content, phrases.start, -1, 0)
    open_right = c.beside(noun, phrases.stop - 1, 1, 0)
    whole = c.use_mean((open_left == 0) & (open_right == 0))
    yield "open_left", c.use_mean(open_left)
    yield "open_right", c.use_mean(open_right)
    yield "whole_share", whole
    yield "whole", np.rint(whole * phrases.count)
    nearly = (c.beside(particular, phrases.start, -1, 0) == 0) & (open_right == 0)
    yield "nearly_whole", np.bincount(phrases.phrase, nearly)
    yield "of_first_word", phrases.count / c.word_count[c.start]
    yield "of_last_word", phrases.count / c.word_count[c.stop - 1]
    yield "of_rarest_word", phrases.count / c.over_words(np.minimum, c.word_count)

    # How often each token's stem is followed by the next one's, within a sentence.
    pair = np.unique(c.word * len(c.word) + np.roll(c.word, -1), return_inverse=True)[1]
    joined = ~np.roll(tokens.opens, -1)
    pairs = group_totals(joined.astype(float), pair) * joined
    several = c.stop - c.start > 1
    yield "first_pair", np.where(several, pairs[c.start], 0)
    yield "last_pair", np.where(several, pairs[c.stop - 2], 0)
    yield "pair_before", c.beside(pairs * words.allowed, c.start, -1, 0) / phrases.count
    yield "pair_after", (pairs * np.roll(words.allowed, -1))[c.stop - 1] / phrases.count


def _walk(c: Places) -> Iterator[Column]:
    """PageRank with a preference for early words, on a scale where a document's mean is about 1."""
    words, tokens = c.analysis.words, c.analysis.tokens
    at = np.flatnonzero(words.node >= 0)
    earliness = np.bincount(words.node[at], 1 / (10 + at - tokens.bounds[tokens.document[at]]), len(words))
    scores = np.zeros(len(tokens.form))
    if len(words):
        settled = pagerank(cooccurrence_graph(words, 4, True), earliness.astype(float), words.document)
        sizes = np.diff(words.bounds)[words.document]
        scores[at] = (settled * sizes / group_totals(settled, words.document))[words.node[at]]
    yield "sum", c.over_words(np.add, scores)
    yield "mean", c.word_mean(scores)
    yield "least", c.over_words(np.minimum, scores)


def _document(c: Places) -> Iterator[Column]:
    tokens, document = c.analysis.tokens, c.phrases.document
    size = np.diff(tokens.bounds)[document]
    yield "tokens", size
    yield "habit_class", 0 * size
    yield "variety", np.diff(c.analysis.words.bounds)[document] / size
    yield "capitals", np.bincount(tokens.document, c.grammar.capital)[document] / size
    # These tell news from research, whose keyphrases are chosen otherwise.
    everyday = c.meanings.frequency[tokens.form] * c.allowed
    content = np.bincount(tokens.document, c.allowed).clip(1)
    yield "everyday", (np.bincount(tokens.document, everyday) / content)[document]
    yield "pronouns", np.bincount(tokens.document, tokens.tag == Tag.PRON)[document] / size
    yield "reported", np.bincount(tokens.document, tokens.among(("said", "says", "told")))[document] / size


_GROUPS = (
    _frequency, _position, _form, _spelling, _vocabulary, _meaning, _context, _cohesion, _walk, _document,
    evidence.frequency, evidence.cohesion, evidence.acronym, evidence.vocabulary,
)  # fmt: skip
