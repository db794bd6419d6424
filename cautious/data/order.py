"""The order of labels: from the file, from numbers inside them, or from a common scale."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from cautious.data.scales import positions_on_scale

_MOST_LABELS = 60
_AMOUNT = re.compile(
    r"((?<![\d%)km] )(?<![\w%)])-)?([1-9]\d{0,2}(?:[,.' ]\d{3})+(?!\d)|\d+(?:[.,]\d+)?|\.\d+)(?: "
    r"?([km])\b)?"
)
_BELOW = r"<|≤|less than|fewer than|younger than|under|below|up to|at most|less|fewer|younger"
_ABOVE = r">|≥|\+|more than|older than|greater than|over|above|at least|more|older|higher|plus|up"
_OPEN_END = re.compile(rf"(?<![a-z])(?:(?P<below>{_BELOW})|{_ABOVE})(?![a-z])|(?P<less>[<≤])|[>≥+]")
_FILLER = re.compile(r"\b(to|and|or|from|between|than|old|st|nd|rd|th)\b|s\b|[\W_]")
_DAYS = {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 365 / 12, "year": 365}
_TIME_UNIT = re.compile("|".join(_DAYS))
_CODED = re.compile(r"\(?(-?\d+)\s*(?:[-–=:.)]\s*|\s\()[^\d\s$€£.,-]")
_EXTREMES = {"none": -inf, "never": -inf, "zero": -inf, "more": inf}
_RANGE_WORD = re.compile(r"[-–—<≤]|\b(to|and|or|but)\b")


@dataclass(frozen=True)
class Order:
    """Labels, lowest first, and where that order came from."""

    labels: tuple[str, ...]
    source: str


def find_order(labels: Sequence[str], declared: bool = False) -> Order | None:
    """None when only the user can know. With `declared`, the labels come in the file's order."""
    own = Order(tuple(labels), "the file") if declared else None
    # Some tools declare labels alphabetically, which is no statement of order.
    if (declared and list(labels) != sorted(labels)) or not 1 < len(labels) <= _MOST_LABELS:
        return own
    places, source = _positions_by_number(labels), "the numbers in the labels"
    if places is None:
        places, source = positions_on_scale(labels), "a common scale"
    if places is None:
        return own
    ordered = tuple(label for _, label in sorted(zip(places, labels, strict=True)))
    return own if own and own.labels == ordered else Order(ordered, source)


def has_open_end(label: str) -> bool:
    """Like "5more" or "> 60"."""
    return bool(_OPEN_END.search(label.casefold()))


def _positions_by_number(labels: Sequence[str]) -> list[float] | None:
    texts = [" ".join(label.casefold().replace("_", " ").split()) for label in labels]
    codes = [
        float(match[1])
        for text in texts
        if (match := _CODED.match(text) or re.fullmatch(r"(-?\d+)", text))
    ]
    if len(set(codes)) == len(labels):
        return codes
    spans, wordings = [], set()
    for text in texts:
        if text in _EXTREMES:
            spans.append((_EXTREMES[text], 0, _EXTREMES[text]))
            continue
        if not (span := _span(re.sub(r"^([(\[][^,]*),", r"\1 to ", text))):
            return None
        spans.append(span)
        words = _FILLER.sub("", _OPEN_END.sub(" ", _AMOUNT.sub(" ", text)))
        # A length of time may change its unit; any other change of wording may change the meaning.
        wordings.add("" if not _TIME_UNIT.sub("", words) else words)
    ordered = sorted(spans)
    if len(wordings - {""}) > 1 or any(a == b or a[2] > b[0] for a, b in pairwise(ordered)):
        return None
    return [float(ordered.index(span)) for span in spans]


def _span(text: str) -> tuple[float, int, float] | None:
    """A label's low end; -1, 0 or 1 for "under", a plain value or "over"; and its high end."""
    matches = list(_AMOUNT.finditer(text))
    if not 1 <= len(matches) <= 2:
        return None
    if len(matches) == 2 and not _RANGE_WORD.search(text, matches[0].end(), matches[1].start()):
        return None
    ends = []
    for match in matches:
        sign, digits, suffix = match.groups()
        grouped = re.fullmatch(r"[1-9]\d{0,2}([,.' ]\d{3})+", digits)
        value = float(re.sub(r"\D", "", digits) if grouped else digits.replace(",", "."))
        # In "50-100k" the suffix serves both numbers.
        suffix = suffix or (matches[-1][3] if value < 1000 else None)
        unit = _TIME_UNIT.search(text, match.end()) or _TIME_UNIT.search(text)
        scale = {"k": 1e3, "m": 1e6, None: 1}[suffix] * (_DAYS[unit[0]] if unit else 1)
        ends.append(value * scale * (-1 if sign else 1))
    side = _OPEN_END.search(text) if len(ends) == 1 else None
    return ends[0], 0 if not side else -1 if side["below"] or side["less"] else 1, ends[-1]
