"""Findings that take more work than the scores do, and so come after the first answer."""

import shlex
from dataclasses import replace

import numpy as np

from cautious.aliases import Progress, no_progress
from cautious.analysis.analysis import Analysis
from cautious.analysis.checks import reliability, worst_served
from cautious.analysis.findings import diagnoses, grouping_to_blame
from cautious.data.groupings import likely_site
from cautious.decisions.conformal import PER_CLASS, Conformal
from cautious.evaluation.shares import Share, for_intervals
from cautious.explain.diagnosis import Cure, Diagnosis, too_sure_sentence
from cautious.features.subjects import MANY_REPEATS
from cautious.phrases import amount, at_least, counted, listed, names, number, percent, quoted

_NOTABLE_SHORTFALL = 0.05
_MOST_LEAKS, _FEW_ROWS = 5, 5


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
    leaks = [
        *(
            _leak(analysis, name, "the class")
            for name in analysis.dataset.class_leaks[:_MOST_LEAKS]
        ),
        _repeated_subjects(analysis, progress),
        _repeated_rows(analysis, progress),
    ]
    weak_spots = _seldom_held(analysis), _badly_served_group(analysis)
    found = *leaks, *first, too_sure, *weak_spots, _thin_promise(analysis)
    return [finding for finding in found if isinstance(finding, Diagnosis)]


def open_questions(analysis: Analysis) -> list[Diagnosis]:
    """What only the user knows, and must say before a promise can be approved."""
    dataset, line, found = analysis.dataset, analysis.settings.triage.line, []
    if line is not None:
        side = f"whether a case is {at_least(analysis.classes.index(line), analysis.classes)}"
        found += [_leak(analysis, name, side) for name in dataset.line_leaks(line)[:_MOST_LEAKS]]
    has_promise = line is not None or analysis.decider.promise is not None
    if has_promise and (column := dataset.possible_subject):
        found.append(
            Diagnosis(
                f"{quoted(dataset.title(column))} may be a subject that repeats",
                "If its rows are of one person or unit, the promise does not hold for new ones "
                "until the rows are grouped.",
                cures=(_group_by(analysis, column), _no_subject(analysis)),
            )
        )
    return found


def triage_findings(analysis: Analysis) -> list[Diagnosis]:
    """How far triage's promise goes, beside the `open_questions`."""
    dataset = analysis.dataset
    if (record := analysis.triage()) is None:
        return []
    if not (record.miss.is_met and record.false_alarm.is_met):
        needed = max(side.needed for side in (record.miss, record.false_alarm) if not side.is_met)
        if grouping := grouping_to_blame(analysis, needed):
            return [grouping]
    if (column := likely_site(dataset)) is None:
        return []
    title, count = quoted(dataset.title(column)), dataset.table.column(column).data.nunique()
    return [
        Diagnosis(
            f"The limits are for these {count} values of {title}, taken together",
            "They may not hold at a new one, nor at each one by itself.",
            cures=_show_by(analysis, column),
        )
    ]


def model_findings(analysis: Analysis, progress: Progress = no_progress) -> list[Diagnosis]:
    """All that a user of the model must be told: on its promise, and then on its scores.

    It gives what Evaluate and Decide say needs attention in an `analysis`, each with a `title`
    and a `cause`. `progress` is called with the steps done, and their total.

    >>> print(model_findings(Analysis.sample("heart"))[0].title)
    “hospital” looks like a subject or site that repeats
    """
    questions = open_questions(analysis)
    asked = [each.cures[:1] for each in questions]
    others = (each for each in all_findings(analysis, progress) if each.cures[:1] not in asked)
    return [*questions, *triage_findings(analysis), *others]


def small_classes(analysis: Analysis) -> Diagnosis | None:
    """Where a model's numbers come close to single rows."""
    counts = np.bincount(analysis.dataset.training.ranks, minlength=len(analysis.classes))
    if not (small := [analysis.classes[rank] for rank in np.flatnonzero(counts < _FEW_ROWS)]):
        return None
    return Diagnosis(
        f"Fewer than {_FEW_ROWS} rows have the class {names(small, 'or')}",
        "The fitted numbers may give away much about those rows. Merging classes prevents that.",
    )


