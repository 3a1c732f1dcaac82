"""The keywords that a corpus's records came with."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.peers import STEPS, Peers, text_hashes
from keyx.engine.rankers.learned.corpus_features import cells
from keyx.engine.words.base_forms import base_key
from keyx.engine.words.matching import gold_keys
from keyx.engine.words.span_keys import key_of
from keyx.engine.words.stems import stem_key
from keyx.support.arrays import Indices, Mask, owners_of, places_in

_ABBREVIATION = re.compile(r"\s*\([^()]*\)")


@dataclass(frozen=True, eq=False)
class GivenKeywords:
    """The keywords of each peer. What is asked of them leaves out those of the text that asks."""

    peers: Peers
    language: Language
    keys: Indices  # (keywords,) their span keys, ascending
    base_forms: list[str]  # (keywords,)
    spellings: list[dict[int, str]]  # (peers,) each of its keywords as it wrote it
    ids: list[str]  # (peers,) of those that have keywords
    copies: Mapping[int, list[int]]  # the peers that are one record, by the hash of any of its texts

    @classmethod
    def of(
        cls, peers: Peers, documents: Iterable[Document], copies: Mapping[int, int], language: Language
    ) -> "GivenKeywords":
        """Reads the documents once. `copies` has the position of each spare copy and that of its fullest."""
        written: list[dict[str, str]] = [{} for _ in range(len(peers))]
        ids, fullest = [""] * len(peers), set(copies.values())
        peers_of: dict[int, list[int]] = defaultdict(list)
        same_record: dict[int, list[int]] = {}
        for position, document in enumerate(documents):
            texts = text_hashes([document])
            peer = int(peers.rows_of(texts)[0])
            if position in copies or position in fullest:
                record = peers_of[copies.get(position, position)]
                record += [peer] if peer >= 0 else []
                same_record |= dict.fromkeys(texts[0].tolist(), record)
            if peer >= 0 and document.keyphrases:
                ids[peer] = ids[peer] or document.id
                for keyword in (_unabbreviated(each, language) for each in document.keyphrases):
                    written[peer].setdefault(base_key(keyword, language), keyword)
        forms = sorted({form for own in written for form in own}, key=key_of)
        number = {form: place for place, form in enumerate(forms)}
        spellings = [{number[form]: keyword for form, keyword in own.items()} for own in written]
        keys = np.array(list(map(key_of, forms)), np.uint64)
        return cls(peers, language, keys, forms, spellings, ids, same_record)

    @cached_property
    def chosen(self) -> csr_array:
        """1 where a peer has a keyword. Shape (peers, keywords)."""
        return indicator_matrix(self.spellings, len(self.keys))

    def records_with(self, keyword: int) -> Indices:
        """The peers that have a keyword, in order."""
        return self._by_keyword.indices[slice(*self._by_keyword.indptr[keyword : keyword + 2])]

    @cached_property
    def _by_keyword(self) -> csr_array:
        return self.chosen.T.tocsr()

    @cached_property
    def has_keywords(self) -> Mask:
        """Whether each peer has any keyword. Shape (peers,)."""
        return np.diff(self.chosen.indptr) > 0

    @cached_property
    def foreseen(self) -> csr_array:
        """The keywords that were likely by their records' texts alone. Shape (peers, keywords)."""
        peer, phrase = owners_of(self.chosen.indptr), places_in(self.peers.keys, self.keys)
        likely = cells(self.peers.chances, peer, phrase[self.chosen.indices]) > 0
        return csr_array((likely.astype(float), self.chosen.indices, self.chosen.indptr), self.chosen.shape)

    @cached_property
    def stems(self) -> tuple[Indices, csr_array]:
        """The keys of the keywords' stems, and which each keyword has. Shapes (stems,), (keywords, stems)."""
        plain = (
            (w for w in form.split() if w not in self.language.function_words) for form in self.base_forms
        )
        found = [{key_of(stem_key(word, self.language)) for word in words} for words in plain]
        keys = sorted({key for own in found for key in own})
        number = {key: place for place, key in enumerate(keys)}
        has_stem = indicator_matrix([[number[key] for key in own] for own in found], len(keys))
        return np.array(keys, np.uint64), has_stem

    @cached_property
    def chosen_stems(self) -> csr_array:
        """1 where a peer has a stem in any of its keywords. Shape (peers, stems)."""
        return (self.chosen @ self.stems[1]).sign()

    @cached_property
    def peers_by_phrase(self) -> csr_array:
        """Each phrase's chances in the peers, as shares of their sum and a little. Shape (phrases, peers)."""
        return csr_array(diags_array(1 / (self.peers.total_chances + STEPS)) @ self.peers.chances.T)


def indicator_matrix(rows: list, width: int) -> csr_array:
    """1 in the columns that each row lists."""
    columns = np.array([column for row in rows for column in sorted(row)], int)
    return csr_array((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])), (len(rows), width))


def _unabbreviated(keyword: str, language: Language) -> str:
    """Without an abbreviation in brackets, so that "machine learning (ML)" is "machine learning"."""
    has_abbreviation = "(" in keyword and len(gold_keys(keyword, language)) > 1
    return _ABBREVIATION.sub("", keyword) if has_abbreviation else keyword
