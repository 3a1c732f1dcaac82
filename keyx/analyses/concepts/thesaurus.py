"""The user's vocabulary: labels with their preferred labels, as a list of edits that can each be undone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from keyx.engine.words.term_keys import TermKeys
from keyx.errors import KeyxError, check_version
from keyx.support.wording import first_few

PREFERENCE = "vocabulary"
_VERSION = 1


class VocabularyEntry(NamedTuple):
    label: str
    preferred: str  # empty hides the label
    id: str = ""


class VocabularyEdit(NamedTuple):
    said: str  # what the user did, in words
    entries: tuple[VocabularyEntry, ...]


@dataclass(frozen=True)
class Thesaurus:
    edits: tuple[VocabularyEdit, ...] = ()
    controlled: bool = False  # only its terms count

    @cached_property
    def entries(self) -> list[VocabularyEntry]:
        """What all edits come to. No preferred label leads on to another."""
        now: dict[str, VocabularyEntry] = {}
        for edit in self.edits:
            new = _chains_followed(edit.entries)
            for label, entry in now.items():
                if moved := new.get(folded(entry.preferred)):
                    now[label] = VocabularyEntry(entry.label, moved.preferred, moved.id or entry.id)
            for label, entry in new.items():
                kept = label in now and now[label].preferred == entry.preferred
                now[label] = entry._replace(id=entry.id or now[label].id) if kept else entry
        return list(now.values())

    @cached_property
    def terms(self) -> dict[str, str]:
        """Each preferred label, with its id or an empty string."""
        by_spelling: dict[str, tuple[str, str]] = {}
        for entry in self.entries:
            label, id_ = by_spelling.get(folded(entry.preferred), (entry.preferred, ""))
            by_spelling[folded(label)] = label, id_ or entry.id
        return {label: id_ for label, id_ in by_spelling.values() if label}

    @property
    def restricts(self) -> bool:
        """Whether all that is not one of its terms is left out. It is not while it has none."""
        return self.controlled and bool(self.terms)

    def edited(self, said: str, entries: Iterable[VocabularyEntry]) -> "Thesaurus":
        return replace(self, edits=(*self.edits, VocabularyEdit(said, tuple(entries))))

    def merged(self, labels: Sequence[str], into: str) -> "Thesaurus":
        said = f"Merged {first_few([f'“{label}”' for label in labels])} into “{into}”"
        return self.edited(said, (VocabularyEntry(label, into) for label in labels))

    def renamed(self, label: str, name: str) -> "Thesaurus":
        return self.edited(f"Renamed “{label}” to “{name}”", [VocabularyEntry(label, name)])

    def hidden(self, label: str) -> "Thesaurus":
        return self.edited(f"Hid “{label}”", [VocabularyEntry(label, "")])

    def split(self, label: str, leaving: Sequence[str], staying: Sequence[str]) -> "Thesaurus":
        """Make one new concept of the variants that are `leaving`."""
        kept = [VocabularyEntry(each, label) for each in (label, *staying)]
        said = f"Split {first_few([f'“{each}”' for each in leaving])} from “{label}”"
        return self.edited(said, [*kept, *(VocabularyEntry(each, leaving[0]) for each in leaving)])

    def undone(self, edit: VocabularyEdit) -> "Thesaurus":
        """Without the latest edit that equals this one, if there is one."""
        places = [place for place, each in enumerate(self.edits) if each == edit]
        return replace(self, edits=tuple(e for place, e in enumerate(self.edits) if place not in places[-1:]))

    def to_record(self) -> dict[str, Any]:
        edits = [{"said": edit.said, "entries": list(map(list, edit.entries))} for edit in self.edits]
        return {"version": _VERSION, "controlled": self.controlled, "edits": edits}

    @classmethod
    def from_record(cls, record: Any) -> "Thesaurus":
        """The vocabulary that a corpus's preference holds. None gives an empty one."""
        if record is None:
            return cls()
        try:
            check_version(record["version"], _VERSION, "This corpus's vocabulary")
            edits = tuple(
                VocabularyEdit(_text(e["said"]), tuple(VocabularyEntry(*map(_text, r)) for r in e["entries"]))
                for e in record["edits"]
            )
            return cls(edits, bool(record["controlled"]))
        except (KeyError, TypeError) as error:
            raise KeyxError("This corpus's vocabulary is damaged. Export the corpus again.") from error


class PreferredLabels:
    """A vocabulary as it applies to one corpus: a label also covers its plural, spellings and acronym."""

    def __init__(self, thesaurus: Thesaurus, keys: TermKeys) -> None:
        self.thesaurus, self._keys = thesaurus, keys
        term = {folded(label): label for label in thesaurus.terms}
        pairs = [(entry.label, term.get(folded(entry.preferred), "")) for entry in thesaurus.entries]
        self._by_key: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._by_spelling: dict[str, str] = {}
        for label, preferred in [*pairs, *((label, label) for label in thesaurus.terms)]:
            self._by_key[keys.key(label)].append((label, preferred))
            self._by_spelling.setdefault(folded(label), preferred)

    def entry_for(self, phrase: str, key: str) -> str | None:
        """The phrase's preferred label: empty if it is hidden, and None if the vocabulary does not have it.

        Where a term was split, a spelling goes with the label that is most like it.
        """
        rivals = self._by_key.get(key) if key else None
        if not rivals:
            return self._by_spelling.get(folded(phrase))
        if len(rivals) == 1:
            return rivals[0][1]
        spelt, literal = folded(phrase), self._keys.literal
        return max(rivals, key=lambda row: (folded(row[0]) == spelt, literal(row[0]) == literal(phrase)))[1]

    def of(self, phrase: str) -> str | None:
        """What to call the phrase, or None if it is hidden or outside a controlled vocabulary."""
        preferred = self.entry_for(phrase, self._keys.key(phrase))
        return phrase if preferred is None and not self.thesaurus.restricts else preferred or None

    def applied(self, phrases: Iterable[str]) -> list[str]:
        """The phrases under their preferred labels, each once, without those that do not count."""
        return list(dict.fromkeys(filter(None, map(self.of, phrases))))


def folded(label: str) -> str:
    return " ".join(label.casefold().split())


def _chains_followed(entries: Sequence[VocabularyEntry]) -> dict[str, VocabularyEntry]:
    """The entries by label. Where a leads to b and b to c, a leads to c; a circle ends at its least label."""
    given = {folded(entry.label): entry for entry in entries}
    followed = {}
    for label, entry in given.items():
        path = [entry]
        while (following := given.get(folded(path[-1].preferred))) and following not in path:
            path.append(following)
        end = min(path[path.index(following) :]) if following else path[-1]
        followed[label] = VocabularyEntry(entry.label, end.preferred, end.id or entry.id)
    return followed


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value
