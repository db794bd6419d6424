"""For each row, the sum of a table's lines at that row's levels."""

import numpy as np
import pandas as pd
from scipy import sparse

from cautious.aliases import Floats, Ints

# Shared, since filling them anew costs a third as much as the sums.
_ONES = np.ones(200_000)


class LevelSums:
    """Made once for `levels` of shape (n, p); it then serves the table of any s.

    Two features share few pairs of levels, so adding each pair first halves the work on the rows.
    """

    def __init__(self, levels: Ints, n_levels: int, *, in_pairs: bool = True) -> None:
        pairs = np.empty(0, np.int64)
        if in_pairs:
            half = levels.shape[1] // 2
            codes = levels[:, :half].astype(np.int64) * n_levels + levels[:, half : 2 * half]
            positions, pairs = pd.factorize(codes.ravel())
            # Lines of the table with the pairs' sums put below it.
            parts = levels[:, 2 * half :], n_levels + positions.reshape(codes.shape)
            lines = np.hstack(parts, dtype=np.int32)
        else:
            lines = levels.astype(np.int32)
        self._first, self._second = np.divmod(pairs, n_levels)
        starts = np.arange(0, lines.size + 1, lines.shape[1], dtype=np.int32)
        ones = _ONES[: lines.size] if lines.size <= len(_ONES) else np.ones(lines.size)
        self._indicator = sparse.csr_array(
            (ones, lines.ravel(), starts), shape=(len(lines), n_levels + len(pairs))
        )

    def of(self, table: Floats) -> Floats:
        """From shape (levels, k) to (n, k)."""
        paired = table.take(self._first, axis=0) + table.take(self._second, axis=0)
        return self._indicator @ np.vstack([table, paired])
