"""What an analysis says of itself: diagnoses, their cures, and its scores under other settings."""

from dataclasses import replace
from typing import Any

from cautious.analysis.analysis import Analysis
from cautious.analysis.best_s import is_clearly_better
from cautious.analysis.checks import baseline
from cautious.analysis.fits import ALL_ROWS
from cautious.data.dataset import Dataset
from cautious.decisions.catalogue import DEFAULT_RULE
from cautious.decisions.utility import Utility
from cautious.evaluation.scores import summarise
from cautious.evaluation.shares import FEWEST_SUBJECTS
from cautious.explain.diagnosis import (
    Cure,
    Diagnosis,
    Situation,
    broken_promise,
    no_better_than_blind,
    vacuous_sets,
    wrong_single_answers,
)
from cautious.learners.catalogue import DEFAULT_LEARNER
from cautious.phrases import counted, listed, number, quoted, shorten
from cautious.reading.recipe import Recipe
from cautious.settings.settings import option_named

# Up to this size, a second learner's ten folds take a few seconds.
_CELLS_TO_TRY = 30_000


def diagnoses(analysis: Analysis, quick: bool = False) -> list[Diagnosis]:
    """What makes the answers less useful than they look. `quick` is as for `outcomes`."""
    situation, blind = _situation(analysis, quick), baseline(analysis)
    answer = blind.answer(analysis.classes)
    wide = unmet_promise(analysis) or vacuous_sets(situation)
    lower_s = wide.lower_s if wide else None
    if wide and lower_s and not is_clearly_better(analysis.changed(s=lower_s), analysis, quick):
        wide = replace(wide, lower_s=None)
    losing = no_better_than_blind(situation, blind.score, answer)
    if losing and (cure := _narrower_sets(analysis, quick)):
        losing = replace(losing, cause=f"{losing.cause} {cure.help}")
        # Wide sets under no promise are the cause of losing, so the two make one finding.
        if wide and analysis.decider.promise is None:
            losing, wide = replace(wide, cause=f"{losing.cause} {wide.cause}"), None
        title = "The sets are too wide to beat ignoring the features"
        if analysis.yardstick.is_cost and not analysis.decider.rule.uses_cost:
            title = "This rule ignores your costs, so it loses to ignoring the features"
        losing = replace(losing, title=title, blames_learner=False, cures=(cure,))
    found = [wide, losing, wrong_single_answers(situation)]
    kept = [finding for finding in found if finding]
    # One offer of another learner is enough, so it goes with the first finding that blames this.
    blamed = next((at for at, finding in enumerate(kept) if finding.blames_learner), None)
    return [replace(finding, blames_learner=at == blamed) for at, finding in enumerate(kept)]


def _narrower_sets(analysis: Analysis, quick: bool) -> Cure | None:
    """The same model with less caution, if that beats the baseline."""
    if analysis.decider.rule.one_class:
        return None
    score, changes = analysis.yardstick, dict[str, Any](rule=Utility.name)
    label, how = (
        "Give the set likely to score best",
        "Asked for the set that is likely to score best",
    )
    if score.is_cost:  # The utility rule knows no costs.
        changes = {"rule": DEFAULT_RULE, "s": 0.0}
        label, how = "Give only the cheapest call", "Asked for the one cheapest call"
    value = _scores(analysis.changed(**changes), quick)[score.key]
    if score.gain(value, baseline(analysis).score) <= 0:
        return None
    flags = " ".join(f"--{name} {option_named(name).text(each)}" for name, each in changes.items())
    about = f"The model is not at fault. {how}, it has a {score.title} of {score.text(value)}."
    return Cure(label, changes, about, flags)


