"""Where a blank is usual, and so keeps the meaning that it had in training. It holds no row."""

from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple, Self

import msgspec
import numpy as np
import pandas as pd

from cautious.aliases import Bools, Floats, Ints
from cautious.features.binning import quantile_cuts
from cautious.features.canonical import row_hashes
from cautious.features.plain import Plain, entry, floats, plain, require
from cautious.features.training import Edits, Feature, Features, Training

# Of the training rows like this one.
USUAL_SHARE = 0.05
# A blank that lowers the log-odds of a high class by this much is good news.
_TELLING = 1.0
_DEPTH, _LEAST_LEAF, _BINS = 3, 30, 12
# Twice the gain in log-likelihood that a split needs. Gaps at random seldom reach it.
_LEAST_GAIN = 16
# Only features with at most this share of gaps tell which rows are alike.
_NEARLY_COMPLETE = 0.02
_MOST_ROWS, _MOST_TESTED, _MOST_TREES = 20_000, 30, 100
# Rows at the overall rate that are added to either side, so that a few blanks tell nothing.
_PRIOR_ROWS = 4


class Test(NamedTuple):
    """Whether a feature is at most `value` or, if it has no order, equal to it."""

    feature: int
    value: float
    outcome: bool


Region = tuple[Test, ...]


@dataclass(frozen=True, eq=False)
class UsualGaps:
    """For each feature, the `unusual` regions: those in which under 5% of the rows had it blank.

    `effects`, of shape (p, m - 1), is what its blank does to the log-odds of lying above each cut.
    """

    unusual: tuple[tuple[Region, ...], ...]
    effects: Floats

    def opened(self, features: Features) -> Features:
        """Each blank that is not usual, or may not be, now stands for anything."""
        if isinstance(features, Edits) and not features.case.is_blank.any():
            return features
        blank = features.is_blank
        for at in np.flatnonzero(blank.any(axis=0)):
            rows = np.flatnonzero(blank[:, at])
            maybe = [_may_lie_in(region, features, rows) for region in self.unusual[at]]
            blank[rows, at] = np.any(maybe, axis=0)
        return features.opened(blank)

    def good_news(self, line: int) -> Bools:
        """The features whose blank speaks clearly against the class of this rank or above."""
        is_ever_usual = [regions != ((),) for regions in self.unusual]
        return (self.effects[:, line - 1] <= -_TELLING) & is_ever_usual

    def to_data(self) -> dict[str, Any]:
        regions = [[[list(test) for test in region] for region in each] for each in self.unusual]
        return {"unusual": regions, "effects": plain(self.effects.round(6))}

    @classmethod
    def from_data(cls, data: Plain, n_features: int, n_classes: int) -> Self:
        try:
            unusual = msgspec.convert(entry(data, "unusual"), tuple[tuple[Region, ...], ...])
        except msgspec.ValidationError:
            unusual = ()
        tested = {test.feature for each in unusual for region in each for test in region}
        require(len(unusual) == n_features and tested <= {*range(n_features)}, "gaps")
        return cls(unusual, floats(data, "effects", (n_features, n_classes - 1)))


def learn_gaps(training: Training, importance: Floats, effects: Floats | None) -> UsualGaps:
    """`effects` are the learner's own, one a feature, if it knows what a blank does to a score."""
    values, weights, m = training.features.values, training.weights, training.n_classes
    blank = np.zeros((values.shape[1], m))
    for at, column in enumerate(values.T):
        if (gaps := np.isnan(column)).any():
            blank[at] = np.bincount(training.ranks[gaps], weights[gaps], m)
    overall = from_counts(blank, np.bincount(training.ranks, weights, m).astype(float))
    if not blank.any():
        return overall
    shares, unusual = blank.sum(axis=1) / weights.sum(), list(overall.unusual)
    by_importance = np.argsort(-importance, kind="stable")
    tested = by_importance[shares[by_importance] < _NEARLY_COMPLETE][:_MOST_TESTED]
    if len(values) > _MOST_ROWS:
        training = training.take(np.argpartition(row_hashes(values), _MOST_ROWS)[:_MOST_ROWS])
    tests, passed = _possible_tests(training, tested)
    for at in by_importance[shares[by_importance] > 0][:_MOST_TREES].tolist():
        own = [test.feature != at for test in tests]
        gaps = np.isnan(training.features.values[:, at])
        unusual[at] = tuple(
            _grow(list(compress(tests, own)), passed[own], gaps, training.weights, ())
        )
    own_effects = overall.effects if effects is None else np.repeat(effects[:, None], m - 1, axis=1)
    return UsualGaps(tuple(unusual), own_effects.round(6))


