"""Texts to tagged tokens, by keyx's English tagger, by rules for other languages, or by a spaCy pipeline."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from keyx.engine.languages import ENGLISH, Language
from keyx.engine.text import pipelines, tagger
from keyx.engine.text.asides import Aside, asides_of, in_formulas
from keyx.engine.text.exclusions import exclusion_in, exclusion_of
from keyx.engine.text.guessing import guessed_tags, mended_tags, reconciled
from keyx.engine.text.paragraphs import paragraphs
from keyx.engine.text.plain_splitting import SENTENCE_ENDS, split_plainly
from keyx.engine.text.splitting import sentence_starts, split
from keyx.engine.text.tokens import NOUNS, Tag, Tokens, numbered
from keyx.support.arrays import Indices, Mask, Vector, bounds_of, group_totals

# A noun becomes its clause's missing verb only if the tagger's log-odds for that are above this.
_POSSIBLE = -3.9


def retagged(tokens: Tokens, verbal: Vector) -> Indices:
    """The tags, mended. `verbal` holds the log-odds that each token is a verb and not a noun."""
    tags = tokens.tag.copy()
    capitals = tokens.where(str.isupper)
    acronym = capitals & (tokens.letters > 1) & ~tokens.shouting
    tags[acronym & np.isin(tags, (Tag.PRON, Tag.X, Tag.INTJ, Tag.SYM))] = Tag.PROPN  # "IT", "WHO"
    letter = capitals & (tokens.letters == 1) & ~tokens.among("i") & ~tokens.title_case
    tags[letter & tokens.before(np.isin(tags, NOUNS))] = Tag.NOUN  # "vitamin A"
    tags[capitals & tokens.ending("+", "#")] = Tag.PROPN  # "C#"
    tags[_in_subjects(tokens, tags)] = Tag.MODIFIER
    tags[_missing_verbs(tokens, tags, verbal)] = Tag.VERB
    return tags


def _in_subjects(tokens: Tokens, tags: Indices) -> Mask:
    """The participles that open the subject of "is" or the like: "and randomised trials are"."""
    after, noun = tokens.after, np.isin(tags, NOUNS)
    subject = noun & after(tags == Tag.AUX)
    for _ in range(2):
        subject |= (noun | np.isin(tags, (Tag.ADJ, Tag.MODIFIER))) & after(subject)
    first = tokens.opens | tokens.before(np.isin(tags, (Tag.CCONJ, Tag.PUNCT)))
    return first & (tags == Tag.VERB) & tokens.ending("ed") & after(subject)


def _missing_verbs(tokens: Tokens, tags: Indices, verbal: Vector) -> Indices:
    """For each sentence whose first clause has no verb, the noun after a subject likeliest to be it."""
    sentence = np.cumsum(tokens.opens, dtype=int)
    clause = np.cumsum(tokens.opens | (tags == Tag.SCONJ), dtype=int)

    def holding(owner: Indices, values: Mask) -> Mask:
        return group_totals(values.astype(float), owner) > 0

    lacking = holding(clause, tokens.opens) & ~holding(clause, np.isin(tags, (Tag.VERB, Tag.AUX)))
    lacking &= holding(sentence, tokens.among("."))
    subject = np.isin(tags, NOUNS)
    subject |= tokens.before(subject) & ((tags == Tag.ADV) | tokens.among({"both", "all", "each"}))
    at = np.flatnonzero(lacking & (tags == Tag.NOUN) & tokens.before(subject) & (verbal > _POSSIBLE))
    at = at[np.lexsort((-verbal[at], clause[at]))]
    return at[np.diff(clause[at], prepend=-1) > 0]


# Raised whenever the same text would get other tokens or tags, so that a new fit does not reuse stored ones.
EDITION = 3


def is_current(edition: int, language: Language) -> bool:
    """Whether that edition's tokens are still this one's. The third changed nothing in English."""
    return edition == EDITION or (edition == 2 and language is ENGLISH)


def tag(texts: Sequence[str], spacy_model: str | None = None, language: Language = ENGLISH) -> Tokens:
    asides = [asides_of(text, language) for text in texts]
    cut = [
        (number, paragraph)
        for number, text in enumerate(texts)
        for paragraph in paragraphs(text, [end for _, end, kind in asides[number] if kind == Tag.LABEL])
    ]
    tidy = [paragraph.text for _, paragraph in cut]
    pieces, tags, opens = _pieces(tidy, spacy_model, language)

    words = list(chain.from_iterable(words for words, _ in pieces))
    numbers, spellings = numbered(words)
    forms, form = list(spellings), numbers.astype(np.int32)
    lengths, first = np.array([len(words) for words, _ in pieces], int), np.zeros(len(form), bool)
    first[np.cumsum(lengths) - lengths] = True
    verbal = None
    if language is ENGLISH:
        opens = sentence_starts(forms, form, first) if opens is None else opens | first
        if tags is None and words:
            tags, verbal = tagger.predict(forms, form, opens)
        excluded = (
            pipelines.exclusions_in(forms, spacy_model) if spacy_model else list(map(exclusion_of, forms))
        )
    else:
        opens = sentence_starts(forms, form, first, SENTENCE_ENDS)
        excluded = [exclusion_in(each, language) for each in forms]
    starts = [paragraph.offsets(starts) for (_, paragraph), (_, starts) in zip(cut, pieces, strict=True)]
    tokens = Tokens(
        forms,
        np.array(excluded, np.uint8),
        form,
        np.zeros(len(form), np.uint8) if tags is None else tags,
        np.concatenate([np.zeros(0, int), *starts]).astype(np.int32),
        opens,
        bounds_of(np.repeat(np.array([number for number, _ in cut], int), lengths), len(texts)),
        language,
    )
    if verbal is not None:
        tokens = replace(tokens, tag=retagged(tokens, verbal))
    elif language is not ENGLISH and words:
        # With no pipeline, the "words" of Chinese are whole clauses, and stay untagged.
        if language.spaced:
            guessed = guessed_tags(tokens)
            tokens = replace(tokens, tag=guessed if tags is None else reconciled(tokens, guessed))
        tokens = replace(tokens, tag=mended_tags(tokens))
    return replace(tokens, tag=_with_asides(tokens, asides))


def _pieces(
    texts: list[str], spacy_model: str | None, language: Language
) -> tuple[list[pipelines.Piece], Indices | None, Mask | None]:
    """Each text's tokens and, from a pipeline, their tags and whether they open a sentence."""
    if spacy_model and (language is ENGLISH or not language.spaced):
        return pipelines.piped(texts, spacy_model)
    pieces = list(map(split, texts)) if language is ENGLISH else [split_plainly(t, language) for t in texts]
    return pipelines.piped(pieces, spacy_model) if spacy_model else (pieces, None, None)


def _with_asides(tokens: Tokens, asides: Sequence[list[Aside]]) -> Indices:
    tags = np.where(in_formulas(tokens), Tag.FORMULA, tokens.tag).astype(np.uint8)
    for number, found in enumerate(asides):
        first, stop = tokens.bounds[number : number + 2] if found else (0, 0)
        for start, end, kind in found:
            a, b = first + np.searchsorted(tokens.start[first:stop], (start, end))
            tags[a:b] = kind
    return tags
