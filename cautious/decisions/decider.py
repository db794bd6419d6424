"""The part of the settings that never needs a refit: s, cost and rule."""

from dataclasses import dataclass

from cautious.aliases import Floats
from cautious.credal.admissibility import e_admissibility
from cautious.credal.costs import is_zero_one
from cautious.credal.rules import interval_dominance, maximality, minimax
from cautious.errors import InputError, check_choice, check_number

# The s at which the precise model is taken wherever the slider does not apply.
REFERENCE_S = 2.0

SET_RULES = {
    "maximality": maximality,
    "interval_dominance": interval_dominance,
    "e_admissibility": e_admissibility,
    "minimax": minimax,
}
CREDAL_RULES = ("maximality", "interval_dominance", "e_admissibility")
RULES = (*SET_RULES, "utility", "conformal")


@dataclass(frozen=True)
class Decider:
    """How to go from a fitted model to sets. `cost` is a matrix of shape (m, m)."""

    s: float
    cost: Floats
    rule: str = "maximality"
    level: float = 0.9

    def __post_init__(self) -> None:
        check_decision(self.s, self.rule, self.level)

    @property
    def uses_s(self) -> bool:
        """Whether the sets depend on s and on the cost."""
        return self.rule in SET_RULES

    @property
    def shown_s(self) -> float:
        """The s behind the bounds that are shown: its own, unless the rule ignores it."""
        return self.s if self.uses_s else REFERENCE_S

    @property
    def is_quick(self) -> bool:
        """Whether the sets take one pass over the classes."""
        return self.uses_s and self.rule != "e_admissibility" and is_zero_one(self.cost)


def check_decision(s: float, rule: str, level: float) -> None:
    """Refuse values that no rule can use."""
    check_number("s", s, 0)
    check_choice("rule", rule, RULES)
    check_number("level", level, 0, 1)
    if level in (0, 1):
        raise InputError(f"level must lie strictly between 0 and 1, like 0.9; got {level!r}.")
