"""A corpus's concepts under the user's vocabulary: their order in any set of documents, and edits of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy.sparse import csr_array

from keyx.analyses.concepts.term_index import TermIndex
from keyx.engine.words.acronyms import is_acronym
from keyx.engine.words.base_forms import citation_form
from keyx.engine.words.stems import form_keys
from keyx.engine.words.term_keys import acronym_of
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus, folded
from keyx.support.arrays import Indices, Mask, Vector

# A term that stands this often inside one longer term is a fragment of it.
_FRAGMENT = 0.75
# An acronym names its concept if this many times as many documents use it as use the long form.
_ACRONYM_LEAD = 4
# So many of the best concepts are compared with each other for echoes.
_SIFTED = 500
# Exponents on how often a mention is a keyphrase and stands free, and factors for a lone word and an echo.
_KEYNESS, _NESTING, _ONE_WORD, _ECHO = 0.15, 0.3, 0.8, 0.4
# In a language without a list of generic words, the first has to keep them down by itself.
_KEYNESS_UNLISTED = 0.8
# In a vocabulary of up to so many terms, each was chosen for this corpus.
_HANDPICKED = 300


class ConceptList:
    """All concepts of a corpus, by number. The first are the index's terms, then come the vocabulary's."""

    def __init__(self, index: TermIndex, thesaurus: Thesaurus, copies: Collection[int] = ()) -> None:
        """`copies` are the positions of documents that count nowhere, as another stands for each."""
        self.copies = list(copies)
        self.thesaurus, self.labels = thesaurus, PreferredLabels(thesaurus, index.text.keys)
        self.index = index = index.including(label for entry in self.labels.entries for label in entry[:2])
        self._given = dict(enumerate(self.labels.terms, index.size))
        self.size = index.size + len(self._given)
        self.concept = self._assigned()  # (spellings,) -1 for one that does not count
        kept = np.flatnonzero(self.concept >= 0)
        shape = self.size, len(self.concept)
        self._members = csr_array((np.ones(len(kept), np.float32), (self.concept[kept], kept)), shape)
        self.mentioned = (self._members @ index.mentioned).sign()  # (concepts, documents)
        self.nominated = (self._members @ index.nominated).minimum(1)  # (concepts, documents)
        self.names = cache(self._names)

    def _assigned(self) -> Indices:
        index, labels = self.index, self.labels
        concept = np.full(len(index.term), -1) if labels.restricts else index.term.copy()
        number = {label: place for place, label in self._given.items()}
        for row, preferred in enumerate(
            map(labels.entry_for, index.spellings, index.keys) if labels.entries else ()
        ):
            if preferred is not None:
                concept[row] = number.get(preferred, -1)
        return concept

    def label(self, concept: int) -> str:
        return self.names(concept)[0]

    def variants(self, concept: int) -> list[str]:
        """Its other spellings, the commonest first."""
        return self.names(concept)[1:]

    def id_of(self, concept: int) -> str:
        """The id that the vocabulary gives it, or an empty string."""
        return self.labels.terms.get(self._given.get(concept, ""), "")

    def uses(self) -> csr_array:
        """How often each document's text mentions each concept. Shape (concepts, documents)."""
        return csr_array(self._members @ self.index.uses())

    def spellings_of(self, concept: int) -> Indices:
        return self._members.indices[slice(*self._members.indptr[concept : concept + 2])]

    def named(self, phrase: str) -> int | None:
        """The concept that has this label or spelling."""
        index = self.index
        if (preferred := self.labels.entry_for(phrase, index.text.keys.key(phrase))) is not None:
            return next((concept for concept, label in self._given.items() if label == preferred), None)
        rows = np.flatnonzero(
            (index.term == index.terms.get(index.text.keys.key(phrase))) & (self.concept >= 0)
        )
        best = max(
            rows.tolist(), key=lambda row: folded(index.spellings[row]) == folded(phrase), default=None
        )
        return None if best is None else int(self.concept[best])

    def matching(self, query: str) -> Mask:
        """The concepts that hold every word of the query in some spelling. Shape (concepts,)."""
        index, found = self.index, np.ones(self.size, bool)
        for word in query.split():
            lower, key = word.casefold(), index.text.keys.key(word) or word
            rows = [
                lower in a.casefold() or key in b for a, b in zip(index.spellings, index.keys, strict=True)
            ]
            holds = self._members @ np.array(rows, np.float32) > 0
            holds[[concept for concept, label in self._given.items() if lower in label.casefold()]] = True
            found &= holds
        return found

    def _names(self, concept: int) -> list[str]:
        """Its label and its variants. Spellings that differ only in case are one, as in running text."""
        index, cases, documents = self.index, defaultdict(list), Counter[str]()
        for row in self.spellings_of(concept).tolist():
            spelling, (uses, running) = index.spellings[row], self._uses[row]
            cased = (running + 0.01 * uses) * (1 + 2 * spelling.islower())
            cases[folded(spelling)].append((cased, spelling))
            documents[folded(spelling)] += uses
        names = [max(cases[spelling])[1] for spelling in sorted(cases, key=lambda s: (-documents[s], s))]

        def merit(name: str) -> int:
            is_long = index.text.keys.literal(name) == index.text.keys.key(name)
            return documents[folded(name)] * (_ACRONYM_LEAD if is_long else 1)

        label = self._given.get(concept) or self._in_base_form(sorted(names, key=merit, reverse=True))
        return [label, *(name for name in names if folded(name) != folded(label))]

    def _in_base_form(self, names: list[str]) -> str:
        """The first name in its base form, provided that the concept can still be found by that."""
        keys = self.index.text.keys
        inflections = [name for name in names if keys.literal(name) == keys.literal(names[0])]
        name = citation_form(inflections, keys.language)
        return name if keys.key(name) == keys.key(names[0]) else names[0]

    @cached_property
    def _uses(self) -> list[tuple[int, float]]:
        """For each spelling, how many documents have it, and how often it stands in running text."""
        documents = np.diff(self.index.mentioned.indptr)
        return list(zip(documents.tolist(), self.index.running_uses.tolist(), strict=True))

    @cached_property
    def standing(self) -> Vector:
        """How far each can stand as a concept, from 0 for generic words and fragments to 1.

        What the user has named stands whole. Shape (concepts,).
        """
        index = self.index
        in_one, in_any = index.nesting
        standing = np.where(in_one >= _FRAGMENT, 0, (1 - 0.9 * in_any) ** _NESTING)
        generic = set(map(index.text.keys.key, index.text.weak_words.generic))
        standing[[term for key, term in index.terms.items() if key in generic or _is_trivial(key)]] = 0
        return np.concatenate([standing, ~self._strays()[index.size :]])

    def _strays(self) -> Mask:
        """The terms of a controlled thesaurus that only single words mention, and never as a keyphrase.

        It has a label for most words of any text, as "white" is one of "White people". Shape (concepts,).
        """
        if not self.labels.restricts or len(self._given) <= _HANDPICKED:
            return np.zeros(self.size, bool)
        phrases = self._members @ np.array([" " in spelling for spelling in self.index.spellings], np.float32)
        strays = (phrases == 0) & (np.diff(self.nominated.indptr) == 0)
        edits = (edit for edit in self.thesaurus.edits if edit.verb != "Loaded")
        by_hand = {entry.term for edit in edits for entry in edit.entries}
        strays[[concept for concept, label in self._given.items() if label in by_hand]] = False
        return strays

    @cached_property
    def is_one_word(self) -> Mask:
        compound = [not spelling.isalpha() or not spelling[1:].islower() for spelling in self.index.spellings]
        return self._members @ np.array(compound, np.float32) == 0

    def among(self, documents: Mask | None = None) -> "ConceptCounts":
        """The concepts counted in these documents, or in all."""
        chosen = np.ones(self.mentioned.shape[1], bool) if documents is None else documents.copy()
        chosen[self.copies] = False
        weights = chosen.astype(np.float32)
        mentioning, nominating = (
            np.rint(matrix @ weights).astype(int) for matrix in (self.mentioned, self.nominated.sign())
        )
        ranked = self.index.ranked
        score = self._scores(weights, mentioning, nominating) if ranked else nominating.astype(float)

        def best_first() -> Indices:
            order = np.lexsort((-mentioning, -score, self.standing == 0))
            return order[mentioning[order] > 0]

        if ranked:
            leading = best_first()[:_SIFTED]
            score[leading] *= _ECHO ** self._echoes(leading)
        return ConceptCounts(self, chosen, mentioning, nominating, best_first())

    def _scores(self, weights: Vector, mentioning: Indices, nominating: Indices) -> Vector:
        # Mentions add little, but in a small corpus they decide among the many that are a keyphrase once.
        evidence = self.nominated @ weights + 0.5 * np.log(mentioning.clip(1, 10))
        # A word that is mentioned far more often than it is a keyphrase says little where it stands.
        listed = bool(self.index.text.weak_words.generic)
        keyness = ((nominating + 1) / (mentioning + 2)) ** (_KEYNESS if listed else _KEYNESS_UNLISTED)
        standing = np.where(self.standing > 0, self.standing, 1)
        return evidence * keyness * standing * np.where(self.is_one_word, _ONE_WORD, 1)

    def _echoes(self, concepts: Indices) -> Indices:
        """How far each of these, the best first, only says again what better ones have said.

        It counts one for having a better term's stems, with or without some padding as in "survival rates";
        one for each better term but the first that has most of its stems; and one for saying little by
        itself, as an adjective does, or an acronym with several meanings.
        """
        keys, holding = self.index.text.keys, defaultdict[str, list[frozenset[str]]](list)
        weak, stem_of = self.index.text.weak_words, form_keys(keys.language)
        padding, echoes = set(map(stem_of, weak.padding)), np.zeros(len(concepts), int)
        for place, concept in enumerate(concepts.tolist()):
            stems = list(map(stem_of, keys.words_of(label := self.label(concept))))
            own = frozenset(stems)
            shared = Counter(other for stem in own for other in holding[stem])
            near = sum(n > 1 and 3 * n >= 2 * len(own | other) for other, n in shared.items())
            cores = [own - {end} for end in padding & {*stems[:1], *stems[-1:]}]
            if len(own) > 1:
                cores.append(own)
            vague = weak.is_modifier(label) or (is_acronym(label) and acronym_of(label) in keys.ambiguous)
            vague |= own <= padding and weak.is_modifier(label.split()[0])  # "reliable estimates"
            if concept not in self._given:
                echoes[place] = any(core in shared for core in cores) + max(near - 1, 0) + vague
            for stem in own:
                holding[stem].append(own)
        return echoes


