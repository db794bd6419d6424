"""One learner's fits on one data set: a model for each fold, and one on all rows."""

from dataclasses import replace
from functools import cached_property

from cautious.analysis.memo import Memo
from cautious.analysis.settings import Fit
from cautious.evaluation.held_out import HeldOut
from cautious.features.folds import Folds, make_folds
from cautious.features.training import Training
from cautious.models.model import (
    Decomposition,
    Model,
    calibrate,
    conformal_split,
    decompose,
    fit_learner,
)

ALL_ROWS = -1
_SHAPES_KEPT = 8


class Fits:
    """Everything is fitted on first use. Both decompositions share the fitted learners."""

    def __init__(self, training: Training, fit: Fit) -> None:
        self._training, self._fit = training, fit
        self._learners = Memo(2 * (fit.folds + 1))
        self._models = Memo(_SHAPES_KEPT * (fit.folds + 1))
        self._held_out = Memo(_SHAPES_KEPT * fit.folds)
        # Scores and curves are small; answers for every row are not.
        self.results = Memo(256)
        self.problems, self.slides = Memo(2), Memo(2)
        self.domains = Memo(max(2, 2_000_000 // len(training.ranks)))
        self.answers = Memo(max(2, min(64, 1_000_000 // len(training.ranks))))

    @cached_property
    def folds(self) -> Folds:
        data = self._training
        return make_folds(data.ranks, self._fit.folds, self._fit.seed, data.weights, data.groups)

    def seen(self, fold: int) -> Training:
        """The rows that a fold's model learns from."""
        if fold == ALL_ROWS:
            return self._training
        return self._training.part(self.folds, self.folds.training(fold))

    def unseen(self, fold: int) -> Training:
        return self._training.part(self.folds, self.folds.held_out(fold))

    def model(self, fold: int, decomposition: Decomposition, conformal: bool) -> Model:
        def plain() -> Model:
            return self._decomposed((fold, "all"), self.seen(fold), decomposition)

        def calibrated() -> Model:
            seen, unseen = conformal_split(self.seen(fold), self._fit.seed)
            second = self._decomposed((fold, "three quarters"), seen, decomposition)
            return replace(
                self.model(fold, decomposition, False), calibration=calibrate(second, unseen)
            )

        return self._models.get(
            (fold, decomposition, conformal), calibrated if conformal else plain
        )

    def held_out(self, fold: int, decomposition: Decomposition, conformal: bool) -> HeldOut:
        def read() -> HeldOut:
            model, rows = self.model(fold, decomposition, conformal), self.unseen(fold)
            return HeldOut(model.read(rows.features), rows.ranks, rows.weights)

        return self._held_out.get((fold, decomposition, conformal), read)

    def _decomposed(
        self, key: tuple[int, str], seen: Training, decomposition: Decomposition
    ) -> Model:
        learner = self._learners.get(
            key, lambda: fit_learner(self._fit.new_learner(), seen, self._fit.seed)
        )
        return decompose(learner, seen, decomposition)
