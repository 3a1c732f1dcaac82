"""The edits that a user makes to whole concepts, whichever of their spellings they type."""

from collections.abc import Callable, Sequence

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.engine.words.thesaurus import Thesaurus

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
