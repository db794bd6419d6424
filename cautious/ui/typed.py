"""Numbers as visitors type them."""

import math
import re

from cautious.errors import InputError
from cautious.phrases import number, quoted

# To some about a thousand, to others about one.
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def typed_number(text: str, least: float = -math.inf, most: float = math.inf) -> float:
    """With a decimal point or a decimal comma. Anything else is refused, with the reason."""
    plain = text.strip().replace("−", "-")
    if _EITHER.fullmatch(plain):
        whole, decimal = plain.replace(",", ""), plain.replace(",", ".")
        raise InputError(f"{quoted(text)} can be read in two ways. Type {whole} or {decimal}.")
    try:
        value = float(plain.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{quoted(text)} is not a number. Type one like 7.5 or 7,5.")
    if value < least:
        raise InputError(f"{quoted(text)} is too low: the least is {number(least)}.")
    if value > most:
        raise InputError(f"{quoted(text)} is too high: the most is {number(most)}.")
    return value
