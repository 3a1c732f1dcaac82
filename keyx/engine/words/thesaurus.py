"""The user's vocabulary: a list of edits that can each be undone, and the preferred labels that they give."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from keyx.errors import KeyxError, check_version
from keyx.support.wording import first_few

if TYPE_CHECKING:
    from keyx.engine.words.term_keys import TermKeys

PREFERENCE = "vocabulary"
_VERSION = 1
# A word of so many capitals or fewer is an acronym, even if small letters spell a word with it.
_SHORT = 4


class VocabularyEntry(NamedTuple):
    label: str
    preferred: str  # empty hides the label, and with it all labels that lead to it
    id: str = ""

    @property
    def term(self) -> str:
        """The preferred label, also if it is hidden."""
        return self.preferred or self.label


class VocabularyEdit(NamedTuple):
    said: str  # what the user did, in words that open with the verb
    entries: tuple[VocabularyEntry, ...]

    @property
    def verb(self) -> str:
        return self.said.partition(" ")[0]


@dataclass(frozen=True)
class Thesaurus:
    """The vocabulary as it is stored. `PreferredLabels` says what its edits come to."""

    edits: tuple[VocabularyEdit, ...] = ()
    controlled: bool = False  # only its terms count

    def edited(self, said: str, entries: Iterable[VocabularyEntry]) -> "Thesaurus":
        """With one more edit, unless that only repeats the latest."""
        edit = VocabularyEdit(said, tuple(entries))
        return self if self.edits[-1:] == (edit,) else replace(self, edits=(*self.edits, edit))

    def merged(self, labels: Sequence[str], into: str) -> "Thesaurus":
        said = f"Merged {_quoted(labels)} into “{into}”"
        return self.edited(said, (VocabularyEntry(label, into) for label in labels))

    def renamed(self, label: str, name: str) -> "Thesaurus":
        return self.edited(f"Renamed “{label}” to “{name}”", [VocabularyEntry(label, name)])

    def hidden(self, label: str) -> "Thesaurus":
        return self.edited(f"Hid “{label}”", [VocabularyEntry(label, "")])

    def added(self, label: str) -> "Thesaurus":
        """With this label as a term. If it was hidden, it is back with its other labels and its id."""
        return self.edited(f"Added “{label}”", [VocabularyEntry(label, label)])

    def split(self, label: str, leaving: Sequence[str], staying: Sequence[str]) -> "Thesaurus":
        """Make one new concept of the variants that are `leaving`. Those `staying` would else go along."""
        kept = [VocabularyEntry(each, label) for each in (label, *staying)]
        said = f"Split {_quoted(leaving)} from “{label}”"
        return self.edited(said, [*kept, *(VocabularyEntry(each, leaving[0]) for each in leaving)])

    def undone(self, edit: VocabularyEdit) -> "Thesaurus":
        """Without the latest edit that equals this one, if there is one. The later edits still hold."""
        if edit not in self.edits:
            return self
        place = len(self.edits) - 1 - self.edits[::-1].index(edit)
        later = self.edits[place + 1 :]
        if edit.verb == "Renamed":
            later = _under_old_name(later, *edit.entries[0][:2])
        return replace(self, edits=(*self.edits[:place], *later))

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
    """A vocabulary as it applies to one corpus: a label also covers its plural, spellings and acronym.

    A later edit overrules an earlier one in all those forms. Only one edit can part them, as a split does.
    """

    def __init__(self, thesaurus: Thesaurus, keys: "TermKeys") -> None:
        self.thesaurus, self._keys = thesaurus, keys
        # By folded label. A term has an entry of its own, which holds its spelling and its id.
        self._entries: dict[str, VocabularyEntry] = {}
        self._by_key: dict[str, dict[str, None]] = defaultdict(dict)  # the folded labels, in order
        for edit in thesaurus.edits:
            self._apply(edit.entries)
        self.entries = [
            entry if _is_term(entry) else VocabularyEntry(entry.label, term.term, term.id)
            for entry in self._entries.values()
            for term in [self._term_of(entry)]
        ]
        # Each preferred label that is not hidden, with its id or an empty string.
        self.terms = {each.preferred: each.id for each in self.entries if each.preferred and _is_term(each)}
        # Whether all that is not one of its terms is left out. It is not while it has none.
        self.restricts = thesaurus.controlled and bool(self.terms)
        self._in_capitals = 2 * sum(entry.label.isupper() for entry in self.entries) > len(self.entries)

    def entry_for(self, phrase: str, key: str) -> str | None:
        """The phrase's preferred label: empty if it is hidden, and None if the vocabulary lacks it."""
        entry = self._covering(phrase, key)
        return entry and self._term_of(entry).preferred

    def hidden_as(self, phrase: str) -> str | None:
        """The hidden term that the phrase belongs to, if there is one."""
        entry = self._covering(phrase, self._keys.key(phrase))
        return entry.term if entry and not self._term_of(entry).preferred else None

    def of(self, phrase: str) -> str | None:
        """What to call the phrase, or None if it is hidden or outside a controlled vocabulary."""
        preferred = self.entry_for(phrase, self._keys.key(phrase)) if self._entries else None
        return phrase if preferred is None and not self.restricts else preferred or None

    def applied(self, phrases: Iterable[str]) -> list[str]:
        """The phrases under their preferred labels, each once, without those that do not count."""
        return list(dict.fromkeys(filter(None, map(self.of, phrases))))

    def left_out(self, phrases: Iterable[str]) -> list[str]:
        return [phrase for phrase in phrases if self.of(phrase) is None]

    def _term_of(self, entry: VocabularyEntry) -> VocabularyEntry:
        return self._entries[folded(entry.term)]

    def _covering(self, phrase: str, key: str) -> VocabularyEntry | None:
        """The entry that holds for the phrase. Where a term was split, it is the one most like the phrase."""
        listed = (self._entries[label] for label in self._by_key.get(key or folded(phrase), ()))
        rivals = [entry for entry in listed if not self._is_homonym(entry.label, phrase)]
        if len(rivals) < 2:
            return rivals[0] if rivals else None
        spelt, literal = folded(phrase), self._keys.literal
        return max(
            rivals, key=lambda one: (folded(one.label) == spelt, literal(one.label) == literal(phrase))
        )

    def _is_homonym(self, label: str, phrase: str) -> bool:
        """Whether one is an acronym and the other a word, and the corpus never writes it as the label does.

        So the program "VESPA" is not the wasp "Vespa", nor a "cap" the "CAP".
        """
        if not label.isalpha() or not folded(phrase).startswith(folded(label)):
            return False
        uses = self._keys.uses
        if label.istitle() and phrase.isupper():
            return not (uses.get(label) or uses.get(label.lower()))
        is_acronym = label.isupper() and len(label) <= _SHORT and not self._in_capitals
        return is_acronym and phrase.islower() and not uses.get(label)

    def _apply(self, entries: Sequence[VocabularyEntry]) -> None:
        new, old = _chains_followed(entries), self._entries
        keys = {spelt: self._keys.key(spelt) for entry in new.values() for spelt in (entry.label, entry.term)}
        for label in [label for label in new if label not in old]:
            if overruled := self._covering(new[label].label, keys[new[label].label]):
                new.setdefault(folded(overruled.label), VocabularyEntry(overruled.label, new[label].term))

        # A term takes its other labels along, and its id if the new term has none.
        moved = {label: new[label].term for label in new if label in old and _is_term(old[label])}
        for label in sorted(moved, key=lambda label: not _is_term(new[label])):
            term = folded(moved[label])
            new[term] = new[term]._replace(id=new[term].id or old[label].id)
        for label, entry in old.items():
            if label not in new and folded(entry.term) in moved:
                new[label] = VocabularyEntry(entry.label, moved[folded(entry.term)])

        for label, entry in new.items():
            # A label stays as it was first spelt, which is how the corpus has it.
            old[label] = entry._replace(label=old[label].label) if label in old else entry
        for spelt, key in keys.items():
            self._by_key[key or folded(spelt)][folded(spelt)] = None


