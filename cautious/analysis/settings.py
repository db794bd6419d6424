"""Everything that the user chooses: how to read, how to fit, and how to decide."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from cautious.aliases import Floats
from cautious.credal.costs import NAMED_COSTS, cost_matrix, underestimate_cost
from cautious.credal.splits import Structure, grow_structure
from cautious.decisions.decider import Decider, check_decision
from cautious.errors import InputError, check_choice, check_number
from cautious.learners.base import Learner
from cautious.learners.calibrated import Calibrated
from cautious.learners.credal_tree import PRUNING, CredalTree
from cautious.learners.naive import NaiveCredal
from cautious.learners.preload import load_scikit_learn
from cautious.models.model import Decomposition
from cautious.models.tree_search import TREE_SHAPES
from cautious.reading.recipe import Recipe

DECOMPOSITIONS = {"frank-hall": "Frank & Hall", "nested": "Nested dichotomies"}
LEARNERS = {"naive": "Naive credal", "tree": "Pruned trees", "calibrated": "Calibrated blend"}
COSTS = (*NAMED_COSTS, "underestimate", "custom")
MOST_BINS = 100
MOST_FOLDS = 100

# Fine near 0, where a little caution already matters on rare classes.
S_STEPS = (
    *(0.0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0),
    *(4.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0, 50.0, 75.0, 100.0),
)


@dataclass(frozen=True)
class HandTree:
    """For these classes, the class after which each node of three or more is cut, in preorder."""

    classes: tuple[str, ...]
    cut_after: tuple[str, ...]

    @classmethod
    def of(cls, classes: tuple[str, ...], cuts: dict[tuple[int, int], int]) -> "HandTree":
        """From the cuts of some ranges of ranks; any other range is cut in the middle."""
        chosen = []

        def choose(first: int, last: int) -> int:
            chosen.append(cuts.get((first, last), (first + last) // 2))
            return chosen[-1]

        grow_structure(0, len(classes) - 1, choose)
        return cls(classes, tuple(classes[cut] for cut in chosen))

    def structure(self) -> Structure:
        cuts = iter(self.cut_after)

        def choose(first: int, last: int) -> int:
            if (label := next(cuts, None)) not in self.classes[first:last]:
                raise InputError("The hand-built tree does not fit its classes.")
            return self.classes.index(label)

        return grow_structure(0, len(self.classes) - 1, choose)


@dataclass(frozen=True)
class CostTable:
    """For these classes, rows[k][j] is the cost of predicting k when j is true."""

    classes: tuple[str, ...]
    rows: tuple[tuple[float, ...], ...]

    @classmethod
    def of(cls, classes: tuple[str, ...], matrix: Floats) -> "CostTable":
        return cls(classes, tuple(map(tuple, matrix.tolist())))


@dataclass(frozen=True)
class Fit:
    """What a fitted model depends on, beside the data. `tree` may be "hand"."""

    method: str = "frank-hall"
    learner: str = "naive"
    bins: int = 8
    pruning: str = "cv"
    tree: str = "search"
    hand_tree: HandTree | None = None
    folds: int = 10
    seed: int = 0

    def __post_init__(self) -> None:
        check_choice("method", self.method, DECOMPOSITIONS)
        check_choice("learner", self.learner, LEARNERS)
        check_choice("pruning", self.pruning, PRUNING.titles)
        check_choice("tree", self.tree, (*TREE_SHAPES, "hand") if self.hand_tree else TREE_SHAPES)
        check_number("bins", self.bins, 2, MOST_BINS, whole=True)
        check_number("folds", self.folds, 2, MOST_FOLDS, whole=True)
        check_number("seed", self.seed, 0, 2**32 - 1, whole=True)
        if self.hand_tree:
            self.hand_tree.structure()

    def new_learner(self) -> Learner:
        if self.learner == "naive":
            return NaiveCredal(self.bins)
        load_scikit_learn()
        return CredalTree(self.pruning) if self.learner == "tree" else Calibrated()

    @property
    def learner_key(self) -> tuple[Any, ...]:
        """Equal for fits that can share their fitted learners."""
        option = {"naive": self.bins, "tree": self.pruning}.get(self.learner)
        return self.learner, option, self.folds, self.seed

    @property
    def decomposition(self) -> Decomposition:
        if self.method == "frank-hall":
            return Decomposition()
        by_hand = self.hand_tree if self.tree == "hand" else None
        return Decomposition(by_hand.structure() if by_hand else self.tree)


@dataclass(frozen=True)
class Caution:
    """The decision: s, cost and rule. `ratio` serves "underestimate", `cost_table` "custom"."""

    s: float = 2.0
    cost: str = "zero_one"
    ratio: float = 5.0
    cost_table: CostTable | None = None
    rule: str = "maximality"
    level: float = 0.9

    def __post_init__(self) -> None:
        check_decision(self.s, self.rule, self.level)
        check_choice("cost", self.cost, COSTS if self.cost_table else COSTS[:-1])
        check_number("ratio", self.ratio, 0.01, 1000)
        if self.cost_table:
            cost_matrix(self.cost_table.rows, len(self.cost_table.classes))

    def matrix(self, n_classes: int) -> Floats:
        if self.cost == "underestimate":
            return underestimate_cost(self.ratio, n_classes)
        table = self.cost_table if self.cost == "custom" else None
        return cost_matrix(table.rows if table else self.cost, n_classes)

    def for_classes(self, n_classes: int) -> Decider:
        return Decider(self.s, self.matrix(n_classes), self.rule, self.level)


@dataclass(frozen=True)
class Scenario:
    """A named case, as (feature, value) pairs. A feature that is not listed is unknown."""

    name: str
    values: tuple[tuple[str, float | str], ...]


@dataclass(frozen=True)
class Settings:
    recipe: Recipe = Recipe()
    fit: Fit = Fit()
    decision: Caution = Caution()
    scenarios: tuple[Scenario, ...] = ()

    def changed(self, **changes: Any) -> "Settings":
        """A copy with any fields of the settings, the fit or the decision replaced, by name."""
        fit = {k: changes.pop(k) for k in Fit.__dataclass_fields__ if k in changes}
        decision = {k: changes.pop(k) for k in Caution.__dataclass_fields__ if k in changes}
        own = replace(self, **changes)
        return replace(own, fit=replace(own.fit, **fit), decision=replace(own.decision, **decision))

    def for_other_data(self) -> "Settings":
        """Without all that refers to one data set's columns or classes."""
        return Settings(fit=self.fit, decision=self.decision).fitted_to(())[0]

    def fitted_to(self, classes: tuple[str, ...]) -> tuple["Settings", list[str]]:
        """Drop what was made for other classes, with a notice for whatever was in use."""
        settings, notices = self, []
        if self.fit.hand_tree and self.fit.hand_tree.classes != classes:
            in_use = self.fit.tree == "hand"
            settings = settings.changed(hand_tree=None, tree="search" if in_use else self.fit.tree)
            notices += ["The classes changed, so your hand-built tree was reset."]
        if self.decision.cost_table and self.decision.cost_table.classes != classes:
            in_use = self.decision.cost == "custom"
            settings = settings.changed(
                cost_table=None, cost="zero_one" if in_use else self.decision.cost
            )
            notices += ["The classes changed, so your own costs were reset."]
        return settings, notices


def to_plain(settings: Any) -> Any:
    """Any part of the settings as JSON's types."""
    return msgspec.to_builtins(settings, enc_hook=lambda numpy_value: numpy_value.tolist())


def from_plain(plain: Any) -> Settings:
    """Settings from JSON's types, with every value checked."""
    try:
        return msgspec.convert(plain, Settings)
    except msgspec.ValidationError as error:
        raise InputError(f"The settings are damaged: {error}.") from error
