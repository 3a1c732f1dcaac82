"""Candidates with their features and labels: what the ranker learns from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, Language
from keyx.engine.rankers.learned.candidates import wide_phrases
from keyx.engine.rankers.learned.features import Features, features_of
from keyx.engine.rankers.learned.rivals import with_rivals
from keyx.engine.rankers.learned.stages import Stages
from keyx.engine.rankers.learned.usage import NO_USAGE, Usage
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import Settings
from keyx.engine.words.matching import gold_forms, phrase_keys
from keyx.engine.words.phrases import Phrases
from keyx.support.arrays import Indices, Mask, Vector


@dataclass(frozen=True)
class Labels:
    """One document's stem keys. `wrong` is None for gold, where all that is not right is wrong."""

    right: frozenset[str]
    wrong: frozenset[str] | None = None

    @classmethod
    def of_gold(cls, document: Document, language: Language = ENGLISH) -> "Labels":
        return cls(frozenset(gold_forms(document.keyphrases, language=language)))

    @classmethod
    def of_judgements(
        cls, accepted: Iterable[str], rejected: Iterable[str], language: Language = ENGLISH
    ) -> "Labels":
        return cls(frozenset(phrase_keys(accepted, language)), frozenset(phrase_keys(rejected, language)))

    def knows(self, key: str) -> bool:
        return self.wrong is None or key in self.right or key in self.wrong


@dataclass(frozen=True, eq=False)
class PhraseExamples:
    """Candidates with their labels. Documents and candidates are numbered right through the batches."""

    documents: list[Document]
    labels: Sequence[Labels]  # (documents,)
    batches: list[tuple[Analysis, Phrases]]
    document: Indices  # (candidates,)
    language: Language = ENGLISH
    _features: dict[Usage, list[Features]] = field(default_factory=dict)

    @classmethod
    def of(cls, analyses: Iterable[Analysis], labels: Sequence[Labels] | None = None) -> "PhraseExamples":
        """Find the candidates of these documents. Without `labels`, the documents' gold serves."""
        documents, batches, owners = list[Document](), [], [np.zeros(0, int)]
        language = ENGLISH
        for analysis in analyses:
            language = analysis.language
            if len(phrases := wide_phrases(analysis)):
                batches.append((analysis, phrases))
                owners.append(phrases.document + len(documents))
            documents += analysis.documents
        labels = [Labels.of_gold(each, language) for each in documents] if labels is None else labels
        return cls(documents, labels, batches, np.concatenate(owners), language)

    @cached_property
    def right(self) -> Mask:
        """Whether each candidate is a keyphrase. Shape (candidates,)."""
        return np.array([key in labels.right for key, labels in self._keys()], bool)

    @cached_property
    def known(self) -> Mask:
        """False for a candidate that nobody has judged. Shape (candidates,)."""
        return np.array([labels.knows(key) for key, labels in self._keys()], bool)

    @property
    def complete(self) -> bool:
        return all(labels.wrong is None for labels in self.labels)

    @property
    def reach(self) -> float:
        """The share of the keyphrases that are candidates. Several candidates may have the stems of one."""
        places = zip(self.document.tolist(), self._keys(), strict=True)
        met = {(document, key) for document, (key, labels) in places if key in labels.right}
        return len(met) / sum(len(labels.right) for labels in self.labels)

    @property
    def longest(self) -> int:
        """The tokens of the longest document."""
        return max(int(np.diff(analysis.tokens.bounds).max()) for analysis, _ in self.batches)

    def features(self, log_odds: Vector | None = None, usage: Usage = NO_USAGE) -> Features:
        """What a first stage sees, or the stage after the one that gave these log-odds."""
        parts = [features for _, features in self._described(usage)]
        if log_odds is not None:
            pieces = np.split(log_odds, np.cumsum([len(phrases) for _, phrases in self.batches])[:-1])
            described = zip(self._described(usage), pieces, strict=True)
            parts = [with_rivals(features, phrases, piece) for (phrases, features), piece in described]
        return Features(parts[0].names, np.vstack([part.values for part in parts]))

    def log_odds(self, stages: Stages) -> Vector:
        """Each candidate's log-odds under these stages. Shape (candidates,)."""
        batches = zip(self.batches, self._described(stages.usage), strict=True)
        return np.concatenate([np.zeros(0), *(stages.log_odds(batch[0], *each) for batch, each in batches)])

    def best_keys(self, log_odds: Vector, top: int, says_once: bool) -> list[list[str]]:
        """The keys of each document's best phrases under these log-odds, as its list would have them."""
        found: list[list[str]] = [[] for _ in self.documents]
        first = 0
        for analysis, phrases in self.batches:
            scores = log_odds[first : first + len(phrases)]
            ranking = Ranking(analysis, Settings("learned"), phrases, scores, says_once=says_once)
            # Phrases with the same stems count once, as in any scoring.
            for rows in filter(len, ranking.best(top)):
                keys = dict.fromkeys(map(phrases.key, rows.tolist()))
                found[self.document[first + rows[0]]] = list(keys)
            first += len(phrases)
        return found

    def _described(self, usage: Usage) -> list[tuple[Phrases, Features]]:
        """Each batch's candidates with their features. Models without a usage of their own share these."""
        if usage not in self._features:
            self._features.clear()
            self._features[usage] = [features_of(*batch, usage) for batch in self.batches]
        return [
            (phrases, found) for (_, phrases), found in zip(self.batches, self._features[usage], strict=True)
        ]

    def _keys(self) -> Iterable[tuple[str, Labels]]:
        keys = (key for _, phrases in self.batches for key in phrases.keys)
        return zip(keys, (self.labels[owner] for owner in self.document.tolist()), strict=True)
