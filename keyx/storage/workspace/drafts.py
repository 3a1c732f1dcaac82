"""Files on their way to being a corpus. They are kept with it, so that it can be read another way later."""

import json
import threading
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, BinaryIO

from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH
from keyx.engine.settings import FitSettings
from keyx.engine.text.language_choice import with_choices
from keyx.errors import KeyxError, check_version
from keyx.readers import DocumentStream, ReadOptions, Upload, stream_documents
from keyx.readers.archives import ZIP_ERRORS
from keyx.storage.workspace.corpus_store import ORIGINALS
from keyx.storage.workspace.database import damaged_in_corpus
from keyx.storage.workspace.documents_file import DAMAGE
from keyx.storage.workspace.guest_links import GuestLinks
from keyx.storage.workspace.handwork import Handwork, matched_ids
from keyx.storage.workspace.workspace import Workspace

PREVIEWED = 200


@dataclass(frozen=True)
class Reading:
    """What these files give with these options."""

    uploads: tuple[Upload, ...]
    options: ReadOptions
    documents: DocumentStream
    first: list[Document]
    with_gold: int


@dataclass(frozen=True)
class _Earlier:
    """The corpus whose files are read again, and how it read them."""

    id: str
    uploads: tuple[Upload, ...]
    options: ReadOptions


class Draft:
    """Uploaded files that are not yet a corpus.

    A click starts a page's script anew while the last run is still at work, so they share this object.
    """

    def __init__(
        self,
        workspace: Workspace,
        uploads: Sequence[Upload],
        name: str = "",
        options: ReadOptions | None = None,
    ) -> None:
        self._workspace = workspace
        self.uploads = tuple(uploads)
        self._name = name
        self.options = options or ReadOptions(drop_shared=True)
        self._fit = FitSettings()
        self._language_is_chosen = False  # by the user; else it follows the texts
        # Of every reading so far, since a choice of columns that gives no text also gives no columns.
        self.columns: list[str] = []
        self._earlier: _Earlier | None = None
        self.stored = ""  # the corpus's id, once it is one
        self._reading: Reading | None = None
        self._matched: tuple[Reading, dict[str, str]] | None = None
        self._lock = threading.RLock()

    @classmethod
    def of_corpus(cls, workspace: Workspace, corpus_id: str) -> "Draft":
        """A stored corpus's files, to be read another way into a corpus with the same settings."""
        uploads, options = originals(workspace, corpus_id)
        preferences = workspace.corpora.preferences(corpus_id)
        draft = cls(workspace, uploads, workspace.corpora.entry(corpus_id).name, options)
        draft._earlier = _Earlier(corpus_id, draft.uploads, options)
        corpus, report = workspace.corpora.readable_fit(corpus_id), workspace.corpora.report(corpus_id)
        detected = report.language.code if report else ENGLISH.code
        if corpus:
            draft._fit = corpus.background.settings
        else:
            draft._fit = with_choices(draft._fit, preferences.get("language", detected), None)
        draft._language_is_chosen = draft._fit.language != detected
        return draft

    @property
    def name(self) -> str:
        """The name that was typed, or else one after the files."""
        return self._name or _name_for(self.uploads)

    @property
    def fit(self) -> FitSettings:
        """How it is to be fitted: as was chosen, or else in the language that its texts seem to be in."""
        if self._language_is_chosen:
            return self._fit
        return with_choices(self._fit, self.reading().documents.report.language.code, self._fit.spacy_model)

    def choose_fit(self, settings: FitSettings) -> None:
        self._fit, self._language_is_chosen = settings, True

    def rename(self, name: str) -> None:
        self._name = name.strip()

    def add(self, uploads: Sequence[Upload]) -> None:
        """Take more files, and keep every choice. A mended file replaces the one that was refused."""
        refusals = self._reading.documents.report.refusals if self._reading else []
        mended = {file.name for file in refusals} & {upload.name for upload in uploads}
        kept = [upload for upload in self.uploads if upload.name not in mended]
        self._workspace.limits.check_files(together := tuple(dict.fromkeys([*kept, *uploads])))
        self.uploads = together

    def remove(self, position: int) -> None:
        """Take a file out."""
        self.uploads = self.uploads[:position] + self.uploads[position + 1 :]

    def choose_column(self, role: str, column: str | None) -> None:
        """Give a column its role, or with None go back to the proposed one.

        A column has one role, so the role that had it goes back to being proposed.
        """
        others = {
            other: None for other, had in self.options.chosen_columns.items() if column and had == column
        }
        if role == "text" and self.options.text_column is None:
            self.change(keep_sheets=True)
        self.change(**{f"{name}_column": it for name, it in (others | {role: column}).items()})

    def change(self, **options: Any) -> None:
        self.options = replace(self.options, **options)

    def reading(self) -> Reading:
        with self._lock:
            uploads, options, last = self.uploads, self.options, self._reading
            if last and last.uploads is uploads and last.options == options:
                return last
            if last and last.uploads is not uploads:
                self.columns = []
            stream = self._read(uploads, options)
            with_gold = sum(bool(document.keyphrases) for document in stream)
            self._reading = Reading(uploads, options, stream, list(islice(stream, PREVIEWED)), with_gold)
            self.columns = list(dict.fromkeys([*self.columns, *filter(None, stream.report.columns)]))
            return self._reading

    def _read(self, uploads: tuple[Upload, ...], options: ReadOptions) -> DocumentStream:
        """The documents. Options that cannot be met are taken back, or there would be no way on."""
        try:
            with self._workspace.limits.turn():
                return stream_documents(uploads, options, self._workspace.limits.document_check())
        except KeyxError:
            if self._reading and self._reading.uploads is uploads:
                self.options = self._reading.options
            else:  # The file that had a chosen column is gone.
                self.change(**{f"{role}_column": None for role in options.chosen_columns})
            raise

    @property
    def source(self) -> str:
        """The id of the corpus whose files these are. Empty if there is none, or if it has been deleted."""
        stored = {entry.id for entry in self._workspace.corpora.entries()}
        return self._earlier.id if self._earlier and self._earlier.id in stored else ""

    def handwork(self) -> Handwork:
        """The earlier corpus's corrections and outside methods, as this reading would have them."""
        found = Handwork.of(self._workspace, self.source) if self.source else Handwork()
        if not (found.corrections or found.methods):
            return found
        with self._lock:
            reading = self.reading()
            if not (self._matched and self._matched[0] is reading):
                earlier = self._workspace.corpora.documents(self.source, as_stored=True)
                self._matched = reading, matched_ids(earlier, list(reading.documents), self._ids_hold())
            return found.carried(self._matched[1])

    def _ids_hold(self) -> bool:
        assert self._earlier
        before, now = self._earlier.options, self.options
        same_rows = (before.id_column, before.lines) == (now.id_column, now.lines)
        return same_rows and self.uploads[: len(self._earlier.uploads)] == self._earlier.uploads

    def guest_links(self) -> int:
        """How many guest links share the earlier corpus."""
        is_owners = self.source and not self._workspace.is_guest
        return len(GuestLinks(self._workspace.home).sharing(self.source)) if is_owners else 0

    def shows_guests_no_more(self) -> bool:
        """Whether it has no file, sheet or chosen column that the earlier corpus lacked, and is as clean.

        The clean-up takes out names: a transcript's speakers, and a paper's authors.
        """
        assert self._earlier
        before, now = self._earlier.options, self.options
        same_columns = (before.chosen_columns, before.keep_sheets) == (now.chosen_columns, now.keep_sheets)
        as_clean = now.clean or not before.clean
        return same_columns and as_clean and set(self.uploads) <= set(self._earlier.uploads)

    def store(self, name: str) -> str:
        """Store the draft as a corpus, and return its id; the same one if it is asked again."""
        workspace = self._workspace
        with self._lock:
            if not self.stored:
                reading, handwork, source = self.reading(), self.handwork(), self.source
                with workspace.catalogue.change() as change:
                    corpus_id = workspace.corpora.add(
                        name,
                        reading.documents,
                        reading.documents.report,
                        originals=partial(write_originals, reading.uploads, reading.options),
                        preferences=workspace.corpora.lasting_preferences(source) if source else None,
                        within=change,
                    )
                    change.writes += handwork.writes(corpus_id)
                self.stored = corpus_id
                if self.guest_links() and self.shows_guests_no_more():
                    GuestLinks(workspace.home).share_in_place_of(source, corpus_id)
            return self.stored


