"""What each feature's curve and each pair's surface may look like, before any class is seen.

Every basis is centred and orthonormal over the training rows, and its coefficients are
independent. A column's prior variance is its `share` of the variance of its part, which is learned.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cautious.aliases import Bools, Floats, Ints
from cautious.features.training import Feature
from cautious.learners.additive.design import Basis, Pair

# A curve's parts, each with a variance of its own.
LINE, SHAPE, GAP = range(3)
_PAIRED_LEVELS = 8
_LENGTH_SCALE = 0.5
_TRUSTED_GAPS = 20
# The outer knots stop just short of the extremes, so that one wild value cannot stretch a curve.
_TRIMMED = 0.005


class Detail(NamedTuple):
    """Knots in a curve; how many of its columns join pairs; and the roughest product kept."""

    knots: int
    paired: int
    roughest: int


def _detail(n_rows: float) -> Detail:
    return Detail(10, 5, 10) if n_rows < 1500 else Detail(16, 8, 24)


@dataclass(frozen=True, eq=False)
class CurvePrior:
    """A basis with, for each column, its part and its share of that part's variance.

    In a pair, the first columns take part, with the weights `paired` and the `roughness` 1, 2, ….
    `level_variance` is that of an unknown category's effect, as a multiple of the shape's.
    """

    basis: Basis
    parts: Ints
    shares: Floats
    paired: Floats
    roughness: Ints
    level_variance: float
    gap_weight: float


def curve_prior(
    index: int, feature: Feature, values: Floats, weights: Floats, most_columns: int
) -> CurvePrior | None:
    """None for a feature that never varies."""
    total, is_gap = weights.sum(), np.isnan(values)
    is_nominal = not feature.has_order
    distinct, counts = _tally(values[~is_gap], weights[~is_gap])
    if not len(distinct):
        return None
    if is_nominal:
        kept = _largest(counts, most_columns)
        knots, masses = distinct[kept], counts[kept] / total
        if not len(knots):
            return None
        # The other categories count as one more level, so that one common category has an effect.
        rest = [counts[~kept].sum() / total] if not kept.all() else []
        shapes, variances = _components(np.eye(len(knots) + len(rest)), np.append(masses, rest))
        shapes, other = shapes[: len(knots)], shapes[len(knots) :].sum(axis=0)
        parts = np.full(len(variances), SHAPE)
        paired = variances[_largest(variances, _PAIRED_LEVELS - 1)]
        roughness = np.ones(len(paired), int)
    else:
        knots = _knots(distinct, counts, _detail(total).knots)
        shapes, variances = _smooth_components(knots, distinct, counts / total)
        shapes, variances, other = shapes[:, :most_columns], variances[:most_columns], 0
        parts = np.where(np.arange(len(variances)), SHAPE, LINE)
        paired = variances[: _detail(total).paired]
        roughness = np.arange(1, len(paired) + 1)
    table = np.zeros((len(knots) + 2, len(variances)))
    table[: len(knots)], table[-1] = shapes, other
    shares = variances / np.bincount(parts, variances)[parts]
    gap_weight = float(weights[is_gap].sum())
    if gap_weight:
        gaps, seen = gap_weight / total, counts.sum() / total
        indicator = np.full(len(table), -np.sqrt(gaps / seen))
        indicator[-2] = np.sqrt(seen / gaps)
        if not table[-1].any():  # No training row lies there.
            indicator[-1] = 0
        table = np.column_stack([table, indicator])
        # A handful of gaps must not be given a large effect on thin evidence.
        trust = min(gap_weight / _TRUSTED_GAPS, 1) ** 2
        parts, shares = np.append(parts, GAP), np.append(shares, trust)
    if not len(parts):
        return None
    basis = Basis(index, feature, knots, table)
    level_variance = 1 / max(variances.sum(), 0.1) if is_nominal else 0.0
    return CurvePrior(
        basis, parts, shares, paired / paired.sum(), roughness, level_variance, gap_weight
    )


def pair_prior(
    curves: list[CurvePrior], first: int, second: int, n_rows: float
) -> tuple[Pair, Floats]:
    """The smoother products of two curves' columns, and their shares of the pair's variance."""
    one, other = curves[first], curves[second]
    roughest = _detail(n_rows).roughest
    left, right = np.nonzero(np.outer(one.roughness, other.roughness) <= roughest)
    shares = one.paired[left] * other.paired[right]
    return Pair(first, second, left, right), shares / shares.sum()


def _tally(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The distinct values, and the weight of each."""
    if (weights == 1).all():  # Sorting the values is several times quicker than ranking them.
        distinct, counts = np.unique(values, return_counts=True)
        return distinct, counts.astype(float)
    distinct, which = np.unique(values, return_inverse=True)
    return distinct, np.bincount(which, weights).astype(float)


def _largest(sizes: Floats, most: int) -> Bools:
    """A mask of at most `most`. Ties stay or go together, so that spelling cannot matter."""
    if len(sizes) <= most:
        return np.ones(len(sizes), bool)
    return sizes > np.sort(sizes)[-most - 1] * (1 + 1e-9)


def _knots(distinct: Floats, counts: Floats, most: int) -> Floats:
    if len(distinct) <= most:
        return distinct
    # A very common value, such as 0, would otherwise use up most of the quantiles.
    for _ in range(3):
        counts = np.minimum(counts, counts.sum() / (most - 1))
    running = np.cumsum(counts)
    wanted = np.linspace(_TRIMMED, 1 - _TRIMMED, most) * running[-1] * (1 - 1e-10)
    return np.unique(distinct[np.searchsorted(running, wanted)])


def _smooth_components(knots: Floats, distinct: Floats, masses: Floats) -> tuple[Floats, Floats]:
    """A trend, then ever rougher departures from it, under a Matérn 3/2 covariance."""
    count = len(knots)
    if count < 2:
        return np.zeros((count, 0)), np.zeros(0)
    steps = np.interp(distinct, knots, np.arange(count))
    below = np.minimum(steps.astype(int), count - 2)
    onward = (steps - below) * masses
    ends, split = np.append(below, below + 1), np.append(masses - onward, onward)
    masses = np.bincount(ends, split).astype(float)
    ranks = np.cumsum(masses) - masses / 2
    # Halfway between rank and value: neither a long tail nor a crowd takes the whole scale.
    places = (_unit(ranks) + _unit(knots)) / 2
    distances = np.sqrt(3) * np.abs(places[:, None] - places) / _LENGTH_SCALE
    covariance = (1 + distances) * np.exp(-distances)
    line = places - np.average(places, weights=masses)
    line /= np.sqrt(masses @ line**2)
    shapes, variances = _components(covariance, masses, line)
    along_line = (masses * line) @ covariance @ (masses * line)
    return np.column_stack([line, shapes]), np.append(along_line, variances)


def _unit(rising: Floats) -> Floats:
    return (rising - rising[0]) / (rising[-1] - rising[0])


def _components(covariance: Floats, masses: Floats, *without: Floats) -> tuple[Floats, Floats]:
    """The prior's principal shapes over the rows, less a constant, and their variances."""
    roots = np.sqrt(masses)
    removed = np.array([roots / np.linalg.norm(roots), *(roots * shape for shape in without)])
    projection = roots * (np.eye(len(roots)) - removed.T @ removed)
    variances, vectors = np.linalg.eigh(projection @ covariance @ projection.T)
    kept = np.arange(len(removed), len(roots))[::-1]
    return vectors[:, kept] / roots[:, None], np.maximum(variances[kept], 1e-12 * variances[-1])
