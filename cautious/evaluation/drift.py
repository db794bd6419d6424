"""Whether new rows are like the training rows, judged from counts that hold no row.

Each way in which a feature can move is one statement, such as "age is over 57", that is true of
some share of the old rows and of the new. It is reported if that share has grown both by enough
to matter and, by Fisher's exact test, beyond chance among all the statements tried.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np

from cautious.aliases import Bools, Floats, Ints
from cautious.credal.precise import cheapest_class
from cautious.decisions.base import Decider
from cautious.features.binning import quantile_cuts
from cautious.features.field import Field
from cautious.features.plain import are_counts
from cautious.features.schema import Schema
from cautious.features.training import Feature, Features, Training
from cautious.models.model import Batch, Model

# How often a file with no drift may raise any alarm, and the least growth that matters.
FALSE_ALARMS, LEAST_GROWTH = 0.05, 0.1
_MOST_BINS, _FEW_ROWS = 10, 5
# A move too small for this many rows to show is too small to matter.
_SUMMARY_ROWS = 10_000

Bins = tuple[tuple[float, float], ...]
Kind = Literal["above", "below", "among", "not", "rare", "gap", "known"]


@dataclass(frozen=True)
class FeatureCounts:
    """One feature's rows, counted in cells. The last cell is for gaps.

    A number has a cell for each of its `bins`, and one beyond each end. A bin is given by its
    least and greatest value, and takes all that lies above the bin before it. Categories have a
    cell each, and one for any other.
    """

    bins: Bins
    counts: tuple[float, ...]

    @classmethod
    def of(cls, field: Field, values: Floats, weights: Floats) -> Self:
        bins: Bins = ()
        if field.span is not None:
            # The rows may be a sample, which lacks the ends.
            known = np.sort([*field.span, *values[~np.isnan(values)]])
            count = int(np.clip(len(known) // _FEW_ROWS, 2, _MOST_BINS))
            ends = np.searchsorted(known, quantile_cuts(values, count, weights), "right")
            bins = tuple((float(part[0]), float(part[-1])) for part in np.split(known, ends))
        return cls(bins, tuple(_count(field.feature, bins, values, weights).tolist()))


@dataclass(frozen=True)
class Summary:
    """The training rows: each feature, the precise class, and (usual, unfamiliar) counts."""

    spreads: tuple[FeatureCounts, ...]
    precise: tuple[float, ...]
    unfamiliar: tuple[float, float]

    @classmethod
    def of(cls, schema: Schema, training: Training, model: Model, decider: Decider) -> Self:
        """Of all the rows, or of a sample of a long table's."""
        rows = np.sort(np.random.default_rng(0).permutation(len(training.ranks))[:_SUMMARY_ROWS])
        # New rows come unweighted, like the rows of a survey and unlike counted ones.
        features, weights = training.features.take(rows), training.copies[rows]
        located = model.learner.locate_training(training, rows, model.splits)
        batch = Batch(
            model,
            located,
            model.learner.familiar_.remoteness(model.opened(features)),
            None,
            np.zeros(len(rows), bool),
        )
        precise = cheapest_class(batch.probabilities(decider.effective_s), decider.cost)
        fields = zip(schema.fields, features.values.T, strict=True)
        return cls(
            tuple(FeatureCounts.of(field, values, weights) for field, values in fields),
            tuple(np.bincount(precise, weights, model.n_classes).tolist()),
            (float(weights @ ~batch.unfamiliar), float(weights @ batch.unfamiliar)),
        )

    def far_more_blanks(self, blank: Bools) -> Bools:
        """For each feature, whether these new cells, shape (n, p), are blank far more often."""
        level, found = _level(self), np.zeros(blank.shape[1], bool)
        for at in np.flatnonzero(blank.any(axis=0)):
            counts = self.spreads[at].counts
            old, new = np.array([sum(counts[:-1]), counts[-1]]), _rows_by(blank[:, at], 2)
            found[at] = _move([Statement("gap", (1,))], old, new, level) is not None
        return found

    def suits(self, features: tuple[Feature, ...], n_classes: int) -> bool:
        """Whether stored counts have the shape that these features give."""
        sizes = [_size(f, each.bins) for f, each in zip(features, self.spreads, strict=False)]
        tables = [*(each.counts for each in self.spreads), self.precise, self.unfamiliar]
        return (
            len(features) == len(self.spreads)
            and list(map(len, tables)) == [*sizes, n_classes, 2]
            and all(map(are_counts, tables))
        )


class Statement(NamedTuple):
    """It is true of the rows in `cells`; under "not", of all the others."""

    kind: Kind
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Move:
    """A statement, and the shares of the old and of the new rows that it is true of."""

    statement: Statement
    old: float
    new: float


@dataclass(frozen=True, eq=False)
class FeatureDrift:
    """One feature's old and new counts, cell by cell. `move` is None if it has not moved."""

    index: int
    feature: Feature
    bins: Bins
    old: Floats
    new: Floats
    move: Move | None


@dataclass(frozen=True, eq=False)
class Drift:
    """`precise` is a move in the precise model's class, whose cells are ranks."""

    rows: int
    features: tuple[FeatureDrift, ...]
    precise: Move | None
    unfamiliar: Move | None

    @property
    def moved(self) -> list[FeatureDrift]:
        """The features that moved, the farthest first."""
        growths = {each: each.move.new - each.move.old for each in self.features if each.move}
        return sorted(growths, key=growths.__getitem__, reverse=True)

    @property
    def found(self) -> bool:
        return bool(self.moved or self.precise or self.unfamiliar)


