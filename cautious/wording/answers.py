"""Results as plain sentences, shared by the pages and the report. Nothing here is markup."""

import math
from collections.abc import Sequence

import numpy as np

from cautious.aliases import Bools
from cautious.credal.costs import is_zero_one
from cautious.credal.precise import still_likely
from cautious.credal.rules import has_gap
from cautious.credal.splits import Split
from cautious.decisions.base import Decider
from cautious.decisions.catalogue import RULES
from cautious.evaluation.outcomes import Record
from cautious.evaluation.yardstick import Yardstick
from cautious.features.binning import joined_bin_name
from cautious.features.open_cells import Open
from cautious.options import Option
from cautious.phrases import (
    amount,
    counted,
    listed,
    mentioned,
    names,
    number,
    percent,
    quoted,
    shorten,
)
from cautious.predictor.case import Case
from cautious.settings.section import Section
from cautious.settings.settings import COSTS, DECOMPOSITIONS, Settings

SCORE_TITLES = {
    "u65": (
        "u65",
        "1 for one right class, 0.65 for a right pair, less for larger sets, 0 for a miss.",
    ),
    "u80": ("u80", "The same, paying 0.80 for a right pair."),
    "coverage": ("Coverage", "How often the set holds the truth."),
    "determinacy": ("One-class answers", "How often the set is a single class."),
    "mean_size": ("Mean set size", "Classes in a set, on average."),
    "discounted_accuracy": (
        "Discounted accuracy",
        "1 / set size if the truth is in the set, else 0.",
    ),
    "gap_share": ("Sets with a gap", "Sets that skip a class between their ends."),
    "single_accuracy": ("Right when sure", "How often a one-class answer is right."),
    "hesitant_coverage": ("Right when hesitating", "How often a set of several holds the truth."),
    "hesitant_accuracy": (
        "Precise model there",
        "How often the precise model is right on those rows.",
    ),
    "accuracy": ("Precise accuracy", "How often the precise model's one class is right."),
    "mean_absolute_error": ("Precise rank error", "How many classes it is off, on average."),
    "set_cost": ("Mean cost", "What a set costs on average. Under the 0/1 cost, it is 1 − u65."),
    "mean_cost": ("Precise mean cost", "What its answers cost, on average."),
}
# Not among the columns of `sweep_s`.
FURTHER_SCORE_TITLES = {
    "baseline_u65": ("Baseline u65", "Of the best answer that ignores the features."),
    "baseline_set_cost": ("Baseline cost", "Of the cheapest answer that ignores the features."),
    "rps": (
        "Ranked probability score",
        "The precise model's mean squared error in the chance of each class or above. 0 is best.",
    ),
    "kappa": (
        "Weighted kappa",
        "How well the precise model's class agrees with the truth, by squared distance. 1 is best.",
    ),
}


def score_text(name: str, value: float) -> str:
    if np.isnan(value):
        return "no such rows"
    if "set_cost" in name:
        return number(value, 3)
    if name in ("rps", "kappa"):
        return f"{value:.3f}"
    return f"{value:.2f}" if name.startswith("mean_") else f"{value:.1%}"


def set_name(predicted: Bools, classes: Sequence[str]) -> str:
    """A set in a table or on an axis. Long runs are given by their ends."""
    labels = [shorten(classes[rank], 24) for rank in np.flatnonzero(predicted).tolist()]
    if len(labels) > 3 and not has_gap(predicted[None])[0]:
        return f"{labels[0]} … {labels[-1]}"
    return " | ".join(labels)


def span_name(span: tuple[int, int], classes: Sequence[str]) -> str:
    if joined := joined_bin_name(classes[span[0] : span[1] + 1]):
        return joined
    first, last = (shorten(classes[rank], 24) for rank in span)
    return first if span[0] == span[1] else f"{first} … {last}"


def split_name(split: Split, classes: Sequence[str]) -> str:
    return f"{span_name(split.left, classes)}  versus  {span_name(split.right, classes)}"


