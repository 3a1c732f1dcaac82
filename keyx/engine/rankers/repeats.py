"""Sieves that leave out of a list what a better phrase has said already.

Each takes one document's phrases, best first, and yields those that stay. Likeness is counted in stems, so
that "cluster analysis" is like "clustering".
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeVar

from keyx.engine.documents import Keyphrase
from keyx.engine.languages import Language
from keyx.engine.words.acronyms import is_acronym, long_form
from keyx.engine.words.base_forms import base_key, token_key
from keyx.engine.words.phrases import Phrases
from keyx.engine.words.stems import stem_key

# The share of their stems that two phrases have in common (Jaccard) from which one repeats the other.
NEAR_DUPLICATE = 0.5
# The stems of "of", "and" and the possessive, which make no two phrases alike.
_LINKS = {"of", "and", "s"}
# A term with one of these added is the same subject: "distributed storage system".
_EMPTY = set(
    stem_key("system model method approach technique algorithm framework scheme problem based").split()
)
# So many phrases at the head of a list are on different subjects: none holds the words of another.
HEAD = 5
# An acronym may stand for one word that has so many letters for each of its own: "electroencephalography".
_LETTERS_A_LETTER = 4

T = TypeVar("T")


class _Kept:
    """The phrases that a sieve has let through, with their stems."""

    def __init__(self) -> None:
        self.stems: dict[int, set[str]] = {}
        self._with_stem: dict[str, set[int]] = defaultdict(set)

    def add(self, phrase: int, stems: set[str]) -> None:
        self.stems[phrase] = stems
        for stem in stems:
            self._with_stem[stem].add(phrase)

    def sharing(self, stems: set[str]) -> set[int]:
        """Those that have any of these stems."""
        return {phrase for stem in stems for phrase in self._with_stem[stem]}


class _Acronyms:
    """Tells a phrase whose initials are in the list already, and the reverse, where no text defines them."""

    def __init__(self) -> None:
        self._kept = set[str](), set[str]()  # the letters of single words, and those of several

    def add(self, stems: list[str]) -> None:
        self._kept[len(stems) > 1].update(_letters(*stems))

    def has_other_form(self, stems: list[str]) -> bool:
        return not self._kept[len(stems) == 1].isdisjoint(_letters(*stems))


@lru_cache(maxsize=1)
def _letters(*stems: str) -> list[str]:
    """A single word, or the initials with and without the links. A stem has lost its final s."""
    if len(stems) > 1:
        stems = tuple(["".join([stem[0] for stem in stems if stem not in links]) for links in (_LINKS, ())])
    return [letters for each in stems if len(letters := each.rstrip("s")) > 1]


def distinct(order: Iterator[int], phrases: Phrases) -> Iterator[int]:
    """The phrases that are near duplicates of no better one."""
    kept = _Kept()
    for phrase in order:
        stems = set(_stems(phrases, phrase))
        if all(_jaccard(stems, kept.stems[other]) < NEAR_DUPLICATE for other in kept.sharing(stems)):
            yield phrase
            kept.add(phrase, stems)


def said_once(order: Iterator[int], phrases: Phrases) -> Iterator[int]:
    """The phrases that repeat no better one, with different subjects at the head."""
    return _varied_head(_without_repeats(order, phrases), lambda row: set(_stems(phrases, row)) - _LINKS)


def keywords_said_once(order: Iterator[Keyphrase], language: Language) -> Iterator[Keyphrase]:
    """The same for keywords that may not stand in the text, of which only the words are known."""

    def stems_of(keyword: Keyphrase) -> set[str]:
        return set(stem_key(keyword.phrase, language).split()) - _LINKS

    def new_ones() -> Iterator[Keyphrase]:
        kept: dict[str, set[str]] = {}
        written, acronyms = list[str](), _Acronyms()
        for keyword in order:
            key, stems = base_key(keyword.phrase, language), stems_of(keyword)
            in_order = stem_key(keyword.phrase, language).split()
            if not (
                key in kept
                or any(_is_same_term(stems, other) for other in kept.values())
                or acronyms.has_other_form(in_order)
                or any(_shortens(*sorted((keyword.phrase, other), key=len)) for other in written)
            ):
                yield keyword
                kept[key] = stems
                written.append(keyword.phrase)
                acronyms.add(in_order)

    return _varied_head(new_ones(), stems_of)


def _without_repeats(order: Iterator[int], phrases: Phrases) -> Iterator[int]:
    """The phrases, but for these:

    - an acronym whose long form is in the list, or the reverse;
    - a better phrase in other words: with its stems, with an empty noun more or less, or a part of its name;
    - a single word that is never a noun, or that seldom stands outside the better terms that hold it;
    - a third variant of one term;
    - a phrase that cuts a better one in two, as "failure therapy" does "heart failure".
    """
    kept, acronyms = _Kept(), _Acronyms()
    paired: set[int] = set()  # the terms that have a variant in the list
    for phrase in order:
        if phrases.other_form.get(phrase) in kept.stems or phrases.is_lone_modifier[phrase]:
            continue
        if acronyms.has_other_form(in_order := _stems(phrases, phrase)):
            continue
        stems = set(in_order) - _LINKS
        related = kept.sharing(stems)
        if any(_restates(phrase, stems, other, kept.stems[other], phrases) for other in related):
            continue
        variants = {other for other in related if _is_variant(stems, kept.stems[other])}
        is_third_variant = len(variants) > 1 or not variants.isdisjoint(paired)
        if len(stems) == 1:
            uses_needed = 2 if is_third_variant else 1
            holders = {term for term in variants if _words(phrases, phrase) <= _words(phrases, term)}
            if holders and _uses_outside(phrase, holders, phrases) < uses_needed:
                continue
        elif is_third_variant or any(_cuts(phrase, other, phrases) for other in related):
            continue
        elif variants:
            paired |= {phrase, *variants}
        yield phrase
        kept.add(phrase, stems)
        acronyms.add(in_order)


def _varied_head(order: Iterator[T], stems_of: Callable[[T], set[str]]) -> Iterator[T]:
    """The same items. One that holds a better one, or is held by it, waits until HEAD others are listed."""
    head: list[set[str]] = []
    waiting = []
    for item in order:
        stems = stems_of(item)
        if any(stems <= other or other <= stems for other in head):
            waiting.append(item)
            continue
        yield item
        head.append(stems)
        if len(head) == HEAD:
            break
    yield from waiting
    yield from order


def _restates(phrase: int, stems: set[str], better: int, its_stems: set[str], phrases: Phrases) -> bool:
    """Whether two phrases are one subject, or one name as "Rosberg" and "Nico Rosberg" are."""
    if _is_same_term(stems, its_stems):
        return True
    if stems == its_stems:  # "Clustering" says "cluster" again, but "university" not "universe".
        return _is_gerund(phrase, phrases) or _is_gerund(better, phrases)
    is_part = stems < its_stems or its_stems < stems
    return is_part and phrases.is_name[phrase] and phrases.is_name[better]


def _is_same_term(one: set[str], other: set[str]) -> bool:
    """Whether two terms of several words have the same stems, but for empty ones."""
    shorter, longer = sorted((one, other), key=len)
    return len(shorter) > 1 and shorter <= longer and longer - shorter <= _EMPTY


def _shortens(short: str, long: str) -> bool:
    """Whether `short` is an acronym of the one word `long`, as "EEG" may be."""
    is_telling = is_acronym(short) and len(short) > 2 and len(long) >= _LETTERS_A_LETTER * len(short)
    return is_telling and " " not in long and long_form(short, [long]) > 0


def _is_gerund(word: int, phrases: Phrases) -> bool:
    tokens = phrases.words.tokens
    return tokens.lower[tokens.form[phrases.start[phrases.first[word]]]].endswith("ing")


def _jaccard(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other)


def _is_variant(stems: set[str], better: set[str]) -> bool:
    """Whether a phrase shares two stems with a better term, or is one word of it.

    A single word such as "ontology" is a subject and no term, so it has no variants.
    """
    return len(better) > 1 and len(stems & better) >= min(2, len(stems))


def _uses_outside(word: int, terms: set[int], phrases: Phrases) -> int:
    """How much more often a word stands in the text than the commonest of the terms that hold it."""
    return int(phrases.count[word] - max(phrases.count[term] for term in terms))


def _words(phrases: Phrases, phrase: int) -> set[str]:
    """The base forms of a phrase as it is shown. "Optimal control" does not hold "optimization"."""
    tokens, at = phrases.words.tokens, phrases.shown[phrase]
    forms = tokens.form[phrases.start[at] : phrases.stop[at]].tolist()
    return {word for form in forms for word in token_key(tokens.lower[form], tokens.language).split()}


def _stems(phrases: Phrases, phrase: int) -> list[str]:
    """A phrase's stems. In the plain grammar, only those of its candidate words: "de la" is no likeness."""
    words, at = phrases.words, phrases.first[phrase]
    if words.tokens.language.grammar == "english":
        return phrases.key(phrase).split()
    nodes = words.node[phrases.start[at] : phrases.stop[at]]
    return [words.stems[stem] for stem in words.stem[nodes[nodes >= 0]].tolist()]


def _cuts(phrase: int, term: int, phrases: Phrases) -> bool:
    """Whether, wherever it stands, the phrase holds one end of a more frequent term and not the other."""
    if phrases.count[term] <= phrases.count[phrase]:
        return False
    terms = phrases.places(term)
    return all(
        any(first < start < last < stop or start < first < stop < last for first, last in terms)
        for start, stop in phrases.places(phrase)
    )
