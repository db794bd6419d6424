"""CSV, TSV and other separated text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from cautious.errors import InputError
from cautious.phrases import counted
from cautious.reading import limits
from cautious.reading.cells import Grid

# In order of preference: commas and spaces also stand inside cells, as in "1,5;2,5".
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}
_SAMPLE_ROWS = 200
_CHUNK_CELLS = 200_000
_END = "\x00"
# A spreadsheet may write an empty cell for each of its 16,384 columns.
_MOST_WRITTEN = 20_000

csv.field_size_limit(16 * limits.MEGABYTE)


def is_single_quoted(text: bytes) -> bool:
    """Whether every name in the first line is."""
    return bool(re.match(rb"'[^'\r\n]*'(?:[\t;|, ] ?'[^'\r\n]*')+[\r\n]", text))


def read_delimited(text: bytes, separator: str | None, quote: str) -> tuple[Grid, str, list[str]]:
    """The rows of UTF-8 text, its separator, and notices."""
    if hint := re.match(rb'"?sep=([ -~\t])"?[,;\t]*(?=[\r\n])', text):
        text, separator = text[hint.end() :], separator or hint[1].decode()
    sample = text[: limits.MEGABYTE].decode(errors="ignore")
    separator = separator or _guess_separator(sample, quote)
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"The separator must be one character; got {separator!r}.")
    grid = _read_quickly(text, sample, separator, quote)
    swallowed = _swallowed_rows(grid, separator) if quote.encode() in text else None
    if swallowed is None:
        return grid, separator, []
    row, lines, is_sure = swallowed
    if is_sure:
        literal = _read(text, separator, None, with_arrow=False)
        if len({*literal.lengths[row - 1 :].tolist()} - {0}) == 1:
            notice = f"Row {row:,} has a stray quotation mark, so all such marks were read as text."
            return literal, separator, [notice]
    notice = (
        f"A quotation mark in row {row:,} makes one cell of {counted(lines, 'line')} that look "
        "like rows. If they are rows, they are lost until you remove that mark."
    )
    return grid, separator, [notice]


def _read_quickly(text: bytes, sample: str, separator: str, quote: str) -> Grid:
    # Arrow is many times faster, but only for the regular body of a file.
    regular = separator != " " and f'{separator} "' not in sample and text.count(b'"') % 2 == 0
    if regular and quote == '"' and len(text) > limits.MEGABYTE:
        try:
            return _read(text, separator, quote, with_arrow=True)
        except pa.ArrowException:
            pass
    return _read(text, separator, quote, with_arrow=False)


def _swallowed_rows(grid: Grid, separator: str) -> tuple[int, int, bool] | None:
    """The first cell whose lines look like rows: its row, its lines, and whether that is sure."""
    found, marks = [], int(np.bincount(grid.lengths, minlength=1).argmax()) - 1
    for at, chunks in enumerate(grid.chunks if separator != " " else ()):
        data = (chunk.buffers()[2].to_pybytes() for chunk in chunks)
        if not any(b"\n" in each or b"\r" in each for each in data):
            continue
        column = pa.chunked_array(chunks)
        for row in np.flatnonzero(pc.match_substring_regex(column, r"[\r\n]").to_numpy()):
            lines = re.split(r"[\r\n]+", column[row].as_py())
            first, *inner, last = (line.count(separator) for line in lines)
            whole = sum(count >= marks for count in inner)
            if first >= marks - at and first + last >= marks > 0 and whole >= 0.8 * len(inner):
                found.append((int(row) + 1, len(lines), whole > 2 or separator == "\t"))
                break
    return min(found, default=None)


def _records(lines: Iterable[str], separator: str, quote: str | None) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.strip(" \t\r\n").replace("\t", " ") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)


def _guess_separator(sample: str, quote: str) -> str:
    """The separator that gives the most rows the same number of cells."""
    agreement = {}
    for separator in SEPARATORS:
        rows = islice(_records(io.StringIO(sample, newline=""), separator, quote), _SAMPLE_ROWS)
        widths = [len(row) for row in rows if any(row)]
        commonest = Counter(width for width in widths if width > 1).most_common(1)
        agreement[separator] = commonest[0][1] / len(widths) if commonest else 0
    spaces = agreement.pop(" ")
    best = max(agreement, key=agreement.__getitem__)
    if agreement[best] < 0.3 and spaces > 0.7:
        return " "
    return best if agreement[best] else ","


def _read(text: bytes, separator: str, quote: str | None, with_arrow: bool) -> Grid:
    grid, offset = Grid(), 0

    def lines() -> Iterator[str]:
        nonlocal offset
        for line in io.TextIOWrapper(io.BytesIO(text), "utf-8", newline=""):
            offset += len(line.encode())
            if len(line) > _MOST_WRITTEN and (marks := line.count(separator)) > _MOST_WRITTEN:
                limits.check_shape(0, marks)
            yield line

    # The end mark comes back as a row of its own, unless an open quote has swallowed it.
    records, size = _records(chain(lines(), [_END]), separator, quote), _SAMPLE_ROWS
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
