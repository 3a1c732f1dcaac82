"""Searching documents by their words: those that meet the query, ranked by Okapi BM25."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.similarity import word_counts
from keyx.engine.text.tokens import Tokens
from keyx.engine.words.base_forms import word_key, words_in
from keyx.support.arrays import Vector

# BM25's usual k1 and b.
_SATURATION, _LENGTH_EFFECT = 1.2, 0.75
# The factor on a document that has the query's words side by side.
_AS_TYPED = 1.5
# The score of a document that is found only for what it lacks, so that it comes last.
_LACKING = 1e-6
_QUOTED = re.compile(r"[\"“„«]([^\"“”„«»]+)[\"”“»]")
_OPERATOR = r"(?<![\w-])(?:AND|OR|NOT)(?![\w-])"
# A bracket, an operator, or the words and quoted phrases between them.
_PIECE = re.compile(rf"[()]|{_OPERATOR}|(?:{_QUOTED.pattern}|(?!{_OPERATOR})[^()])+")
_OPERATORS = ("AND", "OR", "NOT")
_LAST_CHARACTER = "\U0010ffff"


class WordSearch:
    """Finds a word in any inflection, with or without its accents, or else as the start of a longer one.

    `bylines` has what else to find each document by, such as its authors and its DOI.
    """

    def __init__(self, documents: Sequence[Document], tokens: Tokens, bylines: Sequence[str]) -> None:
        self._documents, self._language = documents, tokens.language
        form_words = [" ".join(_indexed_words(form, tokens.language)) for form in tokens.forms]
        counts, self._column = word_counts(documents, tokens, np.ones(len(tokens.form), bool), form_words)
        self._counts, self._words = counts.tocsc(), sorted(self._column)
        lengths = np.diff(tokens.bounds)
        self._half_way = _SATURATION * (
            1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths / max(lengths.mean(), 1)
        )
        self._bylines = [
            _spaced(_unaccented(f"{each.id} {byline}"))
            for each, byline in zip(documents, bylines, strict=True)
        ]

    def scores(self, query: str) -> Vector:
        """Each document's relevance; 0 if it does not meet the query. Shape (documents,).

        It may have AND, OR, NOT and brackets. OR binds first, and words side by side are one operand.
        """
        pieces = [found[0].strip() for found in _PIECE.finditer(query) if found[0].strip()]
        is_boolean = any(piece in _OPERATORS for piece in pieces[:-1])
        scores = self._boolean_scores(pieces) if is_boolean else self._plain_scores(query)
        whole, best = query.strip().casefold(), scores.max(initial=0)
        scores[[each.id.casefold() == whole for each in self._documents]] = best + 1
        return scores

    def _boolean_scores(self, pieces: Sequence[str]) -> Vector:
        """The scores of a query with operators. Brackets that are left open end with the query.

        An operand with nothing to search for, such as a comma or an empty bracket, is passed over.
        """
        size, brackets = len(self._documents), [list[str | Vector]()]
        for piece in [*pieces, *")" * pieces.count("(")]:
            if piece == "(":
                brackets.append([])
            elif piece in _OPERATORS:
                brackets[-1].append(piece)
            elif self._telling(piece) or _QUOTED.search(piece):
                brackets[-1].append(self._plain_scores(piece))
            elif piece == ")" and len(brackets) > 1 and _has_operand(closed := brackets.pop()):
                brackets[-1].append(_combined(closed, size))
        return _combined(brackets[0], size) if _has_operand(brackets[0]) else np.zeros(size)

    def _telling(self, query: str) -> list[str]:
        """Its words but for those such as "the", unless they are in capitals or have a star."""
        return [
            found[0]
            for found in words_in(query, self._language)
            if found[0].isupper()
            or found[0].lower() not in self._language.function_words
            or query.startswith("*", found.end())
        ]

    def _plain_scores(self, query: str) -> Vector:
        """The scores of a query without operators: 0 for a document that lacks a word or a quoted phrase."""
        language = self._language
        words = [found[0] for found in words_in(query, language)]
        truncated = {found[0] for found in words_in(query, language) if query.startswith("*", found.end())}
        parts = [self._word_scores(word, word in truncated) for word in self._telling(query) or words]
        if not parts:
            return np.zeros(len(self._documents))
        scores: Vector = np.sum(parts, axis=0) * np.all(parts, axis=0)
        if len(words) > 1:
            as_typed, quoted = _phrase_pattern(query), list(map(_phrase_pattern, _QUOTED.findall(query)))
            for number in np.flatnonzero(scores).tolist():
                content = self._documents[number].content.lower()
                if not all(phrase.search(content) for phrase in quoted):
                    scores[number] = 0
                elif as_typed.search(content):
                    scores[number] *= _AS_TYPED
        return scores

    def _word_scores(self, word: str, is_truncated: bool) -> Vector:
        spelt = _unaccented(word)
        wanted = _indexed_words(word, self._language) & self._column.keys()
        in_byline = np.array([f" {spelt} " in byline for byline in self._bylines])
        if is_truncated or not (wanted or in_byline.any()):
            first, last = (bisect_left(self._words, bound) for bound in (spelt, spelt + _LAST_CHARACTER))
            wanted |= set(self._words[first:last])
            in_byline = np.array([f" {spelt}" in byline for byline in self._bylines])
        counts = in_byline.astype(float)
        if wanted:  # A token is indexed under its spelling and its base form, so they are not added up.
            counts += self._counts[:, [self._column[each] for each in wanted]].max(axis=1).toarray()
        having = np.count_nonzero(counts)
        idf = np.log(1 + (len(counts) - having + 0.5) / (having + 0.5))
        return np.asarray(idf * counts / (counts + self._half_way))


def _has_operand(pieces: Sequence[str | Vector]) -> bool:
    return not all(isinstance(piece, str) for piece in pieces)


def _combined(pieces: Sequence[str | Vector], size: int) -> Vector:
    """The scores of one bracket, from its operators and the scores of what stands between them."""
    wanted, unwanted = list[Vector](), list[Vector]()
    operator, clauses = "AND", wanted
    for piece in pieces:
        if isinstance(piece, str):
            operator = "OR NOT" if (operator, piece) == ("OR", "NOT") else piece
            continue
        if operator == "OR" and clauses:
            clauses[-1] = clauses[-1] + piece
        elif operator == "OR NOT" and clauses:
            clauses[-1] = (
                clauses[-1] * piece if clauses is unwanted else clauses[-1] + _LACKING * (piece == 0)
            )
        else:
            clauses = unwanted if operator.endswith("NOT") else wanted
            clauses.append(piece)
        operator = "AND"
    wanted = wanted or [np.ones(size)]
    return np.asarray(np.sum(wanted, axis=0) * np.all(wanted, axis=0) * ~np.any(unwanted, axis=0))


def _indexed_words(text: str, language: Language) -> set[str]:
    """The spelling and the base form of each of its words."""
    words = [found[0] for found in words_in(text, language)]
    return {_unaccented(each) for word in words for each in (word, word_key(word, language))}


def _phrase_pattern(phrase: str) -> re.Pattern[str]:
    """Matches the phrase in a text in small letters, whether spaces or hyphens part its words."""
    words = map(re.escape, re.split(r"[\s\-‐‑–]+", phrase.lower().strip()))
    return re.compile(r"[\s\-‐‑–]*".join(re.sub(r"\\\*$", r"\\w*+", word) for word in words))


def _unaccented(text: str) -> str:
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def _spaced(text: str) -> str:
    """The text with one space before and after each word, and nothing else between them."""
    return re.sub(r"[\W_]+", " ", f" {text} ")
