"""The values that a feature takes, for inputs, sweeps and searches."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cautious.aliases import Floats, Ints
from cautious.features.binning import quantile_cuts
from cautious.features.training import Feature, Training
from cautious.learners.base import Learner

MOST_OPTIONS = 30


@dataclass(frozen=True)
class Domain:
    """A feature's distinct training values, increasing, and their weights by class (values, m)."""

    index: int
    feature: Feature
    values: Floats
    class_weights: Floats

    @cached_property
    def weights(self) -> Floats:
        return self.class_weights.sum(axis=1)

    @property
    def is_numeric(self) -> bool:
        return self.feature.categories is None

    @cached_property
    def decimals(self) -> int:
        """The precision that the values are recorded with."""
        some = self.values[:: len(self.values) // 500 + 1]
        spread = np.ptp(some) if len(some) else 0
        most = max(4, 4 - int(np.floor(np.log10(spread)))) if spread else 6
        return next((d for d in range(most) if np.allclose(some, some.round(d), 1e-7, 0)), most)

    def cells(self, learner: Learner, count: int) -> Ints:
        """For each value, its stretch: the learner's own bin, else one of `count` quantile bins."""
        if not self.is_numeric:
            return np.arange(len(self.values))
        cuts = learner.cuts(self.index)
        cuts = quantile_cuts(self.values, count, self.weights) if cuts is None else cuts
        return np.searchsorted(cuts, self.values)

    def representatives(self, learner: Learner, count: int = 12) -> tuple[Floats, Floats]:
        """The median value of each stretch, and the stretches' weights by class.

        Of very many categories, only the commonest are kept.
        """
        if not self.is_numeric or not len(self.values):
            kept = np.sort(np.argsort(-self.weights, kind="stable")[:MOST_OPTIONS])
            return self.values[kept], self.class_weights[kept]
        starts = np.unique(self.cells(learner, count), return_index=True)[1]
        weights = np.add.reduceat(self.class_weights, starts)
        totals = weights.sum(axis=1)
        middles = np.searchsorted(self.weights.cumsum(), totals.cumsum() - totals / 2)
        return self.values[middles], weights

    def distances(self, start: float, values: Floats) -> Floats:
        """How large each change is: the share of rows passed over, or 1 for another category."""
        if np.isnan(start) or not (self.is_numeric or self.feature.ordered):
            return np.ones(len(values))
        shares = (self.weights.cumsum() - self.weights / 2) / self.weights.sum()
        return np.abs(
            np.interp(values, self.values, shares) - np.interp(start, self.values, shares)
        )


def domain_of(training: Training, index: int) -> Domain:
    """One feature's domain."""
    column, m = training.features.values[:, index], training.n_classes
    known = ~np.isnan(column)
    values, position = np.unique(column[known], return_inverse=True)
    weights = np.bincount(
        position * m + training.ranks[known], training.weights[known], len(values) * m
    )
    return Domain(index, training.features.columns[index], values, 1.0 * weights.reshape(-1, m))
