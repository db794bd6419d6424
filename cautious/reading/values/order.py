"""The order of labels: from the file, from numbers inside them, or from a common scale."""

from collections.abc import Sequence
from dataclasses import dataclass

from cautious.reading.values.ranges import positions_by_number
from cautious.reading.values.scales import positions_between_ends, positions_on_scale

_MOST_LABELS = 60


@dataclass(frozen=True)
class Order:
    """Labels, lowest first, and where that order came from."""

    labels: tuple[str, ...]
    source: str


def find_order(labels: Sequence[str], declared: bool = False) -> Order | None:
    """None when only the user can know. With `declared`, the labels come in the file's order."""
    own = Order(tuple(labels), "the file") if declared else None
    # Some tools declare labels alphabetically, which is no statement of order. For single
    # letters, though, the alphabet is an order.
    may_be_sorted = list(labels) == sorted(labels) and any(len(label) > 1 for label in labels)
    if (declared and not may_be_sorted) or not 1 < len(labels) <= _MOST_LABELS:
        return own
    places, source = positions_by_number(labels), "the numbers in the labels"
    if places is None:
        places, source = positions_on_scale(labels), "a common scale"
    if places is None:
        places, source = positions_between_ends(labels), "the numbers and the words at their ends"
    if places is None:
        return own
    ordered = tuple(label for _, label in sorted(zip(places, labels, strict=True)))
    return own if own and own.labels == ordered else Order(ordered, source)
