"""Settings in, results out. The dashboard, the command line and notebooks all come through here."""

from cautious.analysis.analysis import Analysis
from cautious.analysis.settings import Caution, CostTable, Fit, HandTree, Scenario, Settings
from cautious.data.recipe import Classes, ColumnChoice, Reading, Recipe

__all__ = [
    "Analysis",
    "Caution",
    "Classes",
    "ColumnChoice",
    "CostTable",
    "Fit",
    "HandTree",
    "Reading",
    "Recipe",
    "Scenario",
    "Settings",
]
