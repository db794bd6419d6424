"""A fitted learner under a decomposition, and what it answers for some rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from cautious.aliases import Bools, Floats, Ints, Rows
from cautious.credal.precise import best_utility_sets, cheapest_class, joining_scores
from cautious.credal.prediction import Prediction, combine
from cautious.credal.splits import Split, Structure, splits_of_range, splits_of_tree
from cautious.decisions.decider import REFERENCE_S, SET_RULES, Decider
from cautious.errors import InputError
from cautious.features.folds import make_folds
from cautious.features.training import Features, Training
from cautious.learners.base import Learner, Located
from cautious.models.tree_search import choose_structure

# Rows are taken in blocks of about this many cells, which bounds memory and stays in cache.
_BLOCK_CELLS = 100_000


@dataclass(frozen=True)
class Decomposition:
    """Frank & Hall when `tree` is None, else nested dichotomies of that shape."""

    tree: str | Structure | None = None
    search_s: float = 2.0


@dataclass(frozen=True)
class Answers:
    """The predicted sets (n, m) and the precise model's classes (n,)."""

    sets: Bools
    precise: Ints


@dataclass(frozen=True)
class Model:
    """Never changed once fitted, so it can be shared. Only `conformal` needs `calibration`."""

    learner: Learner
    structure: Structure | None
    splits: tuple[Split, ...]
    calibration: "ConformalFit | None" = None

    @property
    def n_classes(self) -> int:
        return len(self.splits) + 1

    def read(self, features: Features) -> "Batch":
        """Do all the work on these rows that no decision changes."""
        scores = None if self.calibration is None else self.calibration.class_scores(features)
        return Batch(self, self.learner.locate(features, self.splits), len(features), scores)

    def sets(self, features: Features, decider: Decider) -> Bools:
        return self.read(features).answers(decider).sets


@dataclass(frozen=True)
class Batch:
    """Rows as one model has read them."""

    model: Model
    located: Located
    count: int
    conformal_scores: Floats | None

    def take(self, rows: Rows) -> "Batch":
        count = len(range(self.count)[rows] if isinstance(rows, slice) else rows)
        scores = None if self.conformal_scores is None else self.conformal_scores[rows]
        return Batch(self.model, self.located.take(rows), count, scores)

    def blocks(self) -> Iterator[tuple[slice, "Batch"]]:
        width = max(self.model.n_classes, self.located.width // 4)
        size = max(_BLOCK_CELLS // width, 2048)
        for start in range(0, self.count, size):
            rows = slice(start, start + size)
            yield rows, self.take(rows)

    def prediction(self, s: float) -> Prediction:
        return combine(self.located.bounds(s), self.model.structure)

    def probabilities(self, s: float = REFERENCE_S) -> Floats:
        """The precise distribution, shape (n, m)."""
        result = np.empty((self.count, self.model.n_classes))
        for rows, block in self.blocks():
            result[rows] = block.prediction(s).precise
        return result

    def answers(self, decider: Decider) -> Answers:
        sets = np.empty((self.count, self.model.n_classes), bool, order="F")
        precise = np.empty(self.count, np.intp)
        for rows, block in self.blocks():
            prediction = block.prediction(decider.s)
            sets[rows] = block._decide(prediction, decider)
            precise[rows] = cheapest_class(prediction.precise, decider.cost)
        return Answers(sets, precise)

    def _decide(self, prediction: Prediction, decider: Decider) -> Bools:
        if decider.uses_s:
            return SET_RULES[decider.rule](prediction.credal, decider.cost)
        if decider.rule == "utility":
            return best_utility_sets(self.prediction(REFERENCE_S).precise)
        if self.conformal_scores is None or self.model.calibration is None:
            raise InputError("The conformal rule needs its own fit: set the rule, then fit again.")
        return self.conformal_scores <= self.model.calibration.threshold(decider.level)


@dataclass(frozen=True)
class ConformalFit:
    """A second model, and the sorted scores of the true classes of rows that it did not see."""

    model: Model
    scores: Floats
    running_weights: Floats

    def class_scores(self, features: Features) -> Floats:
        return joining_scores(self.model.read(features).probabilities())

    def threshold(self, level: float) -> float:
        """The ceil((n + 1) * level)-th smallest score; infinite if there are too few rows."""
        needed = np.ceil((self.running_weights[-1] + 1) * level - 1e-9)
        position = np.searchsorted(self.running_weights, needed - 1e-9)
        return float(self.scores[position]) if position < len(self.scores) else np.inf


def fit_learner(learner: Learner, training: Training, seed: int) -> Learner:
    """A fitted copy."""
    return type(learner)(**learner.get_params(deep=False)).fit(training, seed)


def decompose(learner: Learner, training: Training, decomposition: Decomposition) -> Model:
    """The model that a learner fitted on `training` gives under a decomposition."""
    if decomposition.tree is None:
        model = Model(learner, None, splits_of_range(0, training.n_classes - 1))
    else:
        structure = choose_structure(decomposition.tree, learner, training, decomposition.search_s)
        model = Model(learner, structure, splits_of_tree(structure))
    learner.prepare(model.splits)
    return model


def conformal_split(training: Training, seed: int) -> tuple[Training, Training]:
    """Three quarters of the rows to fit on, and a random quarter to calibrate on."""
    folds = make_folds(np.zeros_like(training.ranks), 4, seed, training.weights, training.groups)
    return training.split(folds, 0)


def calibrate(second: Model, unseen: Training) -> ConformalFit:
    """Score the true classes of rows that the second model was not fitted on."""
    all_scores = joining_scores(second.read(unseen.features).probabilities())
    scores = all_scores[np.arange(len(unseen.ranks)), unseen.ranks]
    order = np.argsort(scores)
    return ConformalFit(second, scores[order], unseen.weights[order].cumsum())


def fit_model(
    learner: Learner, training: Training, decomposition: Decomposition, seed: int, conformal: bool
) -> Model:
    """Fit a copy of the learner and, for the conformal rule, a second one."""
    model = decompose(fit_learner(learner, training, seed), training, decomposition)
    if not conformal:
        return model
    seen, unseen = conformal_split(training, seed)
    second = fit_model(learner, seen, decomposition, seed, conformal=False)
    return replace(model, calibration=calibrate(second, unseen))
