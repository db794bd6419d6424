"""Random numbers for rows that do not depend on how the table happens to be written.

A row's number follows from its values, so it survives a shuffle of rows or columns, a change of
units and a respelling of labels. Seeding a generator would survive none of them.
"""

from collections.abc import Iterable

import numpy as np

from cautious.aliases import Floats, Ints
from cautious.features.training import Training

# Keys closer than this differ by rounding alone.
_SAME_KEY = 1e-11


def copies(training: Training) -> Floats:
    """How many rows each row stands for: whole weights are repeats, and others are not."""
    weights = training.weights
    return weights if (weights == np.rint(weights)).all() else np.ones(len(weights))


def category_order(codes: Ints, size: int, counts: Floats, ranks: Ints) -> Ints:
    """Each category's place, commonest first. Those alike in count and classes share a place."""
    tallies = [np.bincount(codes, counts * ranks**power, size)[:size] for power in range(3)]
    return np.unique(-np.column_stack(tallies), axis=0, return_inverse=True)[1]


def row_lots(columns: Iterable[Floats], counts: Floats, ranks: Ints) -> tuple[Ints, Floats]:
    """Each row's lot, and each lot's number in (0, 1). Equal rows share a lot.

    `columns` are free of units and gaps, and of a size near 1.
    """
    keys, pull = np.zeros(len(ranks)), counts * (1 + ranks) / counts.sum()
    for column in columns:
        # A multiplier of the column's own, rounded so that the order of summing cannot move it.
        mark = np.floor(np.einsum("i,i", column, pull) * 9973.1371 + 0.3183)
        keys += column * (2 + np.sin(mark))
    order = np.argsort(keys)
    keys = keys[order]
    starts = np.diff(keys, prepend=-np.inf) > _SAME_KEY
    lots = np.empty(len(keys), np.intp)
    lots[order] = starts.cumsum() - 1
    # Only the lots' order goes further, and rounding cannot have moved that.
    return lots, np.random.default_rng(0).uniform(1e-12, 1, np.count_nonzero(starts))