def folded(label: str) -> str:
    return " ".join(label.casefold().split())


def _is_term(entry: VocabularyEntry) -> bool:
    return folded(entry.label) == folded(entry.term)


def _chains_followed(entries: Sequence[VocabularyEntry]) -> dict[str, VocabularyEntry]:
    """The entries by folded label, with one for each term, which gets the first id of its labels.

    Where a leads to b and b to c, a leads to c. A circle ends at its least label.
    """
    given = {folded(entry.term): VocabularyEntry(entry.term, entry.term) for entry in reversed(entries)}
    given = dict(reversed(given.items())) | {folded(entry.label): entry for entry in entries}
    followed: dict[str, VocabularyEntry] = {}
    for label in given:
        path: dict[str, None] = {}
        while label not in path and label not in followed:
            path[label] = None
            label = folded(given[label].term)
        if label in path:
            end = min(list(path)[list(path).index(label) :])
            followed[end] = (
                given[end] if _is_term(given[end]) else given[end]._replace(preferred=given[end].label)
            )
            label = end
        term = folded(followed[label].term)
        for each in path:
            followed.setdefault(each, VocabularyEntry(given[each].label, followed[term].term))
            followed[term] = followed[term]._replace(id=followed[term].id or given[each].id)
    return {label: followed[label] for label in given}


def _under_old_name(edits: Sequence[VocabularyEdit], old: str, new: str) -> tuple[VocabularyEdit, ...]:
    """The edits that followed a renaming, as they would have been made without it."""

    def restored(label: str) -> str:
        return old if folded(label) == folded(new) else label

    for split in (edit for edit in edits if edit.verb == "Split"):
        staying = split.entries[0].preferred
        if any(folded(label) == folded(old) and to != staying for label, to, _ in split.entries):
            return tuple(edits)  # The old name is another concept's by now.
    rewritten: list[VocabularyEdit] = []
    for place, edit in enumerate(edits):
        names_it = any(folded(new) in map(folded, entry[:2]) for entry in edit.entries)
        if names_it and edit.verb == "Loaded":  # A file means its own labels, and so do the edits after it.
            return (*rewritten, *edits[place:])
        entries = tuple(
            VocabularyEntry(restored(label), restored(to), id_) for label, to, id_ in edit.entries
        )
        is_void = edit.verb == "Renamed" and entries[0].label == entries[0].preferred
        if not is_void:
            rewritten.append(VocabularyEdit(edit.said.replace(f"“{new}”", f"“{old}”"), entries))
    return tuple(rewritten)


def _quoted(labels: Sequence[str]) -> str:
    return first_few([f"“{label}”" for label in labels])


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value
