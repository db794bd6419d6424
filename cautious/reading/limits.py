"""How much data Cautious takes."""

from cautious.errors import InputError

MEGABYTE = 1024**2
FILE_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 400 * MEGABYTE
ROWS = 2_000_000
COLUMNS = 2_000
CELLS = 50_000_000
CLASSES = 30
FEWEST_ROWS = 10
# Titles and headers are counted before they are recognised.
HEADER_ROWS = 30


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(f"The file is over the limit of {FILE_BYTES // MEGABYTE} MB.")


def check_unpacked_size(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise InputError(
            f"Unpacked, the file is over the limit of {UNPACKED_BYTES // MEGABYTE} MB."
        )


def check_shape(rows: int, columns: int) -> None:
    for size, limit, what in (
        (columns, COLUMNS, "columns"),
        (rows, ROWS, "rows"),
        (rows * columns, CELLS, "cells"),
    ):
        if size > limit:
            raise InputError(f"The table is over the limit of {limit:,} {what}.")
