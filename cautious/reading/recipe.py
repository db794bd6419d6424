"""How to read a file. Wherever a field is None, the reader guesses and says what it guessed."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

Kind = Literal["numeric", "ordinal", "nominal", "date"]


@dataclass(frozen=True)
class Reading:
    """From bytes to cells. `header_row` counts from 1, and is 0 for no header."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    decimal: Literal[".", ","] | None = None
    day_first: bool | None = None


@dataclass(frozen=True)
class ColumnChoice:
    """What the user says about one column."""

    name: str
    use: bool | None = None
    kind: Kind | None = None
    order: tuple[str, ...] | None = None
    short_name: str | None = None
    cuts: tuple[float, ...] | None = None


@dataclass(frozen=True)
class Classes:
    """From the target's values to classes: an order, or cuts and names; then merges."""

    order: tuple[str, ...] | None = None
    cut: int | None = None
    cut_at: tuple[float, ...] | None = None
    names: tuple[str, ...] | None = None
    merges: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class Recipe:
    """`weight` is "" for no weights. `group` names a column whose rows share a fold."""

    reading: Reading = Reading()
    target: str | None = None
    classes: Classes = Classes()
    columns: tuple[ColumnChoice, ...] = ()
    weight: str | None = None
    weight_kind: Literal["counts", "survey"] | None = None
    group: str | None = None
    group_identical: bool = False

    @cached_property
    def _by_name(self) -> dict[str, ColumnChoice]:
        return {choice.name: choice for choice in self.columns}

    def column(self, name: str) -> ColumnChoice:
        return self._by_name.get(name) or ColumnChoice(name)

    def with_column(self, name: str, **changes: Any) -> "Recipe":
        """The recipe with some of one column's choices changed."""
        chosen = {**self._by_name, name: replace(self.column(name), **changes)}
        kept = (choice for key, choice in sorted(chosen.items()) if choice != ColumnChoice(key))
        return replace(self, columns=tuple(kept))

    @property
    def kinds(self) -> tuple[tuple[str, Kind], ...]:
        return tuple((choice.name, choice.kind) for choice in self.columns if choice.kind)
