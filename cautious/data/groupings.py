"""A data set's rows in groups, by any column; and which columns look like subjects or times."""

import re

import numpy as np
import pandas as pd

from cautious.data.dataset import Dataset
from cautious.evaluation.groups import Grouping
from cautious.features.binning import bin_names, quantile_cuts
from cautious.phrases import label
from cautious.reading.values.columns import Column

UNKNOWN = "(unknown)"
_MOST_GROUPS = 30
_FEW_NUMBERS = 12
_BANDS = 4
_UNIT = (
    r"patient|subject|subj|person|participant|respondent|customer|client|student|pupil|employee"
    r"|household|family|user|animal|rater|judge|reviewer|teacher|doctor|company|firm|issuer"
    r"|site|hospital|clinic|cent(re|er)|school|store|branch|farm|batch|lab|ward"
)
# Whole names only: "patient age" and "hospital days" are measurements.
_SUBJECT_NAME = re.compile(
    rf"(study |trial )?({_UNIT})( ?(id|no|nr|number|code|name))?|(.* )?(id|uuid|mrn)|id .*|[psu]id"
)
_TIME_NAME = re.compile(r"(.* )?(year|yr|quarter|week|day|date|time|timestamp|wave|period|visit)")


def grouping_by(dataset: Dataset, name: str) -> Grouping:
    """Labels and few numbers stand for themselves; other numbers and dates go into quartiles."""
    column = dataset.table.column(name)
    values = column.data.iloc[dataset.rows]
    if column.name == dataset.target.name:
        return Grouping(column.name, dataset.classes, dataset.training.ranks)
    if column.has_labels or values.nunique() <= _FEW_NUMBERS or _is_subject_name(column.name):
        codes, seen = pd.factorize(values, sort=True)
        labels = [label(value).removesuffix(" 00:00:00") for value in seen]
    else:
        numbers = column.numbers()[dataset.rows]
        cuts = quantile_cuts(numbers, _BANDS, dataset.training.weights)
        codes = np.where(np.isnan(numbers), -1, np.searchsorted(cuts, numbers))
        labels = _date_ranges(values, codes) if column.kind == "date" else bin_names(cuts)
    if len(labels) > _MOST_GROUPS:
        sizes = np.bincount(codes[codes >= 0], dataset.training.weights[codes >= 0])
        kept = np.sort(np.argsort(-sizes, kind="stable")[: _MOST_GROUPS - 1])
        place = np.full(len(labels), len(kept))
        place[kept] = np.arange(len(kept))
        codes = np.where(codes < 0, -1, place[codes])
        labels = [*(labels[at] for at in kept), f"({len(labels) - len(kept):,} smaller groups)"]
    return Grouping(column.name, (*labels, UNKNOWN), np.where(codes < 0, len(labels), codes))


def is_time(column: Column) -> bool:
    named = column.kind == "numeric" and _TIME_NAME.fullmatch(_words(column.name))
    return column.kind == "date" or bool(named)


def repeating_subject(dataset: Dataset) -> str | None:
    """The first column that looks like a subject or site with several rows each."""
    recipe = dataset.recipe
    if recipe.group:
        return None
    for name, column in dataset.table.columns.items():
        if name in (dataset.target.name, recipe.weight) or column.kind == "date":
            continue
        if _is_subject_name(name) or _holds_codes(column):
            values = column.data.iloc[dataset.rows].dropna()
            whole = column.has_labels or bool((values % 1 == 0).all())
            if (
                whole
                and 3 <= values.nunique() <= 0.8 * len(values)
                and dataset.kinds.keys() - {name}
            ):
                return name
    return None


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def _is_subject_name(name: str) -> bool:
    return bool(_SUBJECT_NAME.fullmatch(_words(name)))


def _holds_codes(column: Column) -> bool:
    """Many labels like P017, whatever the column is called."""
    if not column.has_labels or len(column.labels) <= _FEW_NUMBERS:
        return False
    return all(re.fullmatch(r"[^\W\d]+[-_ ]?\d+", each) for each in column.labels[:50])


def _date_ranges(dates: pd.Series, codes: np.ndarray) -> list[str]:
    bands = (dates[codes == code] for code in range(codes.max() + 1))
    return [f"{band.min():%Y-%m-%d} to {band.max():%Y-%m-%d}" for band in bands]
