"""Features that tell a term from a passing phrase in any kind of text: recurrence, acronyms and repute."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from keyx.engine.rankers.learned.candidates import OPENING
from keyx.engine.rankers.learned.places import Column, Places
from keyx.engine.rankers.learned.usage import AS_CANDIDATE, AS_FIRST, AS_LAST, AS_WORD, Usage, rows_of
from keyx.engine.text.tokens import Tag
from keyx.support.arrays import Indices, Vector, group_totals
from keyx.support.paths import ASSETS

NOUN_KINDS = ASSETS / "wordnet" / "nouns.npz"
_SLICES = 12
_HEADING = 12  # tokens


def frequency(c: Places) -> Iterator[Column]:
    """How often the phrase recurs, for a text of its length, and how evenly."""
    phrases, tokens = c.phrases, c.analysis.tokens
    document, count = phrases.document, phrases.count
    size, several = np.diff(tokens.bounds)[document], c.stop - c.start > 1
    yield "rate", 1000 * count / size
    yield "of_commonest", count / _most(count, document)
    yield "of_commonest_compound", count / _most(count * several + 1e-3, document)
    yield "rank", _rank(count, document * 2 + several)
    yield "word_rate", 1000 * c.over_words(np.minimum, np.where(c.allowed, c.word_count, np.inf)) / size
    place = phrases.start - tokens.bounds[document[phrases.phrase]]
    slices = np.unique(phrases.phrase * _SLICES + _SLICES * place // size[phrases.phrase]) // _SLICES
    yield "slices", np.bincount(slices)
    yield "in_opening", np.bincount(phrases.phrase, place < OPENING)
    yield "in_ending", np.bincount(phrases.phrase, place > 0.85 * size[phrases.phrase])
    yield "early", np.bincount(phrases.phrase, 100 / (100 + place))
    stops = group_totals(tokens.among(".?!,").astype(float), c.sentence)
    heading = (stops == 0) & (np.bincount(c.sentence)[c.sentence] <= _HEADING)
    yield "in_headings", np.bincount(phrases.phrase, heading[phrases.start])
    lead = c.in_title | (c.sentence == c.sentence[tokens.bounds[tokens.document]])
    yield "lead_words", c.word_mean(group_totals(lead.astype(float), c.word) > 0)
    yield "has_title", (np.bincount(tokens.document, c.in_title) > 0)[document]


def cohesion(c: Places) -> Iterator[Column]:
    """How often it is a whole term, and how much of its use a longer phrase accounts for."""
    phrases, terms, tokens = c.phrases, c.analysis.phrases, c.analysis.tokens
    stop_of = np.zeros(len(tokens.form), int)
    stop_of[terms.start] = terms.stop
    whole = np.bincount(phrases.phrase, stop_of[phrases.start] == phrases.stop)
    yield "term", whole
    yield "term_share", whole / phrases.count
    yield "term_rate", 1000 * whole / np.diff(tokens.bounds)[phrases.document]
    bound = np.append(c.analysis.bonds[0], False)
    yield "cuts_bond", c.use_mean(bound[phrases.start] | bound[phrases.stop])
    yield "bonds", c.over_words(np.add, bound[:-1]) - bound[c.start]
    yield "participles", c.over_words(np.add, tokens.tag == Tag.MODIFIER)
    yield "plural", c.use_mean(tokens.ending("s")[phrases.stop - 1])
    opening, closing = (tokens.among(marks) for marks in (('"', "“", "``", "‘"), ('"', "”", "''", "’")))
    yield (
        "quoted",
        c.use_mean(tokens.before(opening)[phrases.start] & tokens.after(closing)[phrases.stop - 1]),
    )
    for side, edge, step in (("left", phrases.start, -1), ("right", phrases.stop - 1, 1)):
        neighbour = c.beside(np.where(c.analysis.words.node >= 0, c.word, -1), edge, step, -1)
        pairs, uses = np.unique(phrases.phrase * (len(c.word) + 1) + neighbour + 1, return_counts=True)
        owner, is_word = pairs // (len(c.word) + 1), pairs % (len(c.word) + 1) > 0
        commonest = np.zeros(len(phrases))
        np.maximum.at(commonest, owner, uses * is_word)
        yield f"{side}_commonest", commonest / phrases.count
        yield f"{side}_variety", np.bincount(owner, is_word)


def acronym(c: Places) -> Iterator[Column]:
    """A long form and its acronym share their uses."""
    phrases, (long, short) = c.phrases, c.phrases.acronyms
    other, role, title = np.zeros((3, len(phrases)))
    other[long], other[short] = phrases.count[short], phrases.count[long]
    role[long], role[short] = 1, 2
    in_title = c.in_title[phrases.start[phrases.first]]
    title[long], title[short] = in_title[short], in_title[long]
    yield "role", role
    yield "other_uses", other
    yield "other_in_title", title
    yield "rate", 1000 * (other + phrases.count) / np.diff(c.analysis.tokens.bounds)[phrases.document]


def vocabulary(c: Places) -> Iterator[Column]:
    """What kind of thing WordNet takes it for, and its last word: an animal, a place, a state."""
    hashes, kinds, senses = _noun_kinds()
    whole, last = rows_of(hashes, c.keys), rows_of(hashes, c.analysis.words.stem_keys(c.stop - 1, c.stop))
    yield "kind_class", kinds[whole]
    yield "senses", senses[whole]
    yield "last_kind_class", kinds[last]
    yield "last_senses", senses[last]


def repute(c: Places, usage: Usage) -> Iterator[Column]:
    """How often the phrase and its words were keyphrases in the model's training texts."""
    chosen, seen = usage.of(c.keys)
    yield "chosen", chosen
    yield "seen", seen
    yield "share", (chosen + 0.1) / (seen + 3)
    rarity, count = np.log(5000 / (seen + 1.0)), c.phrases.count
    yield "tfidf", (tfidf := count * rarity) / _most(tfidf + 1e-3, c.phrases.document)
    tokens, at = c.analysis.tokens, np.arange(len(c.word))
    stems = np.zeros(len(tokens.forms), np.uint64)  # Each spelling is looked up once.
    stems[tokens.form] = c.analysis.words.stem_keys(at, at + 1)
    for role, keys, rows in (
        ("candidate", c.keys + AS_CANDIDATE, np.arange(len(c.keys))),
        ("first", stems + AS_FIRST, tokens.form[c.start]),
        ("last", stems + AS_LAST, tokens.form[c.stop - 1]),
    ):
        chosen, seen = np.take(usage.of(keys), rows, axis=1)
        yield f"chosen_as_{role}", chosen
        yield f"seen_as_{role}", seen
        yield f"share_as_{role}", (chosen + 0.1) / (seen + 3)
    chosen, seen = np.take(usage.of(stems + AS_WORD), tokens.form, axis=1)
    tfidf = c.word_count * np.log(5000 / (seen + 1.0)).clip(0) * c.allowed
    tfidf /= _most(tfidf + 1e-3, tokens.document)
    for name, values in (
        ("word_share", (chosen + 0.3) / (seen + 3)),
        ("word_seen", seen),
        ("word_tfidf", tfidf),
    ):
        yield from c.word_by_word(name, values)


def _most(values: Vector | Indices, owner: Indices) -> Vector:
    """For each row, the greatest of its group, which is a run of rows."""
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    return np.repeat(np.maximum.reduceat(values, starts), np.diff(starts, append=len(owner)))


def _rank(count: Indices, group: Indices) -> Indices:
    """How many of its group have a greater count."""
    size = int(count.max()) + 1
    ordered = np.sort(group * size + count)
    return np.searchsorted(ordered, (group + 1) * size) - np.searchsorted(
        ordered, group * size + count, "right"
    )


@cache
def _noun_kinds() -> tuple[Indices, Indices, Indices]:
    """Hashes of WordNet's nouns, with the kind and the number of senses of each, and then zeros."""
    with np.load(NOUN_KINDS, allow_pickle=False) as stored:
        return stored["hashes"], np.append(stored["kinds"], [0]), np.append(stored["senses"], [0])
