"""Nine ordinary tables: four samples, and five public files that are found in a folder."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from cautious import Analysis, Classes, Recipe, Settings
from cautious.data.samples import SAMPLES

_SAMPLES = {"concrete": False, "maternal_health": True, "red_wine": True, "car_evaluation": False}
_FILES = {
    "eucalyptus.arff": Recipe(target="Utility"),
    "ologit.csv": Recipe(
        target="apply", classes=Classes(order=("unlikely", "somewhat likely", "very likely"))
    ),
    "comma-survey.csv": Recipe(
        target="In your opinion, how important or unimportant is proper use of grammar?"
    ),
    "steak-risk-survey.csv": Recipe(
        target="How do you like your steak prepared?",
        classes=Classes(order=("Rare", "Medium rare", "Medium", "Medium Well", "Well")),
    ),
    "user-knowledge.xls": Recipe(
        target="UNS", classes=Classes(order=("very_low", "Low", "Middle", "High"))
    ),
}


def find_tables(folder: Path) -> dict[str, Callable[[], Analysis]]:
    """An opener for each table. Where rows repeat, identical ones share a fold."""
    if absent := [name for name in _FILES if not (folder / name).exists()]:
        raise SystemExit(f"{folder} lacks {', '.join(absent)}.")
    samples = {
        key: partial(
            Analysis.sample, key, Settings(replace(SAMPLES[key].recipe, group_identical=grouped))
        )
        for key, grouped in _SAMPLES.items()
    }
    files = {
        Path(name).stem: partial(Analysis.open, folder / name, Settings(recipe))
        for name, recipe in _FILES.items()
    }
    return {**samples, **files}
