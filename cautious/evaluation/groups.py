"""Held-out scores for each group of rows, and which groups differ beyond chance."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from cautious.aliases import Bools, Floats, Ints
from cautious.credal.precise import u65
from cautious.evaluation.outcomes import Outcomes
from cautious.evaluation.shares import (
    CHANCE,
    Mean,
    Share,
    difference_p_value,
    for_intervals,
    mean_difference_p_value,
)
from cautious.evaluation.yardstick import Yardstick
from cautious.features.training import Cases
from cautious.phrases import number, percent


class MeasureKind(NamedTuple):
    """A measure's title in a table, its name in a sentence, and a statement of its value."""

    title: str
    name: str
    statement: str
    text: Callable[[float], str] = percent


MEASURES = {
    "coverage": MeasureKind(
        "Holds the truth", "coverage", "the set holds the truth {} of the time"
    ),
    "u65": MeasureKind("u65", "u65", "u65 is {}"),
    "set_cost": MeasureKind(
        "Mean cost", "mean cost", "the mean cost is {}", partial(number, digits=3)
    ),
    "missed": MeasureKind("High cases missed", "misses", "{} of high cases are missed"),
    "false_alarms": MeasureKind("False alarms", "false alarms", "{} of other cases are flagged"),
    "referred": MeasureKind("Referred", "referrals", "{} of cases are referred"),
}


@dataclass(frozen=True)
class Grouping:
    """Each row's position in `names`, by one column. The `withheld` group gets no scores."""

    column: str
    names: tuple[str, ...]
    codes: Ints
    withheld: int | None = None


@dataclass(frozen=True)
class Measure:
    """A share or a mean in one group and in all the others. `differs`: by more than chance
    explains."""

    own: Share
    rest: Share
    differs: bool


@dataclass(frozen=True)
class GroupScore:
    """`measures` has "coverage"; "u65" or "set_cost"; and, under triage, "missed", "false_alarms"
    and "referred"."""

    name: str
    rows: float
    mean_size: float
    u65: float
    measures: dict[str, Measure]


class Shortcoming(NamedTuple):
    """A group that does worse than the rest by one measure. `size` is from 0 to 1."""

    group: GroupScore
    key: str
    size: float

    @property
    def measure(self) -> Measure:
        return self.group.measures[self.key]

    @property
    def phrase(self) -> str:
        kind, own, rest = MEASURES[self.key], self.measure.own.value, self.measure.rest.value
        return (
            f"{kind.statement.format(kind.text(own))} there, against {kind.text(rest)} elsewhere, "
            "which is beyond chance"
        )


@dataclass(frozen=True)
class Question:
    """Among which held-out parts, how often does something hold?"""

    rows: Ints
    holds: Bools
    among: Bools
    weights: Floats


def score_groups(
    grouping: Grouping,
    outcomes: Outcomes,
    cases: Cases,
    cost: Floats,
    more: Mapping[str, Question] | None = None,
    other_tests: int = 0,
) -> list[GroupScore]:
    """Coverage, the score that goes with `cost`, and `more` measures. `cases` are those of all the
    table's rows.

    Differences are judged allowing for all groups and measures, and for `other_tests`.
    """
    everyone = np.ones(len(outcomes.rows), bool)
    coverage = Question(outcomes.rows, outcomes.hits, everyone, outcomes.weights)
    questions = {"coverage": coverage, **(more or {})}
    codes = grouping.codes[outcomes.rows]
    present, cases = np.unique(codes).tolist(), for_intervals(cases)
    chance = CHANCE / (len(present) * (len(questions) + 1) + other_tests)
    measures = {
        name: _measures(question, grouping.codes, present, cases, chance)
        for name, question in questions.items()
    }
    yardstick, parts = Yardstick.of(cost), outcomes.cases(cases)
    means = _means(yardstick.from_cost(outcomes.costs(cost)), codes, present, parts, chance)
    measures = {"coverage": measures["coverage"], yardstick.key: means} | measures
    rows, sizes, pay = (
        np.bincount(codes, outcomes.weights * values)
        for values in (1, outcomes.sizes, u65(outcomes.hits / outcomes.sizes.astype(float)))
    )
    return [
        GroupScore(
            grouping.names[code],
            float(rows[code]),
            float(sizes[code] / rows[code]),
            float(pay[code] / rows[code]),
            {name: each[at] for name, each in measures.items()},
        )
        for at, code in enumerate(present)
        if code != grouping.withheld
    ]


def shortcomings(groups: Sequence[GroupScore]) -> list[Shortcoming]:
    """Wherever a group does worse than the rest beyond chance, the gravest first."""
    found = []
    for group in groups:
        for key, measure in group.measures.items():
            own = measure.own.value
            # Against all rows, so that of two groups the one with the worse figure is the worse.
            everyone = (measure.own.part + measure.rest.part) / (
                measure.own.whole + measure.rest.whole or 1
            )
            behind = everyone - own if key in ("coverage", "u65") else own - everyone
            if measure.differs and behind > 0:
                unit = abs(own) + abs(everyone) if key == "set_cost" else 1
                found.append(Shortcoming(group, key, behind / unit))
    # A referral costs time, but is no mistake.
    return sorted(found, key=lambda each: (each.key == "referred", -each.size))


def _means(
    values: Floats, codes: Ints, present: Sequence[int], parts: Cases, chance: float
) -> list[Measure]:
    """A few rows can agree by luck, so no group's variance is taken as less than that of all."""
    centred = values - np.average(values, weights=parts.weights)
    span = float(values.min()), float(values.max())
    floor = np.average(centred**2, weights=parts.weights)

    def mean(among: Bools) -> Mean:
        some = parts.take(among)
        whole = float(some.weights.sum())
        first, second = (some.weights @ centred[among] ** k / (whole or 1) for k in (1, 2))
        variance = max(float(second - first**2), float(floor))
        return Mean(
            float(some.weights @ values[among]), whole, some.effective_count, variance, span
        )

    pairs = [(mean(codes == code), mean(codes != code)) for code in present]
    return [Measure(*pair, mean_difference_p_value(*pair) < chance) for pair in pairs]


def _measures(
    asked: Question, codes: Ints, present: Sequence[int], cases: Cases, chance: float
) -> list[Measure]:
    codes, parts = codes[asked.rows], replace(cases.take(asked.rows), weights=asked.weights)
    shares = [Share.of(asked.holds, asked.among & (codes == code), parts) for code in present]
    totals = np.sum([(each.part, each.whole, each.cases) for each in shares], axis=0)
    rests = [Share(*(totals - (own.part, own.whole, own.cases)).tolist()) for own in shares]
    return [
        Measure(own, rest, difference_p_value(own, rest) < chance)
        for own, rest in zip(shares, rests, strict=True)
    ]
