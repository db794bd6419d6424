"""Learn where the training rows lie, whatever their order, units or spelling."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cautious.aliases import Floats, Ints
from cautious.features.canonical import category_order, copies, row_lots
from cautious.features.training import Training
from cautious.features.unfamiliar import Extent, Familiar, squared_distances

# The share of training rows that may lie past a scale's end, the radius or the most gaps.
_TAIL = 0.01
# A training value this many spreads out is a slip, and does not stretch its feature's range.
_WILD_SPREADS = 100
# A number is wild once it is this share of its range past an end.
_LEAST_MARGIN = 0.5
_SAMPLE_ROWS = 1600
_MOST_MEASURED, _MOST_GROUPS = 32, 12
_MOST_CENTRES, _ROWS_A_CENTRE = 64, 25
# No centre is the mean of fewer distinct rows, so that none gives a row away.
_FEWEST_ROWS = 5
_LEAST_RADIUS = 0.1
_SEEDING_ROUNDS, _MOVING_ROUNDS = 4, 3
_IMPORTANCE_BINS = 8
# Lifts a limit off the values that tie with it, so that rounding cannot decide a case.
_SLACK = 1 + 1e-6
_ANY = (-np.inf, np.inf)
_NO_CATEGORIES = np.empty(0, bool), np.empty(0, np.intp)


def learn_familiar(training: Training, importances: Floats | None = None) -> Familiar:
    """`importances` are variances, one a feature. Without them, each feature is judged alone."""
    counts = copies(training)
    extents = _extents(training, counts)
    levels = map(_levels, extents, training.features.values.T)
    lots, numbers = row_lots(levels, counts, training.ranks)
    rows, weights = _sample(lots, numbers, counts)
    values = training.features.take(rows).values
    if importances is None:
        importances = _explained(extents, values, training.ranks[rows], weights)
    shares = _shares(importances)
    most_gaps = max(_upper_end(np.isnan(values) @ shares, weights), 0.5) * _SLACK
    cutoff = np.sort(np.append(shares, np.zeros(_MOST_MEASURED)))[-_MOST_MEASURED - 1]
    measured = np.flatnonzero(shares > cutoff * _SLACK)
    familiar = Familiar(extents, shares, measured, np.empty((0, 0)), 1.0, most_gaps)
    first, same = _distinct(values)
    values, weights = values[first], np.bincount(same, weights).astype(float)
    drawn, lot = np.unique(lots[rows[first]], return_inverse=True)
    centres = _cluster(familiar.place(values), weights, lot, numbers[drawn])
    familiar = replace(familiar, centres=centres)
    radius = _upper_end(familiar.distances(values), weights)
    return replace(familiar, radius=max(radius, _LEAST_RADIUS) * _SLACK)


def number_extent(values: Floats) -> Extent:
    """One column's scale, and its range without wild cells."""
    return _survey_numbers(values, None).extent


class _Survey(NamedTuple):
    """A feature's extent, before the whole table has said how much sticking out is usual."""

    extent: Extent
    # How far each row that sticks out lies past the others, in their range; infinite if they
    # have none, or if it is alone in its category.
    overshoots: list[float]
    nearly_constant: bool


def _extents(training: Training, counts: Floats) -> tuple[Extent, ...]:
    repeats = None if (counts == 1).all() else counts
    surveys = [
        _survey_numbers(training.features.values[:, index], repeats)
        if feature.categories is None
        else _survey_categories(training, index, counts)
        for index, feature in enumerate(training.features.columns)
    ]
    # With many long-tailed or nearly constant columns, it is usual for some value to stick out.
    overshoots = [each for survey in surveys for each in survey.overshoots]
    allowed = max(int(_TAIL * counts.sum()), 2)
    finite = sorted((each for each in overshoots if each < np.inf), reverse=True)
    margin = max([_LEAST_MARGIN, *finite[allowed : allowed + 1]]) * _SLACK
    sparse = len(overshoots) - len(finite) > allowed
    extents = []
    for extent, _, nearly_constant in surveys:
        if sparse and nearly_constant:
            extents.append(replace(extent, usual=np.ones_like(extent.usual)))
        else:
            low, high = extent.seen
            reach = margin * (high - low)
            extents.append(replace(extent, limits=(low - reach, high + reach)))
    return tuple(extents)


