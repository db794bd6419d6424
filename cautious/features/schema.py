"""From named columns to encoded features."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cautious.aliases import Floats
from cautious.errors import InputError
from cautious.features.training import Feature, Features
from cautious.phrases import label, quoted

_NUMBER_TYPES = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}


def describe_columns(frame: pd.DataFrame) -> tuple[Feature, ...]:
    """Decide which columns are numbers, and list the others' categories."""
    return tuple(_describe(str(name), column) for name, column in frame.items())


def encode(frame: pd.DataFrame, columns: Sequence[Feature]) -> Features:
    """A frame's columns, in order, as `columns` describe them."""
    values = np.empty(frame.shape, order="F")
    for index, (feature, (_, column)) in enumerate(zip(columns, frame.items(), strict=True)):
        if feature.categories is None:
            values[:, index] = _numbers(feature.name, column)
        else:
            codes, seen = pd.factorize(column)
            known = {category: code for code, category in enumerate(feature.categories)}
            positions = [known.get(label(value), len(known)) for value in seen]
            values[:, index] = np.array([*positions, np.nan])[codes]
    return Features(values, tuple(columns))


def _describe(name: str, column: pd.Series) -> Feature:
    if isinstance(column.dtype, pd.CategoricalDtype):
        categories = dict.fromkeys(map(label, column.cat.categories))
        return Feature(name, tuple(categories), bool(column.cat.ordered))
    if column.dtype.kind in "biufcMm" or pd.api.types.infer_dtype(column) in _NUMBER_TYPES:
        return Feature(name)
    return Feature(name, tuple(sorted({label(value) for value in column.dropna().tolist()})))


def _numbers(name: str, column: pd.Series) -> Floats:
    if column.dtype.kind in "Mm":
        zero = pd.Timestamp(0, tz=column.dt.tz) if column.dtype.kind == "M" else pd.Timedelta(0)
        column = (column - zero).dt.total_seconds()
    if column.dtype.kind == "c":
        raise InputError(f"Complex data not supported, in column {quoted(name)}.")
    try:
        values = column.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"Column {quoted(name)} held numbers in training: {error}.") from error
    if np.isinf(values).any():
        raise InputError(f"Column {quoted(name)} holds an infinite value (inf).")
    return values
