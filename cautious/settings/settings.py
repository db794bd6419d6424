"""Everything that the user chooses: how to read, how to fit, and how to decide.

A setting is declared once, here or on its learner or rule. Its flag, its part of the link, its
key in the workspace and its place in the cache key follow from that.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar

import msgspec

from cautious.aliases import Floats
from cautious.credal.costs import cost_matrix, underestimate_cost
from cautious.decisions.base import Decider
from cautious.decisions.catalogue import DEFAULT_RULE, RULES
from cautious.decisions.conformal import LEVEL, PER_CLASS
from cautious.errors import InputError, check_number
from cautious.learners.base import Learner
from cautious.learners.catalogue import DEFAULT_LEARNER, LEARNERS
from cautious.learners.credal_tree import PRUNING
from cautious.learners.naive import BINS
from cautious.models.model import Decomposition
from cautious.options import Option, Scalar
from cautious.phrases import label, names, quoted
from cautious.reading.recipe import Recipe
from cautious.settings.class_choices import CostTable, HandTree
from cautious.settings.section import Section, described, setting

DECOMPOSITIONS = {"frank-hall": "Frank & Hall", "nested": "Nested dichotomies"}
COSTS = {
    "zero_one": "Every mistake the same (0/1)",
    "absolute": "By distance (absolute)",
    "squared": "By distance, squared",
    "underestimate": "Under-estimating costs more",
    "custom": "My own table",
}
_SHAPES = {"search": "Searched", "balanced": "Balanced", "chain": "Chain", "hand": "Built by hand"}
# Fine near 0, where a little caution already matters on rare classes.
S_STEPS = (
    *(0.0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0),
    *(4.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0, 50.0, 75.0, 100.0),
)


@described
@dataclass(frozen=True)
class Fit(Section):
    """What a fitted model depends on, beside the data.

    A learner's option that has no field of its own, such as pairs, goes into `options` as a pair.

    >>> Fit(method="nested", options=(("pairs", 0),)).new_learner().pairs
    0
    """

    owners: ClassVar[Mapping[str, Any]] = LEARNERS

    method: str = setting(
        "frank-hall",
        "Decomposition",
        "How the classes become yes/no questions.",
        choices=DECOMPOSITIONS,
        refits=False,
    )
    learner: str = setting(
        DEFAULT_LEARNER,
        "Learner",
        "What learns from your rows.",
        choices=lambda: {name: learner.title for name, learner in LEARNERS.items()},
    )
    bins: int = BINS.default
    pruning: str = PRUNING.default
    tree: str = setting(
        "search",
        "Tree shape",
        "For nested dichotomies. The search takes the easiest cut first.",
        choices=_SHAPES,
        refits=False,
    )
    hand_tree: HandTree | None = setting(
        None, "Hand-built tree", "Where each node is cut.", kind=HandTree | None, refits=False
    )
    folds: int = setting(
        10, "Folds", "Each fold is predicted by a model fitted on the others.", least=2, most=100
    )
    seed: int = setting(0, "Seed", "Another seed deals other folds.", most=2**32 - 1)
    # Pairs of a feature's name and 1 or -1. A dict is taken too.
    directions: tuple[tuple[str, int], ...] = ()
    options: tuple[tuple[str, Scalar], ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "directions", tuple(sorted(dict(self.directions or ()).items())))
        super().__post_init__()
        if any(sign not in (1, -1) for _, sign in self.directions):
            raise InputError(f"A direction is 1 or -1; got {dict(self.directions)!r}.")
        if self.hand_tree:
            self.hand_tree.structure()
        elif self.tree == "hand":
            raise InputError("tree must be search, balanced or chain, unless hand_tree is given.")

    @property
    def learner_type(self) -> type[Learner]:
        return LEARNERS[self.learner]

    def new_learner(self) -> Learner:
        return self.learner_type.build(self.values_for(self.learner_type))

    @property
    def learner_key(self) -> tuple[Any, ...]:
        """Equal for fits that can share their fitted learners. Any new field is part of it."""
        owned = {option.name for each in LEARNERS.values() for option in each.options}
        shared = [
            getattr(self, each.name)
            for each in fields(self)
            if each.metadata.get("refits", True) and each.name not in (*owned, "options")
        ]
        return *shared, *self.values_for(self.learner_type).items()

    @property
    def decomposition(self) -> Decomposition:
        if self.method == "frank-hall":
            return Decomposition()
        by_hand = self.hand_tree if self.tree == "hand" else None
        return Decomposition(by_hand.structure() if by_hand else self.tree)


@described
@dataclass(frozen=True)
class Caution(Section):
    """What turns a fitted model into sets, and so never refits: s, cost and rule.

    A rule's option that has no field of its own goes into `options` as a pair.

    >>> Caution(cost="underestimate", ratio=3).matrix(2).tolist()
    [[0.0, 3.0], [1.0, 0.0]]
    """

    owners: ClassVar[Mapping[str, Any]] = RULES

    s: float = setting(2.0, "Caution s", "More s gives wider bounds.", steps=S_STEPS)
    cost: str = setting(
        "zero_one", "Cost of a mistake", "What each wrong class costs.", choices=COSTS
    )
    ratio: float = setting(
        5.0,
        "Times as costly",
        "Each class too low costs this much; each class too high costs 1.",
        least=0.01,
        most=1000,
    )
    cost_table: CostTable | None = setting(
        None, "Your own costs", "By predicted and true class.", kind=CostTable | None
    )
    rule: str = setting(
        DEFAULT_RULE,
        "Question to answer",
        "The rule that turns probabilities into a set.",
        choices=lambda: {name: rule.title for name, rule in RULES.items()},
    )
    level: float = LEVEL.default
    per_class: bool = PER_CLASS.default
    options: tuple[tuple[str, Scalar], ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cost_table:
            cost_matrix(self.cost_table.rows, len(self.cost_table.classes))
        elif self.cost == "custom":
            raise InputError("cost must be a named one, unless cost_table is given.")

    def matrix(self, n_classes: int) -> Floats:
        if self.cost == "underestimate":
            return underestimate_cost(self.ratio, n_classes)
        table = self.cost_table if self.cost == "custom" else None
        return cost_matrix(table.rows if table else self.cost, n_classes)

    def for_classes(self, n_classes: int) -> Decider:
        rule = RULES[self.rule]
        return Decider(self.s, self.matrix(n_classes), rule, self.values_for(rule))


@described
@dataclass(frozen=True)
class Policy(Section):
    """Which cases are settled without a person. With no `line`, there is no triage.

    >>> Settings(triage=Policy(line="severe", miss=0.02)).triage.miss
    0.02
    """

    line: str | None = setting(
        None, "High from", "The lowest class that counts as high.", kind=str | None
    )
    miss: float = setting(
        0.05, "Miss at most", "The share of high cases that may be cleared.", is_share=True
    )
    false_alarm: float = setting(
        0.1, "False alarms at most", "The share of other cases that may be flagged.", is_share=True
    )
    confidence: float = setting(
        0.9,
        "Confidence",
        "How sure each limit is to hold, given that your rows are only a sample.",
        steps=(0.5, 0.8, 0.9, 0.95, 0.99),
        is_share=True,
    )
    trusted_gaps: tuple[str, ...] = setting(
        (),
        "Blanks that may clear a case",
        "Columns whose blank always means that the value was not needed, and never that it is "
        "late.",
        kind=tuple[str, ...],
    )
    # Pairs of a feature's name and a price. A dict is taken too.
    prices: tuple[tuple[str, float], ...] = setting(
        (),
        "Prices",
        "What each measurement costs; 1 if not given.",
        kind=tuple[tuple[str, float], ...],
    )
    prevalence: float | None = setting(
        None,
        "Prevalence",
        "The share of high cases among those to come, if it is not the table's.",
        kind=float | None,
        is_share=True,
    )
    cutoff: str | None = setting(
        None,
        "Today's cut-off",
        "The first value of today's score that counts as high.",
        kind=str | None,
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "trusted_gaps", tuple(sorted(set(self.trusted_gaps))))
        object.__setattr__(self, "cutoff", None if self.cutoff is None else label(self.cutoff))
        object.__setattr__(self, "prices", tuple(sorted(dict(self.prices).items())))
        super().__post_init__()
        for name, price in self.prices:
            check_number(f"The price of {quoted(name)}", price, 0, 1e12)

    @property
    def limits(self) -> tuple[float, float, float, float | None]:
        return self.miss, self.false_alarm, self.confidence, self.prevalence


@described
@dataclass(frozen=True)
class Checks(Section):
    """The columns, features or not, that scores are split by.

    >>> Settings(checks=Checks(by="hospital")).checks.by
    'hospital'
    """

    by: str | None = setting(
        None,
        "Scores by",
        "Any column, a feature or not, such as sex or site. Numbers go into four bands.",
        kind=str | None,
    )
    hold_out: str | None = setting(
        None,
        "Hold out by",
        "A harder test: each site is predicted from the others or, with a date, later rows from "
        "earlier ones.",
        kind=str | None,
    )


@dataclass(frozen=True)
class Scenario:
    """A case with a `name`. Its `values` are (feature, value) pairs, and any other feature is
    unknown.

    >>> Settings(scenarios=(Scenario("Older", (("age", 80),)),)).scenarios[0].name
    'Older'
    """

    name: str
    values: tuple[tuple[str, float | str], ...]


@dataclass(frozen=True)
class Settings:
    """Everything that the user chooses, as a workspace keeps it.

    Parameters
    ----------
    recipe, fit, decision, triage, checks : a `Recipe`, `Fit`, `Caution`, `Policy` and `Checks`.
    scenarios : any `Scenario`s.
    row : the row last looked at, counted from 1 in the file.

    >>> Settings().changed(s=5, learner="naive").decision.s
    5
    """

    recipe: Recipe = Recipe()
    fit: Fit = Fit()
    decision: Caution = Caution()
    scenarios: tuple[Scenario, ...] = ()
    triage: Policy = Policy()
    checks: Checks = Checks()
    row: int | None = None

    @property
    def sections(self) -> dict[str, Section]:
        return {name: part for name, part in _values(self).items() if isinstance(part, Section)}

    def chosen(self) -> dict[Option, Any]:
        """Every option, with its value."""
        return {
            option: section.value(option)
            for section in self.sections.values()
            for option in section.declared().values()
        }

    def changed(self, **changes: Any) -> "Settings":
        """A copy with any parts of the settings, or any options, replaced by name."""
        own = replace(self, **{k: changes.pop(k) for k in _values(self) if k in changes})
        parts: dict[str, Any] = {}
        for name, section in own.sections.items():
            known = {*section.declared(), *_values(section)} & changes.keys()
            parts[name] = section.changed({key: changes.pop(key) for key in known})
        if changes:
            raise TypeError(f"There is no setting called {names(changes, 'or')}.")
        return replace(own, **parts)

    def for_other_data(self) -> "Settings":
        """Without all that refers to one data set's columns or classes."""
        return Settings(fit=self.fit, decision=self.decision).fitted_to((), (), ())[0]

    def fitted_to(
        self, classes: tuple[str, ...], ordered: Collection[str], columns: Collection[str]
    ) -> tuple["Settings", list[str]]:
        """Drop what was made for other classes or columns, with a notice for each.

        `ordered` names the features that can have a direction.
        """
        changes: dict[str, Any] = {}
        fit, decision, line, notices = self.fit, self.decision, self.triage.line, []
        if fit.hand_tree and fit.hand_tree.classes != classes:
            changes |= {"hand_tree": None, "tree": "search" if fit.tree == "hand" else fit.tree}
            notices.append("The classes changed, so your hand-built tree was reset.")
        if decision.cost_table and decision.cost_table.classes != classes:
            cost = "zero_one" if decision.cost == "custom" else decision.cost
            changes |= {"cost_table": None, "cost": cost}
            notices.append("The classes changed, so your own costs were reset.")
        if line is not None and line not in classes[1:]:
            changes["line"] = None
            notices.append(f"No line can be drawn below {quoted(line)} now, so triage was reset.")
        if gone := [name for name, _ in fit.directions if name not in ordered]:
            changes["directions"] = [pair for pair in fit.directions if pair[0] in ordered]
            notices.append(f"The direction of {names(gone)} was reset: it is no ordered feature.")
        for key, name in _values(self.checks).items():
            if name is not None and name not in columns:
                changes[key] = None
                notices.append(f"There is no column {quoted(name)} to split the scores by.")
        return self.changed(**changes) if changes else self, notices


def _values(part: Any) -> dict[str, Any]:
    """`vars` would lack the fields that a decoded file left at their defaults."""
    return {each.name: getattr(part, each.name) for each in fields(part)}


def option_named(name: str) -> Option:
    return next(option for option in Settings().chosen() if option.name == name)


def to_plain(settings: Any) -> Any:
    """Any part of the settings as JSON's types."""
    return msgspec.to_builtins(settings, enc_hook=lambda numpy_value: numpy_value.tolist())


def from_plain(plain: Any) -> Settings:
    """Settings from JSON's types, with every value checked."""
    try:
        return msgspec.convert(plain, Settings)
    except msgspec.ValidationError as error:
        raise InputError(f"The settings are damaged: {error}.") from error
