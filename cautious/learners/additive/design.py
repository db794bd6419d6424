"""From features to the columns that the score is linear in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from cautious.aliases import Floats, Ints, Rows
from cautious.features.training import Feature

# Rows are expanded in blocks of about this many cells, which bounds memory.
_BLOCK_CELLS = 500_000


class Placed(NamedTuple):
    """Some values' rows of a table, and how far each lies towards the next row."""

    rows: Ints
    onward: Floats

    @property
    def nearest(self) -> Ints:
        # Off centre, so that rounding cannot move a value that lies halfway.
        return self.rows + (self.onward > 0.500001)

    def part(self, at: Rows) -> "Placed":
        return Placed(self.rows[at], self.onward[at])

    def mix(self, table: Floats) -> Floats:
        """A table with the knots on its first axis, at these values."""
        onward = self.onward.reshape(-1, *[1] * (table.ndim - 1))
        return table[self.rows] + onward * _rises(table)[self.rows]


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

    def place(self, values: Floats, dtype: DTypeLike = float) -> Placed:
        knots, count = self.knots, len(self.knots)
        rows = _knots_passed(knots[1:], values)
        if not self.column.has_order:
            rows[knots[rows] != values] = count + 1
        elif self.column.categories is not None:
            rows[values >= len(self.column.categories)] = count + 1
        rows[np.isnan(values)] = count
        # From the last knot on, nothing lies onward.
        starts, widths = np.append(knots, [0, 0]), np.append(np.diff(knots), [np.inf] * 3)
        past = np.fmin(np.fmax(values, knots[0]), knots[-1]) - starts.take(rows)
        onward = (past / widths.take(rows)).astype(dtype, copy=False)
        return Placed(rows.astype(np.int32), onward)

    def columns(self, placed: Placed, out: Floats | None = None) -> Floats:
        """Shape (size, n), in the precision that the values were placed with."""
        rows, onward = placed.rows.astype(np.intp), placed.onward
        table, rises = self._by_column.astype(onward.dtype, copy=False)
        result = rises.take(rows, axis=1, out=out, mode="clip")
        result *= onward
        result += table.take(rows, axis=1, mode="clip")
        return result

    @cached_property
    def _by_column(self) -> Floats:
        """The table's transpose, and its rise from each knot to the next."""
        table = np.ascontiguousarray(self.table.T)
        return np.array([table, np.diff(table, append=table[:, -1:])])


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

    def place(self, values: Floats) -> list[Placed]:
        return [basis.place(values[:, basis.feature]) for basis in self.bases]

    def columns(self, values: Floats) -> Floats:
        """Shape (size, n), from values of shape (n, p)."""
        return self.expand(self.place(values), np.empty((self.size, len(values))))

    def expand(self, places: Sequence[Placed], result: Floats) -> Floats:
        """Fill in the columns, from each basis's placed values."""
        for term, (basis, placed) in enumerate(zip(self.bases, places, strict=True)):
            basis.columns(placed, result[self.span(term)])
        return self.with_pairs(result)

    def with_pairs(self, result: Floats) -> Floats:
        """Fill in the pairs' columns, from the bases'."""
        for term, pair in enumerate(self.pairs, len(self.bases)):
            left, right = self.edges[pair.first] + pair.left, self.edges[pair.second] + pair.right
            np.multiply(result[left], result[right], out=result[self.span(term)])
        return result

    def scores(self, places: Sequence[Placed], count: int, coefficients: Floats) -> Floats:
        """The coefficients times the columns of `count` rows, without making those."""
        result = np.zeros(count, places[0].onward.dtype if places else float)
        for effect in self.effects(places, coefficients):
            result += effect
        return result

    def effects(self, places: Sequence[Placed], coefficients: Floats) -> Iterator[Floats]:
        """Each term's part of the `scores`."""
        for term, (rows, onward) in enumerate(places):
            yield _between(self.bases[term].table @ coefficients[self.span(term)], rows, onward)
        for index, pair in enumerate(self.pairs):
            surface = self.surface(index, coefficients)
            (rows, onward), (across, sideways) = places[pair.first], places[pair.second]
            cells = rows.astype(np.intp) * surface.shape[1] + across
            near, rise = (
                _between(each.ravel(), cells, sideways) for each in (surface, _rises(surface))
            )
            yield near + onward * rise

    def totals(self, places: Sequence[Placed], values: Floats) -> Floats:
        """The columns times a value for each row, without making those."""
        parts = [
            _at_knots(rows, onward, values, len(basis.table)) @ basis.table
            for basis, (rows, onward) in zip(self.bases, places, strict=True)
        ]
        for pair in self.pairs:
            first, second = self.bases[pair.first].table, self.bases[pair.second].table
            (rows, onward), (across, sideways) = places[pair.first], places[pair.second]
            cells, width = rows.astype(np.intp) * len(second) + across, len(second)
            grid, moved = (
                _at_knots(cells, sideways, each, len(first) * width).reshape(-1, width)
                for each in (values, values * onward)
            )
            products = (first.T @ grid + _rises(first).T @ moved) @ second
            parts.append(products[pair.left, pair.right])
        return np.concatenate([np.zeros(0), *parts])

    def surface(self, index: int, coefficients: Floats) -> Floats:
        """A pair's effect for each row of its first table, by each row of its second."""
        pair, span = self.pairs[index], self.span(len(self.bases) + index)
        first, second = self.bases[pair.first].table, self.bases[pair.second].table
        return (first[:, pair.left] * coefficients[span]) @ second[:, pair.right].T

    def blocks(self, n_rows: int) -> Iterator[slice]:
        return row_blocks(n_rows, self.size)


def row_blocks(n_rows: int, n_columns: int) -> Iterator[slice]:
    step = max(_BLOCK_CELLS // max(n_columns, 1), 1024)
    return (slice(start, start + step) for start in range(0, n_rows, step))


def _knots_passed(knots: Floats, values: Floats) -> Ints:
    if len(knots) > 32 or len(values) < 2000:
        return np.searchsorted(knots, values, side="right")
    # A few comparisons beat a binary search, whose branches cannot be predicted.
    return (values >= knots[:, None]).sum(axis=0, dtype=np.uint8).astype(np.intp)


def _rises(table: Floats) -> Floats:
    """From each row to the next; 0 from the last."""
    rises = np.zeros_like(table)
    np.subtract(table[1:], table[:-1], out=rises[:-1])
    return rises


def _between(effects: Floats, rows: Ints, onward: Floats) -> Floats:
    rows = rows.astype(np.intp, copy=False)
    result = _rises(effects).astype(onward.dtype).take(rows, mode="clip")
    result *= onward
    result += effects.astype(onward.dtype).take(rows, mode="clip")
    return result


def _at_knots(rows: Ints, onward: Floats, values: Floats, count: int) -> Floats:
    """The reverse of `_between`: each value is shared between the knots on either side."""
    rows = rows.astype(np.intp, copy=False)
    totals, moved = np.bincount(rows, values, count), np.bincount(rows, values * onward, count)
    totals[1:] += moved[:-1]
    return np.subtract(totals, moved, dtype=float)