@dataclass(frozen=True, eq=False)
class ConceptCounts:
    """The concepts of some documents."""

    concepts: ConceptList
    chosen: Mask  # (documents,)
    mentioning: Indices  # (concepts,) how many of the documents mention each
    nominating: Indices  # (concepts,) how many have it as a keyphrase
    order: Indices  # those that are mentioned, the best first; generic words and fragments come last

    @property
    def documents(self) -> int:
        return int(self.chosen.sum())

    def best(self, count: int) -> Indices:
        """The best concepts, without generic words and fragments."""
        return self.order[self.concepts.standing[self.order] > 0][:count]

    def mentions_of(self, concepts: Indices) -> csr_array:
        """1 where a chosen document mentions a concept. Shape (len(concepts), all documents)."""
        return self.concepts.mentioned[concepts].multiply(self.chosen[None, :]).tocsr().astype(float)


def _is_trivial(key: str) -> bool:
    """Whether it is one Latin letter, a number or a function word."""
    bare = key.strip()
    is_link = key == f" {bare} " and bare.islower() and " " not in bare
    return is_link or (len(bare) < 2 and bare.isascii()) or not any(map(str.isalpha, bare))


# It is made to the vocabulary as that is stored by then, which another tab may have changed.
Edit = Callable[[Thesaurus], Thesaurus]


