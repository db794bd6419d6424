"""What a column of today's calls or scores says of each row."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cautious.aliases import Bools, Floats
from cautious.data.dataset import Dataset
from cautious.errors import InputError
from cautious.features.field import Field
from cautious.features.open_texts import is_pending
from cautious.features.training import Feature
from cautious.phrases import names, quoted
from cautious.reading.values.columns import Column
from cautious.triage.accuracy import Roc

_MOST_LABELS = 30


@dataclass(frozen=True, eq=False)
class TodaysCall:
    """`scores` rise with suspicion, and are NaN where the cell is blank. A case is called high
    from the score `start`, whose value is `cutoff`; `rule` says so in words.

    With `is_guess`, the cut-off is the one that parts the rows best.
    """

    column: str
    scores: Floats
    start: float
    cutoff: str
    rule: str
    is_guess: bool

    @property
    def calls(self) -> Bools:
        return self.scores >= self.start

    @property
    def is_graded(self) -> bool:
        """Whether another cut-off would call other cases."""
        return bool(pd.Series(self.scores).nunique() > 2)


def todays_call(dataset: Dataset, line: int, cutoff: str | None) -> TodaysCall:
    """Which end of the column is the high one is taken from the rows, which can only help it."""
    column = dataset.table.column(dataset.recipe.current or "")
    cells, title = column.data.iloc[dataset.rows], quoted(dataset.title(column.name))
    if column.kind == "date" or (column.has_labels and cells.nunique() > _MOST_LABELS):
        raise InputError(f"{title} holds no call or score: that takes numbers, or a few labels.")
    if column.has_labels:
        cells = cells.mask(cells.isin(list(filter(is_pending, column.labels))))
    known, weights = cells.notna().to_numpy(), dataset.training.weights
    is_high = dataset.training.ranks >= line
    if cells.nunique() < 2 or len(set(is_high[known])) < 2:
        raise InputError(f"{title} needs two values or more, among both high cases and others.")

    def curve(scores: Floats) -> Roc:
        return Roc.of(scores[known], is_high[known], weights[known])

    def rises(scores: Floats) -> bool:
        found = curve(scores)
        return bool(np.trapezoid(found.caught, found.alarms) >= 0.5)

    ranks, strange = dataset.schema.target.ranks(cells)
    is_class = not strange.any() and ranks[known].min() < line <= ranks.max()
    # Numbers may share the classes' digits by chance, as a triage category with 1 the most urgent.
    if is_class and (column.has_labels or (dataset.target.cuts is None and rises(1.0 * ranks))):
        field, sign = Field.of(Feature(column.name, dataset.classes, True)), 1
        scores, start = np.where(ranks < 0, np.nan, ranks), float(line)
    else:
        field = _field(column, cells, is_high, weights)
        scores = field.encode(cells).values
        sign = 1 if rises(scores) else -1
        scores, start = sign * scores, np.nan
    is_guess = cutoff is None and np.isnan(start)
    if cutoff is not None:
        start = sign * _cutoff_value(field, cutoff, title)
    elif is_guess:
        best = curve(scores)
        start = best.scores[1 + (best.caught - best.alarms)[1:-1].argmax()]
    seen, shown = np.unique(scores[known]), field.text(sign * start)
    if not seen[0] < start <= seen[-1]:
        who = "every" if start <= seen[0] else "no"
        raise InputError(f"With a cut-off of {quoted(shown)}, {title} calls {who} case high.")
    rule = f"{shown} or {'more' if sign > 0 else 'less'}"
    if field.feature.categories or len(seen) == 2:
        high, low = (
            names((field.text(sign * each) for each in seen[side]), "or")
            for side in (seen >= start, seen < start)
        )
        rule = f"{high}, and not where it is {low}"
    return TodaysCall(column.name, scores, start, shown, rule, is_guess and len(seen) > 2)


def _field(column: Column, cells: pd.Series, is_high: Bools, weights: Floats) -> Field:
    """Labels with no order of their own go by how often their rows are high."""
    labels = tuple(column.labels) if column.has_labels else None
    if column.kind == "nominal":
        high, every = (
            pd.Series(weights * each).groupby(cells.to_numpy()).sum() for each in (is_high, 1)
        )
        labels = tuple((high / every).sort_values(kind="stable").index)
    return Field(Feature(column.name, labels), column.kind, notation=column.notation)


def _cutoff_value(field: Field, cutoff: str, title: str) -> float:
    value, labels = field.encode_one(field.as_typed(cutoff), strict=False), field.feature.categories
    if not isinstance(value, float) or np.isnan(value) or (labels and value >= len(labels)):
        wanted = names(labels, "or", _MOST_LABELS) if labels else "a number"
        raise InputError(f"The cut-off for {title} is {wanted}; got {quoted(cutoff)}.")
    return value
