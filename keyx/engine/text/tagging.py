"""Texts to tagged tokens, by their language's own tagger or by a spaCy pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from keyx.engine.languages import ENGLISH, Language
from keyx.engine.text import pipelines, tagger, talk
from keyx.engine.text.asides import Aside, asides_of, in_formulas
from keyx.engine.text.exclusions import exclusion_in, exclusion_of
from keyx.engine.text.linear_tagger import tagger_of
from keyx.engine.text.mixed_languages import in_other_language
from keyx.engine.text.paragraphs import Paragraph, paragraphs
from keyx.engine.text.plain_splitting import SENTENCE_ENDS, split_plainly
from keyx.engine.text.splitting import sentence_starts, split
from keyx.engine.text.tokens import NOUNS, Exclusion, Tag, Tokens, numbered
from keyx.support.arrays import Indices, Mask, Vector, bounds_of, group_totals

# A noun becomes its clause's missing verb only if the tagger's log-odds for that are above this.
_POSSIBLE = -3.9
# After these a capital says as little as at a sentence's start.
_OPENING_MARKS = frozenset(':«“„"¿¡—–-•')
_TITLES = ("mme", "herr")


def retagged(tokens: Tokens, verbal: Vector) -> Indices:
    """The network's tags, mended. `verbal` holds the log-odds that each token is a verb and not a noun."""
    tags = tokens.tag.copy()
    capitals = tokens.where(str.isupper)
    acronym = capitals & (tokens.letters > 1) & ~tokens.shouting
    tags[acronym & np.isin(tags, (Tag.PRON, Tag.X, Tag.INTJ, Tag.SYM))] = Tag.PROPN  # "IT", "WHO"
    letter = capitals & (tokens.letters == 1) & ~tokens.among("i") & ~tokens.title_case
    tags[letter & tokens.before(np.isin(tags, NOUNS))] = Tag.NOUN  # "vitamin A"
    tags[capitals & tokens.ending("+", "#")] = Tag.PROPN  # "C#"
    first_verb = (tags == Tag.VERB) & tokens.before(tokens.opens & tokens.among({"we", "i", "they", "you"}))
    tags[(tags == Tag.VERB) & tokens.before(first_verb) & tokens.matching("[^su]s$")] = (
        Tag.NOUN
    )  # "We study hedges"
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
    """For each sentence whose first clause has no verb, the word after a subject likeliest to be it."""
    sentence = np.cumsum(tokens.opens, dtype=int)
    clause = np.cumsum(tokens.opens | (tags == Tag.SCONJ), dtype=int)

    def holding(owner: Indices, values: Mask) -> Mask:
        return group_totals(values.astype(float), owner) > 0

    lacking = holding(clause, tokens.opens) & ~holding(clause, np.isin(tags, (Tag.VERB, Tag.AUX)))
    lacking &= holding(sentence, tokens.among("."))
    subject = np.isin(tags, NOUNS)
    subject |= tokens.before(subject) & ((tags == Tag.ADV) | tokens.among({"both", "all", "each"}))
    # In "The water held bacteria", what looks like a participle is the verb.
    has_article = holding(clause, tokens.opens & (tags == Tag.DET))
    mistaken = (tags == Tag.NOUN) | ((tags == Tag.MODIFIER) & has_article & ~tokens.ending("ing"))
    at = np.flatnonzero(lacking & mistaken & tokens.before(subject) & (verbal > _POSSIBLE))
    at = at[np.lexsort((-verbal[at], clause[at]))]
    return at[np.diff(clause[at], prepend=-1) > 0]


def _with_whole_names(tokens: Tokens) -> Indices:
    """The tags, with all words of a name as names: "Junta de Andalucía", "Nueva York", "Le Monde", "AI".

    Any other stop word is no name.
    """
    tags, stop_word = tokens.tag.copy(), (tokens.bars == Exclusion.STOP_WORD)[tokens.form]
    sentence = np.cumsum(tokens.opens)
    in_headline = tokens.title_case & (np.bincount(sentence)[sentence] > 3)
    any_word_has_capital = tokens.opens | tokens.before(tokens.among(_OPENING_MARKS)) | in_headline
    capital = tokens.where(str.istitle) & ~any_word_has_capital
    if not tokens.language.capital_nouns:
        tags[capital & (tags == Tag.NOUN)] = Tag.PROPN
    tags[stop_word & (tags == Tag.PROPN)] = Tag.NOUN
    opens_name = capital & tokens.after(tags == Tag.PROPN)
    acronym = tokens.where(str.isupper) & ~tokens.shouting
    word = stop_word & tokens.where(str.isalpha) & (tokens.letters > 1) & ~tokens.among(_TITLES)
    tags[word & (opens_name | acronym)] = Tag.PROPN
    return tags


# Raised whenever the same text would get other tokens or tags, so that a new fit does not reuse stored ones.
# The languages that it concerns take the number as their `edition`.
EDITION = 4


def is_current(edition: int, language: Language) -> bool:
    """Whether that edition's tokens are still this one's."""
    return language.edition <= edition <= EDITION


