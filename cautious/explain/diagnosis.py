"""Why a model's answers are of little use, in the user's terms, and what would cure it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cautious.aliases import Floats
from cautious.decisions.base import Decider, Shortfall
from cautious.evaluation.reliability import StatedBin
from cautious.evaluation.yardstick import Yardstick
from cautious.phrases import at_least, counted, listed, names, number, percent, quoted

_OFTEN_WRONG = 0.7


@dataclass(frozen=True)
class Situation:
    """What a diagnosis looks at. `bins` is None unless fewer bins would change the learner."""

    classes: Sequence[str]
    class_weights: Floats
    n_features: int
    n_levels: int | None
    bins: int | None
    s: float | None
    scores: dict[str, float]
    decider: Decider
    n_groups: int | None = None


@dataclass(frozen=True)
class Cure:
    """A change of settings that would help, and how to make it on the command line."""

    label: str
    changes: Mapping[str, Any]
    help: str
    flags: str


@dataclass(frozen=True)
class Diagnosis:
    """A finding, and what applies: classes to merge, a lower s, fewer bins, or other `cures`."""

    title: str
    cause: str
    merges: tuple[tuple[int, ...], ...] = ()
    lower_s: float | None = None
    fewer_bins: int | None = None
    about_single_answers: bool = False
    blames_learner: bool = False
    cures: tuple[Cure, ...] = ()

    def __str__(self) -> str:
        return f"{self.heading} {self.cause}"

    @property
    def heading(self) -> str:
        return self.title if self.title.endswith("?") else f"{self.title}."


def vacuous_sets(situation: Situation) -> Diagnosis | None:
    """A finding if the sets keep nearly every class, or so many that one guess does far better."""
    weights, s, size = situation.class_weights, situation.s, situation.scores["mean_size"]
    m, total = len(weights), weights.sum()
    extra = situation.scores["set_cost"] - situation.scores["mean_cost"]
    costly = extra > 0.1 * np.ptp(situation.decider.cost)
    if (size - 1) / (m - 1) < (0.35 if costly else 0.6):
        return None
    rarest, enough = int(weights.argmin()), total / m / 4
    merges = merges_for(weights, enough) if m > 2 else ()
    rows = counted(total, "row")
    if situation.n_groups:
        rows += f" in {counted(situation.n_groups, 'group')}"
    if s is None:
        cause = "The features say too little about the class for this rule to answer more narrowly."
    elif weights[rarest] < enough:
        cause = (
            f"Class {quoted(situation.classes[rarest])} has only "
            f"{counted(weights[rarest], 'row')}. "
            "So few cannot show that a row is not of that class, and the doubt spreads to the rest."
        )
    elif s > 5:
        cause = f"s = {number(s)} is a lot of caution for {rows}."
    elif situation.n_levels:
        cause = (
            f"{rows} are too few for {counted(situation.n_features, 'feature')} "
            f"with {counted(situation.n_levels, 'level')} in all: each feature adds its own doubt."
        )
    else:
        cause = f"{rows} are too few to tell {m} classes apart with these features."
    return Diagnosis(
        f"The sets keep {size:.2f} of {m} classes on average, so they say little",
        cause,
        merges,
        lower_s=(2.0 if s > 5 else 0.25 if s > 0.5 else 0.02) if s and s > 0.02 else None,
        fewer_bins=situation.bins // 2 if s and situation.bins and situation.bins > 3 else None,
        blames_learner=True,
    )


def wrong_single_answers(situation: Situation) -> Diagnosis | None:
    """A finding if the answers that look sure are often wrong."""
    accuracy = situation.scores["single_accuracy"]
    if situation.scores["determinacy"] < 0.1 or not accuracy < _OFTEN_WRONG:
        return None
    is_call = situation.decider.weighs_costs
    meaning = "One class names the best bet. It does not say that the bet is safe."
    if is_call:
        meaning = "Under your costs, one class is the cheapest call. It need not be the likeliest."
    return Diagnosis(
        f"One-class answers {'are not the true class' if is_call else 'are wrong'} "
        f"{percent(1 - accuracy)} of the time",
        f"{meaning} For a stated rate of errors, use triage or the conformal range.",
        about_single_answers=True,
        blames_learner=not is_call,
    )


def no_better_than_blind(situation: Situation, blind: float, answer: str) -> Diagnosis | None:
    """A finding unless the model beats always giving one `answer`."""
    score = Yardstick.of(situation.decider.cost)
    if score.gain(own := situation.scores[score.key], blind) > 0:
        return None
    return Diagnosis(
        "The model does not beat ignoring the features",
        f"The sets' {score.title} is {score.text(own)}. That of always answering {answer}, "
        f"whatever the case, is {score.text(blind)}.",
        blames_learner=True,
    )


def broken_promise(
    short: Shortfall, level: float, classes: Sequence[str], weights: Floats
) -> Diagnosis:
    """Too few spare rows for a level, so that some classes are in every set."""
    promise = f"{number(100 * level)}%"
    spare = f"A promise of {promise} takes {short.need} independent cases"
    quarter = "in the quarter of the rows that is kept to calibrate it"
    if not short.by_class:
        return Diagnosis(
            f"Too few rows to promise {promise}, so every set holds every class",
            f"{spare} {quarter}, and there are {short.have[0]}. Promise less, or add rows.",
        )
    labels = [classes[rank] for rank in short.ranks]
    have = listed(f"{quoted(name)} has {n}" for name, n in zip(labels, short.have, strict=True))
    enough = max(5 * short.need, weights[list(short.ranks)].max() + 1)
    return Diagnosis(
        f"{names(labels)} {'is' if len(labels) == 1 else 'are'} in every set",
        f"{spare} of each class {quarter}; {have}. A range has no gaps, so it also holds every "
        "class on the way there.",
        merges_for(weights, enough),
    )


def merges_for(weights: Floats, enough: float) -> tuple[tuple[int, ...], ...]:
    """Join the rarest class to its smaller neighbour until none is rare or two are left."""
    runs = [[rank] for rank in range(len(weights))]
    while len(runs) > 2:
        sizes = [weights[run].sum() for run in runs]
        rarest = int(np.argmin(sizes))
        if sizes[rarest] >= enough:
            break
        neighbours = [at for at in (rarest - 1, rarest + 1) if 0 <= at < len(runs)]
        low = min(rarest, min(neighbours, key=sizes.__getitem__))
        runs[low : low + 2] = [runs[low] + runs[low + 1]]
    return tuple(tuple(run) for run in runs if len(run) > 1)


def too_sure_sentence(worst: StatedBin, classes: Sequence[str]) -> str:
    stated = (
        f"at least {percent(worst.lower)}"
        if worst.precise > 0.5
        else f"at most {percent(worst.upper)}"
    )
    return (
        f"In {counted(worst.observed.whole, 'held-out row')}, it gave "
        f"{at_least(worst.rank, classes)} a chance of {stated} on average. That came true in "
        f"{percent(worst.observed.value)} of them."
    )
