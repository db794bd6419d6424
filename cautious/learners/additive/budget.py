"""The budget of terms, and what users are told when it bites."""

from collections.abc import Sequence

import numpy as np

from cautious.features.training import Feature, Training
from cautious.learners.additive.design import Design
from cautious.learners.additive.priors import CurvePrior, curve_prior
from cautious.phrases import names

# A step costs the square of the number of columns for each row, and the model file grows alike.
MOST_FEATURES = 100
_MOST_CURVE_COLUMNS = 800
_MOST_LEVELS = 200


def curves_within_budget(training: Training) -> list[CurvePrior]:
    """A curve for each feature that varies, with the largest cut down until all fit the budget."""
    features = training.features

    def curve(index: int, most: int) -> CurvePrior | None:
        values = features.values[:, index]
        return curve_prior(index, features.columns[index], values, training.weights, most)

    curves = [each for i in range(len(features.columns)) if (each := curve(i, _MOST_LEVELS))]
    sizes = np.sort([each.basis.size for each in curves])[-MOST_FEATURES:]
    totals = np.minimum(sizes[:, None], np.arange(1, _MOST_LEVELS + 1)).sum(axis=0)
    most = int(np.count_nonzero(totals <= _MOST_CURVE_COLUMNS))
    cut = (each if each.basis.size <= most else curve(each.basis.feature, most) for each in curves)
    return [each for each in cut if each]


def budget_notices(design: Design, columns: Sequence[Feature]) -> tuple[str, ...]:
    notices = []
    if len(columns) > MOST_FEATURES and len(design.bases) < len(columns):
        notices.append(
            f"The additive learner has a budget of {MOST_FEATURES} features. Of these "
            f"{len(columns):,} it kept the {len(design.bases)} with the clearest effects; the rest "
            "play no part."
        )
    if pooled := [
        basis.column.name
        for basis in design.bases
        if not basis.column.has_order and basis.table[-1].any()
    ]:
        notices.append(
            f"There are too many categories in {names(pooled)} for each to have its own effect, so "
            "the rarest share one."
        )
    return tuple(notices)
