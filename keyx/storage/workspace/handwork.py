"""Corrections and outside methods, carried document by document to another reading of their corpus."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.review.corrections import Correction
from keyx.engine.documents import Document
from keyx.engine.same_text import nearly_same
from keyx.readers import find_copies
from keyx.storage.workspace.annotation_stores import insert_corrections, insert_predictions
from keyx.storage.workspace.database import Write
from keyx.storage.workspace.workspace import Workspace
from keyx.support.wording import counted, first_few


@dataclass(frozen=True)
class Handwork:
    """What a user has added to a corpus's documents, by their ids. `lost` has a sentence for each loss."""

    corrections: Sequence[Correction] = ()
    methods: Sequence[OutsideMethod] = ()
    lost: Sequence[str] = ()

    @classmethod
    def of(cls, workspace: Workspace, corpus_id: str) -> "Handwork":
        return cls(workspace.corrections.log(corpus_id), workspace.predictions.methods(corpus_id))

    def carried(self, new_ids: dict[str, str]) -> "Handwork":
        """The same under the documents' new ids, which are from `matched_ids`."""
        log = self.corrections
        corrections = [replace(one, document=new_ids[one.document]) for one in log if one.document in new_ids]
        methods, lost = [], []
        if gone := [one.document for one in log if one.document not in new_ids]:
            lost.append(f"{counted(len(gone), 'correction')} of {_documents(gone)}.")
        for method in self.methods:
            lists: dict[str, Sequence[str]] = {}
            for old, new in new_ids.items():
                if old in method.lists:
                    lists.setdefault(new, method.lists[old])
            if lists:
                methods.append(OutsideMethod.of(method.name, lists, method.source))
            if gone := [old for old in method.lists if old not in new_ids]:
                lost.append(f"{method.name}’s phrases for {_documents(gone)}.")
        return Handwork(corrections, methods, lost)

    def writes(self, corpus_id: str) -> list[Write]:
        """What gives it to a new corpus."""
        return [
            *(partial(insert_predictions, corpus_id, method) for method in self.methods),
            partial(insert_corrections, corpus_id, self.corrections),
        ]


def _documents(ids: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(ids))
    return f"{counted(len(distinct), 'document')} ({first_few(distinct)})"


def matched_ids(earlier: Sequence[Document], later: Sequence[Document], ids_hold: bool) -> dict[str, str]:
    """Each earlier document's id among the later ones, if it is there. The surest matches come first.

    `ids_hold` says that an id still names the same row, even if another column is now its text.
    """
    new_ids: dict[str, str] = {}

    def pair_by(key: Callable[[Document], Hashable]) -> None:
        taken, waiting = set(new_ids.values()), defaultdict(list)
        for document in reversed(later):
            if document.id not in taken:
                waiting[key(document)].append(document.id)
        for document in earlier:
            if document.id not in new_ids and (alike := waiting[key(document)]):
                new_ids[document.id] = alike.pop()

    if ids_hold:
        pair_by(lambda document: (document.id, document.content, *document.metadata.items()))
    pair_by(lambda document: (document.content, *document.metadata.items()))
    pair_by(lambda document: document.fingerprint)
    if len(new_ids) == len(earlier):
        return new_ids

    # A record that several rows hold could match any of them, so an id that holds is asked first.
    spare = find_copies([*later, *earlier])
    kept = [spare.get(position, position) for position in range(len(later) + len(earlier))]
    copies: dict[int, list[str]] = defaultdict(list)
    for position, document in enumerate(later):
        copies[kept[position]].append(document.id)
    for position, document in enumerate(earlier, len(later)):
        if document.id not in new_ids and (ids := copies[kept[position]]):
            new_ids[document.id] = document.id if ids_hold and document.id in ids else ids[0]
    if ids_hold:
        pair_by(lambda document: document.id)
    for old, new in zip(earlier, later, strict=False):  # with another id, and cleaned otherwise
        if old.id not in new_ids and nearly_same(old, new):
            new_ids[old.id] = new.id
    return new_ids
