"""A fitted additive model as plain arrays, and all that is computed from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from cautious.aliases import Floats, Rows
from cautious.credal.prediction import Bounds
from cautious.credal.splits import Split
from cautious.features.training import Features
from cautious.learners.additive.design import Design
from cautious.learners.additive.likelihood import padded, sigmoid, split_log_odds


def half_width(errors: Floats, s: float) -> Floats:
    """How far the band reaches on the log-odds scale: one standard error at s = 2."""
    return errors * np.sqrt(s / 2)


@dataclass(frozen=True)
class LocatedOnScale:
    """Each split's log-odds of side A, and their standard errors, shape (splits, rows)."""

    log_odds: Floats
    errors: Floats

    @property
    def width(self) -> int:
        return 2 * len(self.log_odds)

    def bounds(self, s: float) -> Bounds:
        centre, reach = self.log_odds.T, half_width(self.errors.T, s)
        return Bounds(sigmoid(centre - reach), sigmoid(centre), sigmoid(centre + reach))

    def take(self, rows: Rows) -> Self:
        return type(self)(self.log_odds[:, rows], self.errors[:, rows])


@dataclass(frozen=True, eq=False)
class Posterior:
    """A row's score is `coefficients` times its columns. It holds no training row.

    The covariance of the coefficients and then the thresholds is `root.T @ root`, and `root` is
    lower triangular. `unknown_variances`, of shape (bases, 2), is what a gap and a category
    without an effect add to the score's variance. `term_variances` is each term's variance over
    the training rows.
    """

    design: Design
    coefficients: Floats
    thresholds: Floats
    root: Floats
    unknown_variances: Floats
    term_variances: Floats

    def locate(self, features: Features, splits: Sequence[Split]) -> LocatedOnScale:
        result = np.empty((2, len(splits), len(features)))
        for rows in self.design.blocks(len(features)):
            result[:, :, rows] = self._at_splits(*self.moments(features.take(rows).values), splits)
        return LocatedOnScale(*result)

    def moments(self, values: Floats) -> tuple[Floats, Floats, Floats]:
        """The rows' scores, their variances, and their covariances with the thresholds."""
        size, columns = self.design.size, self.design.columns(values)
        whitened = self.root[:, :size] @ columns
        variances = np.einsum("ij,ij->j", whitened, whitened)
        for term, basis in enumerate(self.design.bases):
            variances += self.unknown_variance(term, values[:, basis.feature])
        return self.coefficients @ columns, variances, self.root[size:, size:].T @ whitened[size:]

    def unknown_variance(self, term: int, values: Floats) -> Floats:
        basis = self.design.bases[term]
        gap, other = self.unknown_variances[term]
        if basis.column.categories is None:
            return gap * np.isnan(values)
        return np.append(np.zeros(len(basis.knots)), [gap, other])[basis.place(values).rows]

    def term(self, term: int, columns: Floats) -> tuple[Floats, Floats]:
        """One term's effects and their variances, from its own columns."""
        span = self.design.span(term)
        return self.coefficients[span] @ columns, ((self.root[:, span] @ columns) ** 2).sum(axis=0)

    def _at_splits(
        self, scores: Floats, variances: Floats, covariances: Floats, splits: Sequence[Split]
    ) -> Floats:
        """Log-odds and standard errors by the delta method, shape (2, splits, rows)."""
        size, edges = self.design.size, padded(self.thresholds)
        among = np.pad(self.root[size:, size:].T @ self.root[size:, size:], 1)
        covariances = np.pad(covariances, ((1, 1), (0, 0)))
        result = np.empty((2, len(splits), len(scores)))
        for index, split in enumerate(splits):
            at = [split.first, split.cut + 1, split.last + 1]
            if split.span == (0, len(self.thresholds)):
                log_odds = edges[at[1]] - scores
                variance = among[at[1], at[1]] - 2 * covariances[at[1]] + variances
            else:
                log_odds, *each = split_log_odds(*(edges[at, None] - scores))
                slopes, by_score = np.array(each), -np.sum(each, axis=0)
                through = among[np.ix_(at, at)] @ slopes + 2 * by_score * covariances[at]
                variance = (slopes * through).sum(axis=0) + by_score**2 * variances
            result[:, index] = log_odds, np.sqrt(np.maximum(variance, 0))
        return result
