"""From one column of cells to numbers, dates or labels."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cautious.aliases import Bools, Floats
from cautious.phrases import counted, label, names, quoted
from cautious.reading import durations, limits
from cautious.reading.cells import Declared, cell_text
from cautious.reading.labels import MISSING, is_no_answer, key_among
from cautious.reading.recipe import Kind
from cautious.reading.values import dates
from cautious.reading.values.codes import Code, no_answers
from cautious.reading.values.columns import FEW_VALUES, Column, ColumnGuess
from cautious.reading.values.gaps import Gaps, code_notices
from cautious.reading.values.notation import PLAIN, Notation, read_numbers
from cautious.reading.values.numbers import Spellings, money_pattern, spell_numbers, without_bounds
from cautious.reading.values.order import FILE, Order, find_order
from cautious.reading.values.ranges import has_open_end
from cautious.reading.values.scales import positions_on_scale

_SAMPLE = 2000


_MOST_ANSWERS = 300


_POSTCODE = re.compile(r"(?i)(^|[\W_])(zip|zip.?code|post(al)?.?code|plz|fips|cep)$")


@dataclass(frozen=True)
class Habits:
    """How the whole file writes numbers and dates.

    `forced`: the user set the decimal mark. `evident`: some cell shows it. `notation`: ranks and
    lengths of time are read as numbers.
    """

    comma: bool = False
    forced: bool = False
    evident: bool = False
    day_first: bool | None = None
    notation: bool = True


def read_column(
    name: str,
    cells: pa.ChunkedArray,
    habits: Habits,
    kind: Kind | None,
    declared: Declared,
    gaps: Gaps,
) -> Column:
    """Read a column as `kind`, or as the file declares, or as what it looks like."""
    if declared.kind == "numeric":
        habits = Habits(forced=True, notation=habits.notation)
    if kind == "numeric" and "" in dict(declared.aliases):  # Not a tick box, then.
        declared = Declared()
    kind = kind or declared.kind
    guessing = kind is None and not declared.labels
    numeric = guessing or kind == "numeric"
    quick = numeric and not gaps.keeps("NA")
    if quick and (plain := plain_numbers(cells, habits)) is not None:
        whole = _are_whole(plain)
        if not (guessing and whole and _are_postcodes(name, cells)):
            notation = Notation(habits.comma, unit=declared.unit, whole=whole and not habits.forced)
            data = pd.Series(plain, name=name, copy=False)
            told = (_hours_notice(name),) if declared.unit else ()
            return Column(name, "numeric", data, None, told, notation)
        column = _Distinct(name, cells, declared, gaps).as_labels("nominal")
        notice = f"{quoted(name)} holds codes like {quoted(column.labels[0])}, read as labels."
        notices = *column.notices, notice
        return replace(column, order=None, notices=notices, guesses=frozenset({"postcode"}))
    if not pa.types.is_string(cells.type):
        coded, show = cells.combine_chunks().dictionary_encode(), cell_text if numeric else label
        texts = pa.array(map(show, coded.dictionary.to_pylist()), pa.string())
        cells = pa.chunked_array([texts.take(coded.indices).fill_null("")])
    distinct = _Distinct(name, cells, declared, gaps)
    if numeric and distinct.are_lengths(habits):
        return distinct.as_hours()
    if kind == "date" or (guessing and distinct.are_dates()):
        return distinct.as_dates(habits)
    numbers = distinct.as_numbers(habits, not guessing) if numeric else None
    return numbers or distinct.as_labels(kind)


def _hours_notice(name: str) -> str:
    return f"{quoted(name)} is a length of time, and was read in hours."


def _are_postcodes(name: str, cells: pa.ChunkedArray) -> bool:
    """Digits of one length that are named so, or that keep a leading zero."""
    first = [cell for cell in cells.slice(0, 50).to_pylist() if cell not in ("", "NA", None)]
    if not first or not all(isinstance(cell, str) and cell.isdecimal() for cell in first):
        return False
    if _POSTCODE.search(name):
        return len(first[0]) > 2
    if len(set(map(len, first))) > 1 or len(first[0]) < 4:
        return False
    return pc.any(pc.match_substring_regex(cells, rf"^0\d{{{len(first[0]) - 1}}}$")).as_py()


def plain_numbers(cells: pa.ChunkedArray, habits: Habits) -> Floats | None:
    """The quick way, for a column that a program wrote."""
    try:
        if pa.types.is_string(cells.type):
            if habits.comma and pc.any(pc.match_substring(cells, ".")).as_py():
                return None
            _cast(cells.slice(0, 100))  # Text fails here, before the long pass.
            cells = _cast(cells)
        return np.array(cells.to_numpy())
    except pa.ArrowInvalid:
        return None


def _are_whole(values: Floats) -> bool:
    return not any((np.floor(part) < part).any() for part in (values[:100], values))


def _cast(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    blank = pc.is_in(cells, pa.array(["", "NA"]))
    return (pc.if_else(blank, None, cells) if pc.any(blank).as_py() else cells).cast(pa.float64())


class _Distinct:
    """A column as its distinct cells, so that each spelling is read once."""

    def __init__(self, name: str, cells: pa.ChunkedArray, declared: Declared, gaps: Gaps) -> None:
        encoded = cells.combine_chunks().dictionary_encode()
        self.name, self.declared = name, declared
        self.texts, self.codes = encoded.dictionary, encoded.indices.to_numpy()
        if aliases := dict(declared.aliases):
            self.texts = pa.array([aliases.get(t, t) for t in self.texts.to_pylist()], pa.string())
        self.counts, self.guesses = np.bincount(self.codes), set[ColumnGuess]()
        missing = MISSING - {text.lower() for text in declared.labels}
        if pc.any(pc.is_in(self.texts, pa.array(["+", "++", "1+"]))).as_py():
            missing -= {"-", "--"}
        if gaps.not_missing:
            missing = frozenset(text for text in missing if not text or not gaps.keeps(text))
        self.known = ~np.array(pc.is_in(pc.utf8_lower(self.texts), pa.array(list(missing))))
        self.coded = np.zeros(len(self.texts), bool)
        self.missing = [
            Code(text, int(self.counts[at]), "usual")
            for at in np.flatnonzero(~self.known)
            if (text := self.texts[at].as_py())
        ]
        self._set_codes_aside(gaps)

    def _set_codes_aside(self, gaps: Gaps) -> None:
        are_few = self.known.sum() <= _MOST_ANSWERS
        if not (are_few or gaps.missing or gaps.declared):
            return
        places = dict(zip(self.texts.to_pylist(), range(len(self.texts)), strict=True))
        seen = [text for text, at in places.items() if self.known[at]]
        texts = list(dict.fromkeys([*self.declared.labels, *seen]))
        open_ = [text for text in texts if not gaps.code(text, 0, False)]
        guessed = no_answers(open_, gaps.suspects) if are_few else []
        for text in texts:
            at = places.get(text)
            if code := gaps.code(text, 0 if at is None else self.counts[at], text in guessed):
                self.missing.append(code)
                if at is not None and code.source != "offered":
                    self.known[at], self.coded[at] = False, True

    def _column(
        self, kind: Kind, data: Any, notices: list[str], order: Order | None, notation: Notation
    ) -> Column:
        notices = code_notices(self.name, (code for code in self.missing if code.count)) + notices
        data, codes = pd.Series(data, name=self.name), tuple(self.missing)
        aliases = self.declared.aliases
        column = Column(self.name, kind, data, order, tuple(notices), notation, codes, aliases)
        return replace(column, guesses=frozenset(self.guesses))

    def _share(self, which: Bools) -> float:
        return float(self.counts[which & self.known].sum() / max(self.counts[self.known].sum(), 1))

    def _some(self, which: Bools, most: int = 3) -> str:
        examples = self.texts.take(np.flatnonzero(which)[:most]).to_pylist()
        return f"{counted(self.counts[which].sum(), 'cell')} like {names(examples)}"

    def _gaps(self, which: Bools) -> list[str]:
        which = which & ~self.coded & np.array(pc.not_equal(self.texts, ""))
        return [f"{quoted(self.name)}: {self._some(which)} read as missing."] if which.any() else []

    def are_lengths(self, habits: Habits) -> bool:
        first = np.flatnonzero(self.known)[:_SAMPLE]
        if found := durations.are_lengths(self.texts.take(first).to_pylist()):
            self.guesses.add("notation")
        return found and habits.notation

    def as_hours(self) -> Column:
        notation = Notation(unit=durations.UNIT)
        values = np.where(self.coded, np.nan, read_numbers(self.texts, notation, None)[0])
        notices = [_hours_notice(self.name), *self._gaps(np.isnan(values))]
        return self._column("numeric", values[self.codes], notices, None, notation)

    def are_dates(self) -> bool:
        first = np.flatnonzero(self.known)[:_SAMPLE]
        dated = dates.looks_like_date(self.texts.take(first).to_pylist())
        return bool(self.counts[first][dated].sum() > 0.6 * self.counts[first].sum())

    def as_dates(self, habits: Habits) -> Column:
        texts = self.texts.to_pylist()
        day_first, notices = dates.day_comes_first(texts), []
        if day_first is None:
            day_first = habits.day_first is not False
            if habits.day_first is None:
                self.guesses.add("day first")
                notices.append(
                    f"{quoted(self.name)}: its dates could go either way; the day was taken to "
                    "come first."
                )
        parsed = dates.parse_dates(texts, day_first)
        notices += self._gaps(np.array(parsed.isna()))
        if month := dates.short_month(texts):
            notices.append(f"{quoted(self.name)}: {quoted(month)} was read as a month and a year.")
        data = parsed.where(~self.coded)[self.codes]
        return self._column("date", data, notices, None, Notation(day_first=day_first))

    def as_numbers(self, habits: Habits, insist: bool) -> Column | None:
        bare, bounds = without_bounds(self.texts)
        spelled = spell_numbers(bare)
        comma = habits.comma if habits.forced or not spelled.lean else spelled.lean > 0
        factors = spelled.magnitudes()
        values, unit_of = spelled.values(comma) * factors, np.where(factors > 1, "", spelled.units)
        if len(set(unit_of[spelled.is_rank])) > 1 and (insist or self.known.sum() > FEW_VALUES):
            self.guesses.add("notation")
            unit_of = np.where(spelled.is_rank & habits.notation, "", unit_of)
        parsed = ~np.isnan(values) & ~self.coded
        units = Counter(unit_of[parsed & (unit_of != "")].tolist()).most_common(1)
        with_unit = parsed & (unit_of == units[0][0]) if units else np.zeros_like(parsed)
        usable = with_unit | (parsed & (unit_of == ""))
        if not insist and (
            not self._are_numbers(usable, with_unit | bounds)
            or self._is_a_scale(values[usable], ~usable | bounds)
        ):
            return None
        notices = self._gaps(~usable) + self._guessed_mark(spelled, values, habits)
        if (rewritten := usable & (bounds | (factors > 1) | (spelled.is_rank & ~with_unit))).any():
            notices.append(f"{self._read_as(int(rewritten.argmax()), values)}.")
        unit = units[0][0] if units else ""
        percent = unit == "%" and self._share(with_unit) > 0.5
        if unit == "%":
            # As a spreadsheet stores them, so that its CSV and its xlsx agree.
            if percent:
                values = values / 100
            elif values[usable & ~with_unit].max(initial=0) <= 1:
                values = np.where(with_unit, values / 100, values)
            notices.append(f"{self._read_as(int(with_unit.argmax()), values)}.")
        elif units:
            notices.append(
                f"{quoted(self.name)}: the unit was dropped from {self._some(with_unit, 1)}."
            )
        data = np.where(usable, values, np.nan)[self.codes]
        whole = not habits.forced and _are_whole(values[usable])
        notation = Notation(comma, percent, unit.strip("%"), bool((factors > 1).any()), whole)
        notation = replace(notation, money="" if unit else money_pattern(self.texts))
        column = self._column("numeric", data, notices, None, notation)
        return replace(column, cells_with_unit=int(self.counts[with_unit].sum()))

    def _read_as(self, at: int, values: Floats) -> str:
        return (
            f"{quoted(self.name)}: {quoted(self.texts[at].as_py())} was read as {label(values[at])}"
        )

    def _is_a_scale(self, numbers: Floats, odd: Bools) -> bool:
        """Whole numbers with a few named steps, like "None" or "10 (best)", which are no strays."""
        if self.known.sum() > limits.CLASSES or not np.isfinite(numbers).all():
            return False
        counts = dict(zip(self.texts.to_pylist(), self.counts.tolist(), strict=True))
        # Beside a 0, "None" is a program's word for a gap.
        steps = [
            text
            for text in self.texts.filter(self.known & odd).to_pylist()
            if not is_no_answer(text)
            and not (text.casefold() == "none" and numbers.min(initial=2) != 1)
        ]
        if not steps or (numbers % 1).any():
            return False
        plain = self.texts.filter(self.known & ~odd).to_pylist()
        recurs = self.known.sum() <= FEW_VALUES and any(counts[text] > 2 for text in steps)
        named_ends = len(steps) == 2 and positions_on_scale(steps)
        return bool(recurs or named_ends or find_order([*plain, *steps]))

    def _are_numbers(self, usable: Bools, marked: Bools) -> bool:
        if self.known.sum() > FEW_VALUES:
            return self._share(usable) >= (0.5 if usable.sum() > FEW_VALUES else 0.8)
        odd = self.texts.filter(self.known & (~usable | marked)).to_pylist()
        if any(has_open_end(text) and re.search(r"\d", text) for text in odd):
            return False
        # "2, 2a, 3, 3a" are stages, but "3 kg" among numbers is a number.
        glued = any(re.fullmatch(r"\d+[a-e]", text, re.IGNORECASE) for text in odd)
        return not self.known.any() or (self._share(usable) >= 0.8 and not glued)

    def _guessed_mark(self, spelled: Spellings, values: Floats, habits: Habits) -> list[str]:
        doubtful = spelled.ambiguous & (~spelled.has_point | habits.comma)
        if spelled.lean or habits.forced or not doubtful.any():
            return []
        if not habits.evident:
            self.guesses.add("decimal")
        advice = (
            "as the other columns suggest"
            if habits.evident
            else "but could be meant otherwise: check the decimal mark"
        )
        return [f"{self._read_as(int(doubtful.argmax()), values)}, {advice}."]

    def as_labels(self, kind: Kind | None) -> Column:
        texts = [" ".join(text.split()) for text in self.texts.to_pylist()]
        gone = {code.text for code in self.missing if code.source != "offered"}
        declared = [text for text in self.declared.labels if text not in gone]
        key_of = key_among(declared)
        keys = [key_of(text) for text in texts]
        spelling = {key_of(text): text for text in declared}
        for at in np.argsort(-self.counts, kind="stable").tolist():
            if self.known[at]:
                spelling.setdefault(keys[at], texts[at])
        order = _order_of(list(spelling.values()), self.declared)
        # Sorted by key, so that neither the order of rows nor a spelling changes any result.
        categories = list(order.labels) if order else [spelling[key] for key in sorted(spelling)]
        code_of = {key_of(text): code for code, text in enumerate(categories)}
        codes = np.where(self.known, [code_of.get(key, -1) for key in keys], -1)
        notices = self._gaps(~self.known)
        respelled = [
            t
            for t, key, ok in zip(texts, keys, self.known, strict=True)
            if ok and spelling[key] != t
        ]
        if respelled:
            notices.append(
                f"{quoted(self.name)}: {counted(len(respelled), 'spelling')} joined another, "
                f"as {quoted(respelled[0])} did {quoted(spelling[key_of(respelled[0])])}."
            )
        if kind is None:
            own = find_order(categories) if len(categories) > 2 else None
            kind = "ordinal" if own and own.is_sure else "nominal"
        data = pd.Categorical.from_codes(
            codes[self.codes], categories, ordered=kind == "ordinal" and order is not None
        )
        return self._column(kind, data, notices, order, PLAIN)


def _order_of(labels: list[str], declared: Declared) -> Order | None:
    if not declared.labels:
        return find_order(labels)
    if declared.order == "firm":
        return Order(tuple(labels), FILE)
    if declared.order == "listed":
        return find_order(labels, declared=True)
    # Levels that are not in the order of the alphabet were put so by someone.
    is_arranged = labels != sorted(labels) and labels != sorted(labels, key=str.casefold)
    return find_order(labels) or (Order(tuple(labels), FILE, False) if is_arranged else None)
