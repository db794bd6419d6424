"""Features as one matrix of numbers, whatever the columns held."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cautious.aliases import Bools, Floats, Ints, Rows
from cautious.features.folds import Folds, make_folds
from cautious.features.open_cells import ANYTHING, Open, OpenCells
from cautious.phrases import number

BLANK = "blank"


@dataclass(frozen=True)
class Feature:
    """A column: numbers, or the position of a category. `cuts` are the user's own."""

    name: str
    categories: tuple[str, ...] | None = None
    ordered: bool = False
    cuts: tuple[float, ...] | None = None

    @property
    def has_order(self) -> bool:
        """Whether it holds numbers or ordered categories."""
        return self.categories is None or self.ordered

    def show(self, value: float | Open) -> str:
        """An encoded cell in the user's terms."""
        if isinstance(value, Open):
            return self._show_open(value)
        if np.isnan(value):
            return BLANK
        if self.categories is None:
            return self.show_number(value)
        return self.categories[int(value)] if value < len(self.categories) else "a new category"

    def show_number(self, value: float) -> str:
        return number(value)

    def _show_open(self, cell: Open) -> str:
        """In words that are read back as the same cell."""
        if among := cell.among:
            is_run = self.ordered and among[-1] - among[0] + 1 == len(among) > 2
            ends = " to ".join(map(self.show, (among[0], among[-1])))
            return ends if is_run else " or ".join(map(self.show, among))
        if not cell.is_limited:
            return "unknown" if cell.or_gap else "pending"
        if np.isinf(cell.low) or np.isinf(cell.high):
            return f"≤ {self.show(cell.high)}" if np.isinf(cell.low) else f"≥ {self.show(cell.low)}"
        return f"{self.show(cell.low)} to {self.show(cell.high)}"


class Features:
    """Values of shape (n, p). A gap is NaN; an unknown category is one past the known ones.

    A cell that stands for several values is NaN too, and is described in `open`, by feature.
    """

    def __init__(
        self,
        values: Floats,
        columns: tuple[Feature, ...],
        open: Mapping[int, OpenCells] | None = None,
    ) -> None:
        self.values, self.columns = values, columns
        self.open = _in_use(open or {})

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Rows) -> "Features":
        """Some of the rows, stored column by column."""
        values = (
            self.values[rows] if isinstance(rows, slice) else self.values.T.take(rows, axis=1).T
        )
        return Features(
            values, self.columns, {at: each.take(rows) for at, each in self.open.items()}
        )

    @property
    def is_open(self) -> Bools:
        """Shape (n, p)."""
        found = np.zeros((len(self), len(self.columns)), bool, order="F")
        for at, cells in self.open.items():
            found[:, at] = cells.is_open
        return found

    @property
    def is_blank(self) -> Bools:
        """The gaps that are not open, shape (n, p)."""
        return np.isnan(self.values) & ~self.is_open if self.open else np.isnan(self.values)

    def opened(self, cells: Bools, kind: Open = ANYTHING) -> "Features":
        """With these cells, of shape (n, p), open."""
        if not cells.any():
            return self
        more = {
            at: OpenCells.where(cells[:, at], kind, self.open.get(at))
            for at in np.flatnonzero(cells.any(axis=0)).tolist()
        }
        return Features(np.where(cells, np.nan, self.values), self.columns, self.open | more)

    def filled(self, features: Ints, values: Floats) -> "Features":
        """With one cell of each row set to a value, or to a blank."""
        new = self.values.copy(order="F")
        new[np.arange(len(self)), features] = values
        still = {
            at: replace(c, codes=np.where(features == at, -1, c.codes))
            for at, c in self.open.items()
        }
        return Features(new, self.columns, still)

    def cell(self, feature: int, row: int = 0) -> float | Open:
        cells = self.open.get(feature)
        is_open = cells is not None and cells.codes[row] >= 0
        return (
            cells.kinds[cells.codes[row]] if cells and is_open else float(self.values[row, feature])
        )


