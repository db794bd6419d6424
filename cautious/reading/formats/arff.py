"""Weka's ARFF, dense and sparse. SciPy's reader fails on strings, sparse rows and accents."""

import io
import re
from collections.abc import Iterator
from itertools import islice

import pyarrow as pa

from cautious.errors import InputError
from cautious.phrases import counted, quoted
from cautious.reading import limits
from cautious.reading.cells import Cells, Grid, unique_names
from cautious.reading.recipe import Reading

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_FIELD = re.compile(rf"\s*((?:\d+\s+)?(?:{_QUOTED})|[^,]*)\s*,")
_ROW_WEIGHT = re.compile(r",\s*\{\s*([\d.eE+-]+)\s*\}$")
WEIGHT_COLUMN = "instance weight"


def is_arff(text: bytes) -> bool:
    lines = (line.strip() for line in text[: limits.MEGABYTE].splitlines())
    first = next((line for line in lines if line and not line.startswith(b"%")), b"")
    return bool(re.match(rb"@(relation|attribute)\s", first, re.IGNORECASE))


def read_arff(text: bytes, encoding: str) -> Cells:
    """The cells of UTF-8 ARFF, with each nominal attribute's declared order."""
    numbered = enumerate(map(str.strip, io.TextIOWrapper(io.BytesIO(text), "utf-8")), 1)
    lines = ((number, line) for number, line in numbered if line and not line.startswith("%"))
    attributes = list(_attributes(lines))
    names = unique_names([*(name for name, _ in attributes), WEIGHT_COLUMN])[0]
    # A sparse row leaves out zeros, and the first category counts as zero.
    zeros = [categories[0] if categories else "0" for _, categories in attributes]
    limits.check_shape(0, len(zeros))
    grid, weights = Grid(), []
    while chunk := list(islice(lines, 200_000 // len(zeros))):
        rows = []
        for number, line in chunk:
            weight = _ROW_WEIGHT.search(line) if line.endswith("}") else None
            weights.append(weight[1] if weight else "1")
            rows.append(_row(number, line[: weight.start()] if weight else line, zeros))
        grid.add_rows(rows)
    if not grid.height:
        raise InputError("The file has a header but no rows of data.")
    columns = [pa.chunked_array(chunks) for chunks in grid.chunks]
    columns += [pa.chunked_array([[""] * grid.height])] * (len(zeros) - len(columns))
    if set(weights) != {"1"}:
        columns.append(pa.chunked_array([weights]))
    declared = {name: known for name, (_, known) in zip(names, attributes, strict=False) if known}
    return Cells(names[: len(columns)], columns, Reading(encoding=encoding), declared=declared)


def _attributes(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[str, tuple[str, ...]]]:
    found = False
    for number, line in lines:
        if line.lower().startswith("@data") and found:
            return
        if line.lower().startswith("@relation"):
            continue
        if not (match := _ATTRIBUTE.match(line)) or match[2].lower().startswith("relational"):
            raise InputError(f"Line {number:,} is no plain ARFF attribute: {quoted(line)}.")
        kind, found = match[2], True
        while kind.startswith("{") and "}" not in kind:
            kind += next(lines, (0, "}"))[1]
        categories = _fields(kind[1 : kind.rindex("}")]) if kind.startswith("{") else []
        yield _unquote(match[1]), tuple(filter(None, map(_unquote, categories)))
    raise InputError("The ARFF file has no @data section.")


def _row(number: int, line: str, zeros: list[str]) -> list[str]:
    if line.startswith("{"):
        row = zeros.copy()
        for field in filter(None, _fields(line[1:].removesuffix("}"))):
            entry = re.fullmatch(r"(\d{1,9})\s+(.+)", field)
            if not entry or int(entry[1]) >= len(row) or not line.endswith("}"):
                raise InputError(f"Line {number:,} has a broken sparse entry: {quoted(field)}.")
            row[int(entry[1])] = _unquote(entry[2])
        return row
    row = [_unquote(field) for field in _fields(line)]
    if len(row) == 1:
        row = [_unquote(field) for field in re.findall(rf"{_QUOTED}|\S+", line)]
    if len(row) != len(zeros):
        raise InputError(
            f"Line {number:,} has {counted(len(row), 'value')}, "
            f"but the header declares {counted(len(zeros), 'attribute')}."
        )
    return row


def _fields(line: str) -> list[str]:
    fields = _FIELD.findall(line + ",") if "'" in line or '"' in line else line.split(",")
    return [field.strip() for field in fields]


def _unquote(field: str) -> str:
    if len(field) > 1 and field[0] == field[-1] and field[0] in "'\"":
        return re.sub(r"\\(.)", lambda m: " " if m[1] in "nrt" else m[1], field[1:-1])
    return "" if field == "?" else field
