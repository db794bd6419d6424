"""Features as one matrix of numbers, whatever the columns held."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from cautious.aliases import Floats, Ints, Rows
from cautious.errors import InputError
from cautious.folds import Folds
from cautious.phrases import label, number, quoted

_NUMBER_TYPES = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}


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


def describe_columns(frame: pd.DataFrame) -> tuple[Feature, ...]:
    """Decide which columns are numbers, and list the others' categories."""
    return tuple(_describe(str(name), column) for name, column in frame.items())


def encode(frame: pd.DataFrame, columns: Sequence[Feature]) -> Features:
    """A frame's columns, in order, as `columns` describe them."""
    values = np.empty(frame.shape, order="F")
    for index, (feature, (_, column)) in enumerate(zip(columns, frame.items(), strict=True)):
        if feature.categories is None:
            values[:, index] = _numbers(feature.name, column)
        else:
            codes, seen = pd.factorize(column)
            known = {category: code for code, category in enumerate(feature.categories)}
            positions = [known.get(label(value), len(known)) for value in seen]
            values[:, index] = np.array([*positions, np.nan])[codes]
    return Features(values, tuple(columns))


def _describe(name: str, column: pd.Series) -> Feature:
    if isinstance(column.dtype, pd.CategoricalDtype):
        categories = dict.fromkeys(map(label, column.cat.categories))
        return Feature(name, tuple(categories), bool(column.cat.ordered))
    if column.dtype.kind in "biufcMm" or pd.api.types.infer_dtype(column) in _NUMBER_TYPES:
        return Feature(name)
    return Feature(name, tuple(sorted({label(value) for value in column.dropna().tolist()})))


def _numbers(name: str, column: pd.Series) -> Floats:
    if column.dtype.kind in "Mm":
        zero = pd.Timestamp(0, tz=column.dt.tz) if column.dtype.kind == "M" else pd.Timedelta(0)
        column = (column - zero).dt.total_seconds()
    if column.dtype.kind == "c":
        raise InputError(f"Complex data not supported, in column {quoted(name)}.")
    try:
        values = column.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"Column {quoted(name)} held numbers in training: {error}.") from error
    if np.isinf(values).any():
        raise InputError(f"Column {quoted(name)} holds an infinite value (inf).")
    return values
