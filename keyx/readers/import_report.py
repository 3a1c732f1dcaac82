"""What an import read, changed and left out. Plain data, stored with the corpus."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from keyx.engine.languages import ENGLISH, LANGUAGES, Language
from keyx.errors import KeyxError, check_version
from keyx.support.wording import NAMED_IN_A_MESSAGE, counted, first_few

# Format 2 has each text's language, where format 1 listed those that were not in English.
FORMAT = 2
UNNAMED = "?"  # the language of such a text
CASES_KEPT = 200
COPY = "a copy of another, by its text, its DOI, or its title and year"


@dataclass(frozen=True)
class ReportedCase:
    """A place in a file or a document's id, and what it was and became, where that applies."""

    where: str
    before: str = ""
    after: str = ""


@dataclass
class Tally:
    """How often something happened, and its first cases."""

    count: int = 0
    cases: list[ReportedCase] = field(default_factory=list)

    def add(self, where: str, before: str = "", after: str = "") -> None:
        self.count += 1
        if len(self.cases) < CASES_KEPT:
            self.cases.append(ReportedCase(where, before, after))

    def merge(self, other: "Tally") -> None:
        self.count += other.count
        self.cases += other.cases[: CASES_KEPT - len(self.cases)]

    def listed(self, pattern: str = "{0.where}") -> str:
        return first_few([pattern.format(case) for case in self.cases[:NAMED_IN_A_MESSAGE]], self.count)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Tally":
        return cls(record["count"], [ReportedCase(**case) for case in record["cases"]])


@dataclass(frozen=True)
class FileReport:
    """A file, or one sheet of it. `chosen` maps id, title, text and gold to a column, where one was used."""

    name: str
    format: str
    documents: int
    columns: list[str] = field(default_factory=list)
    chosen: dict[str, str] = field(default_factory=dict)
    encoding: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class UnreadFile:
    name: str
    reason: str


