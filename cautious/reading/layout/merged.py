"""A spreadsheet keeps a merged cell's value in its first cell only."""

import numpy as np
import pyarrow as pa

from cautious.aliases import Ints
from cautious.reading.cells import Merged


def merged_in(body: Ints, merged: list[Merged], columns: list[pa.ChunkedArray]) -> list[Merged]:
    """The merged cells that start among the table's rows, and hold a value."""
    inside = np.isin(np.array([each.top for each in merged], int), body)
    return [
        each
        for each, ok in zip(merged, inside, strict=True)
        if ok and 0 <= each.left < len(columns) and columns[each.left][each.top].as_py()
    ]


def fill_merged(merged: list[Merged], columns: list[pa.ChunkedArray]) -> list[int]:
    """Give each cell of a merged range its value. Returns the columns that changed."""
    filled: dict[int, np.ndarray] = {}
    for each in merged:
        value = columns[each.left][each.top].as_py()
        for at in range(each.left, min(each.right + 1, len(columns))):
            if at not in filled:
                filled[at] = columns[at].to_numpy()
            filled[at][each.top : each.bottom + 1] = value
    for at, cells in filled.items():
        columns[at] = pa.chunked_array([cells], pa.string())
    return sorted(filled)
