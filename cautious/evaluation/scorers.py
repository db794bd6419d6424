"""Scores in the shape that scikit-learn users expect."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cautious.aliases import Floats
from cautious.credal.precise import u65, u80
from cautious.errors import InputError
from cautious.models.inputs import ranks_of


def u65_score(
    y_true: ArrayLike, sets: ArrayLike, classes: ArrayLike, sample_weight: ArrayLike | None = None
) -> float:
    """Mean u65, from 0 to 1. `sets` has shape (n, m), with columns as in `classes`.

    >>> u65_score(["a", "b"], [[True, True], [True, False]], ["a", "b"])
    0.325
    """
    return _mean_utility(u65, y_true, sets, classes, sample_weight)


def u80_score(
    y_true: ArrayLike, sets: ArrayLike, classes: ArrayLike, sample_weight: ArrayLike | None = None
) -> float:
    """Mean u80, from 0 to 1. It pays more for caution than u65 does."""
    return _mean_utility(u80, y_true, sets, classes, sample_weight)


def u65_scorer(estimator: Any, X: Any, y: ArrayLike) -> float:
    """For `scoring=`. Sees through pipelines and fitted searches."""
    while not hasattr(estimator, "predict_set"):
        if hasattr(estimator, "best_estimator_"):
            estimator = estimator.best_estimator_
        elif hasattr(estimator, "steps"):
            X = estimator[:-1].transform(X) if len(estimator) > 1 else X
            estimator = estimator[-1]
        else:
            raise InputError(f"u65_scorer needs an estimator with predict_set; got {estimator!r}.")
    sets, classes = estimator.predict_set(X), list(estimator.classes_)
    # A class that this fold never saw is in no set, and so counts as missed.
    unseen = [label for label in dict.fromkeys(np.asarray(y).tolist()) if label not in classes]
    return u65_score(y, np.pad(sets, ((0, 0), (0, len(unseen)))), classes + unseen)


def _mean_utility(
    utility: Callable[[Floats], Floats],
    y_true: ArrayLike,
    sets: ArrayLike,
    classes: Any,
    sample_weight: Any,
) -> float:
    ranks, masks = ranks_of(y_true, classes), np.asarray(sets, dtype=bool)
    if masks.shape != (len(ranks), len(classes)) or not len(ranks):
        raise InputError(
            f"sets must have a row for each label and a column for each class, "
            f"{(len(ranks), len(classes))}; got shape {masks.shape}."
        )
    discounted = masks[np.arange(len(ranks)), ranks] / np.maximum(masks.sum(axis=1), 1)
    return round(float(np.average(utility(discounted), weights=sample_weight)), 15)
