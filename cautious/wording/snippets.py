"""The few lines of Python that give a page's numbers."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from cautious.analysis.analysis import Analysis
from cautious.data.case_values import values_of
from cautious.data.samples import sample_key
from cautious.features.training import Features

_BOUNDS = "print(case.prediction.credal.class_bounds())  # each class's lower and upper probability"


def explore_code(analysis: Analysis, row: int) -> str:
    return _program(
        analysis,
        f"case = analysis.row({row})  # counted from 0",
        "print(case.labels)",
        _BOUNDS,
        "print(analysis.outcomes(quick=True).record(case.predicted))",
    )


def what_if_code(analysis: Analysis, features: Features) -> str:
    values = values_of(features)
    return _program(analysis, f"case = analysis.case({values!r})", "print(case.labels)", _BOUNDS)


def evaluate_code(analysis: Analysis) -> str:
    return _program(
        analysis,
        "print(analysis.scores())",
        'print(analysis.curve()[["s", "u65", "coverage", "mean_size"]])',
    )


def predict_code(analysis: Analysis, file_name: str, sheet: str | None = None) -> str:
    return _program(
        analysis, f"print(analysis.predict({file_name!r}, sheet={sheet!r}).table.to_string())"
    )


def compare_code(analysis: Analysis, methods: Sequence[str]) -> str:
    return _program(
        analysis,
        f"comparison = compare(analysis, {list(methods)!r})",
        'print(comparison.scores[["u65", "u80", "coverage", "mean_size", "accuracy"]])',
        "print(comparison.verdict())",
        imports="from cautious.analysis.comparison import compare\n",
    )


def design_code(name: str, h: float, n: int, seed: int, alpha: float) -> str:
    return (
        "from cautious.analysis.pruning import simulated_problem\n\n"
        f"problem = simulated_problem({name!r}, h={h}, n={n}, seed={seed})\n{_trees(alpha)}\n"
    )


def split_code(analysis: Analysis, cut: int, alpha: float) -> str:
    imports = "from cautious.analysis.pruning import split_problem\n"
    return _program(
        analysis,
        f"problem = split_problem(analysis.dataset, {cut})",
        _trees(alpha),
        imports=imports,
    )


def _trees(alpha: float) -> str:
    return f"print({{name: tree.n_leaves for name, tree in problem.chosen({alpha}).items()}})"


def _program(analysis: Analysis, *lines: str, imports: str = "") -> str:
    used = {"Analysis"}
    settings = _literal(replace(analysis.settings, scenarios=()), used)
    key = sample_key(analysis.source)
    opening = f"sample({key!r}" if key else f"open({analysis.source.name!r}"
    head = f"from cautious import {', '.join(sorted(used))}\n{imports}"
    return "\n".join(
        [head, f"settings = {settings}", f"analysis = Analysis.{opening}, settings)", *lines, ""]
    )


def _literal(value: Any, used: set[str]) -> str:
    """Like repr, without the fields that have their default."""
    if isinstance(value, tuple):
        return f"({', '.join(_literal(each, used) for each in value)}{',' * (len(value) == 1)})"
    if not is_dataclass(value):
        return repr(value)
    used.add(type(value).__name__)
    given = [f.name for f in fields(value) if getattr(value, f.name) != f.default]
    arguments = ", ".join(f"{name}={_literal(getattr(value, name), used)}" for name in given)
    return f"{type(value).__name__}({arguments})"
