"""Some documents, seen against their corpus: all that a ranker is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keyx.engine.documents import Document
from keyx.engine.languages import LANGUAGES, Language
from keyx.engine.peers import FirstPass, Peers
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.text.tagging import EDITION
from keyx.engine.text.tokens import Tokens
from keyx.engine.topics.topic_model import TopicModel
from keyx.engine.words.base_forms import base_key
from keyx.engine.words.candidate_words import Vocabulary, Words, candidate_words
from keyx.engine.words.phrases import Phrases, phrases_at
from keyx.engine.words.plain_terms import plain_bonds, plain_term_spans
from keyx.engine.words.stop_lists import stop_keys
from keyx.engine.words.terms import bonds, published_spans, term_spans
from keyx.support.arrays import Indices, Mask, Matrix

_BONDS = {"english": bonds, "plain": plain_bonds}
_TERM_SPANS = {"english": term_spans, "plain": plain_term_spans}


@dataclass(frozen=True, eq=False)
class Background:
    """What fitting learned of a corpus. Any text can be ranked against it."""

    settings: FitSettings
    vocabulary: Vocabulary
    topics: TopicModel
    notes: tuple[str, ...] = ()  # what the user should know of the fit
    borrowed: bool = False  # is the sample's, as the corpus was too small for its own
    stopped_at_fit: tuple[str, ...] | None = None  # its stop words then, if `settings` has a later list
    tagger_edition: int = EDITION  # of the tagger that gave the corpus its tokens
    peers: Peers | None = None  # for Learned; without them it ranks each text as if it were alone

    @property
    def language(self) -> Language:
        return LANGUAGES[self.settings.language]

    @property
    def has_topics(self) -> bool:
        """False if the topics are borrowed from another language, so that they hold none of the words."""
        return not self.vocabulary.is_foreign

    @property
    def fitted_stop_words(self) -> tuple[str, ...]:
        """The stop words that the topics were fitted without."""
        if self.borrowed:
            return ()
        return self.settings.stop_list.words if self.stopped_at_fit is None else self.stopped_at_fit

    @property
    def missed(self) -> list[str]:
        """The stop words of the fit that the user has since taken back."""
        still = stop_keys(self.settings.stop_list.words, self.language)
        return [word for word in self.fitted_stop_words if base_key(word, self.language) not in still]

    @property
    def late_sentences(self) -> list[str]:
        """The stop sentences that the user added after the fit."""
        return [each for each in self.settings.stop_list.sentences if each not in self.fitted_stop_words]

    @cached_property
    def topic_names(self) -> list[str]:
        """Each topic's three likeliest words."""
        if not self.has_topics:
            return ["unused"] * self.topics.size
        return [", ".join(self.vocabulary.labels[word] for word in top) for top in self.topics.top_words(3)]


@dataclass(frozen=True, eq=False)
class Analysis:
    """A batch of documents against a background: their words, phrases and topics.

    Each part is computed when first asked for. No document's result depends on the others beside it.
    """

    documents: Sequence[Document]
    tokens: Tokens
    background: Background
    first_pass: FirstPass | None = None  # over these same documents

    @property
    def language(self) -> Language:
        return self.tokens.language

    @cached_property
    def words(self) -> Words:
        return candidate_words(self.tokens, self.background.settings.stop_list.words)

    @cached_property
    def bonds(self) -> tuple[Mask, Mask]:
        return _BONDS[self.language.grammar](self.words)

    @cached_property
    def phrases(self) -> Phrases:
        """The whole terms."""
        spans = _TERM_SPANS[self.language.grammar](self.words, *self.bonds)
        return phrases_at(self.words, *spans, self.background.settings.stop_list.phrases)

    @cached_property
    def _published_phrases(self) -> Phrases:
        """The papers' own candidates."""
        return phrases_at(
            self.words, *published_spans(self.words), self.background.settings.stop_list.phrases
        )

    def candidates(self, settings: Settings) -> Phrases:
        """What a method ranks that sums word scores."""
        return self._published_phrases if settings.as_published else self.phrases

    @cached_property
    def rows(self) -> Indices:
        """Each word's row of the vocabulary, or -1 if the corpus does not have it. Shape (nodes,)."""
        return self.background.vocabulary.rows(self.words.stems)[self.words.stem]

    @cached_property
    def known(self) -> Mask:
        return self.rows >= 0

    @cached_property
    def corpus_count(self) -> Indices:
        """How often each word occurs in the corpus.

        An unknown word gets its count in the text. Shape (nodes,).
        """
        return np.where(self.known, self.background.vocabulary.count[self.rows], self.words.count)

    @cached_property
    def document_frequency(self) -> Indices:
        """How many of the corpus's documents hold each word. An unknown word gets 1. Shape (nodes,)."""
        return np.where(self.known, self.background.vocabulary.document_frequency[self.rows], 1)

    @cached_property
    def topic_given_document(self) -> Matrix:
        """p(t | d). Shape (documents, topics)."""
        words, known = self.words, self.known
        return self.background.topics.fold_in(
            words.document[known], self.rows[known], words.count[known], len(self.documents)
        )

    def topic_given_word(self) -> Matrix:
        """p(t | w); an unknown word takes its document's topics. Shape (nodes, topics)."""
        topics = self.background.topics.topic_given_word(self.rows)
        if not self.known.all():
            topics[~self.known] = self.topic_given_document[self.words.document[~self.known]]
        return topics

    def written(self, phrases: Phrases, chosen: Indices) -> list[str]:
        """These phrases as they stand in their documents."""
        contents = [document.content for document in self.documents]
        places = zip(
            phrases.document[chosen].tolist(), phrases.offsets[phrases.shown[chosen]].tolist(), strict=True
        )
        return [" ".join(contents[document][start:end].split()) for document, (start, end) in places]
