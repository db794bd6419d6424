"""From features to the columns that the score is linear in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import DTypeLike

from cautious.aliases import Floats, Ints
from cautious.features.training import Feature

# Rows are expanded in blocks of about this many cells, which bounds memory.
_BLOCK_CELLS = 500_000


def has_order(feature: Feature) -> bool:
    return feature.categories is None or feature.ordered


@dataclass(frozen=True, eq=False)
class Basis:
    """One feature's columns, as a table with a row for each knot and then two more.

    Between knots the rows are mixed linearly, and past the ends they stay flat. The last two rows
    are for a gap, and for a category with no effect of its own: an unknown one or, where the
    categories have no order, any that is not a knot.
    """

    feature: int
    column: Feature
    knots: Floats
    table: Floats

    @property
    def size(self) -> int:
        return int(self.table.shape[1])

    def place(self, values: Floats) -> tuple[Ints, Floats]:
        """Each value's row of the table, and how far it lies towards the next row."""
        knots, count = self.knots, len(self.knots)
        rows = np.maximum(np.searchsorted(knots, values, side="right") - 1, 0)
        if not has_order(self.column):
            rows[knots[rows] != values] = count + 1
        elif self.column.categories is not None:
            rows[values >= len(self.column.categories)] = count + 1
        rows[np.isnan(values)] = count
        inside = np.flatnonzero((rows < count - 1) & (values > knots[0]))
        below, above = knots[rows[inside]], knots[rows[inside] + 1]
        onward = np.zeros(len(values))
        onward[inside] = (values[inside] - below) / (above - below)
        return rows, onward

    def nearest(self, values: Floats) -> Ints:
        """Each value's nearest row of the table."""
        rows, onward = self.place(values)
        # Off centre, so that rounding cannot move a value that lies halfway.
        return (rows + (onward > 0.500001)).astype(np.int32)

    def columns(self, values: Floats, dtype: DTypeLike = float) -> Floats:
        """Shape (size, n)."""
        rows, onward = self.place(values)
        table = self.table.T.astype(dtype, order="C")
        result = np.diff(table, append=table[:, -1:]).take(rows, axis=1)
        result *= onward.astype(dtype)
        result += table.take(rows, axis=1)
        return result


@dataclass(frozen=True, eq=False)
class Pair:
    """Two bases, by position. Its columns are products of their columns `left` and `right`."""

    first: int
    second: int
    left: Ints
    right: Ints


@dataclass(frozen=True, eq=False)
class Design:
    """The bases' columns in order, then the pairs'. Each basis and each pair is one term."""

    bases: tuple[Basis, ...]
    pairs: tuple[Pair, ...] = ()

    @cached_property
    def edges(self) -> Ints:
        """Where each term's columns start, and where the last ends."""
        sizes = [basis.size for basis in self.bases] + [len(pair.left) for pair in self.pairs]
        return np.cumsum([0, *sizes])

    @property
    def size(self) -> int:
        return int(self.edges[-1])

    @property
    def term_features(self) -> list[tuple[int, ...]]:
        features = [basis.feature for basis in self.bases]
        paired = [(features[pair.first], features[pair.second]) for pair in self.pairs]
        return [*((feature,) for feature in features), *paired]

    def span(self, term: int) -> slice:
        return slice(self.edges[term], self.edges[term + 1])

    def columns(self, values: Floats, dtype: DTypeLike = float) -> Floats:
        """Shape (size, n), from values of shape (n, p)."""
        result = np.empty((self.size, len(values)), dtype)
        for term, basis in enumerate(self.bases):
            result[self.span(term)] = basis.columns(values[:, basis.feature], dtype)
        for term, pair in enumerate(self.pairs, len(self.bases)):
            left, right = self.edges[pair.first] + pair.left, self.edges[pair.second] + pair.right
            np.multiply(result[left], result[right], out=result[self.span(term)])
        return result

    def blocks(self, n_rows: int) -> Iterator[slice]:
        step = max(_BLOCK_CELLS // max(self.size, 1), 1024)
        return (slice(start, start + step) for start in range(0, n_rows, step))