def grouping_to_blame(analysis: Analysis, needed: int) -> Diagnosis | None:
    """For a promise that lacks cases, where there would be enough without the grouping."""
    dataset = analysis.dataset
    if not (column := dataset.recipe.group) or len(dataset) < 4 * needed:
        return None
    title, count = quoted(dataset.title(column)), dataset.cases.count
    undo = Cure(
        f"Stop grouping by {title}",
        {"recipe": replace(analysis.settings.recipe, group="")},
        "A promise then holds for new cases from these same values, taken together.",
        "--no-group",
    )
    # Parting one person's rows would only make the promise false.
    is_site = count < FEWEST_SUBJECTS and len(dataset) >= 10 * count
    return Diagnosis(
        f"Grouping by {title} leaves too few cases for a promise",
        f"The rows of each value count as one case, so {counted(len(dataset), 'row')} make only "
        f"{count:,}.",
        cures=(undo,) if is_site else (),
    )


def cures(analysis: Analysis, finding: Diagnosis, scored: bool = False) -> list[Cure]:
    """With `scored`, another learner is tried first where that is quick, and offered if better."""
    found = list(finding.cures)
    if finding.blames_learner:
        found += filter(None, [_other_learner(analysis, scored)])
    if finding.merges:
        runs = listed(
            " + ".join(shorten(analysis.classes[k], 20) for k in run) for run in finding.merges
        )
        recipe = with_merges(analysis.settings.recipe, analysis.dataset, finding.merges)
        how = "on the dashboard's Data page, then save a workspace"
        found.append(Cure(f"Merge classes {runs}", {"recipe": recipe}, "Undo it on Data.", how))
    if (s := finding.lower_s) is not None:
        about = "Less caution gives smaller sets."
        found.append(Cure(f"Lower s to {number(s)}", {"s": s}, about, f"--s {number(s)}"))
    if bins := finding.fewer_bins:
        about = "Fewer bins put more rows in each."
        found.append(Cure(f"Use {bins} bins", {"bins": bins}, about, f"--bins {bins}"))
    return found


def _other_learner(analysis: Analysis, scored: bool) -> Cure | None:
    if analysis.learner.name == DEFAULT_LEARNER:
        return None
    other = analysis.changed(learner=DEFAULT_LEARNER)
    label = f"Try the {other.learner.title.lower().removesuffix(' learner')} learner"
    if scored and analysis.dataset.training.features.values.size <= _CELLS_TO_TRY:
        score = analysis.yardstick
        theirs, ours = (each.scores()[score.key] for each in (other, analysis))
        if score.gain(theirs, ours) <= 0:
            return None
        label += f": {score.title} {score.text(theirs)} against {score.text(ours)}"
    changes = {"learner": DEFAULT_LEARNER}
    return Cure(label, changes, other.learner.help, f"--learner {DEFAULT_LEARNER}")


def unmet_promise(analysis: Analysis) -> Diagnosis | None:
    """Too few rows for the model on all rows, or else for a fold's, whose sets the scores count."""
    if (level := analysis.decider.promise) is None:
        return None
    for fold in (ALL_ROWS, *range(analysis.fits.folds.count)):
        if short := analysis.model(fold).shortfall(analysis.decider):
            is_few = analysis.dataset.cases.count < 5 * short.need
            if is_few and (grouping := grouping_to_blame(analysis, 2 * short.need)):
                return grouping
            found = broken_promise(short, level, analysis.classes, analysis.dataset.class_weights)
            in_a_fold = f"{found.cause} This is so in a fold, but not for the model on all rows."
            return found if fold == ALL_ROWS else replace(found, cause=in_a_fold)
    return None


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
        _scores(analysis, quick),
        analysis.decider,
        dataset.cases.count if dataset.recipe.group else None,
    )


def _scores(analysis: Analysis, quick: bool) -> dict[str, float]:
    return summarise(analysis.outcomes(quick=quick).by_fold, analysis.decider.cost)


def with_merges(recipe: Recipe, dataset: Dataset, runs: tuple[tuple[int, ...], ...]) -> Recipe:
    """The recipe with these runs of today's classes merged, on top of its earlier merges."""
    joined = {rank for run in runs for rank in run}
    alone = [(rank,) for rank in range(len(dataset.classes)) if rank not in joined]
    groups = [
        sum((dataset.target.levels_of(rank) for rank in run), ()) for run in sorted([*runs, *alone])
    ]
    merges = tuple(group for group in groups if len(group) > 1)
    return replace(recipe, classes=replace(recipe.classes, merges=merges))
