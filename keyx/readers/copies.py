"""The copies among documents: the same text, or the same record by its DOI or by its title and year."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from keyx.engine.documents import Document
from keyx.engine.same_text import FEWEST_LETTERS, letters_of, nearly_same, text_keys
from keyx.readers.stages.column_labels import DOI, YEAR, doi_in, labelled_value

# Many a record of one year has a short title with one of these words.
_COMMON_IN_TITLES = re.compile(
    r"\b(?:[eé]ditorial\w*|editors?|introduc[ct]i[oó]n|pr[eé]face|foreword|vorwort|einleitung|conclusions?"
    r"|errat\w+|corrigend\w+|corrections?|reply|response|comment(?:s|ary)?|book reviews?|letters?|issue|news"
    r"|obituary|front matter|contents|index|abstracts|untitled|no title|not available)\b",
    re.IGNORECASE,
)
_SHORT_TITLE, _TELLING_TITLE = 6, 5  # in words
# A title or a DOI that has more texts than this names a question or a volume, not a record.
_MOST_VERSIONS = 4
# A copy whose text is shorter than this share of the longest has been cut off.
_WHOLE = 0.8
# Ids or timestamps name rows if, of those that recur, nearly all recur with their text, and several texts do.
_NEARLY_ALL, _FEWEST_TEXTS = 0.9, 3
_RENAMED = re.compile(r"-[2-9]$")  # as the import renames an id that came before
_TIMESTAMP = re.compile(r".{6,30}[0-9]:[0-9]{2}.{0,20}")


def find_copies(documents: Iterable[Document]) -> dict[int, int]:
    """The position of each spare copy, and that of the fullest copy, which stands for it.

    It goes through the documents twice, and holds only those in memory that share a key with another.
    """
    suspects, repeated_rows = _sharing_a_key(documents)
    if not suspects:
        return {}
    entries = [
        _Entry.of(position, document) for position, document in enumerate(documents) if position in suspects
    ]
    groups = {entry.position: [entry] for entry in entries}
    by_position = {entry.position: entry for entry in entries}
    rows = ((by_position[first], by_position[second]) for first, second in repeated_rows)
    for first, second in chain(_matches(entries), rows):
        if (larger := groups[first.position]) is not (smaller := groups[second.position]):
            larger += smaller
            groups.update((entry.position, larger) for entry in smaller)
    spare: dict[int, int] = {}
    for position, group in groups.items():
        if position == group[0].position:
            kept = _fullest(group).position
            spare |= {entry.position: kept for entry in group if entry.position != kept}
    return dict(sorted(spare.items()))


def without_copies(documents: Sequence[Document]) -> list[Document]:
    spare = find_copies(documents)
    return [document for position, document in enumerate(documents) if position not in spare]


def text_names(documents: Sequence[Document]) -> list[str]:
    """A hash for each document that its copies share. Sorting by it shuffles, whatever the files' order."""
    spare = find_copies(documents)
    return [documents[spare.get(position, position)].fingerprint for position in range(len(documents))]


def counted_once(copies: int) -> str:
    """What to say of a result that leaves out so many spare copies."""
    are = "1 copy is" if copies == 1 else f"{copies:,} copies are"
    return f"Each text counts once, so {are} left out."


@dataclass(frozen=True, slots=True)
class _Entry:
    position: int
    document: Document
    texts: set[str]  # from `text_keys`
    doi: str
    title_and_year: str  # empty if it lacks either, or if many records have its title

    @classmethod
    def of(cls, position: int, document: Document) -> "_Entry":
        doi = doi_in(labelled_value(document.metadata, DOI) or document.id).lower()
        year, title = labelled_value(document.metadata, YEAR), document.title
        is_common = len(title.split()) <= _SHORT_TITLE and _COMMON_IN_TITLES.search(title)
        letters = letters_of(title) if year and not is_common else ""
        return cls(position, document, text_keys(document), doi, f"{letters} {year}" if letters else "")

    @property
    def keys(self) -> list[str]:
        return [key for key in (*self.texts, self.doi, self.title_and_year) if key]


