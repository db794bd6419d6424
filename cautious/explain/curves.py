"""What a fitted model has learned: a curve for each feature, and a map for each pair."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cautious.aliases import Floats, Ints
from cautious.explain.domains import Domain
from cautious.explain.ruler import Ruler
from cautious.features.training import Feature, Features, Training
from cautious.learners.additive.design import Basis
from cautious.learners.additive.posterior import Posterior, half_width
from cautious.models.model import Model

_MOST_CATEGORIES = 12
_BARS, _GRID = 28, 20
_SAMPLE_ROWS, _SAMPLE_CELLS = 200, 100_000
# A row has moved once the chance of some class or higher has changed by this much.
LEAST_MOVE = 0.01


class RowDensity(NamedTuple):
    """Where the training rows lie: bars, and the weight of rows with a gap."""

    places: Floats
    weights: Floats
    gaps: float


@dataclass(frozen=True)
class Curve:
    """A feature's effect at some values. The last is a gap, if training had any.

    `errors` are standard errors, where the learner has them. Numbers that make a line have a
    `ruler`, on which their bars are placed; other values stand apart, each over its own bar.
    """

    index: int
    feature: Feature
    values: Floats
    effects: Floats
    errors: Floats | None
    spread: RowDensity
    ruler: Ruler | None

    def reach(self, s: float) -> Floats:
        return np.zeros(len(self.values)) if self.errors is None else half_width(self.errors, s)


@dataclass(frozen=True)
class PairMap:
    """What a pair adds beyond its two curves, and the rows nearest each cell, (second, first)."""

    indices: tuple[int, int]
    features: tuple[Feature, Feature]
    values: tuple[Floats, Floats]
    effects: Floats
    weights: Floats


class RowsMoved(NamedTuple):
    """The shares of `rows` training rows that ever move down, and up, as a feature rises.

    `largest` is the most that any of them moves.
    """

    down: float
    up: float
    largest: float
    rows: int


def exact_curve(posterior: Posterior, term: int, domain: Domain, total: float) -> Curve:
    """One term of an additive score."""
    basis = posterior.design.bases[term]
    values, spread, ruler = _with_spread(basis.knots, domain, total)
    effects, variances = posterior.term(term, basis.columns(basis.place(values)))
    errors = np.sqrt(variances + posterior.unknown_variance(term, values))
    return Curve(domain.index, domain.feature, values, effects, errors, spread, ruler)


def average_curve(model: Model, training: Training, domain: Domain) -> Curve:
    """The expected class rank, averaged over a sample of rows that are all given each value."""
    values, spread, ruler = _with_spread(_grid(domain), domain, training.weights.sum())
    chances, weights = _chances(model, training, domain.index, values)
    effects = np.average(chances @ np.arange(model.n_classes), axis=1, weights=weights)
    return Curve(domain.index, domain.feature, values, effects, None, spread, ruler)


def curve_variance(curve: Curve, domain: Domain) -> float:
    """How much a curve varies over the training rows."""
    known = ~np.isnan(curve.values)
    effects = np.interp(domain.values, curve.values[known], curve.effects[known])
    weights = domain.weights
    if not domain.is_ordered:
        weights = weights * np.isin(domain.values, curve.values)
    effects, weights = np.append(effects, curve.effects[-1]), np.append(weights, curve.spread.gaps)
    return float(np.cov(effects, aweights=weights, ddof=0))


def moves_along(model: Model, training: Training, curve: Curve) -> RowsMoved:
    chances, weights = _chances(model, training, curve.index, curve.values[~np.isnan(curve.values)])
    at_most = chances.cumsum(axis=2)
    falls = at_most - np.minimum.accumulate(at_most)
    rises = np.maximum.accumulate(at_most) - at_most
    down, up = (
        float(np.average(each.max(axis=(0, 2)) > LEAST_MOVE, weights=weights))
        for each in (falls, rises)
    )
    return RowsMoved(down, up, float(max(falls.max(), rises.max())), len(weights))


def pair_map(posterior: Posterior, index: int, training: Training) -> PairMap:
    design = posterior.design
    pair = design.pairs[index]
    one, other = design.bases[pair.first], design.bases[pair.second]
    effects = design.surface(index, posterior.coefficients).T
    weights, values = np.zeros(effects.shape), training.features.values
    cells = tuple(each.place(values[:, each.feature]).nearest for each in (other, one))
    np.add.at(weights, cells, training.weights)

    def shown(basis: Basis, totals: Floats) -> Ints:
        totals = totals[: len(basis.knots)]
        return np.arange(len(totals)) if basis.column.has_order else _commonest(totals)

    across, upwards = shown(one, weights.sum(axis=0)), shown(other, weights.sum(axis=1))
    return PairMap(
        (one.feature, other.feature),
        (one.column, other.column),
        (one.knots[across], other.knots[upwards]),
        effects[np.ix_(upwards, across)],
        weights[np.ix_(upwards, across)],
    )


def _commonest(weights: Floats) -> Ints:
    return np.sort(np.argsort(-weights, kind="stable")[:_MOST_CATEGORIES])


def _grid(domain: Domain) -> Floats:
    if len(domain.values) <= _GRID:
        return domain.values
    shares = np.linspace(0.005, 0.995, _GRID)
    return np.unique(
        np.quantile(domain.values, shares, weights=domain.weights, method="inverted_cdf")
    )


def _with_spread(
    grid: Floats, domain: Domain, total: float
) -> tuple[Floats, RowDensity, Ruler | None]:
    """The values to draw, of which `grid` gives the numbers, and the rows under them."""
    values, weights, ruler = domain.values, domain.weights, None
    if not domain.is_ordered:
        kept = _commonest(weights)
        grid, weights, places = values[kept], weights[kept], np.arange(len(kept)).astype(float)
    elif not domain.is_numeric or len(grid) <= 2:
        grid = grid if domain.is_numeric else _grid(domain)
        nearest = np.searchsorted((grid[1:] + grid[:-1]) / 2, values)
        weights, places = (
            np.bincount(nearest, weights).astype(float),
            np.arange(len(grid)).astype(float),
        )
    else:
        values, which = np.unique(values.clip(grid[0], grid[-1]), return_inverse=True)
        weights = np.bincount(which, weights).astype(float)
        ruler = Ruler.of(values, weights)
        places = ruler.place(values)
        if np.diff(places).min() < 1 / _BARS:
            weights, edges = np.histogram(places, _BARS, weights=weights)
            places = (edges[1:] + edges[:-1]) / 2
    gaps = float(total - domain.weights.sum())
    if gaps < 1e-9 * total:
        return grid, RowDensity(places, weights, 0.0), ruler
    return np.append(grid, np.nan), RowDensity(places, weights, gaps), ruler


def _chances(model: Model, training: Training, index: int, values: Floats) -> tuple[Floats, Floats]:
    """A sample's probabilities at each value, shape (values, rows, m), and the rows' weights."""
    total, columns = len(training.ranks), training.features.columns
    count = min(total, _SAMPLE_ROWS, _SAMPLE_CELLS // len(columns))
    rows = np.random.default_rng(0).choice(total, count, replace=False)
    copies = training.features.take(np.tile(rows, len(values))).values
    copies[:, index] = np.repeat(values, count)
    chances = model.read(Features(copies, columns), widen=False).probabilities()
    return chances.reshape(len(values), count, -1), training.weights[rows]
