"""The data set's rows with their held-out answers, filtered for picking one."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cautious.aliases import Ints
from cautious.data.dataset import Dataset
from cautious.evaluation.outcomes import Outcomes, sets_of
from cautious.reading.cells import unique_names
from cautious.wording.answers import set_name

MOST_SHOWN_COLUMNS = 40


@dataclass(frozen=True)
class RowFilter:
    """None means either. A feature is limited to a range of numbers, or to some categories."""

    hesitant: bool | None = None
    right: bool | None = None
    feature: int | None = None
    between: tuple[float, float] | None = None
    among: tuple[float, ...] = ()


def matching(dataset: Dataset, outcomes: Outcomes, wanted: RowFilter) -> Ints:
    """Positions in the outcomes, one for each matching row."""
    kept = outcomes.is_first_part.copy()
    if wanted.hesitant is not None:
        kept &= (outcomes.sizes > 1) == wanted.hesitant
    if wanted.right is not None:
        kept &= outcomes.hits == wanted.right
    if wanted.feature is not None:
        values = dataset.training.features.values[:, wanted.feature][outcomes.rows]
        if wanted.between is not None:
            kept &= (values >= wanted.between[0]) & (values <= wanted.between[1])
        if wanted.among:
            kept &= np.isin(values, wanted.among)
    return np.flatnonzero(kept)


def next_hesitant(dataset: Dataset, outcomes: Outcomes, row: int) -> int | None:
    """The next row whose answer is a set, starting over at the end."""
    rows = outcomes.rows[matching(dataset, outcomes, RowFilter(hesitant=True))]
    return int(rows[np.searchsorted(rows, row, side="right") % len(rows)]) if len(rows) else None


def row_table(dataset: Dataset, outcomes: Outcomes, positions: Ints) -> pd.DataFrame:
    """Rows are numbered as in the file, from 1 below the header."""
    rows, classes = outcomes.rows[positions], dataset.classes
    columns = [
        dataset.rows[rows] + 1,
        [set_name(each, classes) for each in sets_of(outcomes.codes[positions], len(classes))],
        [classes[rank] for rank in outcomes.ranks[positions]],
        np.where(outcomes.hits[positions], "right", "wrong"),
    ]
    shown = dataset.features[:MOST_SHOWN_COLUMNS]
    columns += [
        dataset.table.columns[f.name].data.iloc[dataset.rows[rows]].to_numpy() for f in shown
    ]
    titles = unique_names(
        ["Row", "Predicted set", "True class", "Outcome", *dataset.titles[: len(shown)]]
    )[0]
    return pd.DataFrame(dict(zip(titles, columns, strict=True)))
