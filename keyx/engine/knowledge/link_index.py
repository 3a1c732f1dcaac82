"""A link index: for each word, the set of pages connected to it. Stored as one versioned .npz file."""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np

from keyx.errors import KeyxError, check_version
from keyx.support.arrays import Indices, Matrix
from keyx.support.files import written_atomically
from keyx.support.paths import ASSETS

# A word's number fits in this many low bits of a uint32, with the page's number above it.
_WORD_BITS = 7


def milne_witten(common: Matrix, row_sizes: Indices, column_sizes: Indices, pages: int) -> Matrix:
    """Milne-Witten relatedness: SEAFARER, Eq. 6, clipped to [0, 1]; 0 where two sets have no page in common.

    Shape of `common`.
    """
    shared = np.flatnonzero(common > 0)
    row, column = np.divmod(shared, common.shape[1])
    one, other = np.log(np.maximum(row_sizes, 1))[row], np.log(np.maximum(column_sizes, 1))[column]
    distance = np.maximum(one, other) - np.log(common.ravel()[shared], dtype=float)
    # Two sets that hold every page give 0 / 0; they are the same set.
    distance /= np.maximum(np.log(pages) - np.minimum(one, other), 1e-12)
    relatedness = np.zeros(common.size)
    relatedness[shared] = np.clip(1 - distance, 0, 1)
    return relatedness.reshape(common.shape)


def overlaps(rows: Sequence[Indices], columns: Sequence[Indices], pages: int) -> Matrix:
    """|E_i ∩ E_j| for each pair of sets. Shape (rows, columns)."""
    from scipy.sparse import csr_array

    def incidence(sets: Sequence[Indices]) -> csr_array:
        bounds = np.cumsum([0, *map(len, sets)], dtype=np.int32)
        ones = np.ones(bounds[-1], dtype=np.float32)
        return csr_array((ones, np.concatenate(sets), bounds), shape=(len(sets), pages))

    return (incidence(rows) @ incidence(columns).T).toarray()


def mutual_overlaps(sets: Sequence[Indices], pages: int) -> Matrix:
    """|E_i ∩ E_j| among these sets. For a few, one sort does it, without scipy's passes over all pages."""
    if len(sets) > 1 << _WORD_BITS or pages > 1 << (32 - _WORD_BITS):
        return overlaps(sets, sets, pages)
    sizes = list(map(len, sets))
    entries = np.concatenate(sets).astype(np.uint32) << _WORD_BITS
    entries |= np.repeat(np.arange(len(sets), dtype=np.uint32), sizes)
    entries.sort()
    # Only the few pages that several sets hold matter, and their entries now stand together.
    page = entries >> _WORD_BITS
    repeats = np.flatnonzero(page[1:] == page[:-1])
    column = np.cumsum(np.diff(repeats, prepend=repeats[:1]) > 1)
    incidence = np.zeros((len(sets), column.max(initial=0) + 1), dtype=np.float32)
    for holders in (entries[repeats], entries[repeats + 1]):
        incidence[holders & ((1 << _WORD_BITS) - 1), column] = 1
    common = incidence @ incidence.T
    np.fill_diagonal(common, sizes)
    return common


VERSION = 1
WORDNET = ASSETS / "wordnet" / "index.npz"


@dataclass(frozen=True, eq=False)
class LinkIndex:
    """For each word, the set of pages connected to it.

    Row r is the set `links[bounds[r] : bounds[r + 1]]` of distinct page numbers. Keys may share a row.
    """

    name: str
    pages: int  # |W| in SEAFARER's Eq. 6
    row_of: Mapping[str, int] = field(repr=False)
    bounds: Indices = field(repr=False)
    links: Indices = field(repr=False)

    def rows(self, keys: Sequence[str]) -> Indices:
        """Each stem key's row, or -1. An unknown compound ("low cost") takes the row of its last part."""
        find = self.row_of.get
        return np.array([find(key, find(key.rpartition(" ")[2], -1)) for key in keys], dtype=np.intp)

    def coverage(self, keys: Sequence[str]) -> float:
        """The share of the keys that have a row."""
        return float(np.mean(self.rows(keys) >= 0)) if len(keys) else 0.0

    def relatedness(self, rows: Indices, columns: Indices) -> Matrix:
        """Milne-Witten relatedness in [0, 1], and 0 where either is -1. Shape (rows, columns)."""
        if not len(rows) or not len(columns):
            return np.zeros((len(rows), len(columns)))
        left = self._sets(rows)
        if np.array_equal(rows, columns):
            right, common = left, mutual_overlaps(left, self.pages)
        else:
            right = self._sets(columns)
            common = overlaps(left, right, self.pages)
        row_sizes, column_sizes = (np.array(list(map(len, sets))) for sets in (left, right))
        return milne_witten(common, row_sizes, column_sizes, self.pages)

    def _sets(self, rows: Indices) -> list[Indices]:
        # Row -1 runs from the last bound to the first, and so is empty.
        starts, stops = self.bounds[rows].tolist(), self.bounds[np.add(rows, 1)].tolist()
        return [self.links[start:stop] for start, stop in zip(starts, stops, strict=True)]

    def save(self, path: Path) -> None:
        with written_atomically(path) as file:
            np.savez_compressed(
                file,
                keyx_link_index=VERSION,
                name=self.name,
                pages=self.pages,
                keys=np.frombuffer("\n".join(self.row_of).encode(), dtype=np.uint8),
                rows=np.fromiter(self.row_of.values(), dtype=np.int32),
                bounds=self.bounds.astype(np.int64, copy=False),
                links=self.links.astype(np.int32, copy=False),
            )


def open_index(path: Path | None = None) -> LinkIndex:
    """The index in a file, or the WordNet index that keyx ships. Read again only if the file has changed."""
    path = WORDNET if path is None else Path(path)
    try:
        status = path.stat()
        return _read(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
        raise KeyxError(
            f"Could not open the link index {path}: {error.strerror}. "
            "Check the path, or make an index with `keyx kb build`."
        ) from error
    except (OSError, EOFError, ValueError, TypeError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise KeyxError(
            f"{path} is not a keyx link index, or is damaged. Make one with `keyx kb build SOURCE -o PATH`."
        ) from None


@lru_cache(maxsize=3)
def _read(path: Path, stamp: tuple[int, ...]) -> LinkIndex:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
        check_version(int(stored["keyx_link_index"]), VERSION, path)
        keys = stored["keys"].tobytes().decode().splitlines()
        rows, bounds, links = (stored[name] for name in ("rows", "bounds", "links"))
        name, pages = str(stored["name"]), int(stored["pages"])
    if not (_within(rows, len(bounds) - 1) and _within(links, pages) and _partitions(bounds, len(links))):
        raise ValueError("the arrays do not fit together")
    return LinkIndex(name, pages, dict(zip(keys, rows.tolist(), strict=True)), bounds, links)


def _within(numbers: Indices, limit: int) -> bool:
    return numbers.ndim == 1 and numbers.dtype.kind == "i" and 0 <= numbers.min() <= numbers.max() < limit


def _partitions(bounds: Indices, length: int) -> bool:
    return _within(bounds, length + 1) and bounds[0] == 0 and bool(np.all(np.diff(bounds) >= 0))