def set_phrase(case: Case) -> str:
    labels = case.labels
    if len(labels) == len(case.classes):
        return "any class" if len(labels) > 2 else names(labels, "or")
    if len(labels) > 3 and not has_gap(case.predicted[None])[0]:
        return f"anything from {quoted(labels[0])} to {quoted(labels[-1])}"
    return names(labels, "or", most=30)


def answer_sentence(case: Case, target: str) -> str:
    """Under unequal costs the answer is the cheapest call, which need not be a likely class."""
    size, rule, phrase = len(case.labels), case.decider.rule, set_phrase(case)
    start = f"{quoted(target)} is predicted to be {phrase}"
    if (promise := case.decider.promise) is not None:
        return f"{start}, by ranges made to hold the truth {number(100 * promise)}% of the time."
    chances = case.prediction.precise
    rival, chance = still_likely(chances, case.predicted[None])[0], chances[0] @ case.predicted
    end = f", with a chance of {percent(chance)}." if size == 1 else "."
    if case.decider.weighs_costs:
        start = f"Treat {quoted(target)} as {phrase}"
        end = f", the cheapest call under your costs. Its chance is {percent(chance)}."
        end = end if size == 1 else ", the cheapest calls under your costs."
    elif size == len(case.classes) and rule.is_credal:
        start = f"{quoted(target)} could be {phrase}"
    if size > 1 and rule.is_credal:
        which = " which call is cheapest" if case.decider.weighs_costs else ""
        count = len(case.unknown)
        why = f"with {counted(count, 'value')} unknown, the data" if count else "the data"
        end = f": {why} cannot decide{which}."
    if rival >= 0:
        verb = "outranked" if rule.is_credal else "left out"
        name, likely = quoted(case.classes[rival]), percent(chances[0, rival])
        end += f" {name} is {verb}, but {likely} likely."
    return start + end


def truth_sentence(case: Case) -> str:
    if case.truth is None:
        return ""
    where = "which is in the set" if case.predicted[case.truth] else "which the set missed"
    return f"The true class is {quoted(case.classes[case.truth])}, {where}."


def record_sentence(record: Record, sampled: bool = False) -> str:
    if not record.total:
        return "No held-out row got an answer of this many classes, so it has no record."
    which = "This same answer" if record.same_set else "Answers of this many classes"
    return (
        f"{which} held the truth in {amount(record.held)} of "
        f"{counted(record.total, 'held-out row')} "
        f"({percent(record.held / record.total)}){', in a sample' if sampled else ''}."
    )


def gap_sentence(case: Case) -> str:
    """Empty unless the set skips a class."""
    if not has_gap(case.predicted[None])[0]:
        return ""
    first, last = np.flatnonzero(case.predicted)[[0, -1]]
    skipped = [case.classes[rank] for rank in range(first, last) if not case.predicted[rank]]
    return (
        f"This set has a gap: it skips {names(skipped)}. Frank & Hall with maximality and the "
        "absolute cost never leaves one."
    )


def threshold_sentence(point: float | None) -> str:
    """From `AlongS.point`."""
    if point is None:
        return ""
    if point == 0:
        return "With any caution at all, this answer has more than one class."
    if np.isinf(point):
        return "This answer stays a single class however large s is."
    return (
        f"This answer is a single class up to s = {_rounded_down(point / 1.001)}, and soon a set."
    )


def explore_sentence(case: Case, held_out: Case | None) -> str:
    """Empty unless it matters for this row that Explore uses another model than What if."""
    if held_out is None or (held_out.predicted == case.predicted).all():
        return ""
    return f"Explore, whose model did not see this row, answers {set_phrase(held_out)}."


def edits_phrase(before: Case, after: Case, titles: Sequence[str]) -> str:
    def shown(case: Case, at: int) -> str:
        cell, text = case.features.cell(at), case.shown_values[at]
        if isinstance(cell, Open):
            return quoted(text) if cell.is_limited else text
        return quoted(text) if case.features.columns[at].categories and not np.isnan(cell) else text

    edits = (
        f"{mentioned(titles[at])} from {shown(before, at)} to {shown(after, at)}"
        for at, (old, new) in enumerate(zip(before.cells, after.cells, strict=True))
        if old != new
    )
    return listed(edits, most=4)