def tag(texts: Sequence[str], spacy_model: str | None = None, language: Language = ENGLISH) -> Tokens:
    asides = [asides_of(text, language) for text in texts]
    cut = [
        list(paragraphs(text, [end for _, end, kind in found if kind == Tag.LABEL]))
        for text, found in zip(texts, asides, strict=True)
    ]
    batch = _Batch(list(chain.from_iterable(cut)), list(map(len, cut)), language)
    tokens = (_by_network if language.tagger == "network" else _by_linear_model)(batch, spacy_model)
    return replace(tokens, tag=_with_asides(tokens, asides))


@dataclass(frozen=True)
class _Batch:
    paragraphs: list[Paragraph]
    counts: list[int]  # how many of them each document has
    language: Language

    @property
    def texts(self) -> list[str]:
        return [paragraph.text for paragraph in self.paragraphs]

    def untagged(
        self, pieces: list[pipelines.Piece], exclusions: Callable[[list[str]], list[Exclusion]]
    ) -> Tokens:
        """The tokens of each paragraph's piece. Only a paragraph's first opens a sentence."""
        numbers, spellings = numbered(list(chain.from_iterable(words for words, _ in pieces)))
        lengths, opens = np.array([len(words) for words, _ in pieces], int), np.zeros(len(numbers), bool)
        opens[np.cumsum(lengths) - lengths] = True
        starts = [each.offsets(starts) for each, (_, starts) in zip(self.paragraphs, pieces, strict=True)]
        document = np.repeat(np.arange(len(self.counts)), np.array(self.counts, int))
        return Tokens(
            list(spellings),
            np.array(exclusions(list(spellings)), np.uint8),
            numbers.astype(np.int32),
            np.zeros(len(numbers), np.uint8),
            np.concatenate([np.zeros(0, int), *starts]).astype(np.int32),
            opens,
            bounds_of(np.repeat(document, lengths), len(self.counts)),
            self.language,
        )


def _by_network(batch: _Batch, spacy_model: str | None) -> Tokens:
    """The network's tokens and tags, or in their place a pipeline's."""
    if spacy_model:
        pieces, tags, opens = pipelines.piped(batch.texts, spacy_model)
        tokens = batch.untagged(pieces, lambda forms: pipelines.exclusions_in(forms, spacy_model))
        return replace(tokens, tag=tags, opens=tokens.opens | opens)
    tokens = batch.untagged(list(map(split, batch.texts)), lambda forms: list(map(exclusion_of, forms)))
    if not tokens.forms:
        return tokens
    opens = sentence_starts(tokens.forms, tokens.form, tokens.opens)
    tags, verbal = tagger.predict(tokens.forms, tokens.form, opens)
    tokens = replace(tokens, tag=tags, opens=opens)
    return replace(tokens, tag=retagged(tokens, verbal))


def _by_linear_model(batch: _Batch, spacy_model: str | None) -> Tokens:
    """Plain tokens with the linear model's tags or a pipeline's. With neither, they stay untagged."""
    language, tags = batch.language, None
    if spacy_model and not language.spaced:
        pieces, tags, _ = pipelines.piped(batch.texts, spacy_model)
    else:
        pieces = [split_plainly(text, language) for text in batch.texts]
        if spacy_model:
            pieces, tags, _ = pipelines.piped(pieces, spacy_model)
    tokens = batch.untagged(pieces, lambda forms: [exclusion_in(form, language) for form in forms])
    if not tokens.forms:
        return tokens
    tokens = replace(tokens, opens=sentence_starts(tokens.forms, tokens.form, tokens.opens, SENTENCE_ENDS))
    if tags is not None:
        # A pipeline has no tag for the name in a foreign language that a keyphrase often is.
        foreign = (tags == Tag.X) & tokens.where(lambda form: form[0].isupper())
        tokens = replace(tokens, tag=np.where(foreign, Tag.PROPN, tags).astype(np.uint8))
    elif language.tagger:
        tokens = replace(tokens, tag=tagger_of(language).predict(tokens))
    else:
        return tokens
    tags = _with_whole_names(tokens)
    if language.capital_nouns:  # "für bedrohte Arten": a verb in this place is a participle.
        between = tokens.before(tags == Tag.ADP) & tokens.after(tags == Tag.NOUN)
        tags[between & (tags == Tag.VERB)] = Tag.MODIFIER
    return replace(tokens, tag=tags)


def _with_asides(tokens: Tokens, asides: Sequence[list[Aside]]) -> Indices:
    """The tags, with its passage's kind for each token that yields no phrases. The later kind counts."""
    is_english = tokens.language.grammar == "english"
    tokens = replace(tokens, tag=talk.without_fillers(tokens, is_english=is_english))
    tags = np.where(in_formulas(tokens), Tag.FORMULA, tokens.tag).astype(np.uint8)
    tags[talk.negated(tokens)] = Tag.NEGATED
    tags[in_other_language(tokens)] = Tag.OTHER_LANGUAGE
    tags[talk.in_user_names(tokens)] = Tag.USER_NAME
    for number, found in enumerate(asides):
        first, stop = tokens.bounds[number : number + 2] if found else (0, 0)
        for start, end, kind in found:
            a, b = first + np.searchsorted(tokens.start[first:stop], (start, end))
            tags[a:b] = kind
    return tags
