"""xlsx, xls and ods."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cautious.errors import InputError
from cautious.phrases import names, quoted
from cautious.reading import limits
from cautious.reading.cells import Grid, cell_text


def list_sheets(content: bytes) -> tuple[str, ...]:
    """Empty if the file cannot be opened."""
    try:
        with _workbook(content) as book:
            return tuple(book.sheet_names)
    except InputError:
        return ()


def read_sheet(
    content: bytes, wanted: str | None, keep_typed: bool
) -> tuple[Grid, str, tuple[str, ...]]:
    """One sheet's rows, its name, and the names of all sheets."""
    with _workbook(content) as book:
        listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        sheets = tuple(each.name for each in listed)
        if wanted is not None and wanted not in sheets:
            raise InputError(f"There is no sheet {quoted(wanted)}; there is {names(sheets)}.")
        visible = [each.name for each in listed if each.visible == SheetVisibleEnum.Visible]
        sheet = _first_table([book.get_sheet_by_name(n) for n in ([wanted] if wanted else visible)])
        limits.check_shape(sheet.height - limits.HEADER_ROWS, sheet.width)
        grid, rows = Grid(), sheet.iter_rows() if sheet.height else iter(())
        while chunk := list(islice(rows, 5000)):
            grid.add_rows([[cell_text(cell) for cell in row] for row in chunk])
            grid.typed += chunk if keep_typed else []
    return grid, sheet.name, sheets


@contextmanager
def _workbook(content: bytes) -> Iterator[CalamineWorkbook]:
    try:
        if content.startswith(b"PK"):
            _check_archive(content)
        yield CalamineWorkbook.from_filelike(io.BytesIO(content))
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the Rust reader is no Exception.
        raise InputError(
            "The file is no spreadsheet that can be opened: it is damaged, has a password, "
            "or is another kind of archive."
        ) from error


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                continue
            with archive.open(name) as sheet:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', sheet.read(4096))
            # The reader sets aside memory for the whole rectangle, however empty it is.
            if corner:
                width = sum((code - 64) * 26**at for at, code in enumerate(corner[1][::-1]))
                if width * int(corner[2]) > limits.CELLS + width * limits.HEADER_ROWS:
                    limits.check_shape(int(corner[2]), width)


def _first_table(sheets: list[Any]) -> Any:
    """The first sheet that is not dwarfed by another, as notes and legends are."""
    largest = max(sheet.height * sheet.width for sheet in sheets)
    return next(sheet for sheet in sheets if sheet.height * sheet.width >= largest / 2)
