"""Every rule, by name. A new one needs its own file and a line here."""

from cautious.decisions.base import Rule
from cautious.decisions.conformal import Conformal
from cautious.decisions.from_bounds import EAdmissibility, IntervalDominance, Maximality, Minimax
from cautious.decisions.utility import Utility
from cautious.errors import check_choice

_ALL: tuple[Rule, ...] = (
    Maximality(),
    IntervalDominance(),
    EAdmissibility(),
    Minimax(),
    Utility(),
    Conformal(),
)
RULES = {rule.name: rule for rule in _ALL}
DEFAULT_RULE = Maximality.name


def rule_named(name: str) -> Rule:
    check_choice("rule", name, RULES)
    return RULES[name]
