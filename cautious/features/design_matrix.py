"""Features as scikit-learn's trees and regressors take them."""

import numpy as np

from cautious.aliases import Floats
from cautious.features.binning import assign_bins
from cautious.features.training import Features, Training
from cautious.phrases import number

# Rarer categories share the all-zero code, or one column of names could fill the memory.
MOST_CATEGORIES = 50
_LARGEST = 1e30


class DesignMatrix:
    """Numbers and ordered categories keep one column; other categories get one each."""

    def __init__(self, training: Training, dtype: type = np.float32) -> None:
        self.columns, self.dtype = training.features.columns, dtype
        # For each output column: its feature, and the category that it marks or None.
        self.sources: list[tuple[int, int | None]] = []
        offsets = []
        for index, feature in enumerate(self.columns):
            values = training.features.values[:, index]
            known = ~np.isnan(values)
            if feature.categories is None or feature.ordered:
                self.sources.append((index, None))
                # Trees work in single precision, which would blur timestamps and serial numbers.
                least = values[known].min() if known.any() and not feature.cuts else 0.0
                offsets.append(least if abs(least) > 1e6 else 0.0)
                continue
            counts = np.bincount(values[known].astype(int), training.weights[known], minlength=1)
            common = np.argsort(-counts, kind="stable")[: max(np.count_nonzero(counts), 1)]
            marked = sorted(common[: 1 if len(common) == 2 else MOST_CATEGORIES].tolist())
            self.sources += [(index, category) for category in marked]
            offsets += [0.0] * len(marked)
        self.offsets = np.array(offsets)
        matrix = self.transform(training.features)
        known_weight = training.weights @ ~np.isnan(matrix)
        totals = training.weights @ np.nan_to_num(matrix)
        self.means = totals / np.where(known_weight > 0, known_weight, 1)
        self.gappy = np.flatnonzero(np.isnan(matrix).any(axis=0))

    def transform(self, features: Features) -> Floats:
        """Shape (n, columns), with gaps kept."""
        matrix: Floats = np.empty((len(features), len(self.sources)), self.dtype, order="F")
        for output, (index, category) in enumerate(self.sources):
            feature, values = self.columns[index], features.values[:, index]
            if category is not None:
                column = values == category
            elif feature.categories is not None:
                column = np.where(values < len(feature.categories), values, np.nan)
            elif feature.cuts:
                column = assign_bins(values, np.array(feature.cuts))
            else:
                column = (values - self.offsets[output]).clip(-_LARGEST, _LARGEST)
            matrix[:, output] = np.where(np.isnan(values), np.nan, column)
        return matrix

    def filled(self, matrix: Floats) -> Floats:
        """For models that refuse gaps: the training mean, and a column that marks the gap."""
        gaps = np.isnan(matrix)
        return np.hstack([np.where(gaps, self.means, matrix), gaps[:, self.gappy]])

    def condition(
        self, output: int, threshold: float, below: bool, digits: int = 5
    ) -> tuple[int, str]:
        """A tree's test on an output column: the feature, and what holds of it on one side."""
        index, category = self.sources[output]
        feature = self.columns[index]
        if np.isinf(threshold):
            return index, "is known" if below else "is unknown"
        if category is not None:
            return index, f"{'is not' if below else 'is'} {feature.show(category)}"
        if feature.categories is not None:
            limit = feature.show(int(threshold))
        elif feature.cuts:
            limit = number(feature.cuts[int(threshold)])
        else:
            limit = number(threshold + self.offsets[output], digits)
        return index, f"{'≤' if below else '>'} {limit}"