def _sharing_a_key(documents: Iterable[Document]) -> tuple[set[int], list[tuple[int, int]]]:
    """The positions of all that may be copies, and the pairs that are one row of a table exported twice."""
    hashes, positions, texts, ids, timestamps = (array("q") for _ in range(5))
    earlier_ids = set[str]()
    for position, document in enumerate(documents):
        for key in _Entry.of(position, document).keys:
            hashes.append(hash(key))
            positions.append(position)
        texts.append(hash((document.title, document.text)))
        given_id = _RENAMED.sub("", document.id)
        ids.append(hash(given_id if given_id in earlier_ids else document.id))
        earlier_ids.add(document.id)
        timestamps.append(hash(next(filter(_TIMESTAMP.fullmatch, document.metadata.values()), position)))
    rows = [*_repeated_rows(ids, texts), *_repeated_rows(timestamps, texts)]
    counts = Counter(hashes)
    sharing = {position for position, key in zip(positions, hashes, strict=True) if counts[key] > 1}
    return sharing.union(*rows), rows


def _repeated_rows(names: Sequence[int], texts: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs of positions with one name and one text, however short, if the names are those of rows.

    Two people may give one answer in the same minute, or have the same number in two surveys. But then most
    others who share a name differ in their texts.
    """
    first_with: dict[int, int] = {}
    pairs = ((first_with.setdefault(name, position), position) for position, name in enumerate(names))
    recurring = [(first, later) for first, later in pairs if first != later]
    same = [(first, later) for first, later in recurring if texts[first] == texts[later]]
    different_texts = len({texts[first] for first, _ in same})
    return same if len(same) >= _NEARLY_ALL * len(recurring) and different_texts >= _FEWEST_TEXTS else []


def _matches(entries: Sequence[_Entry]) -> Iterator[tuple[_Entry, _Entry]]:
    """Pairs that are the same text or the same record."""
    by_key: dict[str, list[_Entry]] = defaultdict(list)
    # One that lacks a DOI or a text comes last, so that it cannot join two records that differ in them.
    for entry in sorted(entries, key=lambda entry: (not entry.doi, not entry.document.text)):
        for key in entry.keys:
            by_key[key].append(entry)
    for key, group in by_key.items():
        if key in group[0].texts:
            yield from ((group[0], entry) for entry in group[1:])
        elif len(group) > 1:
            yield from _same_records(group, by_doi=key == group[0].doi)


def _same_records(group: Sequence[_Entry], by_doi: bool) -> Iterator[tuple[_Entry, _Entry]]:
    """The pairs that are one record, among entries with one DOI or with one title and year."""
    texts = [letters_of(entry.document.text) for entry in group if entry.document.text]
    if by_doi:
        versions = len(set(texts)) or len({letters_of(entry.document.title) for entry in group})
    else:  # Equal short answers to one question are each a text of their own.
        long = [text for text in texts if len(text) >= FEWEST_LETTERS]
        versions = len(set(long)) + len(texts) - len(long)
    if versions > _MOST_VERSIONS:
        return
    records: list[_Entry] = []
    for entry in group:
        same = next((each for each in records if _is_same_record(each, entry, by_doi, versions)), None)
        if same:
            yield same, entry
        elif len(records) < _MOST_VERSIONS:
            records.append(entry)


def _is_same_record(first: _Entry, second: _Entry, by_doi: bool, versions: int) -> bool:
    one, other = first.document, second.document
    if first.doi and second.doi and first.doi != second.doi:
        return False
    if first.texts & second.texts or nearly_same(one, other):
        return True
    # Two versions may be a text and its translation; more are rather the parts of something.
    if versions > 2 and bool(one.text) == bool(other.text):
        return False
    from_two_databases = one.metadata.keys() != other.metadata.keys()
    has_telling_title = len(one.title.split()) >= _TELLING_TITLE
    return by_doi or from_two_databases or has_telling_title or not (one.text and other.text)


def _fullest(copies: Sequence[_Entry]) -> _Entry:
    longest = max(len(entry.document.text) for entry in copies)

    def fullness(entry: _Entry) -> tuple[int, ...]:
        document = entry.document
        return (
            len(document.text) >= _WHOLE * longest,
            bool(document.keyphrases),
            # A text that is kept for testing stays so, whichever of its copies says it.
            document.metadata.get("split", "").lower().startswith("test"),
            bool(labelled_value(document.metadata, YEAR)),
            len(letters_of(document.title)) + len(letters_of(document.text)),
            sum(map(bool, document.metadata.values())),
            -entry.position,
        )

    return max(copies, key=fullness)
