"""What a case's known values say about the terms of its pending ones, for the best guess."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from cautious.aliases import Floats, Ints
from cautious.features.plain import Plain, floats, ints, plain
from cautious.learners.additive.design import Design, row_blocks
from cautious.learners.additive.newton import NewtonFit
from cautious.learners.additive.priors import GAP

# The smoothest columns of a curve, and the commonest levels of a category, that predict others.
_SMOOTH_COLUMNS, _LEVEL_COLUMNS = 4, 12


@dataclass(frozen=True, eq=False)
class Relations:
    """Means and covariances over the training rows, of each term's effect and then of `predictors`.

    Those are columns of the design. In a regression on them, each has its ridge in `penalties`.
    """

    predictors: Ints
    penalties: Floats
    means: Floats
    covariance: Floats

    def regression(self, design: Design, pending: tuple[int, ...]) -> Floats:
        """Of all the terms of some pending bases: a weight for each predictor, then the intercept,
        and last the variance that is left."""
        count = len(design.bases)
        absent = np.isin(np.arange(count), pending)
        terms = np.flatnonzero(
            [*absent, *(absent[pair.first] or absent[pair.second] for pair in design.pairs)]
        )
        used = np.flatnonzero(~absent[np.searchsorted(design.edges, self.predictors, "right") - 1])
        at = len(design.edges) - 1 + used
        towards = self.covariance[np.ix_(at, terms)].sum(axis=1)
        weights = np.linalg.solve(
            self.covariance[np.ix_(at, at)] + np.diag(self.penalties[used]), towards
        )
        result = np.zeros(len(self.predictors) + 2)
        result[used] = weights
        result[-2] = self.means[terms].sum() - weights @ self.means[at]
        result[-1] = max(self.covariance[np.ix_(terms, terms)].sum() - weights @ towards, 0)
        return result

    def to_data(self) -> dict[str, Any]:
        """`covariance` is its lower triangle, row after row."""
        triangle = self.covariance[np.tril_indices(len(self.means))]
        return {
            name: plain(value) for name, value in (vars(self) | {"covariance": triangle}).items()
        }

    @classmethod
    def from_data(cls, data: Plain, design: Design) -> Self:
        predictors = ints(data, "predictors", (None,), 0, design.edges[len(design.bases)] - 1)
        size = len(design.edges) - 1 + len(predictors)
        covariance = np.zeros((size, size))
        covariance[np.tril_indices(size)] = floats(data, "covariance", (size * (size + 1) // 2,))
        penalties = floats(data, "penalties", predictors.shape, 1e-6)
        return cls(
            predictors,
            penalties,
            floats(data, "means", (size,)),
            covariance + np.tril(covariance, -1).T,
        )


def learn_relations(fit: NewtonFit, directed: Container[int]) -> tuple[Relations, Floats]:
    """And the variance of each term, unrounded.

    A directed feature predicts no other, or raising it could lower the best guess.
    """
    design, terms = fit.design, len(fit.design.edges) - 1
    predictors, shares, predicting = [], [], {}
    for term, (start, curve) in enumerate(zip(design.edges, fit.curves, strict=False)):
        if curve.basis.feature in directed:
            continue
        most = _SMOOTH_COLUMNS if curve.basis.column.has_order else _LEVEL_COLUMNS
        own = np.flatnonzero((np.arange(len(curve.parts)) < most) | (curve.parts == GAP))
        predictors += (start + own).tolist()
        shares += curve.shares[own].tolist()
        predicting[term] = replace(curve.basis, table=curve.basis.table[:, own])
    narrow, count = Design(tuple(predicting.values())), terms + len(predictors)
    sums, products = np.zeros(count), np.zeros((count, count))
    for rows in row_blocks(len(fit.weights), count):
        places = [placed.part(rows) for placed in fit.places]
        weights = fit.weights[rows].astype(fit.dtype)
        picked = np.empty((count, len(weights)), fit.dtype)
        for term, effects in enumerate(design.effects(places, fit.point)):
            picked[term] = effects
        narrow.expand([places[term] for term in predicting], picked[terms:])
        sums += picked @ weights
        picked *= np.sqrt(weights)
        products += picked @ picked.T
    means = sums / fit.n_rows
    covariance = products / fit.n_rows - np.outer(means, means)
    # As if all the features together explained half of a term, each in equal part.
    penalties = (len(design.bases) / fit.n_rows / np.maximum(shares, 1e-6)).clip(1e-5).round(6)
    relations = Relations(
        np.array(predictors, int),
        penalties,
        means.round(6),
        ((covariance + covariance.T) / 2).round(6),
    )
    return relations, np.maximum(covariance.diagonal()[:terms], 0)
