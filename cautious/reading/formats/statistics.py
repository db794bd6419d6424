"""SPSS, Stata and SAS, with their value labels, variable labels and declared missing values."""

import re
from contextlib import closing
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from cautious.errors import InputError
from cautious.phrases import label
from cautious.reading import limits
from cautious.reading.cells import Cells, Declared, unique_names
from cautious.reading.formats.isolated import run_reader
from cautious.reading.recipe import Reading
from cautious.reading.values.codes import codes_apart, says_no_answer

_SIGNS = {
    "sav": rb"\$FL[23]@\(#\)",
    "por": rb"(?s).{40,42}ASCII SPSS PORT FILE",
    "dta": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01[\x00\x01]",
    "sas7bdat": rb"\x00{12}\xc2\xea\x81\x60",
    "xport": rb"HEADER RECORD\*{7}LIB",
}
_DAMAGED = "The SPSS, Stata or SAS file is damaged, cut short, or has a password."


def statistics_kind(content: bytes) -> str | None:
    return next((kind for kind, sign in _SIGNS.items() if re.match(sign, content)), None)


def read_statistics(content: bytes, kind: str, keep_typed: bool) -> Cells:
    """Cells hold the codes, and `declared` what they stand for."""
    job = run_reader("statistics", len(content), _DAMAGED, content, kind, limits.CELLS)
    with closing(job) as messages:
        limits.check_shape(*next(messages))
        about, size = next(messages), 0
        cells = Cells(unique_names(about["column_names"])[0], [], Reading())
        for name, own, values in zip(cells.names, about["column_names"], messages, strict=True):
            limits.check_shape(len(values), len(cells.names))
            if not len(values):
                raise InputError("The file has a header but no rows of data.")
            column = _column(values)
            limits.check_unpacked_size(size := size + column.nbytes)
            cells.columns.append(column)
            cells.declared[name] = _declared(column, own, about)
            if title := " ".join((about["column_names_to_labels"].get(own) or "").split()):
                cells.questions[name] = cells.titles[name] = title
            if keep_typed:
                cells.originals.append(pd.Series(values))
    return cells


def _column(values: Any) -> pa.ChunkedArray:
    array = pa.array(values, from_pandas=True)
    if pa.types.is_floating(array.type) or pa.types.is_integer(array.type):
        return pa.chunked_array([array.cast(pa.float64(), safe=False)])
    return pa.chunked_array([array.cast(pa.string()).fill_null("")])


def _declared(column: pa.ChunkedArray, name: str, about: dict[str, Any]) -> Declared:
    labels = about["variable_value_labels"].get(name, {})
    ranges = about["missing_ranges"].get(name, [])
    is_number = pa.types.is_floating(column.type)
    if not labels and not ranges:
        return Declared(kind="numeric" if is_number else None)
    # Stata labels its gaps .a to .z too, which come as letters among numbers.
    labels = {code: text for code, text in labels.items() if isinstance(code, str) != is_number}
    seen = {value for value in column.drop_null().unique().to_pylist() if value != ""}
    absent = {v for v in {*seen, *labels} if any(r["lo"] <= v <= r["hi"] for r in ranges)}
    if not seen - absent <= labels.keys() or not seen - absent:
        suspects = [code for code, text in labels.items() if says_no_answer(text)]
        return Declared(
            kind="numeric" if is_number else None,
            missing=tuple(map(label, sorted(absent))),
            suspects=tuple(map(label, suspects)),
        )
    codes = sorted({*seen, *labels})
    spelled = unique_names(labels.get(code) or label(code) for code in codes)[0]
    texts = dict(zip(codes, spelled, strict=True))
    apart = codes_apart(np.array(codes), np.full(len(codes), 100)) if is_number else []
    # A labelled 9 or 99 may be "Other", but a negative code below a scale is no answer.
    suspects = [texts[c] for c in codes if c in apart and (c < 0 or says_no_answer(texts[c]))]
    return Declared(
        tuple(spelled),
        tuple((label(code), text) for code, text in texts.items()),
        "ordinal" if about["variable_measure"].get(name) == "ordinal" else None,
        tuple(texts[code] for code in sorted(absent)),
        tuple(suspects),
        is_firm=is_number,
    )
