"""For each row, the sum of a table's lines at that row's levels."""

import numpy as np
import pandas as pd
from scipy import sparse

from cautious.aliases import Floats, Ints


class LevelSums:
    """Made once for `levels` of shape (n, p); it then serves the table of any s.

    Two features share few pairs of levels, so adding each pair first halves the work on the rows.
    """

    def __init__(self, levels: Ints, n_levels: int, *, in_pairs: bool = True) -> None:
        half = levels.shape[1] // 2 if in_pairs else 0
        codes = levels[:, :half].astype(np.int64) * n_levels + levels[:, half : 2 * half]
        positions, pairs = pd.factorize(codes.ravel())
        self._first, self._second = np.divmod(pairs, n_levels)
        # Lines of the table with the pairs' sums put below it.
        parts = levels[:, 2 * half :], n_levels + positions.reshape(codes.shape)
        lines = np.hstack(parts, dtype=np.int32)
        starts = np.arange(0, lines.size + 1, lines.shape[1], dtype=np.int32)
        self._indicator = sparse.csr_array(
            (np.ones(lines.size), lines.ravel(), starts), shape=(len(lines), n_levels + len(pairs))
        )

    def of(self, table: Floats) -> Floats:
        """From shape (levels, k) to (n, k)."""
        paired = table.take(self._first, axis=0) + table.take(self._second, axis=0)
        return self._indicator @ np.vstack([table, paired])
