"""Inspec and KPCrowd, as a table with the right columns or as the folders that their makers gave out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from keyx.analyses.evaluation.splits import TEST, TRAIN, VALIDATION, has_gold, split_name, split_of
from keyx.engine.documents import Document
from keyx.engine.settings import FitSettings, Settings, require
from keyx.errors import warn

PAPERS_FIT = FitSettings(topics=50, start="random")
as_published = partial(Settings, as_published=True)
_SIZES = {"Inspec": 2000, "KPCrowd": 500}
_SPLITS = (TRAIN, VALIDATION, TEST)
_FEWEST = 10


def labelled(documents: Sequence[Document], name: str) -> list[Document]:
    """The documents with gold, copies too, as the papers count them.

    KPCrowd's folders also hold titles and vote counts, which read as texts without.
    """
    kept = list(filter(has_gold, documents))
    require(
        len(kept) >= _FEWEST,
        f"{name} should have {_SIZES[name]:,} documents with gold keyphrases, and {len(kept)} were read. "
        'Give a table with the columns "text" and "keyphrases", or a folder with a .key file for each text.',
    )
    if len(kept) != _SIZES[name]:
        note = f"{name} has {_SIZES[name]:,} documents, but {len(kept):,} with gold were read."
        warn(f"{note} The figures will not compare with the papers'.")
    return kept


def with_splits(documents: Sequence[Document]) -> list[Document]:
    """Hulth's split, from the column "split" or else from the folders Training, Validation and Test."""

    def split(document: Document) -> str:
        folders = map(split_name, document.id.split("/")[-2::-1])
        return split_of(document) or next((name for name in folders if name in _SPLITS), "")

    placed = [replace(document, metadata={"split": split(document)}) for document in documents]
    missing = [name for name in _SPLITS if name not in map(split_of, placed)]
    require(
        not missing,
        f'Inspec has no documents in these splits: {", ".join(missing)}. Give it a column "split" with '
        "train, validation and test, or unpack its files into the folders Training, Validation and Test.",
    )
    return placed
