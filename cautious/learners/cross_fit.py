"""Out-of-fold scores for the training rows, and the folds' mean score for new rows."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import numpy as np
from sklearn.base import clone, is_regressor
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from cautious.aliases import Floats, Ints
from cautious.errors import InputError
from cautious.features.folds import Folds
from cautious.learners.progress import run_all


class Scorer(Protocol):
    def predict(self, matrix: Floats) -> Floats:
        """Shape (n, outputs)."""


class CrossFit:
    """One scorer a fold. `out_of_fold` has a row for each of the folds' parts."""

    def __init__(
        self,
        fit: Callable[[Floats, Ints, Floats], Scorer],
        matrix: Floats,
        ranks: Ints,
        folds: Folds,
    ) -> None:
        def one(fold: int) -> tuple[Scorer, Floats]:
            parts = folds.training(fold)
            rows = folds.rows[parts]
            scorer = fit(matrix[rows], ranks[rows], folds.weights[parts])
            return scorer, scorer.predict(matrix[folds.rows[folds.held_out(fold)]])

        jobs = [partial(one, fold) for fold in range(folds.count)]
        self.scorers, scores = zip(*run_all(jobs, together=False), strict=True)
        self.out_of_fold = np.empty((len(folds.rows), scores[0].shape[1]))
        self.out_of_fold[np.argsort(folds.fold, kind="stable")] = np.vstack(scores)

    def predict(self, matrix: Floats) -> Floats:
        # Summing differences keeps a score exact when the folds agree, so it stays in its group.
        first, *others = (scorer.predict(matrix) for scorer in self.scorers)
        return first + sum(other - first for other in others) / len(self.scorers)


class RankRegressor:
    """A copy of the user's regressor, fitted on the class rank."""

    def __init__(
        self, regressor: Any, seed: int, matrix: Floats, ranks: Ints, weights: Floats
    ) -> None:
        self.regressor = clone(regressor)
        unseeded = [
            name
            for name, value in self.regressor.get_params().items()
            if name.endswith("random_state") and value is None
        ]
        self.regressor.set_params(**dict.fromkeys(unseeded, seed))
        name, last = getattr(self.regressor, "steps", [("", self.regressor)])[-1]
        if (weights == 1).all():
            self.regressor.fit(matrix, 1.0 * ranks)
        elif has_fit_parameter(last, "sample_weight"):
            keyword = f"{name}__sample_weight" if name else "sample_weight"
            self.regressor.fit(matrix, 1.0 * ranks, **{keyword: weights})
        elif not (weights % 1).any():
            copies = np.repeat(np.arange(len(ranks)), weights.astype(int))
            self.regressor.fit(matrix[copies], 1.0 * ranks[copies])
        else:
            raise InputError(f"{type(last).__name__} takes no weights, and these are not whole.")

    def predict(self, matrix: Floats) -> Floats:
        return np.asarray(self.regressor.predict(matrix), float).reshape(-1, 1)


def accepts_gaps(regressor: Any) -> bool:
    """Whether a regressor takes NaN. Anything that is no regressor is refused."""
    if not hasattr(regressor, "__sklearn_tags__") or not is_regressor(regressor):
        raise InputError(f"regressor must be a scikit-learn regressor; got {regressor!r}.")
    return bool(get_tags(regressor).input_tags.allow_nan)
