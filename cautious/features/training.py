"""Features as one matrix of numbers, whatever the columns held."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cautious.aliases import Floats, Ints, Rows
from cautious.features.folds import Folds
from cautious.phrases import number


@dataclass(frozen=True)
class Feature:
    """A column: numbers, or the position of a category. `cuts` are the user's own."""

    name: str
    categories: tuple[str, ...] | None = None
    ordered: bool = False
    cuts: tuple[float, ...] | None = None

    def show(self, value: float) -> str:
        """An encoded value in the user's terms."""
        if np.isnan(value):
            return "unknown"
        if self.categories is None:
            return number(value)
        return self.categories[int(value)] if value < len(self.categories) else "a new category"


class Features:
    """Values of shape (n, p). A gap is NaN; an unknown category is one past the known ones."""

    def __init__(self, values: Floats, columns: tuple[Feature, ...]) -> None:
        self.values = values
        self.columns = columns

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Rows) -> "Features":
        """Some of the rows, stored column by column."""
        if isinstance(rows, slice):
            return Features(self.values[rows], self.columns)
        return Features(self.values.T.take(rows, axis=1).T, self.columns)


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
    def values(self) -> Floats:  # type: ignore[override]
        values = np.repeat(self.case.values.T, len(self), axis=1).T
        rows = np.arange(len(self))[:, None]
        values[rows, self.changed[self.chosen]] = self.new_values[self.chosen]
        return values


@dataclass(frozen=True)
class Training:
    """What a learner is fitted on. Weights are positive; a group stays together in inner folds."""

    features: Features
    ranks: Ints
    weights: Floats
    n_classes: int
    groups: Ints | None = None

    def take(self, rows: Ints, weights: Floats | None = None) -> "Training":
        """Some of the rows, perhaps with a share of their weights."""
        groups = None if self.groups is None else self.groups[rows]
        return Training(
            self.features.take(rows),
            self.ranks[rows],
            self.weights[rows] if weights is None else weights,
            self.n_classes,
            groups if groups is not None and np.ptp(groups) else None,
        )

    def part(self, folds: Folds, parts: Ints) -> "Training":
        return self.take(folds.rows[parts], folds.weights[parts])

    def split(self, folds: Folds, fold: int) -> tuple["Training", "Training"]:
        """The rows outside a fold, and those in it."""
        return self.part(folds, folds.training(fold)), self.part(folds, folds.held_out(fold))
