"""Cross-validated scores at many values of s, from one fit a fold."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone

from cautious.errors import InputError
from cautious.evaluation.held_out import HeldOut, sweep
from cautious.features.folds import make_folds
from cautious.models.estimators import CautiousClassifier


def sweep_s(
    estimator: CautiousClassifier,
    X: Any,
    y: Any,
    s_values: Iterable[float],
    folds: int = 10,
    seed: int = 0,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> pd.DataFrame:
    """Held-out scores, a row for each s: u65, u80, coverage, determinacy, mean_size and more.

    The folds are stratified and shuffled. Whole weights count as repeated rows, whose copies
    may fall in different folds. Rows of one group stay in one fold.
    """
    if not isinstance(estimator, CautiousClassifier):
        raise InputError(
            "estimator must be a FrankHallClassifier or a NestedDichotomyClassifier; "
            f"got {type(estimator).__name__}."
        )
    template = clone(estimator)
    data = template._read_training(X, y, sample_weight, groups)
    deciders = [template._decider(s) for s in np.asarray(list(s_values)).tolist()]
    if not deciders:
        raise InputError("s_values is empty: give at least one value of s.")
    dealt = make_folds(data.ranks, folds, seed, data.weights, data.groups)

    def held_out() -> Iterator[HeldOut]:
        for fold in range(dealt.count):
            seen, unseen = data.split(dealt, fold)
            batch = template._fit_model(seen).read(unseen.features)
            yield HeldOut(batch, unseen.ranks, unseen.weights)

    return sweep(held_out(), deciders)