def find_drift(summary: Summary, features: Features, precise: Ints, unfamiliar: Bools) -> Drift:
    """`precise` and `unfamiliar` are the model's, for each new row."""
    level, comparisons = _level(summary), []
    for index, (feature, spread) in enumerate(zip(features.columns, summary.spreads, strict=True)):
        old = np.array(spread.counts)
        # A range or a pending value is no move: the answer covers whatever it turns out to be.
        values = features.values[:, index]
        if cells := features.open.get(index):
            values = values[np.array([*(kind.or_gap for kind in cells.kinds), True])[cells.codes]]
        new = _count(feature, spread.bins, values, None)
        move = _move(list(_statements(feature, old)), old, new, level)
        if move is None and not feature.has_order:
            move = _scattered_move(old, new, level / 4)
        comparisons.append(FeatureDrift(index, feature, spread.bins, old, new, move))
    m = len(summary.precise)
    return Drift(
        len(features),
        tuple(comparisons),
        _move(list(_sides(m)), np.array(summary.precise), _rows_by(precise, m), level),
        _move(
            [Statement("among", (1,))],
            np.array(summary.unfamiliar),
            _rows_by(unfamiliar, 2),
            level,
        ),
    )


def chance_of_excess(new_in: float, new_rows: float, old_in: float, old_rows: float) -> float:
    """Fisher's one-sided test: of so many in the new rows, if old and new were alike."""
    from scipy.stats import hypergeom

    k, n, total, marked = map(round, (new_in, new_rows, new_rows + old_rows, new_in + old_in))
    return float(hypergeom.sf(k - 1, total, marked, n))


def _level(summary: Summary) -> float:
    # Half is held back: the model was fitted on the old rows, so its own counts flatter them.
    return FALSE_ALARMS / 2 / (len(summary.spreads) + 2)


def _size(feature: Feature, bins: Bins) -> int:
    if feature.categories is not None:
        return len(feature.categories) + 2
    return len(bins) + 3 if bins else 2


def _count(feature: Feature, bins: Bins, values: Floats, weights: Floats | None) -> Floats:
    size = _size(feature, bins)
    cells: np.ndarray = values
    if feature.categories is None:
        within = values >= bins[0][0] if bins else 0
        cells = np.searchsorted([most for _, most in bins], values) + within
    return _rows_by(np.where(np.isnan(values), size - 1, cells), size, weights)


def _rows_by(cells: np.ndarray, size: int, weights: Floats | None = None) -> Floats:
    return np.bincount(cells.astype(np.intp), weights, size).astype(float)


def _sides(count: int) -> Iterator[Statement]:
    for cut in range(1, count):
        yield Statement("below", tuple(range(cut)))
        yield Statement("above", tuple(range(cut, count)))


def _statements(feature: Feature, old: Floats) -> Iterator[Statement]:
    gap = len(old) - 1
    yield Statement("gap", (gap,))
    yield Statement("known", tuple(range(gap)))
    if feature.categories is None:
        yield from _sides(gap)
        return
    # Where training had many rare categories, unseen ones are to be expected: so the two are one.
    common = old[:gap] >= _FEW_ROWS
    yield Statement("rare", tuple(np.flatnonzero(~common).tolist()))
    for cell in np.flatnonzero(common).tolist():
        yield Statement("among", (cell,))
        yield Statement("not", (cell,))
    if feature.ordered:
        yield from _sides(gap - 1)


def _move(statements: list[Statement], old: Floats, new: Floats, level: float) -> Move | None:
    """The statement that grew most, of those beyond chance. Of equals, the first listed."""
    old_rows, new_rows, grown = old.sum(), new.sum(), []
    for statement in statements if new_rows else ():
        before, now = (counts[list(statement.cells)].sum() for counts in (old, new))
        if statement.kind == "not":
            before, now = old_rows - before, new_rows - now
        if now / new_rows - before / old_rows >= LEAST_GROWTH:
            grown.append(Move(statement, float(before / old_rows), float(now / new_rows)))
    for move in sorted(grown, key=lambda m: (round(m.old - m.new, 9), m.statement.kind == "not")):
        chance = chance_of_excess(move.new * new_rows, new_rows, move.old * old_rows, old_rows)
        if chance * len(statements) <= level:
            return move
    return None


def _scattered_move(old: Floats, new: Floats, level: float) -> Move | None:
    """Many categories that each grew a little. They are picked from the data, so the test is
    of the whole table."""
    from scipy.special import chdtrc

    expected = np.outer([old.sum(), new.sum()], old + new) / (old.sum() + new.sum())
    cells = np.flatnonzero((expected.min(axis=0) >= _FEW_ROWS)[:-2] & (old[:-2] >= _FEW_ROWS))
    errors = ((np.array([old, new]) - expected)[:, cells] ** 2 / expected[:, cells]).sum(axis=0)
    grown = cells[(new[cells] > expected[1, cells]) & (errors > 4)]
    if not len(grown) or chdtrc(len(cells), errors.sum()) > level:
        return None
    shares = (float(counts[grown].sum() / counts.sum()) for counts in (old, new))
    move = Move(Statement("among", tuple(grown.tolist())), *shares)
    return move if move.new - move.old >= LEAST_GROWTH else None
