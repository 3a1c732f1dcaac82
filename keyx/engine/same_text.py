"""Whether two texts are the same: by their words, whatever their title, case, spacing and punctuation.

`readers.copies` finds a corpus's copies by this, and a model knows its training texts by it. Models store
these hashes, so a change in how they are made is a new format of model.
"""

import base64
import hashlib
import html
import re
import string
import struct
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from keyx.engine.documents import Document

# About 15 words. Two people may well write the same text that is shorter, as in answer to a survey.
FEWEST_LETTERS = 70
# A text's sketch is the lowest hashes of its shingles, which are its runs of so many letters (Broder, 1997).
_SHINGLE, _SKETCH = 24, 16
# A text that has this much of another's sketch differs from it by a title, a notice or some clean-up.
_SHARED = 11
# Only the lowest eighth of the hashes can be in a sketch, so a text of under some 150 letters has none.
_HIGHEST = 2**29
_WEIGHTS = [pow(0x9E3779B97F4A7C15, power + 1, 2**64) for power in range(_SHINGLE)]
SIGNATURE = re.compile(r"[^:]+|[^:]*:(?:[A-Za-z0-9+/]{86}==)?")
_TAG = re.compile(r"</?[A-Za-z][\w:-]*(?: [^<>=]{1,40}=[^<>]{1,200})? ?/?>")
_NOT_ASCII_LETTERS = bytes(set(range(128)) - set((string.ascii_letters + string.digits).encode()))


def letters_of(text: str) -> str:
    """A text's letters and digits in lower case, without accents, HTML tags and entities."""
    text = _TAG.sub("", html.unescape(text))
    folded = unicodedata.normalize("NFKD", text).casefold().encode(errors="ignore")
    # Bytes are quick to sift, and leave the pattern little to find.
    letters = folded.translate(None, _NOT_ASCII_LETTERS).decode()
    return letters if letters.isascii() else re.sub(r"\W", "", letters)


def text_keys(document: Document, fewest_letters: int = FEWEST_LETTERS) -> set[str]:
    """Hashes of the text with its title and without. Two documents that share one are the same text."""
    title, text = letters_of(document.title), letters_of(document.text)
    if len(text or title) < fewest_letters:
        return set()
    spellings = {title + text, text or title}
    return {hashlib.blake2b(each.encode(), digest_size=6).hexdigest() for each in spellings if each}


def nearly_same(first: Document, second: Document) -> bool:
    """Whether either holds most of the other's text word for word."""
    return any(
        len(_shingles(one.content).intersection(_sketch(other))) >= _SHARED
        for one, other in ((first, second), (second, first))
    )


def signatures(documents: Iterable[Document]) -> frozenset[str]:
    return frozenset(map(signature, documents))


def signature(document: Document) -> str:
    """What a model keeps to know a text again: its keys and its sketch, and none of its words."""
    sketch = base64.b64encode(b"".join(struct.pack("<I", each) for each in _sketch(document))).decode()
    return f"{','.join(sorted(text_keys(document, 1)))}:{sketch}"


class KnownTexts:
    """The texts that have these signatures. `document in known` also holds if it was cleaned otherwise.

    In a model of format 1, a signature is a document's fingerprint alone.
    """

    def __init__(self, signatures: Iterable[str]) -> None:
        self._answers: dict[int, bool] = {}  # Pages ask about the same documents at every click.
        self._keys: set[str] = set()
        self._texts_with: dict[int, list[int]] = defaultdict(list)
        for number, each in enumerate(signatures):
            keys, _, sketch = each.partition(":")
            self._keys.update(keys.split(","))
            for (shingle,) in struct.iter_unpack("<I", base64.b64decode(sketch)):
                self._texts_with[shingle].append(number)

    def __contains__(self, document: Document) -> bool:
        asked = hash((document.title, document.text))
        if asked not in self._answers:
            self._answers[asked] = bool(self._keys) and self._holds(document)
        return self._answers[asked]

    def _holds(self, document: Document) -> bool:
        fingerprints = document.fingerprint, replace(document, title="").fingerprint
        if not self._keys.isdisjoint([*text_keys(document, 1), *fingerprints]):
            return True
        shingles = self._texts_with.keys() & _shingles(document.content)
        shared = Counter(text for shingle in shingles for text in self._texts_with[shingle])
        return max(shared.values(), default=0) >= _SHARED


def _sketch(document: Document) -> list[int]:
    lowest = sorted(_shingles(document.text))[:_SKETCH]
    return lowest if len(lowest) == _SKETCH else []


def _shingles(text: str) -> set[int]:
    import numpy as np

    codes = np.frombuffer(letters_of(text).encode("utf-32-le"), "<u4").astype(np.uint64)
    if len(codes) < _SHINGLE:
        return set()
    hashes = np.convolve(codes, np.array(_WEIGHTS, np.uint64), "valid") >> np.uint64(32)
    return set(hashes[hashes < _HIGHEST].tolist())
