"""pandas DataFrames, which only the Python functions are given."""

from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from keyx.readers.formats.grids import DESCRIBED_WITHIN, describing_rows
from keyx.readers.formats.json_records import record_row
from keyx.readers.raw_tables import RawTable
from keyx.support.strings import unused_name


def frame_table(frame: pd.DataFrame) -> RawTable:
    """The frame's rows, each placed by its position from 0. An index with a name is a column."""
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    names: list[str] = []
    for number, column in enumerate(frame.columns, 1):
        name = " ".join(map(str, column if isinstance(column, tuple) else [column])).strip()
        names.append(unused_name(f"column {number}" if isinstance(column, int) else name, names))
    top = [
        [str(_value(cell) or "") for cell in row]
        for row in frame.iloc[:DESCRIBED_WITHIN].itertuples(index=False)
    ]
    rows = (
        record_row(f"row {position}", dict(zip(names, map(_value, row), strict=True)))
        for position, row in enumerate(frame.itertuples(index=False, name=None))
    )
    return RawTable("DataFrame", islice(rows, describing_rows(names, top), None))


def _value(cell: Any) -> Any:
    if isinstance(cell, np.ndarray | np.generic):
        cell = cell.tolist()
    if isinstance(cell, tuple | set):
        return sorted(cell, key=str) if isinstance(cell, set) else list(cell)
    return None if pd.api.types.is_scalar(cell) and pd.isna(cell) else cell
