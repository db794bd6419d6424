"""New cases, read by the recipe of the data that the model learned from."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from cautious.aliases import Ints
from cautious.data.dataset import Dataset, encode_column
from cautious.errors import InputError
from cautious.features.training import Features
from cautious.phrases import counted, label, names, number, quoted
from cautious.reading.cells import Cells
from cautious.reading.reader import read_cells
from cautious.reading.recipe import Kind, Reading
from cautious.reading.source import Source
from cautious.reading.table import type_cells
from cautious.reading.values.columns import Column
from cautious.reading.values.labels import label_key


@dataclass(frozen=True, eq=False)
class NewRows:
    """`own` is the user's cells as they were. `ranks` is -1 where the true class is not given."""

    own: pd.DataFrame
    features: Features
    ranks: Ints
    notices: tuple[str, ...]
    flags: pd.Series
    sheet: str | None


def read_new_rows(source: Source, dataset: Dataset, sheet: str | None = None) -> NewRows:
    """Columns match by name, in any order."""
    numbered = dataset.table.reading.header_row == 0
    reading = Reading(sheet=sheet, header_row=0 if numbered else None)
    cells, named = read_cells(source, reading), dataset.recipe.reading.encoding or "utf-8"
    if cells.reading.encoding in ("cp1252", "latin-1") and not named.lower().startswith("utf"):
        # Those two are a last resort, so the encoding that the user named is the better guess.
        reading = replace(reading, encoding=named)
        cells = read_cells(source, reading)
    # A few rows are too few to guess a header from, so the names that we expect decide.
    if numbered:
        starts_with_names = cells.columns[0][0].as_py() in dataset.table.columns
    else:
        starts_with_names = not _matches(cells, dataset)
    if starts_with_names:
        cells = read_cells(source, replace(reading, header_row=1))
    if numbered and cells.reading.header_row == 0:
        known = list(dataset.table.columns)
        if len(cells.names) == len(known) - 1:
            known.remove(dataset.target.name)
        if len(cells.names) != len(known):
            raise InputError(
                f"With no header, the new rows need {len(known)} columns, or one fewer without "
                f"the target; they have {len(cells.names)}."
            )
        cells.names = known
    return match_cells(cells, dataset)


def typed_rows(rows: pd.DataFrame, dataset: Dataset) -> NewRows:
    """Rows from an editor, which are read like a file's."""
    texts = [["" if pd.isna(cell) else label(cell) for cell in rows[name]] for name in rows]
    columns = [pa.chunked_array([each], pa.string()) for each in texts]
    return match_cells(Cells(list(rows.columns), columns, Reading(decimal=".")), dataset)


def match_cells(cells: Cells, dataset: Dataset) -> NewRows:
    """Encode cells as the data set's features, and report whatever is odd about them."""
    matches, target = _matches(cells, dataset), dataset.target.name
    if not matches.keys() - {target}:
        raise InputError(f"The new rows have none of the features: {names(dataset.kinds)}.")
    own = pd.DataFrame({n: c.to_pandas() for n, c in zip(cells.names, cells.columns, strict=True)})
    kinds: dict[str, Kind] = dict.fromkeys(cells.names, "nominal")
    kinds |= {theirs: dataset.table.columns[ours].kind for ours, theirs in matches.items()}
    cells.columns = [
        c for n, c in zip(cells.names, cells.columns, strict=True) if n in matches.values()
    ]
    cells.names = [name for name in cells.names if name in matches.values()]
    table = type_cells(cells, kinds, dataset.table.reading)
    notices = list(table.notices)
    if absent := [name for name in dataset.kinds if name not in matches]:
        notices.append(f"The new rows have no column {names(absent, 'or')}: taken as unknown.")
    values = np.full((len(own), len(dataset.features)), np.nan, order="F")
    for index, feature in enumerate(dataset.features):
        if feature.name in matches:
            column = table.columns[matches[feature.name]]
            values[:, index] = encode_column(column, feature)
            notices += column.notices
    features, flags = Features(values, dataset.features), pd.Series("", own.index, dtype=str)
    for index, (rows, problem) in unfamiliar(features, dataset).items():
        name = dataset.features[index].name
        examples = names(map(str, own[matches[name]][rows].unique()), most=4)
        notices.append(f"{quoted(name)} is {problem} in {counted(rows.sum(), 'row')}: {examples}.")
        flags[rows] += f"{dataset.title(name)} is {problem}; "
    ranks = np.full(len(own), -1)
    if target in matches:
        ranks = _true_ranks(table.columns[matches[target]], dataset, notices)
    return NewRows(
        own, features, ranks, tuple(notices), flags.str.removesuffix("; "), cells.reading.sheet
    )


def unfamiliar(features: Features, dataset: Dataset) -> dict[int, tuple[np.ndarray, str]]:
    """By feature: the rows with a value unlike any in training, and what is unlike about it."""
    found = {}
    for index, feature in enumerate(dataset.features):
        seen, values = dataset.training.features.values[:, index], features.values[:, index]
        if feature.categories is not None:
            rows, problem = (
                ~np.isin(values, seen) & ~np.isnan(values),
                "a category not seen in training",
            )
        else:
            least, most = np.fmin.reduce(seen), np.fmax.reduce(seen)
            rows = (values < least) | (values > most)
            problem = f"outside the training range ({number(least)} to {number(most)})"
        if rows.any():
            found[index] = rows, problem
    return found


def _matches(cells: Cells, dataset: Dataset) -> dict[str, str]:
    """For each feature and the target, its name in the new rows."""
    by_key, result = {label_key(name): name for name in cells.names}, dict[str, str]()
    wanted = [*dataset.kinds, dataset.target.name]
    exact = set(wanted) & set(cells.names)
    for name in wanted:
        alike = by_key.get(label_key(name)) or by_key.get(label_key(dataset.title(name)))
        if name in exact or (alike and alike not in exact and alike not in result.values()):
            result[name] = name if name in exact else str(alike)
    return result


def _true_ranks(column: Column, dataset: Dataset, notices: list[str]) -> Ints:
    ranks = dataset.target.ranks(column)
    if strangers := int(((ranks < 0) & column.data.notna()).sum()):
        notices.append(
            f"Not scored: {counted(strangers, 'row')} whose {quoted(column.name)} is no known "
            "class."
        )
    return ranks