def _survey_numbers(values: Floats, counts: Floats | None) -> _Survey:
    order = None if counts is None else np.argsort(values)
    ordered = np.sort(values) if order is None else values[order]
    ordered = ordered[: np.searchsorted(ordered, np.nan)]
    if not len(ordered):
        return _Survey(Extent(0.0, 1.0, _ANY, _ANY, *_NO_CATEGORIES), [], True)
    running = None if counts is None else counts[order][: len(ordered)].cumsum()
    last = len(ordered) - 1 if running is None else int(running[-1]) - 1
    step = min(last // 4, 1)
    tail = max(int(_TAIL * last), step)
    places = np.array([step, tail, last - tail, last - step])
    if running is not None:
        places = np.searchsorted(running, places, side="right")
    second, low, high, second_last = ordered[places].tolist()
    reach = _WILD_SPREADS * _SLACK * (high - low) or np.inf
    start, stop = np.searchsorted(ordered, [low - reach, high + reach])
    least, most = float(ordered[start]), float(ordered[stop - 1])
    overshoots = [
        past / others if others > 0 else np.inf
        for past, others in (
            (second - least, most - second),
            (most - second_last, second_last - least),
        )
        if past > 0
    ]
    spread = high - low or most - least or abs(most) or 1.0
    extent = Extent(low, spread, (least, most), _ANY, *_NO_CATEGORIES)
    return _Survey(extent, overshoots, high == low)


def _survey_categories(training: Training, index: int, counts: Floats) -> _Survey:
    feature, values = training.features.columns[index], training.features.values[:, index]
    size = len(feature.categories or ()) + 1
    codes = np.fmin(values, size).astype(np.intp)
    totals = np.bincount(codes, counts, size)[:size]
    sources = totals
    if training.groups is not None:
        pairs = np.unique(training.groups.astype(np.int64) * (size + 1) + codes)
        sources = np.bincount(pairs % (size + 1), minlength=size)[:size]
    # Good and Turing: the share of rows alone in their category is the chance of a new one.
    lone = totals[sources == 1]
    open_ended = len(lone) >= _FEWEST_ROWS and lone.sum() > _TAIL * counts.sum()
    usual = (totals > 0) | open_ended | (not totals.any())
    if feature.ordered:
        extent = Extent(0.0, max(size - 2.0, 1.0), _ANY, _ANY, usual, _NO_CATEGORIES[1])
    else:
        places = category_order(codes, size, counts, training.ranks)
        common = (totals >= _FEWEST_ROWS) & (places < _MOST_GROUPS)
        groups = np.where(common, places, places[common].max(initial=-1) + 1)
        extent = Extent(0.0, 1.0, _ANY, _ANY, usual, groups)
    nearly_constant = totals.sum() - totals.max() <= max(_TAIL * totals.sum(), 1)
    return _Survey(extent, [np.inf] * len(lone) if nearly_constant else [], nearly_constant)


def _levels(extent: Extent, values: Floats) -> Floats:
    """A column as numbers from -1 to 2, free of units and spelling. A gap is -1."""
    if len(extent.groups):
        return np.append(np.sqrt(extent.groups / extent.width), -1)[extent.codes(values)]
    levels = values - extent.origin
    levels.clip(-0.5 * extent.spread, 2 * extent.spread, out=levels)
    levels /= extent.spread
    levels[np.isnan(levels)] = -1
    return levels


def _sample(lots: Ints, numbers: Floats, counts: Floats) -> tuple[Ints, Floats]:
    """Priority sampling: a lot of many rows is sure to be in, and the others stand for more."""
    if len(numbers) <= _SAMPLE_ROWS:
        return np.arange(len(lots)), counts
    sizes = np.bincount(lots, counts)
    priorities = sizes / numbers
    bar = np.partition(priorities, -_SAMPLE_ROWS - 1)[-_SAMPLE_ROWS - 1]
    rows = np.flatnonzero((priorities > bar)[lots])
    return rows, counts[rows] * np.maximum(bar / sizes[lots[rows]], 1)


def _explained(extents: tuple[Extent, ...], values: Floats, ranks: Ints, weights: Floats) -> Floats:
    """The variance of the class that each feature explains alone, less most of what chance does."""
    total = weights.sum()
    centred = ranks - weights @ ranks / total
    pulls, chance = weights * centred, weights @ centred**2 / total / min(total, _SAMPLE_ROWS)
    explained = np.zeros(len(extents))
    for index, (extent, column) in enumerate(zip(extents, values.T, strict=True)):
        if len(extent.groups):
            bins = np.append(extent.groups, extent.width)[extent.codes(column)]
        else:
            # Roots make the bins finer at the low end, where skewed features crowd.
            roots = np.sqrt(_levels(extent, column).clip(0, 1))
            bins = (roots * _IMPORTANCE_BINS * _SLACK).astype(np.intp)
            bins[np.isnan(column)] = _IMPORTANCE_BINS + 1
        sizes = np.bincount(bins, weights)
        used = sizes > 0
        between = (np.bincount(bins, pulls)[used] ** 2 / sizes[used]).sum() / total
        by_chance = chance * (used.sum() - 1)
        explained[index] = max(between - by_chance, 0.1 * between) if by_chance else 0
    return explained


def _shares(importances: Floats) -> Floats:
    positive = np.maximum(importances, 0)
    total = positive.sum()
    return positive / total if total > 1e-20 else np.full(len(positive), 1 / len(positive))


def _upper_end(values: Floats, weights: Floats) -> float:
    order = np.argsort(values)
    running = weights[order].cumsum()
    return float(values[order[np.searchsorted(running, (1 - _TAIL) * running[-1] / _SLACK)]])


def _distinct(values: Floats) -> tuple[Ints, Ints]:
    """The first of each set of equal rows, and each row's set."""
    bits = (values + 0.0).view(np.uint64)
    mixers = np.random.default_rng(0).integers(2**63, size=values.shape[1], dtype=np.uint64)
    hashes = (bits ^ (bits >> 32)) @ (2 * mixers + 1)
    return np.unique(hashes, return_index=True, return_inverse=True)[1:]


def _cluster(points: Floats, weights: Floats, lots: Ints, numbers: Floats) -> Floats:
    """k-means, seeded a few centres at a time from lots that are far from the earlier ones."""
    gaps = np.isnan(points)
    known = np.where(gaps, 0, points).clip(-_WILD_SPREADS, _WILD_SPREADS)
    points = np.where(gaps, weights @ known / np.maximum(weights @ ~gaps, 1), known)
    wanted = min(max(len(points) // _ROWS_A_CENTRE, 1), _MOST_CENTRES)
    seeds = _means(points, weights, lots)
    centres, squares = seeds[:0], np.ones(len(points))
    for batch in np.array_split(np.arange(wanted), min(_SEEDING_ROUNDS, wanted)):
        priorities = np.bincount(lots, weights * squares.clip(1e-9, 1)) / numbers
        new = seeds[np.argsort(-priorities)[: len(batch)]]
        centres = np.vstack([centres, new])
        squares = np.minimum(squares, squared_distances(points, new).min(axis=0))
    for _ in range(_MOVING_ROUNDS):
        # The small steps settle ties by the centres' order, and not by rounding.
        lengths = (centres**2).sum(axis=1) + 1e-10 * np.arange(len(centres))
        scores = points @ (-2 * centres.T)
        scores += lengths
        nearest = scores.argmin(axis=1)
        sizes = np.bincount(nearest)
        centres = _means(points, weights, nearest)[sizes >= _FEWEST_ROWS]
        if not len(centres):
            break
    return centres


def _means(points: Floats, weights: Floats, members: Ints) -> Floats:
    sizes = np.bincount(members, weights).clip(1e-300)
    sums = [np.bincount(members, weights * coordinate) for coordinate in points.T]
    return np.reshape(sums, (-1, len(sizes))).T / sizes[:, None]
