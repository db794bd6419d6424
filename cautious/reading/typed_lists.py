"""Lists as people type them, on the Data page and the command line."""

import csv
import math
import re
from collections.abc import Iterable

from cautious.errors import InputError
from cautious.phrases import label, quoted


def parse_labels(text: str) -> tuple[str, ...]:
    """One CSV line, so that a label may be quoted."""
    line = " ".join(text.splitlines()).strip()
    return tuple(each.strip() for each in next(csv.reader([line], skipinitialspace=True), []))


def labels_text(labels: Iterable[str] | None) -> str:
    return ", ".join(
        '"' + each.replace('"', '""') + '"' if re.search('[,"]', each) else each
        for each in labels or ()
    )


def parse_numbers(text: str) -> tuple[float, ...]:
    """Parted by commas or spaces; or by semicolons, if the numbers have decimal commas."""
    parts = text.replace(",", ".").split(";") if ";" in text else re.split(r"[,\s]", text)
    try:
        numbers = {float(part) for part in parts if part.strip()}
    except ValueError:
        numbers = set()
    # "50,000" would otherwise be read as 50 and 0.
    if (
        not numbers
        or not all(map(math.isfinite, numbers))
        or any(re.match(r"0\d", part) for part in parts)
    ):
        raise InputError(f"Cut points are plain numbers, like 20, 30, 40; got {quoted(text)}.")
    return tuple(sorted(numbers))


def numbers_text(numbers: Iterable[float] | None) -> str:
    return ", ".join(map(label, numbers or ()))
