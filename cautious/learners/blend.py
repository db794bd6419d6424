"""The calibrated learner's default: four models, blended for each cut by out-of-fold error.

Boosting and a spline ridge estimate the rank. A forest and a small network estimate P(y > k)
for every cut k, which also tells how spread out a row's classes are.
"""

import warnings
from functools import cache, partial
from typing import Any

import numpy as np
from scipy.optimize import nnls
from scipy.special import expit, logit
from scipy.stats import skew
from sklearn.ensemble import ExtraTreesRegressor, HistGradientBoostingRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import QuantileTransformer, SplineTransformer, StandardScaler
from threadpoolctl import ThreadpoolController

from cautious.aliases import Floats, Ints
from cautious.features.folds import Folds
from cautious.learners.cross_fit import CrossFit

_FEWEST_ROWS = 20
_MOST_ROWS = 60_000
_SMOOTH_COLUMNS = 64


class Blend:
    """Scores of shape (n, m - 1): for each cut, the log-odds that the class lies above it."""

    def __init__(
        self, matrix: Floats, ranks: Ints, folds: Folds, n_classes: int, seed: int
    ) -> None:
        self.n_cuts = n_classes - 1
        with _one_thread(), warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # The network's budget is fixed.
            self.members = CrossFit(partial(Members, n_classes, seed), matrix, ranks, folds)
            outputs, truth = self.members.out_of_fold, ranks[folds.rows]
            self.rank_shares = _shares(self._rank_estimates(outputs), truth, folds.weights)
            rank = self._rank_estimates(outputs) @ self.rank_shares
            self.curves = [_curve(rank, truth > k, folds.weights) for k in range(self.n_cuts)]
            self.cut_shares = [
                _shares(self._cut_estimates(outputs, rank, k), truth > k, folds.weights)
                for k in range(self.n_cuts)
            ]
        self.out_of_fold = self._scores(outputs)

    def predict(self, matrix: Floats) -> Floats:
        with _one_thread():
            return self._scores(self.members.predict(matrix))

    def _rank_estimates(self, outputs: Floats) -> Floats:
        from_cuts = outputs[:, 2:].reshape(-1, 2, self.n_cuts).sum(axis=2)
        return np.hstack([outputs[:, :2], from_cuts])

    def _cut_estimates(self, outputs: Floats, rank: Floats, cut: int) -> Floats:
        slope, intercept = self.curves[cut]
        return np.column_stack(
            [expit(slope * rank + intercept), outputs[:, 2 + cut :: self.n_cuts]]
        )

    def _scores(self, outputs: Floats) -> Floats:
        rank = self._rank_estimates(outputs) @ self.rank_shares
        above = [self._cut_estimates(outputs, rank, k) @ w for k, w in enumerate(self.cut_shares)]
        return logit(np.column_stack(above).clip(1e-6, 1 - 1e-6))


class Members:
    """The four models on one fold. Outputs: two ranks, then two runs of P(y > k)."""

    def __init__(self, n_classes: int, seed: int, X: Floats, ranks: Ints, weights: Floats) -> None:
        if len(X) > _MOST_ROWS:
            rows = np.random.default_rng(seed).choice(len(X), _MOST_ROWS, replace=False)
            X, ranks, weights = X[rows], ranks[rows], weights[rows]
        n, self.n_cuts = len(X), n_classes - 1
        # At least two columns, so that scikit-learn always sees several yes/no outputs.
        above = 1.0 * (ranks[:, None] > np.arange(max(self.n_cuts, 2)).clip(0, self.n_cuts - 1))
        relative = None if np.ptp(weights) == 0 else weights / weights.mean()
        self.forest = ExtraTreesRegressor(
            50,
            min_samples_leaf=max(2, int(n**0.5 / 16)),
            max_features=min(0.7, 30 / X.shape[1]),
            random_state=seed,
        ).fit(X, above, sample_weight=relative)
        self.forest_only = n < _FEWEST_ROWS or not self.forest.feature_importances_.any()
        if self.forest_only:
            return
        large = n > 2000
        self.boosting = HistGradientBoostingRegressor(
            learning_rate=0.08,
            max_iter=300 if large else 70,
            max_leaf_nodes=31 if large else 8,
            min_samples_leaf=20 if large else 8,
            max_features=0.6,
            early_stopping=large,
            random_state=seed,
        ).fit(X, ranks, sample_weight=relative)
        self.inputs = SmoothInputs(X, self.forest.feature_importances_)
        curves, scaled = self.inputs.transform(X)
        self.ridge = RidgeCV(np.logspace(-2, 3, 8)).fit(curves, ranks, sample_weight=relative)
        self.network = MLPClassifier(
            (64, 64),
            alpha=200 / n,
            batch_size=min(128, n),
            learning_rate_init=0.004,
            max_iter=min(40 if large else 70, 800_000 // n),
            random_state=seed,
        ).fit(scaled, above, sample_weight=relative)

    def predict(self, matrix: Floats) -> Floats:
        forest = self.forest.predict(matrix)[:, : self.n_cuts]
        if self.forest_only:
            return np.column_stack([forest.sum(axis=1)] * 2 + [forest] * 2)
        curves, scaled = self.inputs.transform(matrix)
        network = self.network.predict_proba(scaled)[:, : self.n_cuts]
        ranks = self.boosting.predict(matrix), self.ridge.predict(curves)
        return np.column_stack([*ranks, forest, network])


class SmoothInputs:
    """The columns that the forest found useful, prepared for the ridge and the network."""

    def __init__(self, X: Floats, importances: Floats) -> None:
        best = np.argsort(-importances, kind="stable")[:_SMOOTH_COLUMNS]
        self.kept = best[importances[best] > 0]
        # A network is easily distracted, so each input is shrunk by how little it matters.
        relevance = np.sqrt(importances[self.kept] - 0.8 * importances.min())
        self.relevance = relevance / relevance.max()
        kept = X[:, self.kept].astype(float)
        self.quantiles = QuantileTransformer(n_quantiles=min(50, len(X)), subsample=None).fit(kept)
        self.scaler = StandardScaler().fit(kept)
        self.splines = SplineTransformer(n_knots=4).fit(np.tile([[0.0], [1.0]], len(self.kept)))
        self.skewed = np.abs(skew(self.scaler.transform(kept))) > 1.5

    def transform(self, X: Floats) -> tuple[Floats, Floats]:
        kept = X[:, self.kept].astype(float)
        uniform, standard = self.quantiles.transform(kept), self.scaler.transform(kept).clip(-4, 4)
        scaled = np.where(self.skewed, (uniform - 0.5) * 12**0.5, standard) * self.relevance
        return np.hstack([self.splines.transform(uniform), standard]), scaled.astype(np.float32)


def _shares(estimates: Floats, truth: Any, weights: Floats) -> Floats:
    """Non-negative least-squares shares that add up to 1."""
    root = np.sqrt(weights)
    shares = nnls(estimates * root[:, None], truth * root, maxiter=200)[0]
    return shares / shares.sum() if shares.any() else np.full(len(shares), 1 / len(shares))


def _curve(rank: Floats, above: Any, weights: Floats) -> tuple[float, float]:
    """The slope and intercept that turn an estimated rank into the log-odds of one cut."""
    if above.all() or not above.any():
        return 1.0, 0.0
    fitted = LogisticRegression().fit(rank[:, None], above, sample_weight=weights)
    return float(fitted.coef_[0, 0]), float(fitted.intercept_[0])


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def _one_thread() -> Any:
    # On models this small, threads gain little alone and stall badly on a busy server.
    return _thread_pools().limit(limits=1)
