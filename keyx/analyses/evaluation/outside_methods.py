"""Another system's predictions, or a column of the corpus, standing as a method beside keyx's own."""

import hashlib
import json
import unicodedata
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from keyx.engine.documents import Document
from keyx.engine.rankers import METHODS, method_named
from keyx.engine.settings import require
from keyx.errors import KeyxError
from keyx.readers import find_copies
from keyx.support.strings import encodable
from keyx.support.wording import counted, first_few

LONGEST_NAME = 40
_PREFIX = "outside:"
# Paul Tol's colours that no method of keyx has.
_COLOURS = ("#EE3377", "#33BBEE", "#8877EE", "#CC3311", "#66A61E", "#BB8866")


@dataclass(frozen=True)
class OutsideMethod:
    """Ranked phrases that keyx did not extract. They need not stand in their texts."""

    name: str
    source: str  # as in "the file yake.jsonl"
    digest: str  # of the lists
    lists: Mapping[str, Sequence[str]] = field(compare=False, repr=False)  # by document id, best first

    @classmethod
    def of(cls, name: str, lists: Mapping[str, Iterable[str]], source: str = "") -> "OutsideMethod":
        name = _tidy(name)
        require(bool(name), "The predictions have no name. Give them one, such as YAKE.")
        require(len(name) <= LONGEST_NAME, f"A method's name has at most {LONGEST_NAME} characters.")
        tidy = {id_: list(dict.fromkeys(filter(None, map(_tidy, each)))) for id_, each in lists.items()}
        digest = hashlib.blake2b(json.dumps(tidy).encode(), digest_size=8).hexdigest()
        return cls(name, _tidy(source), digest, tidy)

    @property
    def key(self) -> str:
        """What stands for it where a method's name does. It has no spaces, and is no name in the registry."""
        return _PREFIX + quote(self.name, safe="")

    def phrases(self, document_id: str) -> Sequence[str]:
        return self.lists.get(document_id, ())

    def covers(self, document: Document) -> bool:
        """Whether it has answered for this document, if only with an empty list."""
        return document.id in self.lists

    def for_every_copy(self, documents: Sequence[Document]) -> "OutsideMethod":
        """The method, with its list for one copy of a text given to the copies that have none."""
        pairs = [(documents[spare].id, documents[kept].id) for spare, kept in find_copies(documents).items()]
        lists = dict(self.lists)
        for giver, taker in (*pairs, *(pair[::-1] for pair in pairs)):
            if giver in lists:
                lists.setdefault(taker, lists[giver])
        return OutsideMethod.of(self.name, lists, self.source)

    def missing_note(self, documents: Sequence[Document]) -> str:
        """The start of a sentence on those of the documents that it lacks; empty if it lacks none."""
        if not (missing := [document.id for document in documents if not self.covers(document)]):
            return ""
        among = f"{len(missing):,} of {counted(len(documents), 'document')}"
        return f"{self.name} has no predictions for {among} ({first_few(missing)})"


def is_outside(method: str) -> bool:
    return method.startswith(_PREFIX)


def is_method(name: str) -> bool:
    """Whether a name, as from a file or an address, is that of a method of keyx or an outside one."""
    return name in METHODS or is_outside(name)


def name_of(method: str) -> str:
    """What files and commands call a method, of keyx or outside."""
    return unquote(method.removeprefix(_PREFIX))


def label_of(method: str) -> str:
    return name_of(method) if is_outside(method) else method_named(method).label


def colour_of(method: str) -> str:
    if is_outside(method):
        return _COLOURS[zlib.crc32(method.encode()) % len(_COLOURS)]
    return method_named(method).colour


def check_name(name: str, beside: Iterable[str]) -> None:
    """Raise if a reader could take the name for that of one of these methods."""
    for method in beside:
        if name.casefold() in (name_of(method).casefold(), label_of(method).casefold()):
            other = "one of keyx's own methods" if method in METHODS else "other predictions"
            raise KeyxError(f"“{name}” is the name of {other}. Choose another, such as “my {name}”.")


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(encodable(text).split()))
