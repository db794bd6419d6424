"""Harder tests than shuffled folds: each site from the others, and later rows from earlier ones."""

from dataclasses import dataclass, replace

import numpy as np

from cautious.aliases import Progress, no_progress
from cautious.analysis.analysis import Analysis
from cautious.data.groupings import grouping_by, is_time
from cautious.errors import InputError
from cautious.evaluation.cross_validation import CrossValidation, Fold
from cautious.evaluation.groups import GroupScore, score_groups
from cautious.evaluation.held_out import HeldOut
from cautious.evaluation.outcomes import Outcomes
from cautious.features.folds import Folds
from cautious.features.training import Features
from cautious.models.fitting import fit_model
from cautious.phrases import quoted


@dataclass(frozen=True)
class HeldOutGroups:
    """With `in_time`, each period was predicted from the earlier ones, so the first has no score.

    `skipped` counts the rows with no value in the column. `dropped`: it was a feature, and was
    left out here, since its held-out values are all new.
    """

    column: str
    in_time: bool
    groups: list[GroupScore]
    scores: dict[str, float]
    skipped: int
    dropped: bool
    sampled: bool


def hold_out(analysis: Analysis, column: str, progress: Progress = no_progress) -> HeldOutGroups:
    key = "hold out", column, analysis.model_kind, analysis.settings.decision
    return analysis.fits.results.get(key, lambda: _hold_out(analysis, column, progress))


def _hold_out(analysis: Analysis, column: str, progress: Progress) -> HeldOutGroups:
    dataset, decider, data = analysis.dataset, analysis.decider, analysis.dataset.training
    grouping, in_time = grouping_by(dataset, column), is_time(dataset.table.column(column))
    known = grouping.codes < len(grouping.names) - 1
    present = np.unique(grouping.codes[known]).tolist()
    kept = [at for at, feature in enumerate(dataset.features) if feature.name != grouping.column]
    if grouping.column == dataset.target.name or len(present) < 2 or not kept:
        raise InputError(
            f"{quoted(column)} cannot be held out: that takes a column with two values or more, "
            "which is neither the target nor the only feature."
        )
    features = Features(data.features.values[:, kept], tuple(dataset.features[at] for at in kept))
    data, fit = replace(data, features=features), analysis.settings.fit
    fit = replace(fit, directions=tuple(d for d in fit.directions if d[0] != grouping.column))

    rows, most = np.flatnonzero(known), analysis.sample_size
    numbers = np.searchsorted(present, grouping.codes[rows]) - in_time
    folds = Folds(rows, numbers, data.weights[rows], len(present) - in_time, in_time)

    def read(fold: Fold) -> HeldOut:
        model = fit_model(fit.new_learner(), fold.seen, fit.decomposition, fit.seed, decider.rule)
        step = len(fold.parts) * len(present) // most + 1 if most else 1
        return HeldOut.of(fold, model.read).take(slice(None, None, step))

    held_out = CrossValidation(data, folds).run(read, progress)
    outcomes = Outcomes.gather(folds, held_out, decider, bool(most))
    return HeldOutGroups(
        grouping.column,
        in_time,
        score_groups(grouping, outcomes, dataset.cases, decider.cost),
        {
            name: float(value)
            for name, value in outcomes.by_fold.pooled().scores(decider.cost).items()
        },
        int((~known).sum()),
        len(kept) < len(dataset.features),
        bool(most),
    )
