"""What an analysis says of itself: diagnoses, their cures, and its scores under other settings."""

from dataclasses import replace

import pandas as pd

from cautious.aliases import Progress, no_progress
from cautious.analysis.analysis import Analysis
from cautious.analysis.settings import DECOMPOSITIONS
from cautious.data.dataset import Dataset
from cautious.evaluation.scores import summarise
from cautious.explain.diagnosis import Diagnosis, Situation, vacuous_sets, wrong_single_answers
from cautious.features.subjects import MANY_REPEATS
from cautious.phrases import percent
from cautious.reading.recipe import Recipe


def diagnoses(analysis: Analysis, quick: bool = False) -> list[Diagnosis]:
    """What makes the answers less useful than they look. `quick` is as for `outcomes`."""
    situation = _situation(analysis, quick)
    return list(filter(None, [vacuous_sets(situation), wrong_single_answers(situation)]))


def curves(analysis: Analysis, progress: Progress = no_progress) -> dict[str, pd.DataFrame]:
    """The scores against s under each decomposition, by its name."""
    return {
        name: analysis.changed(method=key).curve(progress=progress)
        for key, name in DECOMPOSITIONS.items()
    }


def _situation(analysis: Analysis, quick: bool) -> Situation:
    dataset, learner = analysis.dataset, analysis.model(0).learner
    levels, bins = learner.binning() or (None, None)
    s = analysis.decider.s if analysis.decider.rule.is_credal else None
    return Situation(
        analysis.classes,
        dataset.class_weights,
        len(dataset.features),
        levels,
        bins,
        s,
        summarise(analysis.outcomes(quick=quick).by_fold, analysis.decider.cost),
    )


def with_merges(recipe: Recipe, dataset: Dataset, runs: tuple[tuple[int, ...], ...]) -> Recipe:
    """The recipe with these runs of today's classes merged, on top of its earlier merges."""
    joined = {rank for run in runs for rank in run}
    alone = [(rank,) for rank in range(len(dataset.classes)) if rank not in joined]
    groups = [
        sum((dataset.target.levels_of(rank) for rank in run), ()) for run in sorted([*runs, *alone])
    ]
    merges = tuple(group for group in groups if len(group) > 1)
    return replace(recipe, classes=replace(recipe.classes, merges=merges))


def repeats_sentence(analysis: Analysis, progress: Progress = no_progress) -> str:
    """The score both ways if many rows repeat, else nothing."""
    if (other := with_other_grouping(analysis)) is None:
        return ""
    u65 = {
        each.settings.recipe.group_identical: each.scores(progress)["u65"]
        for each in (analysis, other)
    }
    return (
        f"{percent(analysis.dataset.repeated_share)} of the rows repeat another row's features, "
        f"so a model can be tested on copies of its training rows. u65 is {u65[False]:.1%} with "
        f"plain folds, and {u65[True]:.1%} with identical rows kept together."
    )


def with_other_grouping(analysis: Analysis) -> Analysis | None:
    """If many rows repeat: the analysis with identical rows kept together, or else let apart."""
    recipe = analysis.settings.recipe
    if recipe.group or analysis.dataset.repeated_share < MANY_REPEATS:
        return None
    return analysis.changed(recipe=replace(recipe, group_identical=not recipe.group_identical))