def _name_for(uploads: Sequence[Upload]) -> str:
    first = PurePath(uploads[0].name).stem.strip() or "Corpus"
    return first if len(uploads) == 1 else f"{first} and {len(uploads) - 1:,} more"


_ORIGINALS_VERSION = 1
_LIST = "originals.json"


def write_originals(uploads: Sequence[Upload], options: ReadOptions, file: BinaryIO) -> None:
    """Write the files that a corpus was read from.

    Members are numbered; the files' names are only text in the list.
    """
    listed = {
        "version": _ORIGINALS_VERSION,
        "names": [one.name for one in uploads],
        "options": options.to_record(),
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_LIST, json.dumps(listed))
        for number, upload in enumerate(uploads):
            archive.writestr(str(number), upload.data)


def has_originals(workspace: Workspace, corpus_id: str) -> bool:
    return _originals_path(workspace, corpus_id).exists()


def originals(workspace: Workspace, corpus_id: str) -> tuple[list[Upload], ReadOptions]:
    """The files, and the options that they were read with."""
    path = _originals_path(workspace, corpus_id)
    try:
        with zipfile.ZipFile(path) as archive:
            listed = json.loads(archive.read(_LIST))
            check_version(listed["version"], _ORIGINALS_VERSION, path)
            uploads = [Upload(name, archive.read(str(number))) for number, name in enumerate(listed["names"])]
            return uploads, ReadOptions.from_record(listed["options"])
    except (OSError, *ZIP_ERRORS, *DAMAGE) as error:
        raise damaged_in_corpus(path) from error


def _originals_path(workspace: Workspace, corpus_id: str) -> Path:
    return workspace.corpora.folder(corpus_id) / ORIGINALS