def from_counts(blank: Floats, everyone: Floats) -> UsualGaps:
    """With all rows taken as alike. `blank` is by feature and class, and `everyone` by class."""
    is_usual = blank.sum(axis=1) >= USUAL_SHARE * everyone.sum() * (1 - 1e-9)
    prior = _PRIOR_ROWS * (everyone + 1e-9) / everyone.sum()

    def log_odds(counts: Floats) -> Floats:
        below = (counts + prior).cumsum(axis=1)
        return np.log((below[:, -1:] - below[:, :-1]).clip(1e-12) / below[:, :-1])

    effects = log_odds(blank) - log_odds((everyone - blank).clip(0))
    return UsualGaps(tuple(() if usual else ((),) for usual in is_usual), effects.round(6))


def _passes(column: Feature, values: Floats, value: float) -> Bools:
    return values <= value if column.has_order else values == value


def _may_lie_in(region: Region, features: Features, rows: Ints) -> Bools:
    """A value that is not known may pass a test or fail it, so knowing less opens more blanks."""
    inside = np.ones(len(rows), bool)
    for feature, value, outcome in region:
        values = features.values[rows, feature]
        inside &= np.isnan(values) | (_passes(features.columns[feature], values, value) == outcome)
    return inside


def _possible_tests(training: Training, features: Ints) -> tuple[list[Test], Floats]:
    """And which rows pass each, as 0 and 1, shape (tests, n)."""
    tests, passed = [], [np.empty((0, len(training.ranks)), bool)]
    for at in features.tolist():
        column, values = training.features.columns[at], training.features.values[:, at]
        if column.has_order:
            marks = quantile_cuts(values, _BINS, training.weights).tolist()
        else:
            counts = pd.Series(training.weights).groupby(values).sum()
            marks = counts[counts >= _LEAST_LEAF].nlargest(_BINS).index.tolist()
        tests += [Test(at, mark, True) for mark in marks]
        passed += [_passes(column, values, mark)[None] for mark in marks]
    return tests, np.vstack(passed).astype(np.float32)


def _grow(
    tests: list[Test], passed: Floats, gaps: Bools, weights: Floats, path: Region
) -> list[Region]:
    """The unusual leaves of a tree that predicts the gap. Rows outside `path` have no weight."""
    whole = np.array([weights.sum(), weights @ gaps])
    if len(path) < _DEPTH and tests and whole[1]:
        left = (passed @ np.column_stack([weights, weights * gaps]).astype(np.float32)).T
        right = whole[:, None] - left
        gains = 2 * (_log_likelihood(*left) + _log_likelihood(*right) - _log_likelihood(*whole))
        gains[np.minimum(left[0], right[0]) < _LEAST_LEAF] = 0
        if gains[best := int(gains.argmax())] > _LEAST_GAIN:
            sides = [(*path, tests[best]._replace(outcome=side)) for side in (True, False)]
            below = [
                region
                for side in sides
                for region in _grow(
                    tests, passed, gaps, weights * (passed[best] == side[-1].outcome), side
                )
            ]
            return [path] if below == sides else below
    return [] if whole[1] >= USUAL_SHARE * whole[0] * (1 - 1e-9) else [path]


def _log_likelihood(rows: Floats, gaps: Floats) -> Floats:
    share = np.clip(np.float64(gaps) / np.maximum(rows, 1e-12), 1e-12, 1 - 1e-12)
    return gaps * np.log(share) + (rows - gaps) * np.log1p(-share)
