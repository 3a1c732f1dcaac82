"""How often a phrase or a word was a keyphrase in the texts that a model learned from. It keeps no words."""

import base64
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from keyx.engine.words.phrases import Phrases
from keyx.engine.words.span_keys import key_of
from keyx.engine.words.stems import stem_key
from keyx.support.arrays import Indices, places_in

# A word as part of any phrase has its number changed by this, to tell it from the phrase of one word.
_AS_WORD = np.uint64(0x5851F42D4C957F2D)
# What was never a keyphrase is kept only if it stood in so many texts.
_FEWEST_TEXTS = 3


@dataclass(frozen=True, eq=False)
class Usage:
    """All shapes are (entries,)."""

    hashes: Indices  # ascending
    chosen: Indices  # texts that had it in their gold
    seen: Indices  # texts that had it among their candidates or their gold

    @classmethod
    def counted(cls, batches: Iterable[tuple[Phrases, list[tuple[str, ...]]]]) -> "Usage":
        """Count how often each phrase was a candidate, and gold. Each batch has its documents' gold."""
        chosen, seen = [np.zeros(0, np.uint32)], [np.zeros(0, np.uint32)]
        for phrases, golds in batches:
            words = phrases.words
            keys = words.stem_keys(phrases.start[phrases.first], phrases.stop[phrases.first])
            stems = words.stem_keys(words.first, words.first + 1) + _AS_WORD
            for number, gold in enumerate(golds):
                wanted = [stem_key(phrase, words.tokens.language) for phrase in gold]
                whole = np.array(list(map(key_of, wanted)), np.uint64)
                parts = np.array(list(map(key_of, " ".join(wanted).split())), np.uint64) + _AS_WORD
                there = keys[slice(*phrases.bounds[number:][:2])], stems[slice(*words.bounds[number:][:2])]
                chosen.append(np.unique(short(np.concatenate([whole, parts]))))
                seen.append(np.union1d(chosen[-1], short(np.concatenate(there))))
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

    def of(self, keys: Indices, as_words: bool = False) -> tuple[Indices, Indices]:
        """How often each of these span keys was chosen, and seen."""
        rows = rows_of(self.hashes, keys + _AS_WORD if as_words else keys)
        return np.append(self.chosen, 0)[rows], np.append(self.seen, 0)[rows]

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


def short(keys: Indices) -> Indices:
    """Span keys in 32 bits, as tables store them."""
    return (keys >> np.uint64(32)).astype(np.uint32)


def rows_of(hashes: Indices, keys: Indices) -> Indices:
    """Each span key's place among the ascending `hashes`, or -1."""
    return places_in(hashes, short(keys))


NO_USAGE = Usage.counted([])
