"""Cautious prediction of ordered classes: a set of classes when the data cannot decide."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cautious._api import *  # noqa: F403

__all__ = [  # noqa: F405
    "Additive",
    "Analysis",
    "ApprovedModel",
    "Calibrated",
    "Caution",
    "Checks",
    "Classes",
    "ColumnChoice",
    "CostTable",
    "CredalTree",
    "DichotomyTree",
    "Fit",
    "FrankHallClassifier",
    "HandTree",
    "InputError",
    "NaiveCredal",
    "NestedDichotomyClassifier",
    "PBox",
    "Policy",
    "ProportionalOdds",
    "PrunedTreeClassifier",
    "PruningPath",
    "Reading",
    "Recipe",
    "Scenario",
    "Settings",
    "Triage",
    "compare",
    "e_admissibility",
    "interval_dominance",
    "maximality",
    "minimax",
    "predict_set",
    "read_table",
    "sweep_s",
    "u65_score",
    "u65_scorer",
    "u80_score",
    "u80_scorer",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line answers before scikit-learn is imported.
    if name in __all__:
        return getattr(import_module("cautious._api"), name)
    raise AttributeError(f"module 'cautious' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
