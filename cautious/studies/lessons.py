"""The numbers behind the lessons."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cautious.aliases import Bools, Floats
from cautious.analysis.analysis import Analysis
from cautious.credal.base import checked_bounds
from cautious.credal.costs import Cost, cost_matrix
from cautious.credal.dominance import Dominance, dominance
from cautious.credal.pbox import PBox
from cautious.credal.precise import u65, u80
from cautious.credal.prediction import Bounds, Prediction, combine
from cautious.credal.rules import expected_costs
from cautious.credal.splits import Structure
from cautious.credal.tree import DichotomyTree
from cautious.decisions.base import Decider
from cautious.decisions.catalogue import DEFAULT_RULE, RULES
from cautious.errors import InputError
from cautious.evaluation.scores import tally
from cautious.learners.base import dirichlet_interval
from cautious.learners.naive import NaiveCredal
from cautious.memo import Memo
from cautious.models.fitting import fit_model
from cautious.models.model import Decomposition
from cautious.settings.settings import S_STEPS

# The paper's two examples.
EXAMPLE_1 = (0.1, 0.4, 0.5, 0.8), (0.15, 0.5, 0.55, 0.95)
EXAMPLE_2 = (0.6, 0.6), (0.8, 0.8)
EXAMPLE_2_TREE = ((0, 1), 2)
# On the same tree: maximality and interval dominance differ here, under each named cost.
CLOSE_CALL = (0.5, 0.1), (0.95, 0.4)
TRAINING_ROWS = (25, 50, 100, 200, 400, 800, 1200)


@dataclass(frozen=True, eq=False)
class Example:
    """A credal set with typed bounds, in the form that the charts draw."""

    prediction: Prediction
    cost: Floats
    rule: str = "maximality"
    without_unknowns = None
    truth: int | None = None
    names: tuple[str, ...] = ()

    @property
    def classes(self) -> tuple[str, ...]:
        return self.names or tuple(f"y{rank + 1}" for rank in range(len(self.cost)))

    @cached_property
    def predicted(self) -> Bools:
        return RULES[self.rule].sets(
            self.prediction, Decider(0, self.cost, RULES[self.rule]), None
        )[0]

    @property
    def set_text(self) -> str:
        return "{" + ", ".join(np.array(self.classes)[self.predicted]) + "}"

    @cached_property
    def dominance(self) -> Dominance:
        return dominance(self.prediction.credal, self.cost)

    def difference(self, first: int, second: int) -> Floats:
        """c_first - c_second, by true class."""
        return self.cost[first] - self.cost[second]

    def lower_expectation(self, first: int, second: int) -> float:
        return float(self.prediction.credal.lower_expectation(self.difference(first, second))[0])

    def expected_costs(self) -> tuple[Floats, Floats]:
        lower, upper = expected_costs(self.prediction.credal, self.cost)
        return lower[0], upper[0]


def example(
    lower: ArrayLike,
    upper: ArrayLike,
    structure: Structure | None = None,
    cost: Cost = "zero_one",
    rule: str = "maximality",
) -> Example:
    """A p-box, given without its last column; or, with a structure, a dichotomy tree."""
    low, high = checked_bounds(lower, upper)
    prediction = combine(Bounds(low, (low + high) / 2, high), structure)
    return Example(prediction, cost_matrix(cost, low.shape[1] + 1), rule)


def choquet_table(shown: Example, first: int, second: int) -> pd.DataFrame:
    """The paper's Table 3, with each step's share of the sum."""
    box, names = shown.prediction.credal, np.array(shown.classes)
    assert isinstance(box, PBox)
    return pd.DataFrame(
        {
            "class": names[step.rank],
            "f": step.value,
            "this and all later": ", ".join(names[step.event]),
            "lower P": float(step.lower_probability[0]),
            "rise in f × lower P": step.rise * float(step.lower_probability[0]),
        }
        for step in box.choquet_steps(shown.difference(first, second))
    )


def node_values(
    shown: Example, first: int, second: int
) -> tuple[dict[tuple[int, int], float], Floats]:
    """The recursion's value at each node and leaf, and the probability that each node took."""
    tree = shown.prediction.credal
    assert isinstance(tree, DichotomyTree)
    values, chosen = tree.recursion(shown.difference(first, second))
    return {span: float(np.ravel(value)[0]) for span, value in values.items()}, chosen[0]


def count_intervals(yes: int, total: int, s: float) -> dict[str, Floats]:
    """The imprecise Dirichlet interval of some counts, and of more data or more caution."""
    if yes > total:
        raise InputError(f"There cannot be {yes} yeses among {total} cases.")
    variants = {
        f"{yes} of {total}, s = {s:g}": (1, s),
        "ten times the data": (10, s),
        "three times the s": (1, 3 * s),
    }
    return {
        name: dirichlet_interval(np.array(1.0 * yes * more), np.array(1.0 * total * more), each_s)
        for name, (more, each_s) in variants.items()
    }


def estimate_sentence(yes: int, total: int, s: float) -> str:
    """Why the precise estimate is not the share that was seen."""
    if not total + s:
        return "With no case seen or imagined, the precise estimate is taken to be one half."
    estimate = (yes + s / 2) / (total + s)
    sum_ = f"({yes} + {s / 2:g}) / ({total} + {s:g}) = {estimate:.2f}"
    plain = f", where the cases seen alone give {yes / total:.2f}" if total and s else ""
    return f"The precise estimate counts half of the imagined cases as yeses: {sum_}{plain}."


def payoffs(n_classes: int) -> pd.DataFrame:
    """What a right set of each size pays."""
    sizes = np.arange(1, n_classes + 1)
    return pd.DataFrame(
        {"discounted accuracy": 1 / sizes, "u65": u65(1 / sizes), "u80": u80(1 / sizes)},
        index=sizes,
    )


def blind_scores(n_classes: int, size: int) -> pd.DataFrame:
    """Mean scores of players who know nothing, when all classes are equally likely."""
    pay = payoffs(n_classes)
    players = {
        "always guess one class": 1,
        f"guess a set of {size}": size,
        "always abstain": n_classes,
    }
    return pd.DataFrame({name: pay.loc[k] * k / n_classes for name, k in players.items()}).T


_CURVES = Memo(len(S_STEPS))


def learning_curve(s: float) -> pd.DataFrame:
    return _CURVES.get(s, lambda: _learning_curve(s))


def _learning_curve(s: float) -> pd.DataFrame:
    """Frank & Hall on growing parts of the red wines, in three classes; means of ten draws."""
    data = Analysis.sample("red_wine").dataset.training
    data = replace(data, ranks=(data.ranks - 2).clip(0, 2), n_classes=3)
    decider, records = Decider(s, cost_matrix("zero_one", 3), RULES[DEFAULT_RULE]), []
    for draw in range(10):
        order = np.random.default_rng(draw).permutation(len(data.ranks))
        unseen = data.take(order[TRAINING_ROWS[-1] :])
        for rows in TRAINING_ROWS:
            model = fit_model(NaiveCredal(), data.take(order[:rows]), Decomposition(), 0)
            answers = model.read(unseen.features, widen=False).answers(decider)
            scores = tally(answers, unseen.ranks, unseen.weights, decider.cost).scores(decider.cost)
            records.append(
                {
                    "rows": rows,
                    "mean_size": float(scores["mean_size"]),
                    "missed": 1 - float(scores["coverage"]),
                    "wrong": 1 - float(scores["accuracy"]),
                }
            )
    return pd.DataFrame(records).groupby("rows", as_index=False).mean()
