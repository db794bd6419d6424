"""One reader for every format, which is told from the content and not from the name."""

import re
from dataclasses import replace

from cautious.errors import InputError
from cautious.phrases import names, quoted
from cautious.reading.cells import Cells, Expected
from cautious.reading.formats.arff import is_arff, read_arff
from cautious.reading.formats.delimited import read_delimited
from cautious.reading.formats.encoding import to_utf8
from cautious.reading.layout.body import lay_out
from cautious.reading.recipe import Reading
from cautious.reading.source import Source

_SPREADSHEET = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NO_TABLE = re.compile(
    rb'\s*(%PDF|<\?xml|<!doctype|<html|\[\s*[\[{]|\{\s*"[^"]*"\s*:)', re.IGNORECASE
)


def sheet_names(source: Source) -> tuple[str, ...]:
    """For choosing another sheet even when the first cannot be read. Empty for other formats."""
    if not source.content.startswith(_SPREADSHEET):
        return ()
    from cautious.reading.formats.spreadsheets import list_sheets

    return list_sheets(source.content)


def read_cells(source: Source, reading: Reading, expected: Expected | None = None) -> Cells:
    """A source's named columns of cells. `expected` is given for a file of new rows."""
    content = source.unpacked()
    if content.startswith(b"PAR1") and b"\x00" in content:
        from cautious.reading.formats.parquet import read_parquet

        return read_parquet(content, expected is not None)
    if content.startswith(_SPREADSHEET):
        from cautious.reading.formats.spreadsheets import read_sheet

        grid, sheet, sheets = read_sheet(content, reading.sheet, expected is not None)
        cells = lay_out(
            grid, replace(reading, sheet=sheet, encoding=None, separator=None), expected
        )
        cells.sheets = sheets
        if len(sheets) > 1 and reading.sheet is None:
            cells.notices.insert(0, f"Read the sheet {quoted(sheet)}, out of {names(sheets)}.")
        return cells
    if _NO_TABLE.match(content[:1000]):
        raise InputError("The file is PDF, HTML, XML or JSON, not a table. Save it as CSV or xlsx.")
    text, encoding = to_utf8(content, reading.encoding, expected.encoding if expected else None)
    if is_arff(text):
        cells = read_arff(text, encoding)
    else:
        grid, separator = read_delimited(text, reading.separator)
        cells = lay_out(
            grid, replace(reading, sheet=None, encoding=encoding, separator=separator), expected
        )
    if reading.encoding is None and not encoding.startswith("utf"):
        cells.notices.append(
            f"The file is not UTF-8; it was read as {encoding}. Check the accents."
        )
    return cells