@dataclass
class ImportReport:
    """What was read, refused, left out and changed.

    `refusals` are faults. `skipped` is what lay in a folder, ZIP or workbook and holds no documents.
    `left_out` and `doubts` (rows that were kept) are by reason, and `cleanups` by kind. A case of `renamed`
    has the old and the new id; one of a COPY, or of `duplicates` (copies that were kept), has its twin's id
    in `before`.
    `languages` is by code, and a case has the language's name in `before`. A text that is too short to tell
    is in none.
    """

    files: list[FileReport] = field(default_factory=list)
    refusals: list[UnreadFile] = field(default_factory=list)
    skipped: list[UnreadFile] = field(default_factory=list)
    left_out: dict[str, Tally] = field(default_factory=dict)
    doubts: dict[str, Tally] = field(default_factory=dict)
    cleanups: dict[str, Tally] = field(default_factory=dict)
    renamed: Tally = field(default_factory=Tally)
    duplicates: Tally = field(default_factory=Tally)
    languages: dict[str, Tally] = field(default_factory=dict)

    @property
    def refused(self) -> bool:
        return bool(self.refusals)

    @property
    def documents(self) -> int:
        return sum(file.documents for file in self.files)

    @property
    def shared(self) -> Tally:
        """The spare copies, whether they were kept or left out."""
        return self.left_out.get(COPY, self.duplicates)

    @property
    def columns(self) -> list[str]:
        """The columns of all files, each once."""
        return list(dict.fromkeys(column for file in self.files for column in file.columns))

    def merge(self, other: "ImportReport") -> None:
        for name, value in vars(other).items():
            own = getattr(self, name)
            if isinstance(value, list):
                own += value
            elif isinstance(value, Tally):
                own.merge(value)
            else:
                for reason, tally in value.items():
                    own.setdefault(reason, Tally()).merge(tally)

    @property
    def language(self) -> Language:
        """The language that the texts seem to be in."""
        return main_language(self.languages, self.documents)

    def messages(self, language: Language | None = None) -> list[str]:
        """Short lines of plain text: what was read, what to know about it, and last what was refused.

        `language` is the corpus's, if that was not left to detection.
        """
        return [*self._read(), *self._findings(language or self.language), *self.refusal_messages()]

    def warnings(self) -> list[str]:
        """The messages, less those that say only what was read."""
        notes = dict.fromkeys(f"{file.name}: {note}" for file in self.files for note in file.notes)
        return [*notes, *self._findings(self.language), *self.refusal_messages()]

    def require_documents(self) -> None:
        """Raise the whole report as an error if no document was read."""
        if not self.documents:
            raise KeyxError("\n".join(["No documents could be read.", *self.messages()]))

    def refusal_messages(self) -> list[str]:
        return [f"Refused {file.name}: {file.reason}" for file in self.refusals]

    def _read(self) -> Iterator[str]:
        if self.files:
            origin = self.files[0].name if len(self.files) == 1 else f"{len(self.files):,} files or sheets"
            yield f"Read {counted(self.documents, 'document')} from {origin}."
        remarks = defaultdict(list)
        for file in self.files:
            if file.chosen:
                roles = ", ".join(f'{role} from "{column}"' for role, column in file.chosen.items())
                remarks[f"{file.format}, with {roles}."].append(file.name)
            for note in file.notes:
                remarks[note].append(file.name)
        for remark, names in remarks.items():
            yield f"{first_few(names)}: {remark}"

    def _findings(self, language: Language) -> Iterator[str]:
        skipped = defaultdict(list)
        for file in self.skipped:
            skipped[file.reason].append(file.name)
        for reason, names in skipped.items():
            yield f"Skipped {first_few(names)}: {reason}"
        for reason, tally in self.left_out.items():
            yield f"Left out {counted(tally.count, 'row')} ({reason}): {tally.listed()}."
        for reason, tally in self.doubts.items():
            yield f"Kept {counted(tally.count, 'row')} with {reason}: {tally.listed()}."
        for kind, tally in self.cleanups.items():
            yield f"Cleaned up {kind} in {counted(tally.count, 'document')}."
        if self.renamed.count:
            renamed = self.renamed.listed('"{0.before}" to "{0.after}"')
            yield f"Renamed {counted(self.renamed.count, 'repeated id')}: {renamed}."
        if self.duplicates.count:
            pairs = self.duplicates.listed('"{0.where}" repeats "{0.before}"')
            yield f"Kept {counted(self.duplicates.count, 'duplicate text')}: {pairs}."
        yield from language_warnings(self.languages, language)

    def to_record(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "ImportReport":
        try:
            check_version(record["format"], FORMAT, "This import report")
            by_reason: dict[str, Any] = {
                name: {reason: Tally.from_record(tally) for reason, tally in record[name].items()}
                for name in ("left_out", "doubts", "cleanups")
            }
            languages = record["languages"] if record["format"] > 1 else _unnamed(record["not_english"])
            return cls(
                files=[FileReport(**file) for file in record["files"]],
                refusals=[UnreadFile(**file) for file in record["refusals"]],
                skipped=[UnreadFile(**file) for file in record["skipped"]],
                renamed=Tally.from_record(record["renamed"]),
                duplicates=Tally.from_record(record["duplicates"]),
                languages={code: Tally.from_record(tally) for code, tally in languages.items()},
                **by_reason,
            )
        except (KeyError, TypeError, AttributeError) as error:
            raise KeyxError("This import report is damaged. Import the files again.") from error


def _unnamed(not_english: Mapping[str, Any]) -> dict[str, Any]:
    """Format 1's texts that were not in English, as a record of `languages`."""
    cases = [case | {"before": "another language"} for case in not_english["cases"]]
    return {UNNAMED: {**not_english, "cases": cases}}


def main_language(languages: Mapping[str, Tally], texts: int) -> Language:
    """The language of the most texts, if keyx has it and over a third of them are in it. Else English."""
    counts = {ENGLISH.code: 0} | {code: languages[code].count for code in sorted(languages)}
    code = max(counts, key=counts.__getitem__)
    return LANGUAGES[code] if code in LANGUAGES and 3 * counts[code] > texts else ENGLISH


def not_in(languages: Mapping[str, Tally], language: Language) -> Tally:
    """The texts that seem to be in another language than this."""
    others = Tally()
    for code, tally in languages.items():
        if code != language.code and (code != UNNAMED or language.is_default):
            others.merge(tally)
    return others


def language_warnings(languages: Mapping[str, Tally], language: Language) -> Iterator[str]:
    if (others := not_in(languages, language)).count:
        yield (
            f"{counted(others.count, 'text')} may not be in {language.name}, the corpus's language, and may "
            f"get poor phrases or none: {others.listed('{0.where} ({0.before})')}."
        )
