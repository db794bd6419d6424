"""One learner's fits on one data set: a model for each fold, and one on all rows."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from cautious.aliases import Ints, Progress
from cautious.decisions.base import Rule
from cautious.evaluation.cross_validation import CrossValidation
from cautious.evaluation.held_out import HeldOut
from cautious.features.folds import Folds
from cautious.features.training import Training
from cautious.memo import Memo
from cautious.models.fitting import decompose, with_second_fit
from cautious.models.model import Decomposition, Model
from cautious.settings.settings import Fit

ALL_ROWS = -1
_KINDS_KEPT = 8
_RESULT_BYTES = 96_000_000


class ModelKind(NamedTuple):
    """What makes one model of a fitted learner differ from another."""

    decomposition: Decomposition
    calibrated_for: Rule | None = None


class Fits:
    """Everything is fitted on first use. Both decompositions share the fitted learners.

    With `subjects`, the folds keep each of those whole.
    """

    def __init__(self, training: Training, fit: Fit, subjects: Ints | None = None) -> None:
        self._training, self._fit, self.subjects = training, fit, subjects
        self._learners = Memo(2 * (fit.folds + 1))
        self._models = Memo(_KINDS_KEPT * (fit.folds + 1))
        self._held_out = Memo(_KINDS_KEPT * fit.folds)
        self.results = Memo.by_size(_RESULT_BYTES)

    @cached_property
    def validation(self) -> CrossValidation:
        return CrossValidation.of(self._training, self._fit.folds, self._fit.seed, self.subjects)

    @property
    def folds(self) -> Folds:
        return self.validation.folds

    def model(self, fold: int, kind: ModelKind) -> Model:
        def fit(rows: Training, whole: bool = False) -> Model:
            learner = self._learners.get(
                (fold, whole), lambda: self._fit.new_learner().fitted_copy(rows, self._fit.seed)
            )
            return decompose(learner, rows, kind.decomposition)

        def build() -> Model:
            seen = self._training if fold == ALL_ROWS else self.validation.fold(fold).seen
            if kind.calibrated_for is None:
                return fit(seen, whole=True)
            plain = self.model(fold, ModelKind(kind.decomposition))
            return with_second_fit(plain, kind.calibrated_for, seen, self._fit.seed, fit)

        return self._models.get((fold, kind), build)

    def each_held_out(self, kind: ModelKind, progress: Progress) -> Iterator[HeldOut]:
        is_done = all((fold, kind) in self._held_out for fold in range(self.folds.count))
        together = not is_done and self._fit.new_learner().folds_together(self._training)
        return self.validation.run(
            lambda fold: self.held_out(fold.number, kind), progress, together=together
        )

    def held_out(self, fold: int, kind: ModelKind) -> HeldOut:
        return self._held_out.get(
            (fold, kind),
            lambda: HeldOut.of(self.validation.fold(fold), self.model(fold, kind).read),
        )