def owner_of(concepts: ConceptList, name: str, label: str) -> str | None:
    """The other concept, hidden or not, with which `label` would be merged if it were given this name."""
    free = ConceptList(concepts.index.including([name]), Thesaurus(concepts.thesaurus.edits))
    if (concept := free.named(name)) is None:
        return free.labels.hidden_as(name)
    return None if concept == free.named(label) else free.label(concept)


def merging(concepts: ConceptList, others: Sequence[str], into: str) -> Edit:
    terms = [_term(concepts, each) for each in others]
    return lambda thesaurus: thesaurus.merged(list(dict.fromkeys(terms)), into)


def splitting(concepts: ConceptList, label: str, leaving: Sequence[str]) -> Edit:
    key, concept = concepts.index.text.keys.key, concepts.named(label)
    variants = [] if concept is None else concepts.variants(concept)
    parted = set(map(key, leaving))
    staying = [each for each in variants if each not in leaving and key(each) in parted]
    return lambda thesaurus: thesaurus.split(label, leaving, staying)


def adding(concepts: ConceptList, phrase: str) -> Edit:
    """Count the phrase as a concept, or show the hidden one that it belongs to."""
    term = _term(concepts, phrase)
    return lambda thesaurus: thesaurus.added(term)


def _term(concepts: ConceptList, phrase: str) -> str:
    return concepts.labels.hidden_as(phrase) or concepts.labels.of(phrase) or phrase
