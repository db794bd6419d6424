"""What one column of cells holds: numbers, dates, or labels with or without an order."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import pandas as pd

from cautious.aliases import Floats
from cautious.phrases import number
from cautious.reading.labels import code_key
from cautious.reading.recipe import Kind
from cautious.reading.values import dates
from cautious.reading.values.codes import Code
from cautious.reading.values.notation import PLAIN, Notation
from cautious.reading.values.order import Order, find_order

ColumnGuess = Literal["decimal", "day first", "postcode", "notation", "order"]

FEW_VALUES = 12


@dataclass(frozen=True, eq=False)
class Column:
    """`data` holds floats, dates or a Categorical. `order` is set when the labels have one.

    `codes` are the values read as missing, and `aliases` pairs of a cell and its label. `guesses`
    says what else was guessed, where the cells could be read in another way.
    """

    name: str
    kind: Kind
    data: pd.Series
    order: Order | None = None
    notices: tuple[str, ...] = ()
    notation: Notation = PLAIN
    codes: tuple[Code, ...] = ()
    aliases: tuple[tuple[str, str], ...] = ()
    cells_with_unit: int = 0
    guesses: frozenset[ColumnGuess] = frozenset()

    @property
    def has_labels(self) -> bool:
        return self.kind in ("ordinal", "nominal")

    @property
    def labels(self) -> list[str]:
        return list(self.data.cat.categories)

    @property
    def is_ordered(self) -> bool:
        """Whether its labels are taken in a known order. For two, that changes no model."""
        if self.order is None or not self.order.is_sure:
            return False
        return self.kind == "ordinal" or (len(self.labels) == 2 and bool(find_order(self.labels)))

    @cached_property
    def missing(self) -> int:
        return int(self.data.isna().sum())

    @cached_property
    def summary(self) -> str:
        """The labels, or the range."""
        if self.has_labels:
            return (" < " if self.is_ordered else ", ").join(self.labels[:30])
        if self.missing == len(self.data):
            return ""
        span = " to ".join(
            number(end) if self.kind == "numeric" else str(end).removesuffix(" 00:00:00")
            for end in (self.data.min(), self.data.max())
        )
        return f"{span} {self.notation.unit}".strip()

    @property
    def missing_cells(self) -> set[str]:
        """The values that some cell holds and that are read as missing, with their own codes."""
        texts = {code.text for code in self.codes if code.count and code.source != "offered"}
        return texts | {cell for cell, text in self.aliases if text in texts}

    def without_codes(self, labels: tuple[str, ...]) -> tuple[str, ...]:
        """An order or a merge, without what has since been declared missing."""
        gone = {code_key(code.text) for code in self.codes if code.source in ("you", "the file")}
        return tuple(text for text in labels if code_key(text) not in gone)

    def first(self, rows: int) -> pd.Series:
        """Its first values: numbers, or else text."""
        first = self.data.iloc[:rows]
        if self.kind == "numeric":
            return first
        # As text, dates have a time of day only if some of them need one.
        texts = first.astype(str)
        return texts.str.removeprefix(f"{dates.ANY_DAY} ") if self.kind == "date" else texts

    def numbers(self) -> Floats:
        return dates.as_numbers(self.data) if self.kind == "date" else self.data.to_numpy(float)