def _leak(analysis: Analysis, name: str, what: str) -> Diagnosis:
    recipe, title = analysis.settings.recipe, quoted(analysis.dataset.title(name))
    leave_out = Cure(
        f"Leave {title} out",
        {"recipe": recipe.with_column(name, use=False)},
        "Undo it on Data.",
        f"--drop {shlex.quote(name)}",
    )
    keep = Cure(
        "It is known beforehand",
        {"recipe": recipe.with_column(name, known_before=True)},
        "It stays a feature.",
        f"--keep {shlex.quote(name)}",
    )
    return Diagnosis(
        f"{title} alone gives away {what}",
        "If it is recorded only after the decision, or because of it, it is a leak, and these "
        "figures are far too good.",
        cures=(leave_out, keep) if len(analysis.dataset.features) > 1 else (keep,),
    )


def _no_subject(analysis: Analysis) -> Cure:
    changes = {"recipe": replace(analysis.settings.recipe, group="")}
    return Cure("It is no subject", changes, "Each row then counts as a case.", "--no-group")


def _thin_promise(analysis: Analysis) -> Diagnosis | None:
    if (level := analysis.decider.promise) is None:
        return None
    luck = analysis.model().unlucky_coverage(analysis.decider)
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
    column, worst = found
    sampled = ", in a sample" if analysis.outcomes(quick=True).sampled else ""
    return Diagnosis(
        f"The model does worst where {quoted(analysis.dataset.title(column))} is "
        f"{quoted(worst.group.name)}",
        f"Over {counted(worst.group.rows, 'row')}{sampled}, {worst.phrase}.",
        cures=_show_by(analysis, column),
    )


def _seldom_held(analysis: Analysis) -> Diagnosis | None:
    """Classes whose own rows get a set that holds them less than half of the time."""
    outcomes = analysis.outcomes(quick=True)
    cases = for_intervals(outcomes.cases(analysis.dataset.cases))
    shares = {
        rank: Share.of(outcomes.hits, outcomes.ranks == rank, cases)
        for rank in range(len(analysis.classes))
    }
    if not (seldom := {k: share for k, share in shares.items() if share.interval(0.1)[1] < 0.5}):
        return None
    labels = [analysis.classes[rank] for rank in seldom]
    counts = listed(
        f"{amount(share.part)} of the {counted(share.whole, 'row')} of {quoted(name)}"
        for name, share in zip(labels, seldom.values(), strict=True)
    )
    by_class = Cure(
        "Promise to hold each class",
        {"rule": Conformal.name, PER_CLASS.name: True},
        "The sets become ranges that hold every class at a stated rate, and so are wider.",
        f"--rule {Conformal.name} {PER_CLASS.flag}",
    )
    is_promised = analysis.decider.promise is not None and analysis.settings.decision.per_class
    return Diagnosis(
        f"{names(labels)} {'is' if len(labels) == 1 else 'are'} seldom in the set when true",
        f"The set held the truth for {counts}{', in a sample' if outcomes.sampled else ''}. "
        "So a set without such a class does not rule it out.",
        cures=() if is_promised else (by_class,),
    )


def _repeated_rows(analysis: Analysis, progress: Progress) -> Diagnosis | None:
    """Only where the user, or an earlier release's workspace, parts the copies."""
    share, is_grouped = analysis.copied_share, analysis.dataset.training.groups is not None
    if is_grouped or analysis.fits.subjects is not None or share < MANY_REPEATS:
        return None
    recipe = replace(analysis.settings.recipe, group_identical=True)
    together = analysis.changed(recipe=recipe).scores(progress)
    score = analysis.yardstick
    return Diagnosis(
        f"{percent(share)} of the rows are copies of another",
        f"The model is tested on copies of its training rows. Its {score.title} is "
        f"{score.text(analysis.scores()[score.key])} that way, and "
        f"{score.text(together[score.key])} with copies kept together.",
        cures=(
            Cure("Keep them together", {"recipe": recipe}, "Undo it on Data.", "--group-identical"),
        ),
    )


def _repeated_subjects(analysis: Analysis, progress: Progress) -> Diagnosis | None:
    dataset = analysis.dataset
    if (column := dataset.possible_subject or likely_site(dataset)) is None:
        return None
    cure = _group_by(analysis, column)
    grouped, score = analysis.changed(**cure.changes).scores(progress), analysis.yardstick
    title, count = quoted(dataset.title(column)), dataset.table.column(column).data.nunique()
    return Diagnosis(
        f"{title} looks like a subject or site that repeats",
        f"It has {amount(count)} values in {counted(len(dataset), 'row')}, so the model is tested "
        f"on ones that it has met. Its {score.title} is "
        f"{score.text(analysis.scores()[score.key])} that way, and "
        f"{score.text(grouped[score.key])} when grouped, on ones that it has not. Trust the "
        "second if your new cases will come from new ones.",
        cures=(cure, _no_subject(analysis)) if dataset.possible_subject else (cure,),
    )
