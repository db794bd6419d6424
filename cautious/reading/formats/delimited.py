"""CSV, TSV and other separated text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from cautious.errors import InputError
from cautious.reading import limits
from cautious.reading.cells import Grid

# In order of preference: commas and spaces also stand inside cells, as in "1,5;2,5".
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}
_SAMPLE_ROWS = 200
_CHUNK_CELLS = 200_000
_END = "\x00"

csv.field_size_limit(16 * limits.MEGABYTE)


def read_delimited(text: bytes, separator: str | None) -> tuple[Grid, str]:
    """The rows of UTF-8 text, and its separator."""
    if hint := re.match(rb'"?sep=([ -~\t])"?[,;\t]*(?=[\r\n])', text):
        text, separator = text[hint.end() :], separator or hint[1].decode()
    sample = text[: limits.MEGABYTE].decode(errors="ignore")
    separator = separator or _guess_separator(sample)
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"The separator must be one character; got {separator!r}.")
    # Arrow is many times faster, but only for the regular body of a file.
    regular = separator != " " and f'{separator} "' not in sample and text.count(b'"') % 2 == 0
    if regular and len(text) > limits.MEGABYTE:
        try:
            return _read(text, separator, with_arrow=True), separator
        except pa.ArrowException:
            pass
    return _read(text, separator, with_arrow=False), separator


def _records(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.strip(" \t\r\n").replace("\t", " ") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _guess_separator(sample: str) -> str:
    """The separator that gives the most rows the same number of cells."""
    agreement = {}
    for separator in SEPARATORS:
        rows = islice(_records(io.StringIO(sample, newline=""), separator), _SAMPLE_ROWS)
        widths = [len(row) for row in rows if any(row)]
        commonest = Counter(width for width in widths if width > 1).most_common(1)
        agreement[separator] = commonest[0][1] / len(widths) if commonest else 0
    spaces = agreement.pop(" ")
    best = max(agreement, key=agreement.__getitem__)
    if agreement[best] < 0.3 and spaces > 0.7:
        return " "
    return best if agreement[best] else ","


def _read(text: bytes, separator: str, with_arrow: bool) -> Grid:
    grid, offset = Grid(), 0

    def lines() -> Iterator[str]:
        nonlocal offset
        for line in io.TextIOWrapper(io.BytesIO(text), "utf-8", newline=""):
            offset += len(line.encode())
            yield line

    # The end mark comes back as a row of its own, unless an open quote has swallowed it.
    records, size = _records(chain(lines(), [_END]), separator), _SAMPLE_ROWS
    try:
        while rows := list(islice(records, size)):
            finished = bool(rows[-1]) and _END in rows[-1][-1]
            if finished and rows.pop() != [_END]:
                row = grid.height + len(rows) + 1
                raise InputError(f"Row {row:,} opens a quotation mark that is never closed.")
            width = Counter(map(len, filter(None, rows))).most_common(1)
            grid.add_rows(rows)
            if with_arrow and width and not finished:
                _read_rest(grid, pa.py_buffer(text)[offset:], separator, width[0][0])
                break
            size = _CHUNK_CELLS // max(len(grid.chunks), 1)
    except csv.Error as error:
        raise InputError(
            f"A cell after row {grid.height:,} never ends: look for an unclosed quotation mark."
        ) from error
    return grid


def _read_rest(grid: Grid, rest: pa.Buffer, separator: str, width: int) -> None:
    names = [str(index) for index in range(width)]
    batches = arrow_csv.open_csv(
        pa.BufferReader(rest),
        arrow_csv.ReadOptions(column_names=names, block_size=4 * limits.MEGABYTE),
        arrow_csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    for batch in batches:
        grid.add_columns(batch.columns, np.full(len(batch), width, np.int32))
