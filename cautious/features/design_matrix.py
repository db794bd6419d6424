"""Features as scikit-learn's trees and regressors take them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from cautious.aliases import Floats, Ints
from cautious.features.binning import assign_bins
from cautious.features.extents import number_extent
from cautious.features.plain import Plain, ints, require
from cautious.features.training import Feature, Features, Training
from cautious.phrases import number

# Rarer categories share the all-zero code, or one column of names could fill the memory.
MOST_CATEGORIES = 50
# Single precision ends soon after.
_LARGEST = 1e30


@dataclass
class Layout:
    """Numbers and ordered categories keep one column; other categories get one each."""

    columns: tuple[Feature, ...]
    # For each output column: its feature, and the category that it marks or None.
    sources: list[tuple[int, int | None]]

    @staticmethod
    def of(training: Training) -> "Layout":
        sources: list[tuple[int, int | None]] = []
        for index, feature in enumerate(training.features.columns):
            if feature.has_order:
                sources.append((index, None))
                continue
            values = training.features.values[:, index]
            known = ~np.isnan(values)
            counts = np.bincount(values[known].astype(int), training.weights[known], minlength=1)
            common = np.argsort(-counts, kind="stable")[: max(np.count_nonzero(counts), 1)]
            marked = sorted(common[: 1 if len(common) == 2 else MOST_CATEGORIES].tolist())
            sources += [(index, category) for category in marked]
        return Layout(training.features.columns, sources)

    @cached_property
    def features(self) -> Ints:
        """The feature behind each output column."""
        return np.array([feature for feature, _ in self.sources])

    def transform(self, features: Features) -> Floats:
        """Shape (n, columns), in the features' own units, with gaps kept."""
        matrix = np.empty((len(features), len(self.sources)), order="F")
        for output, (index, category) in enumerate(self.sources):
            feature, values = self.columns[index], features.values[:, index]
            if category is not None:
                column = values == category
            elif feature.categories is not None:
                column = np.where(values < len(feature.categories), values, np.nan)
            elif feature.cuts:
                column = assign_bins(values, np.array(feature.cuts))
            else:
                column = values
            matrix[:, output] = np.where(np.isnan(values), np.nan, column)
        return matrix

    def condition(
        self,
        output: int,
        threshold: float,
        below: bool,
        slack: float = np.inf,
        *,
        gaps: bool = False,
        value: float = np.nan,
    ) -> tuple[int, str]:
        """A tree's test on an output column: the feature, and what holds of it on one side.

        A number has the digits that it takes to route `value` as the tree does, and also every
        value at least `slack` from the threshold. With `gaps`, unknown values take this side.
        """
        index, category = self.sources[output]
        feature = self.columns[index]
        if np.isinf(threshold):
            return index, "is known" if below == (threshold > 0) else "is blank"
        sign = "≤" if below else ">"
        if category is not None:
            words = f"{'is not' if below else 'is'} {feature.show(category)}"
        elif feature.categories is not None:
            words = f"{sign} {feature.show(int(threshold))}"
        elif feature.cuts:
            words = f"{sign} {number(feature.cuts[int(threshold)], 15)}"
        else:
            words = f"{sign} {_faithful(threshold, slack, value)}"
        return index, f"{words} or blank" if gaps else words

    def can_test(self, output: int, threshold: float) -> bool:
        """Whether a threshold lies between two of the column's levels, if it has levels."""
        feature = self.columns[self.sources[output][0]]
        levels = feature.cuts or feature.categories
        return not levels or np.isinf(threshold) or 0 <= threshold < len(levels)

    def to_data(self) -> dict[str, Any]:
        return {"sources": [[at, -1 if mark is None else mark] for at, mark in self.sources]}

    @classmethod
    def from_data(cls, data: Plain, columns: tuple[Feature, ...]) -> Self:
        pairs = ints(data, "sources", (None, 2), -1, 2**31).tolist()
        require({index for index, _ in pairs} == set(range(len(columns))), "sources")
        for index, mark in pairs:
            nominal = columns[index].categories is not None and not columns[index].ordered
            require(nominal == (mark >= 0), "sources")
        return cls(columns, [(index, None if mark < 0 else mark) for index, mark in pairs])


class DesignMatrix(Layout):
    """A layout with its columns' scales in training, for models that need those."""

    def __init__(self, training: Training) -> None:
        super().__init__(training.features.columns, Layout.of(training).sources)
        matrix = self.transform(training.features)
        extents = [number_extent(column) for column in matrix.T]
        self.origins = np.array([extent.origin for extent in extents])
        self.spreads = np.array([extent.spread for extent in extents])
        self.least, self.most = np.array([extent.seen for extent in extents]).T
        self.has_wild = ((matrix < self.least) | (matrix > self.most)).any(axis=0)
        gaps = np.isnan(matrix)
        known_weight = training.weights @ ~gaps
        totals = training.weights @ np.where(gaps, 0, matrix.clip(self.least, self.most))
        self.means = totals / np.where(known_weight > 0, known_weight, 1)
        self.gappy = np.flatnonzero(gaps.any(axis=0))

    def transform(self, features: Features) -> Floats:
        return super().transform(features).clip(-_LARGEST, _LARGEST)

    def filled(self, matrix: Floats) -> Floats:
        """For models that refuse gaps: the training mean, and a column that marks the gap."""
        gaps = np.isnan(matrix)
        return np.hstack([np.where(gaps, self.means, matrix), gaps[:, self.gappy]])

    def standardised(self, matrix: Floats) -> Floats:
        """Free of units, and kept within the training range, which leaves wild cells out.

        `matrix` may be filled. Single precision also drops what a change of units left behind.
        """
        result, own = np.empty(matrix.shape, np.float32), slice(len(self.sources))
        result[:, own] = (matrix[:, own].clip(self.least, self.most) - self.origins) / self.spreads
        result[:, own.stop :] = matrix[:, own.stop :]
        return result

    def tamed(self, matrix: Floats) -> Floats:
        """In the user's units, but for the columns that a scikit-learn model could not see so."""
        unreadable = self.spreads < 1e-5 * np.maximum(abs(self.origins), 1)
        result, own = matrix.copy(), slice(len(self.sources))
        kept = np.where(self.has_wild, matrix[:, own].clip(self.least, self.most), matrix[:, own])
        scaled = ((kept - self.origins) / self.spreads).clip(-_LARGEST, _LARGEST)
        result[:, own] = np.where(unreadable, scaled, kept)
        return result


def as_frame(features: Features) -> pd.DataFrame:
    """Named columns with categories as text, for a pipeline that does its own encoding."""
    frame = pd.DataFrame(features.values, copy=True)
    for index, feature in enumerate(features.columns):
        if feature.categories is not None:
            size = len(feature.categories) + 1
            labels = np.array([*map(feature.show, range(size)), np.nan], object)
            frame[index] = labels[np.fmin(features.values[:, index], size).astype(int)]
    return frame.set_axis([feature.name for feature in features.columns], axis=1)


def _faithful(threshold: float, slack: float, value: float) -> str:
    near_zero = abs(threshold) < 1e-9 * slack < np.inf
    candidates = (number(threshold, digits) for digits in range(6, 18))
    for shown in ("0", *candidates) if near_zero else candidates:
        routes_alike = (value <= float(shown)) == (value <= threshold)
        if routes_alike and abs(float(shown) - threshold) < slack / 2:
            break
    return shown
