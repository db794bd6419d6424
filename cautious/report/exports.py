"""Tables as CSV and xlsx, in which text never runs as a formula."""

import io

import pandas as pd

from cautious.errors import InputError

_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
_NUMBER = r"[-+]?[$€£]?[\d.,]+(?:[eE][-+]?\d+)?%?|-"
# What a spreadsheet can hold as a number and give back unchanged: no leading zero, 15 digits.
_PLAIN_NUMBER = r"-?(?:(?:0|[1-9]\d{0,14})|(?:0|[1-9]\d*)\.\d+)"
SHEET_ROWS = 1_048_575


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8. Text that a spreadsheet would run gets a leading apostrophe; numbers do not."""
    safe = table.copy()
    for name in table.select_dtypes(exclude=["number", "bool"]):
        safe[name] = _defused(table[name])
    safe.columns = _defused(pd.Series(table.columns))
    return safe.to_csv(index=False, lineterminator="\n").encode()


def to_xlsx(table: pd.DataFrame, own_columns: int = 0) -> bytes:
    """One sheet. In the user's first `own_columns`, text that is a plain number becomes one."""
    import xlsxwriter

    if len(table) > SHEET_ROWS:
        raise InputError(f"A sheet holds {SHEET_ROWS:,} rows; use CSV for {len(table):,}.")
    cells = table.astype(object)
    for name in table.iloc[:, :own_columns].select_dtypes(exclude="number"):
        plain = table[name].astype(str).str.fullmatch(_PLAIN_NUMBER)
        if (plain | (table[name] == "")).all():
            cells[name] = pd.to_numeric(table[name].where(plain))
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet("predictions"), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(cells):
            sheet.set_column(column, column, min(max(len(name), 12), 40))
            sheet.write_string(0, column, name, bold)
            for row, cell in cells[name].reset_index(drop=True).dropna().items():
                # Never write(), which takes "=…" and "{=…}" for formulas.
                if not isinstance(cell, str):
                    sheet.write_number(row + 1, column, cell)
                elif cell:
                    sheet.write_string(row + 1, column, cell)
    return file.getvalue()


def _defused(cells: pd.Series) -> pd.Series:
    texts = cells.astype(str).fillna("")
    return texts.mask(texts.str.match(_FORMULA) & ~texts.str.fullmatch(_NUMBER), "'" + texts)
