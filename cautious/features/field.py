"""How one column is read: the encoder that every case goes through, a cell at a time."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import combinations
from numbers import Real
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cautious.aliases import Bools, Floats, Ints
from cautious.errors import InputError
from cautious.features.open_cells import ANYTHING, PENDING, Open, OpenCells
from cautious.features.open_texts import (
    PENDING_TEXT,
    WrittenRange,
    is_pending,
    written_choice,
    written_ranges,
)
from cautious.features.training import BLANK, Feature
from cautious.features.written import WrittenFeature
from cautious.phrases import label, quoted
from cautious.reading import durations, limits
from cautious.reading.labels import code_key, is_missing, is_no_answer, label_key
from cautious.reading.recipe import Kind
from cautious.reading.values import dates
from cautious.reading.values.codes import says_no_answer
from cautious.reading.values.column_reader import Habits, plain_numbers
from cautious.reading.values.notation import PLAIN, Notation, read_numbers

_MOST_COMBINED = 5


class Encoded(NamedTuple):
    """Each of shape (n,). An `unread` cell is a gap in `values`; a `guessed` one was rewritten.

    `open` describes the cells that stand for several values, as an unread one does.
    """

    values: Floats
    unread: Bools
    guessed: Bools
    open: OpenCells | None = None

    @property
    def first(self) -> float | Open:
        is_open = self.open is not None and self.open.codes[0] >= 0
        return (
            self.open.kinds[self.open.codes[0]] if self.open and is_open else float(self.values[0])
        )


@dataclass(frozen=True)
class Field:
    """A feature, with what training showed of how its cells are written.

    `missing` are the codes that stand for a gap, and `aliases` pairs of another spelling and its
    category. `span` is the range of its numbers, and `unseen` the categories that no row had.
    `pool` is the category that any unlisted label joins, if rare ones were pooled.
    """

    feature: Feature
    kind: Kind
    title: str = ""
    question: str = ""
    notation: Notation = PLAIN
    missing: tuple[str, ...] = ()
    aliases: tuple[tuple[str, str], ...] = ()
    span: tuple[float, float] | None = None
    unseen: tuple[str, ...] = ()
    pool: str | None = None

    @classmethod
    def of(cls, feature: Feature) -> "Field":
        """For a feature that came from no file."""
        if feature.categories is None:
            return cls(feature, "numeric", feature.name)
        return cls(feature, "ordinal" if feature.ordered else "nominal", feature.name)

    @property
    def name(self) -> str:
        return self.feature.name

    def encode(self, cells: pd.Series) -> Encoded:
        """Numbers, dates, text or a mix. No cell's value depends on the cells beside it."""
        if self.feature.categories is not None:
            codes, seen = pd.factorize(cells)
            values, open = _parted([*map(self._category, seen), self._empty], codes)
            joined = (values == len(self.feature.categories)) & (self.pool is not None)
            return Encoded(self._in_pool(values), np.zeros(len(values), bool), joined, open)
        values, unread, guessed, open = self._numbers(cells)
        infinite = np.abs(values) > limits.LARGEST_NUMBER
        gaps = infinite | np.isin(values, self._missing_numbers) if self.missing else infinite
        if gaps.any():
            values = np.where(gaps, np.nan, values)
        if (unread := unread | infinite).any():
            open = OpenCells.where(unread, ANYTHING, open)
        return Encoded(values, unread, guessed, open)

    def encode_strictly(self, cells: pd.Series) -> Encoded:
        """Or a refusal that names the first cell that cannot be read."""
        if (encoded := self.encode(cells)).unread.any():
            first = cells.iloc[int(encoded.unread.argmax()) :].iloc[:1]
            cell, value = label(first.iloc[0]), self._numbers(first).values[0]
            if not np.isnan(value):
                raise InputError(f"Column {quoted(self.name)} holds {limits.too_large(value)}.")
            held = "dates" if self.kind == "date" else "numbers"
            raise InputError(
                f"Column {quoted(self.name)} held {held} in training, and {quoted(cell)} cannot "
                "be read as one, nor as a range."
            )
        return encoded

    def encode_one(self, value: object, strict: bool) -> float | Open:
        """One cell. If it cannot be read it is refused, or else stands for anything."""
        if not pd.api.types.is_scalar(value):
            raise InputError(f"{quoted(self.name)} needs one value; got {quoted(str(value))}.")
        if pd.isna(value):
            return self._empty
        # What if encodes a case at each edit, so the usual cells are spared a Series.
        if self.feature.categories is not None:
            found = self._category(value)
            return found if isinstance(found, Open) else float(self._in_pool(np.array(found)))
        if (
            isinstance(value, float | int)
            and abs(value) < limits.LARGEST_NUMBER
            and not self.missing
        ):
            return float(value)
        if isinstance(value, str) and is_pending(value):
            return PENDING
        cells = pd.Series([value])
        return (self.encode_strictly(cells) if strict else self.encode(cells)).first

    @cached_property
    def shown(self) -> Feature:
        """The feature, which then shows its numbers as the file wrote them."""
        own = self.feature
        if own.categories is not None:
            return own
        return WrittenFeature(
            own.name, cuts=own.cuts, notation=self.notation, is_date=self.kind == "date"
        )

    def text(self, value: float | Open) -> str:
        """A cell for a box, with all its digits; nothing for a gap."""
        if not isinstance(value, Open) and np.isnan(value):
            return ""
        shown = self.shown
        return (replace(shown, digits=12) if isinstance(shown, WrittenFeature) else shown).show(
            value
        )

    @cached_property
    def choices(self) -> list[Open]:
        """To offer beside a few categories: each run of them if they are ordered, else each two."""
        count = len(self.feature.categories or ())
        pairs = combinations(range(count), 2) if count <= _MOST_COMBINED else ()
        ways = (tuple(range(a, b + 1)) if self.feature.ordered else (a, b) for a, b in pairs)
        return [Open(among=among) for among in ways if len(among) < count]

    def kept(self, cell: float | Open) -> float | str | None:
        """A cell as a scenario or a link keeps it, which `encode_one` takes back."""
        if cell in (ANYTHING, PENDING):
            return PENDING_TEXT if cell == PENDING else None
        is_number = (
            not isinstance(cell, Open) and self.feature.categories is None and not np.isnan(cell)
        )
        return cell if is_number and isinstance(cell, float) else self.text(cell)

    def as_typed(self, text: str) -> str:
        """What a text means in this field's box: where that shows percents, a bare 0.9 is 0.9%."""
        is_code = code_key(text.strip()) in map(code_key, self.missing)
        if not self.notation.percent or is_code or "%" in text:
            return text
        return re.sub(r"(?i)[\d.,]*\d(e[-+]?\d+)?", r"\g<0>%", text)

    def novel(self, values: Floats) -> tuple[Bools, str]:
        """Which encoded values are unlike any in training, and what is unlike about them."""
        if (categories := self.feature.categories) is not None:
            strange = [len(categories), *map(categories.index, self.unseen)]
            return np.isin(values, strange), "a category not seen in training"
        if self.span is None:
            return ~np.isnan(values), "a value where training had none"
        least, most = self.span
        problem = (
            f"outside the training range ({self.shown.show(least)} to {self.shown.show(most)})"
        )
        return (values < least) | (values > most), problem

    @cached_property
    def _positions(self) -> tuple[dict[str, float], dict[str, float]]:
        """Of each label: as it is spelled, and whatever its spelling."""
        exact = {text: float(at) for at, text in enumerate(self.feature.categories or ())}
        exact = dict.fromkeys(self.missing, np.nan) | exact
        exact = {alias: exact[text] for alias, text in self.aliases if text in exact} | exact
        # A spreadsheet drops the zeros of 02134.
        loose = {_as_number(text): at for text, at in exact.items()}
        return exact, loose | {label_key(text): at for text, at in exact.items()}

    @property
    def _empty(self) -> float:
        """What a cell with nothing in it is: a gap, or an unticked box's "no"."""
        return self._positions[0].get("", np.nan)

    @cached_property
    def _missing_numbers(self) -> Floats:
        return np.asarray(pd.to_numeric([*map(code_key, self.missing)], errors="coerce"), float)

    def _in_pool(self, values: Floats) -> Floats:
        if self.pool is None or (categories := self.feature.categories) is None:
            return values
        return np.where(values == len(categories), categories.index(self.pool), values)

    def _position(self, text: str) -> float | None:
        (exact, loose) = self._positions
        if text in exact:
            return exact[text]
        return loose.get(label_key(text.strip()), loose.get(_as_number(text)))

    def _category(self, cell: object) -> float | Open:
        text = label(cell)
        found = None if text == PENDING_TEXT else self._position(text)
        if found is not None and not np.isnan(found):
            return found
        if is_pending(text):
            return PENDING
        if found is not None or _says_nothing(text.strip()):
            return np.nan
        among = sorted(set(self._categories_in(text.strip())))
        if len(among) > 1:
            return Open(among=tuple(among))
        return among[0] if among else len(self.feature.categories or ())

    def _categories_in(self, text: str) -> Iterable[int]:
        def position(name: str) -> int | None:
            found = self._position(name)
            return None if found is None or np.isnan(found) else int(found)

        if chosen := written_choice(text, position):
            return chosen
        last = len(self.feature.categories or ()) - 1
        for low, high, strict in written_ranges(text) if self.feature.ordered else ():
            start, end = (
                0 if low is None else position(low),
                last if high is None else position(high),
            )
            if start is not None and end is not None:
                start, end = sorted((start, end))
                return range(start + (strict and high is None), end + 1 - (strict and low is None))
        return ()

    def _numbers(self, cells: pd.Series) -> Encoded:
        if cells.dtype.kind == "c":
            raise InputError(f"Complex data not supported, in column {quoted(self.name)}.")
        if cells.dtype.kind in "Mm":
            return _certain(self._times(cells))
        if cells.dtype.kind in "biuf":
            return _certain(cells.to_numpy(dtype=float, na_value=np.nan))
        if isinstance(cells.dtype, pd.StringDtype) and (plain := self._plain(cells)) is not None:
            return _certain(plain)
        codes, seen = pd.factorize(cells)
        read: list[float | Open] = [np.nan] * (len(seen) + 1)
        unread, guessed, texts = np.zeros(len(read), bool), np.zeros(len(read), bool), {}
        for at, cell in enumerate(seen):
            if isinstance(cell, Real | Decimal | np.bool_):
                read[at] = float(cell)
            elif isinstance(cell, pd.Interval) and isinstance(cell.left, Real):
                read[at] = _range(float(cell.left), float(cell.right))
            else:
                texts[at] = str(cell).strip()
        for at, found in zip(texts, self._written(list(texts.values())), strict=True):
            read[at], unread[at], guessed[at] = found
        values, open = _parted(read, codes)
        return Encoded(values, unread[codes], guessed[codes], open)

    def _times(self, cells: pd.Series) -> Floats:
        if self.kind == "date":
            return dates.as_numbers(cells)
        zero = pd.Timestamp(0, tz=cells.dt.tz) if cells.dtype.kind == "M" else pd.Timedelta(0)
        seconds = (cells - zero).dt.total_seconds().to_numpy(dtype=float, na_value=np.nan)
        return seconds / 3600 if self.notation.unit == durations.UNIT else seconds

    def _plain(self, cells: pd.Series) -> Floats | None:
        """The quick way, where no cell could mean anything else."""
        if self.kind == "date" or self.notation.percent:
            return None
        texts = pc.cast(pa.table({"cells": cells})["cells"], pa.string())
        return plain_numbers(texts, Habits(comma=self.notation.comma or self.notation.whole))

    def _written(self, texts: list[str]) -> Iterator[tuple[float | Open, bool, bool]]:
        """Each text's cell, whether it could not be read, and whether it took a guess."""
        values, guessed = self._single_values(texts)
        # Read by itself, "<5" is taken for 5.
        unsure = np.flatnonzero(np.isnan(values) | guessed)
        ways = {texts[at]: written_ranges(texts[at]) for at in unsure}
        ends = list({end for each in ways.values() for way in each for end in way[:2] if end})
        numbers = dict(zip(ends, self._single_values(ends)[0].tolist(), strict=True))
        codes = set(map(label_key, self.missing))
        for text, value, is_guess in zip(texts, values.tolist(), guessed.tolist(), strict=True):
            if text not in ways:
                yield value, False, False
            elif is_pending(text):
                yield PENDING, False, False
            elif label_key(text) in codes:
                yield np.nan, False, False
            elif (found := self._range_among(ways[text], numbers)) is not None:
                yield found, False, False
            else:
                is_gap = _says_nothing(text) or is_no_answer(text)
                yield value, math.isnan(value) and not is_gap, is_guess

    def _single_values(self, texts: list[str]) -> tuple[Floats, Bools]:
        if not texts:
            return np.empty(0), np.empty(0, bool)
        if self.kind != "date":
            return read_numbers(pa.array(texts, pa.string()), self.notation, self.span)
        parsed = dates.parse_dates(texts, self.notation.day_first)
        return dates.as_numbers(pd.Series(parsed)), np.zeros(len(texts), bool)

    def _range_among(
        self, ways: list[WrittenRange], numbers: dict[str, float]
    ) -> float | Open | None:
        for way in ways:
            low = -math.inf if way.low is None else numbers.get(way.low, math.nan)
            high = math.inf if way.high is None else numbers.get(way.high, math.nan)
            if way.strict and self.notation.whole and not self.notation.percent:
                low, high = float(np.floor(low)) + 1, float(np.ceil(high)) - 1
            if low <= high and low < limits.LARGEST_NUMBER and high > -limits.LARGEST_NUMBER:
                return _range(low, high)
        return None


def _range(low: float, high: float) -> float | Open:
    return low if low == high else Open(low, high)


def _says_nothing(text: str) -> bool:
    return is_missing(text) or says_no_answer(text) or text.casefold() == BLANK


def _parted(distinct: Sequence[float | Open], codes: Ints) -> tuple[Floats, OpenCells | None]:
    """From the distinct cells to each row's value, and the rows that are open."""
    kinds: dict[Open, int] = {}
    places = [
        kinds.setdefault(each, len(kinds)) if isinstance(each, Open) else -1 for each in distinct
    ]
    values = np.array([np.nan if isinstance(each, Open) else each for each in distinct], float)[
        codes
    ]
    return values, OpenCells(np.array(places, np.int32)[codes], tuple(kinds)) if kinds else None


def _certain(values: Floats) -> Encoded:
    return Encoded(values, np.zeros(len(values), bool), np.zeros(len(values), bool))


def _as_number(text: str) -> str:
    try:
        return label(float(text))
    except ValueError:
        return text