def change_sentence(before: Case, after: Case, titles: Sequence[str]) -> str:
    if not (edits := edits_phrase(before, after, titles)):
        return "Change a feature to see what happens."
    if (before.predicted != after.predicted).any():
        return (
            f"Changing {edits} moves the answer from {set_phrase(before)} to {set_phrase(after)}."
        )
    old, new = before.prediction.raw, after.prediction.raw
    if np.allclose(
        [old.lower, old.precise, old.upper], [new.lower, new.precise, new.upper], 1e-12, 0
    ):
        return f"Changing {edits} changes nothing: the model treats the old and new values alike."
    return f"Changing {edits} moves the probabilities, but not the set."


def settings_lines(settings: Settings) -> dict[str, str]:
    """The fit and the decision, for a reader who did not choose them."""
    fit, decision = settings.fit, settings.decision
    learner, rule = fit.learner_type, RULES[decision.rule]
    question, unused = rule_questions(settings)[rule.name], " (not used for the sets by this rule)"
    ratio = f": {number(decision.ratio)} times" if decision.cost == "underestimate" else ""
    shape = f", tree: {fit.tree}" if fit.decomposition.tree else ""
    lines = {
        "Decomposition": DECOMPOSITIONS[fit.method] + shape,
        "Learner": learner.title + _options_text(fit, learner.options),
        "Rule": f"{question} ({rule.title}{_options_text(decision, rule.options)})",
        "Caution s": number(decision.s) + ("" if rule.uses_s else unused),
        "Cost": COSTS[decision.cost] + ratio + ("" if rule.uses_cost else unused),
        "Cross-validation": f"{fit.folds} folds, seed {fit.seed}",
    }
    if directions := fit.values_for(learner).get("directions"):
        lines["Directions"] = "; ".join(
            f"{quoted(name)} can only {'raise' if sign > 0 else 'lower'} the class"
            for name, sign in directions
        )
    return lines


def _options_text(section: Section, options: tuple[Option, ...]) -> str:
    return "".join(
        f", {option.title.lower()}: {option.shown(section.value(option)).lower()}"
        for option in options
        if option.is_scalar
    )


def rule_questions(settings: Settings) -> dict[str, str]:
    """Each rule's question under these settings, by the rule's name."""
    values, cost = settings.decision.values_for, np.eye(2)
    return {name: Decider(0, cost, rule, values(rule)).question for name, rule in RULES.items()}


def cost_sentence(decider: Decider) -> str:
    """What the cost does to the scores; nothing under the 0/1 cost."""
    if is_zero_one(decider.cost):
        return ""
    if decider.rule.uses_cost:
        return "Your costs shape the sets, and the mean cost judges them. u65 and u80 ignore them."
    return "This rule's sets ignore your costs. The mean cost still judges the sets by them."


def no_sets_sentence(decider: Decider) -> str:
    """For when every answer is one class."""
    if decider.rule.one_class:
        return "This rule always gives one class. Choose another question to get sets."
    more = " A larger s can give sets." if decider.rule.is_credal else ""
    return f"Every answer is one class.{more}"


def scores_sentence(
    scores: dict[str, float], decider: Decider, where: str = "On rows it had not seen"
) -> str:
    n_classes, score = len(decider.cost), Yardstick.of(decider.cost)
    return (
        f"{where}, the set held the truth {percent(scores['coverage'])} of the time, with "
        f"{scores['mean_size']:.2f} of {n_classes} classes on average: a {score.title} of "
        f"{score.text(scores[score.key])}."
    )


def _rounded_down(value: float) -> str:
    unit = 10.0 ** (math.floor(math.log10(value)) - 1)
    return number(math.floor(value / unit) * unit, 2)
