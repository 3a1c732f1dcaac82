"""Lists that leave out what a better phrase has said already."""

from collections import defaultdict
from collections.abc import Iterator

from keyx.engine.languages import ENGLISH
from keyx.engine.words.phrases import Phrases

# The share of their stems that two phrases have in common (Jaccard) from which one repeats the other.
NEAR_DUPLICATE = 0.5
_LINKS = {"of", "and", "s"}


def distinct(order: Iterator[int], phrases: Phrases) -> Iterator[int]:
    """The phrases that nearly repeat no better one."""
    holding: dict[str, list[set[str]]] = defaultdict(list)
    for phrase in order:
        stems = _stems(phrases, phrase)
        others = (other for stem in stems for other in holding[stem])
        if all(len(stems & other) < NEAR_DUPLICATE * len(stems | other) for other in others):
            yield phrase
            for stem in stems:
                holding[stem].append(stems)


def said_once(order: Iterator[int], phrases: Phrases) -> Iterator[int]:
    """The phrases but for an acronym's second form, a term's third variant, and fragments.

    Two phrases are variants if one holds the other or they share two stems. A single word such as
    "ontology" is a subject and no term, so it keeps no longer phrase out. It is a fragment if it is never
    a noun, or stands only inside a better phrase; and no variant if it recurs outside those. A longer phrase
    is a fragment if it cuts a better one in two, as "failure therapy" does "heart failure".
    """
    said: set[int] = set()
    holding: dict[str, list[tuple[int, set[str]]]] = defaultdict(list)
    varied: set[int] = set()
    for phrase in order:
        if phrases.other_form.get(phrase) in said or phrases.is_lone_modifier[phrase]:
            continue
        stems = _stems(phrases, phrase) - _LINKS
        near = {n: other for stem in stems for n, other in holding[stem]}
        variants = {
            n for n, other in near.items() if len(stems & other) >= min(2, len(stems)) and len(other) > 1
        }
        repeated = len(variants) > 1 or bool(variants & varied)
        if variants and len(stems) == 1:
            elsewhere = phrases.count[phrase] - max(phrases.count[n] for n in variants)
            repeated = elsewhere < 1 + repeated
        if repeated or (len(stems) > 1 and any(_cuts(phrase, n, phrases) for n in near)):
            continue
        yield phrase
        said.add(phrase)
        if variants and len(stems) > 1:
            varied |= {phrase, *variants}
        for stem in stems:
            holding[stem].append((phrase, stems))


def _stems(phrases: Phrases, phrase: int) -> set[str]:
    """Outside English, only its candidate words': "de la" is no likeness."""
    words, at = phrases.words, phrases.first[phrase]
    if words.tokens.language is ENGLISH:
        return set(phrases.key(phrase).split())
    nodes = words.node[phrases.start[at] : phrases.stop[at]]
    return {words.stems[stem] for stem in words.stem[nodes[nodes >= 0]].tolist()}


def _cuts(phrase: int, term: int, phrases: Phrases) -> bool:
    """Whether, wherever it stands, the phrase holds one end of a more frequent term and not the other."""
    if phrases.count[term] <= phrases.count[phrase]:
        return False
    own, other = phrases.occurrences(phrase)[:, None], phrases.occurrences(term)
    start, stop, begins, ends = (at[rows] for rows in (own, other) for at in (phrases.start, phrases.stop))
    across = (begins < start) & (start < ends) & (ends < stop) | (start < begins) & (begins < stop) & (
        stop < ends
    )
    return bool(across.any(axis=1).all())
