"""How often a phrase or a word was a keyphrase in the texts that a model learned from. It keeps no words."""

import base64
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from keyx.engine.words.phrases import Phrases
from keyx.engine.words.span_keys import key_of
from keyx.engine.words.stems import stem_key
from keyx.support.arrays import Indices, places_in

# Each role has counts of its own, under a span key plus the role's number.
AS_WORD = np.uint64(0x5851F42D4C957F2D)  # a word of any phrase
AS_CANDIDATE = np.uint64(0x2545F4914F6CDD1D)  # a phrase, in the texts where it stands
AS_FIRST = np.uint64(0x94D049BB133111EB)  # the first word of a longer candidate
AS_LAST = np.uint64(0xBF58476D1CE4E5B9)  # its last word
# What was never a keyphrase is kept only if it stood in so many texts.
_FEWEST_TEXTS = 3


@dataclass(frozen=True, eq=False)
class Usage:
    """All shapes are (entries,). For the first and the last word, it counts candidates in place of texts."""

    hashes: Indices  # ascending
    chosen: Indices  # texts that had it in their gold
    seen: Indices  # texts that had it among their candidates or their gold

    @classmethod
    def counted(cls, batches: Iterable[tuple[Phrases, list[tuple[str, ...]]]]) -> "Usage":
        """Count how often each phrase was a candidate, and gold. Each batch has its documents' gold."""
        chosen: list[Indices] = [np.zeros(0, np.uint32)]
        seen = chosen.copy()
        for phrases, golds in batches:
            for in_gold, in_text in _entries(phrases, golds):
                chosen.append(in_gold)
                seen.append(in_text)
        hashes, texts = np.unique(np.concatenate(seen), return_counts=True)
        times = np.bincount(np.searchsorted(hashes, np.concatenate(chosen)), minlength=len(hashes))
        return cls(hashes, times, texts)

    @classmethod
    def pooled(cls, parts: Sequence["Usage"]) -> "Usage":
        """The sum of several counts, without what is too rare to tell anything."""
        hashes, row = np.unique(np.concatenate([part.hashes for part in parts]), return_inverse=True)
        chosen = np.bincount(row, np.concatenate([part.chosen for part in parts])).astype(int)
        seen = np.bincount(row, np.concatenate([part.seen for part in parts])).astype(int)
        kept = (chosen > 0) | (seen >= _FEWEST_TEXTS)
        return cls(hashes[kept], chosen[kept], seen[kept])

    def of(self, keys: Indices) -> tuple[Indices, Indices]:
        """How often each of these span keys was chosen, and seen. For a role, add its number to them."""
        rows = rows_of(self.hashes, keys)
        return np.append(self.chosen, [0])[rows], np.append(self.seen, [0])[rows]

    def to_text(self) -> str:
        table = np.array([np.diff(self.hashes, prepend=0), self.chosen, self.seen], "<u4")
        planes = table.view(np.uint8).reshape(3, -1, 4).transpose(0, 2, 1)  # Like bytes together pack best.
        return base64.b64encode(zlib.compress(planes.tobytes(), 9)).decode()

    @classmethod
    def from_text(cls, text: str) -> "Usage":
        """Raises ValueError for other text."""
        try:
            packed = zlib.decompressobj().decompress(base64.b64decode(text), 120_000_000)
        except zlib.error as error:
            raise ValueError(str(error)) from error
        planes = np.frombuffer(packed, np.uint8).reshape(3, 4, -1)
        steps, chosen, seen = planes.transpose(0, 2, 1).copy().view("<u4")[..., 0]
        return cls(np.cumsum(steps, dtype=np.uint32), chosen, seen)


def _entries(phrases: Phrases, golds: list[tuple[str, ...]]) -> Iterator[tuple[Indices, Indices]]:
    """For each document, the hashes that count as chosen, and those that count as seen."""
    words, start, stop = phrases.words, phrases.start[phrases.first], phrases.stop[phrases.first]
    keys, stems = words.stem_keys(start, stop), words.stem_keys(words.first, words.first + 1) + AS_WORD
    first, last = words.stem_keys(start, start + 1) + AS_FIRST, words.stem_keys(stop - 1, stop) + AS_LAST

    def with_roles(hashes: Indices, rows: Indices) -> Indices:
        longer = rows[stop[rows] - start[rows] > 1]
        roles = np.concatenate([np.unique(keys[rows]) + AS_CANDIDATE, first[longer], last[longer]])
        return np.concatenate([hashes, short(roles)])

    for number, gold in enumerate(golds):
        wanted = [stem_key(phrase, words.tokens.language) for phrase in gold]
        whole = np.array(list(map(key_of, wanted)), np.uint64)
        parts = np.array(list(map(key_of, " ".join(wanted).split())), np.uint64) + AS_WORD
        own = np.arange(*phrases.bounds[number : number + 2])
        chosen = np.unique(short(np.concatenate([whole, parts])))
        there = np.concatenate([keys[own], stems[slice(*words.bounds[number : number + 2])]])
        seen = np.union1d(chosen, short(there))
        yield with_roles(chosen, own[np.isin(keys[own], whole)]), with_roles(seen, own)


def short(keys: Indices) -> Indices:
    """Span keys in 32 bits, as tables store them."""
    return (keys >> np.uint64(32)).astype(np.uint32)


def rows_of(hashes: Indices, keys: Indices) -> Indices:
    """Each span key's place among the ascending `hashes`, or -1."""
    return places_in(hashes, short(keys))


NO_USAGE = Usage.counted([])
