"""Findings that take more work than the scores do, and so come after the first answer."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

from cautious.aliases import Progress, no_progress
from cautious.analysis.analysis import Analysis
from cautious.analysis.checks import reliability, worst_served
from cautious.analysis.findings import diagnoses
from cautious.data.groupings import repeating_subject
from cautious.evaluation.shares import FEWEST_SUBJECTS
from cautious.explain.diagnosis import Cure, Diagnosis
from cautious.features.subjects import MANY_REPEATS
from cautious.phrases import amount, counted, number, percent, quoted
from cautious.wording.checks import too_sure_sentence

_NOTABLE_SHORTFALL = 0.05


def all_findings(analysis: Analysis, progress: Progress = no_progress) -> list[Diagnosis]:
    """Whatever makes the score itself doubtful comes first."""
    first = diagnoses(analysis)
    blamed = any(finding.blames_learner for finding in first)
    worst = reliability(analysis, progress).too_sure
    too_sure = worst and Diagnosis(
        "The stated chances are too sure",
        too_sure_sentence(worst, analysis.classes),
        blames_learner=not blamed,
    )
    leaks = _repeated_subjects(analysis, progress), _repeated_rows(analysis, progress)
    found = *leaks, *first, too_sure, _badly_served_group(analysis), _thin_promise(analysis)
    return [finding for finding in found if isinstance(finding, Diagnosis)]


def triage_findings(analysis: Analysis) -> Iterator[Diagnosis]:
    """What would make triage's promise hollow."""
    dataset = analysis.dataset
    if (column := repeating_subject(dataset)) is None:
        return
    title, count = quoted(dataset.title(column)), dataset.table.column(column).data.nunique()
    if count < FEWEST_SUBJECTS:
        yield Diagnosis(
            f"The limits are for these {count} values of {title}, taken together",
            "They may not hold at a new one, nor at each one by itself.",
            cures=_show_by(analysis, column),
        )
    else:
        yield Diagnosis(
            f"{title} looks like a subject that repeats",
            "The limits take its rows as independent, so they may not hold for new subjects. "
            "Grouped, each subject counts as one case.",
            cures=(_group_by(analysis, column),),
        )


def _thin_promise(analysis: Analysis) -> Diagnosis | None:
    if (level := analysis.decider.promise) is None:
        return None
    luck = analysis.model().bad_luck(analysis.decider)
    if luck is None or luck.coverage > level - _NOTABLE_SHORTFALL:
        return None
    of_class = "" if luck.rank is None else f" of {quoted(analysis.classes[luck.rank])}"
    return Diagnosis(
        f"The promise of {number(100 * level)}% rests on {counted(luck.cases, 'case')}{of_class}",
        "It holds on average over all the ways to set a quarter of the rows aside. One such model "
        f"in twenty holds the truth in less than {percent(luck.coverage)} of new cases{of_class}. "
        "More rows narrow that.",
    )


def _show_by(analysis: Analysis, column: str) -> tuple[Cure, ...]:
    label = f"Show by {quoted(analysis.dataset.title(column))}"
    cure = Cure(label, {"by": column}, "Under By group, below.", f"--by {shlex.quote(column)}")
    return () if analysis.settings.checks.by == column else (cure,)


def _group_by(analysis: Analysis, column: str) -> Cure:
    return Cure(
        f"Group by {quoted(analysis.dataset.title(column))}",
        {"recipe": replace(analysis.settings.recipe, group=column)},
        "Its rows then share a fold, and it is no feature. Undo it on Data.",
        f"--group {shlex.quote(column)}",
    )


def _badly_served_group(analysis: Analysis) -> Diagnosis | None:
    if (found := worst_served(analysis)) is None:
        return None
    column, group = found
    measure, title = group.measures["coverage"], quoted(analysis.dataset.title(column))
    sampled = ", in a sample" if analysis.outcomes(quick=True).sampled else ""
    return Diagnosis(
        f"The sets fail more often where {title} is {quoted(group.name)}",
        f"They held the truth in {percent(measure.own.value)} of those "
        f"{counted(group.rows, 'row')}, against {percent(measure.rest.value)} of the others"
        f"{sampled}. That is beyond chance.",
        cures=_show_by(analysis, column),
    )


def _repeated_rows(analysis: Analysis, progress: Progress) -> Diagnosis | None:
    recipe, dataset = analysis.settings.recipe, analysis.dataset
    share = max(dataset.repeated_share, 0 if recipe.group_identical else analysis.copied_share)
    if recipe.group or analysis.fits.subjects is not None or share < MANY_REPEATS:
        return None
    together = recipe.group_identical
    other = analysis.changed(recipe=replace(recipe, group_identical=not together))
    u65 = {together: analysis.scores()["u65"], not together: other.scores(progress)["u65"]}
    cure = Cure(
        "Keep them together",
        {"recipe": other.settings.recipe},
        "Undo it on Data.",
        "--group-identical",
    )
    return Diagnosis(
        f"{percent(share)} of the rows repeat another row's features",
        f"A model can be tested on copies of its training rows. u65 is {u65[False]:.1%} with plain "
        f"folds, and {u65[True]:.1%} with identical rows kept together"
        f"{', as they are now' if together else ''}.",
        cures=() if together else (cure,),
    )


def _repeated_subjects(analysis: Analysis, progress: Progress) -> Diagnosis | None:
    dataset = analysis.dataset
    if (column := repeating_subject(dataset)) is None:
        return None
    cure = _group_by(analysis, column)
    grouped = analysis.changed(**cure.changes)
    title, count = quoted(dataset.title(column)), dataset.table.column(column).data.nunique()
    return Diagnosis(
        f"{title} looks like a subject or site that repeats",
        f"It has {amount(count)} values in {counted(len(dataset), 'row')}, so the model is tested "
        f"on ones that it has met. u65 is {analysis.scores()['u65']:.1%} that way, and "
        f"{grouped.scores(progress)['u65']:.1%} when grouped, on ones that it has not. Trust the "
        "second if your new cases will come from new ones.",
        cures=(cure,),
    )
