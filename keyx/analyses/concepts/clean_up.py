"""The clean-up that keyx suggests. Each suggestion is an ordinary edit of the vocabulary or the stop list."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptCounts, ConceptList
from keyx.analyses.concepts.synonyms import likely_synonyms
from keyx.engine.pipeline import Corpus
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import is_sentence
from keyx.engine.text.tokens import NOUNS
from keyx.engine.words.stems import stem_key
from keyx.engine.words.stop_lists import letters_of, sentence_keys
from keyx.engine.words.thesaurus import Thesaurus, VocabularyEdit

_AS_SUGGESTED = ", as suggested"
_FEWEST_DOCUMENTS = 20
_LOOKED_AT = 200
# A search term is in this share of the documents, or more.
_NEARLY_ALL = 2 / 3
# A generic word is the keyphrase of at most this share of the documents that mention it.
_SELDOM_KEY = 0.1
# It is also in this share of the sample's abstracts, which are of many fields, or else of its own corpus.
_IN_ANY_FIELD, _IN_ITS_CORPUS = 0.04, 0.2
_FEWEST_REPEATS, _MOST_SENTENCES = 3, 12

Kind = Literal["synonyms", "everywhere", "generic"]


@dataclass(frozen=True)
class SuggestedEdit:
    kind: Kind
    label: str
    into: str  # empty if the concept is to be hidden
    reason: str

    @property
    def edit(self) -> VocabularyEdit:
        made = Thesaurus().merged([self.label], self.into) if self.into else Thesaurus().hidden(self.label)
        return made.edits[0]._replace(said=made.edits[0].said + _AS_SUGGESTED)

    def is_open(self, concepts: ConceptList) -> bool:
        """Whether it still has something to do, after all the user's edits."""
        own = concepts.named(self.label)
        return own is not None and (not self.into or concepts.named(self.into) not in (None, own))


def own_edits(thesaurus: Thesaurus) -> Thesaurus:
    """The vocabulary without the accepted suggestions. Made from this, the list stays still under a tick."""
    return replace(thesaurus, edits=tuple(e for e in thesaurus.edits if not e.said.endswith(_AS_SUGGESTED)))


def suggested_edits(concepts: ConceptList) -> list[SuggestedEdit]:
    """Concepts to merge and to hide. One that the user has edited is left as they made it."""
    counts = concepts.among()
    merges = [
        SuggestedEdit("synonyms", concepts.label(other), concepts.label(into), reason)
        for other, into, reason in likely_synonyms(counts)
    ]
    leaving = {each.label for each in merges}
    hidden = [each for each in _to_hide(counts) if each.label not in leaving]
    return [each for each in (*merges, *hidden) if each.label not in concepts.labels.terms]


def _to_hide(counts: ConceptCounts) -> Iterator[SuggestedEdit]:
    concepts, total = counts.concepts, counts.documents
    if total < _FEWEST_DOCUMENTS:
        return
    for concept in counts.best(_LOOKED_AT).tolist():
        label, mentioning = concepts.label(concept), counts.mentioning[concept]
        if mentioning >= _NEARLY_ALL * total:
            yield SuggestedEdit("everywhere", label, "", f"In {mentioning:,} of {total:,} documents.")
        elif _is_generic(counts, concept):
            reason = f"In {mentioning:,} documents, and a keyphrase in {counts.nominating[concept]:,}."
            yield SuggestedEdit("generic", label, "", reason)


def _is_generic(counts: ConceptCounts, concept: int) -> bool:
    """Whether it has only common words, and is seldom a keyphrase where it stands."""
    concepts, mentioning = counts.concepts, counts.mentioning[concept]
    text = concepts.index.text
    if text.weak_words.padding.issuperset(text.keys.words_of(concepts.label(concept))):
        return bool(counts.nominating[concept] <= 2 * _SELDOM_KEY * mentioning)
    if not concepts.is_one_word[concept] or counts.nominating[concept] > _SELDOM_KEY * mentioning:
        return False
    if not text.keys.language.has_own_models:
        return bool(mentioning >= _IN_ITS_CORPUS * counts.documents)
    sample = sample_corpus().background.vocabulary
    (row,) = sample.rows([stem_key(concepts.label(concept))])
    return bool(row >= 0 and sample.document_frequency[row] >= _IN_ANY_FIELD * sample.documents)


def recurring_sentences(corpus: Corpus, copies: Collection[int] = ()) -> dict[str, int]:
    """The sentences that several different texts share, as stop sentences, each with its number of texts."""
    tokens = corpus.tokens
    if not len(starts := np.flatnonzero(tokens.opens)):
        return {}
    has_noun = np.logical_or.reduceat(np.isin(tokens.tag, NOUNS), starts).tolist()
    places = defaultdict[str, dict[int, int]](dict)  # by key and document, the sentence's number
    documents = tokens.document[starts].tolist()
    for number, key in enumerate(sentence_keys(tokens)):
        if has_noun[number] and documents[number] not in copies:
            places[key].setdefault(documents[number], number)
    ends, found = tokens.end[np.append(starts[1:], len(tokens.form)) - 1], dict[str, int]()
    for key in sorted(
        (k for k in places if len(places[k]) >= _FEWEST_REPEATS), key=lambda k: -len(places[k])
    ):
        document, number = next(iter(places[key].items()))
        written = corpus.documents[document].content[tokens.start[starts[number]] : ends[number]]
        sentence = " ".join(written.split()).rstrip(".:;, ") + "."
        if is_sentence(sentence) and letters_of(sentence) == key:
            found[sentence] = len(places[key])
    return dict(list(found.items())[:_MOST_SENTENCES])