def _in_use(open: Mapping[int, OpenCells]) -> dict[int, OpenCells]:
    return {at: cells for at, cells in sorted(open.items()) if cells.is_open.any()}


class Edits(Features):
    """Many variations on one case, kept small for learners that can use that.

    Option i sets feature `changed[i]` to `new_values[i]`. Each row of `chosen`, of shape
    (n, k), applies k options to different features.
    """

    def __init__(self, case: Features, changed: Ints, new_values: Floats, chosen: Ints) -> None:
        self.case, self.columns = case, case.columns
        self.changed, self.new_values, self.chosen = changed, new_values, chosen

    def __len__(self) -> int:
        return len(self.chosen)

    def take(self, rows: Rows) -> "Edits":
        return Edits(self.case, self.changed, self.new_values, self.chosen[rows])

    @cached_property
    def open(self) -> dict[int, OpenCells]:  # type: ignore[override]
        touched = self.changed[self.chosen] if self.case.open else self.chosen
        return _in_use(
            {
                at: replace(cells, codes=np.where((touched == at).any(axis=1), -1, cells.codes[0]))
                for at, cells in self.case.open.items()
            }
        )

    @cached_property
    def values(self) -> Floats:  # type: ignore[override]
        values = np.repeat(self.case.values.T, len(self), axis=1).T
        rows = np.arange(len(self))[:, None]
        values[rows, self.changed[self.chosen]] = self.new_values[self.chosen]
        return values


@dataclass(frozen=True)
class Cases:
    """What some rows stand for. A subject counts once, however many rows it has."""

    weights: Floats
    subjects: Ints | None = None
    is_survey: bool = False

    def take(self, rows: Rows | Bools) -> "Cases":
        subjects = None if self.subjects is None else self.subjects[rows]
        return Cases(self.weights[rows], subjects, self.is_survey)

    @property
    def count(self) -> int:
        """How many independent cases there are."""
        if self.subjects is not None:
            return len(np.unique(self.subjects))
        return len(self.weights) if self.is_survey else int(self.weights.sum())

    @property
    def effective_count(self) -> float:
        """Uneven survey weights are worth fewer cases than there are (Kish's effective size)."""
        if not (self.is_survey and len(self.weights)):
            return self.count
        return min(self.count, float(self.weights.sum() ** 2 / (self.weights @ self.weights)))


@dataclass(frozen=True)
class Training:
    """What a learner is fitted on. A group stays together in inner folds.

    Weights are positive. They are whole counts of repeated rows, unless `is_survey`.
    """

    features: Features
    ranks: Ints
    weights: Floats
    n_classes: int
    groups: Ints | None = None
    is_survey: bool = False

    @property
    def copies(self) -> Floats:
        """How many rows each row stands for."""
        return np.ones(len(self.weights)) if self.is_survey else self.weights

    def cases(self, subjects: Ints | None = None) -> Cases:
        return Cases(self.weights, subjects, self.is_survey)

    def folds(self, count: int, seed: int, subjects: Ints | None = None) -> Folds:
        """Stratified. They keep the subjects whole if those are given, and else the groups."""
        together = self.groups if subjects is None else subjects
        return make_folds(self.ranks, count, seed, self.weights, together, self.is_survey)

    def take(self, rows: Ints, weights: Floats | None = None) -> "Training":
        """Some of the rows, perhaps with a share of their weights."""
        groups = None if self.groups is None else self.groups[rows]
        return Training(
            self.features.take(rows),
            self.ranks[rows],
            self.weights[rows] if weights is None else weights,
            self.n_classes,
            groups if groups is not None and np.ptp(groups) else None,
            self.is_survey,
        )

    def part(self, folds: Folds, parts: Ints) -> "Training":
        return self.take(folds.rows[parts], folds.weights[parts])


def are_survey_weights(weights: Floats) -> bool:
    """Asked once, where training data is made: a part of them could be whole by chance."""
    return bool((weights % 1).any())
