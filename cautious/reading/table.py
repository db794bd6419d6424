"""A file as typed columns, with every guess that was made on the way."""

import os
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from cautious.errors import InputError
from cautious.phrases import label, names, quoted
from cautious.reading import limits
from cautious.reading.cells import ROW_NAMES, Cells, Declared
from cautious.reading.labels import code_key, find_name
from cautious.reading.reader import read_cells
from cautious.reading.recipe import Guess, Reading, Recipe
from cautious.reading.source import Source
from cautious.reading.values.borne_out import with_order_tested
from cautious.reading.values.column_reader import Habits, read_column
from cautious.reading.values.columns import Column
from cautious.reading.values.gaps import Gaps
from cautious.reading.values.missing import without_number_codes
from cautious.reading.values.numbers import spell_numbers
from cautious.reading.values.relations import Relations


@dataclass(frozen=True, eq=False)
class Table:
    """Beside the columns and how they go together, what `Cells` says of the file."""

    columns: dict[str, Column]
    reading: Reading
    sheets: tuple[str, ...]
    notices: tuple[str, ...]
    warnings: tuple[str, ...]
    left_out: dict[str, str]
    questions: dict[str, str]
    titles: dict[str, str]
    possible: frozenset[Guess]
    target: str | None
    takes_encoding: bool
    relations: Relations

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).data)

    def column(self, name: str) -> Column:
        """By name, whatever its case and spacing."""
        found = name if name in self.columns else find_name(name, self.columns)
        if found is None:
            raise InputError(
                f"There is no column {quoted(name)}; there is {names(self.columns, most=12)}."
            )
        return self.columns[found]

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({name: column.data for name, column in self.columns.items()})


def load_table(source: Source, recipe: Recipe) -> Table:
    cells = read_cells(source, recipe.reading)
    habits = replace(_habits(cells), notation="notation" not in recipe.reading.without)
    columns, gaps, kinds = {}, {}, {}
    if cells.is_trusted:
        recipe = recipe.with_guess("codes", False)
    choices = {find_name(each.name, cells.names): each.name for each in recipe.columns}
    for name in cells.names:
        declared, chosen = cells.declared.get(name, Declared()), choices.get(name, name)
        gaps[name], kind = _gaps(recipe, chosen, declared), recipe.column(chosen).kind
        # The cells are used up on the way, to save memory.
        if (stored := cells.stored.pop(name, None)) is not None and kind == "numeric":
            cells.columns[0] = stored
        columns[name] = read_column(name, cells.columns.pop(0), habits, kind, declared, gaps[name])
        kinds[name] = kind or declared.kind
        if len(columns[name].data) > 100_000:
            pa.default_memory_pool().release_unused()
    columns = without_number_codes(columns, gaps)
    sources = {code.source for column in columns.values() for code in column.codes}
    if sources & {"a guess", "offered"} and not cells.is_trusted:
        cells.possible.add("codes")
    if any("notation" in column.guesses for column in columns.values()):
        cells.possible.add("notation")
    relations = Relations(columns, cells.left_out)
    columns = {n: with_order_tested(c, relations, kinds[n] is None) for n, c in columns.items()}
    return Table(
        columns,
        replace(cells.reading, decimal="," if habits.comma else "."),
        cells.sheets,
        tuple(cells.notices),
        tuple(cells.warnings),
        cells.left_out,
        cells.questions,
        cells.titles,
        frozenset(cells.possible),
        cells.target,
        cells.takes_encoding,
        Relations(columns, cells.left_out),
    )


def _gaps(recipe: Recipe, name: str, declared: Declared) -> Gaps:
    # A labelled value may be named by its code.
    labels = {code_key(cell): text for cell, text in declared.aliases}
    missing, kept = (
        (*texts, *(labels[key] for key in map(code_key, texts) if key in labels))
        for texts in recipe.said_of(name)
    )
    guess = "codes" not in recipe.reading.without
    return Gaps(missing, kept, declared.missing, declared.suspects, guess)


def check_finite(column: Column) -> None:
    """Refuse infinities, which no bin can hold, and numbers too large to compute with."""
    if column.kind != "numeric":
        return
    values = column.numbers()
    if max(np.fmax.reduce(values), -np.fmin.reduce(values)) > limits.LARGEST_NUMBER:
        row = int((np.abs(values) > limits.LARGEST_NUMBER).argmax())
        raise InputError(
            f"Column {quoted(column.name)} holds {limits.too_large(values[row])}, first in data "
            f"row {row + 1:,}. Give a number there, or leave the cell empty."
        )


def read_table(path: str | os.PathLike[str], **reading: Any) -> pd.DataFrame:
    """Read a file as the dashboard does. Labels with a known order become ordered Categoricals.

    Parameters
    ----------
    path : a CSV, Excel, OpenDocument, Parquet, ARFF, SPSS, Stata, SAS or R file.
    **reading : the fields of `Reading`, which override guesses. `missing` and `not_missing` list
        values that are gaps in any column, or are not.

    Returns
    -------
    A data frame. What was guessed is listed in its `attrs["notices"]`.

    >>> from cautious.paths import APP_FOLDER
    >>> read_table(APP_FOLDER / "sample_data" / "heart.csv").shape
    (920, 15)
    """
    said = {key: tuple(map(label, reading.pop(key, ()))) for key in ("missing", "not_missing")}
    reading["without"] = tuple(reading.get("without", ()))
    recipe = Recipe(Reading(**reading), missing=said["missing"], not_missing=said["not_missing"])
    table = load_table(Source.from_path(path), recipe)
    frame, notices = table.frame(), list(table.notices)
    for name, column in table.columns.items():
        check_finite(column)
        notices += column.notices
        if column.is_ordered:
            frame[name] = frame[name].cat.as_ordered()
        elif (
            column.kind == "numeric"
            and ((column.data % 1 == 0) & (column.data.abs() < 2**53)).all()
        ):
            frame[name] = frame[name].astype("int64")
    frame = frame.drop(columns=[name for name, why in table.left_out.items() if why == ROW_NAMES])
    frame.attrs["notices"] = notices
    return frame


def _habits(cells: Cells) -> Habits:
    reading = cells.reading
    day_first = reading.day_first
    if reading.decimal:
        return Habits(reading.decimal == ",", forced=True, day_first=day_first)
    texts = [
        c.slice(0, 300).combine_chunks() for c in cells.columns[:300] if pa.types.is_string(c.type)
    ]
    spelled = spell_numbers(pa.concat_arrays([pa.array([""]), *texts]).unique())
    if spelled.lean:
        return Habits(spelled.lean > 0, evident=True, day_first=day_first)
    if not spelled.ambiguous.any():
        return Habits(day_first=day_first)
    if any(spell_numbers(text.unique()).points_are_thousands for text in texts):
        return Habits(comma=True, day_first=day_first)
    # Semicolons mostly come from programs that keep the comma for decimals.
    if reading.separator == ";" and spelled.has_point.any():
        cells.warn("The point was read as the decimal mark; check that 1.234 is not 1234.")
    return Habits(reading.separator == ";" and not spelled.has_point.any(), day_first=day_first)
