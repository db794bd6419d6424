"""From training rows to a model, with a second fit where a rule needs calibration."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from cautious.credal.splits import splits_of_range, splits_of_tree
from cautious.decisions.base import (
    Rule,
    SpareRows,
)
from cautious.features.folds import Folds, make_folds
from cautious.features.subjects import find_subjects
from cautious.features.training import Training
from cautious.learners.base import Learner
from cautious.models.model import Decomposition, Model, SecondFit
from cautious.models.tree_search import choose_structure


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
    """Three quarters of the rows to fit on, and a random quarter whose groups are its subjects.

    A copy of a spare row among the others would make the model look better than it is.
    """
    subjects = find_subjects(training)
    if subjects is None:
        folds = make_folds(
            np.zeros_like(training.ranks), 4, seed, training.weights, None, training.is_survey
        )
    else:
        # Dealt as single rows are, so that a table and its copies keep the same cases spare.
        member, distinct = pd.factorize(subjects)
        dealt = make_folds(np.zeros(len(distinct), np.intp), 4, seed)
        folds = Folds(np.arange(len(member)), dealt.fold[member], training.weights, dealt.count)
    seen, spare = training.part(folds, folds.training(0)), training.part(folds, folds.held_out(0))
    groups = None if subjects is None else subjects[folds.rows[folds.held_out(0)]]
    return seen, replace(spare, groups=groups)


def with_second_fit(
    model: Model, rule: Rule, training: Training, seed: int, fit: Callable[[Training], Model]
) -> Model:
    """The model, ready for a rule that needs calibration. `fit` makes the second model."""
    seen, spare = conformal_split(training, seed)
    second = fit(seen)
    chances = second.read(second.opened(spare.features), widen=False).probabilities()
    calibration = rule.calibrate(SpareRows(chances, spare.ranks, spare.cases(spare.groups)))
    return replace(model, second=SecondFit(second, rule.name, calibration))


def fit_model(
    learner: Learner,
    training: Training,
    decomposition: Decomposition,
    seed: int,
    rule: Rule | None = None,
) -> Model:
    """Fit a copy of the learner and, if the rule needs calibration, a second one."""

    def fit(rows: Training) -> Model:
        return decompose(learner.fitted_copy(rows, seed), rows, decomposition)

    model = fit(training)
    if rule is None or not rule.needs_calibration:
        return model
    return with_second_fit(model, rule, training, seed, fit)
