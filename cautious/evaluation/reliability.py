"""Whether stated probabilities come true, and the precise model's ordinal scores."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from cautious.aliases import Floats
from cautious.evaluation.held_out import HeldOut
from cautious.evaluation.shares import CHANCE, Share

_BINS = 10
# A smaller miss than this is not worth a warning, however many rows show it.
_MATTERS = 0.05


@dataclass(frozen=True)
class StatedBin:
    """Rows given a like chance of class `rank` or above: their mean bounds, and what came true."""

    rank: int
    lower: float
    precise: float
    upper: float
    observed: Share


@dataclass(frozen=True)
class Reliability:
    """`rps` is the ranked probability score, as a mean over the cuts between classes."""

    bins: tuple[StatedBin, ...]
    rps: float

    @property
    def mean_gap(self) -> float:
        """How far the precise chances are from the observed shares, on average over rows."""
        gaps = [abs(each.precise - each.observed.value) for each in self.bins]
        return float(np.average(gaps, weights=[each.observed.whole for each in self.bins]))

    @property
    def too_sure(self) -> StatedBin | None:
        """The weightiest bin whose share is nearer to doubt than its bounds, beyond chance."""

        def excess(each: StatedBin) -> float:
            least, most = each.observed.interval(CHANCE / len(self.bins))
            if each.precise > 0.5:
                return each.lower - each.observed.value if most < each.lower else 0
            return each.observed.value - each.upper if least > each.upper else 0

        failed = [each for each in self.bins if excess(each) >= _MATTERS]
        return max(failed, key=lambda each: excess(each) * each.observed.cases, default=None)


def check_reliability(folds: Iterable[HeldOut], s: float, cases_a_row: float) -> Reliability:
    """`cases_a_row` is below 1 where rows repeat, which widens the intervals."""
    sums: Floats = np.zeros(1)
    squared = 0.0
    for fold in folds:
        m = fold.batch.model.n_classes
        above = np.arange(m) >= np.arange(1, m)[:, None]
        for rows, block in fold.batch.blocks():
            prediction, weights = block.prediction(s), fold.weights[rows, None]
            lower, upper = prediction.credal.expectation_bounds(above.astype(float))
            precise, truth = prediction.precise @ above.T, above.T[fold.ranks[rows]]
            cells = np.minimum(precise * _BINS, _BINS - 1).astype(int) + _BINS * np.arange(m - 1)
            sums = sums + np.array(
                [
                    np.bincount(cells.ravel(), (weights * values).ravel(), _BINS * (m - 1))
                    for values in (np.ones_like(precise), lower, precise, upper, truth)
                ]
            )
            squared += float((weights * (precise - truth) ** 2).sum())
    bins = tuple(
        StatedBin(cell // _BINS + 1, low / n, mid / n, high / n, Share(true, n, n * cases_a_row))
        for cell, (n, low, mid, high, true) in enumerate(sums.T.tolist())
        if n
    )
    return Reliability(bins, squared / float(sums[0].sum()))


def weighted_kappa(confusion: Floats) -> float:
    """Cohen's, with quadratic weights: 1 for full agreement, 0 for no more than chance."""
    ranks = np.arange(len(confusion))
    distance = (ranks[:, None] - ranks) ** 2
    by_chance = confusion.sum(axis=1) @ distance @ confusion.sum(axis=0) / confusion.sum()
    return float(1 - (confusion * distance).sum() / by_chance) if by_chance else np.nan
