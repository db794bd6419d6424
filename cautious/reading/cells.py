"""A file's cells, before anything is known of what they mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
import pyarrow as pa

from cautious.aliases import Ints
from cautious.reading import limits
from cautious.reading.recipe import Reading


@dataclass
class Cells:
    """Named Arrow columns: text, or numbers and dates where the format types them.

    `reading` has every guess filled in. `declared` holds the categories that the file lists,
    `left_out` why a column is no feature, and `questions` a survey's full wording.
    """

    names: list[str]
    columns: list[pa.ChunkedArray]
    reading: Reading
    notices: list[str] = field(default_factory=list)
    sheets: tuple[str, ...] = ()
    declared: dict[str, tuple[str, ...]] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    questions: dict[str, str] = field(default_factory=dict)


class Grid:
    """Rows of text, titles and headers included, gathered into columns within the limits."""

    def __init__(self) -> None:
        self.chunks: list[list[pa.Array]] = []
        self._lengths: list[Ints] = []
        self.height = 0

    def add_rows(self, rows: Sequence[list[str]]) -> None:
        lengths = np.array([len(row) for row in rows], np.int32)
        for row in rows:
            while row and not row[-1]:
                row.pop()
        limits.check_shape(0, max(map(len, rows), default=0))
        columns = [pa.array(cells, pa.string()) for cells in zip_longest(*rows, fillvalue="")]
        self.add_columns(columns, lengths)

    def add_columns(self, columns: list[pa.Array], lengths: Ints) -> None:
        self.chunks += [[] for _ in columns[len(self.chunks) :]]
        self.height += len(lengths)
        limits.check_shape(self.height - limits.HEADER_ROWS, len(self.chunks))
        for chunks, column in zip_longest(self.chunks, columns):
            if not chunks and self.height > len(lengths):
                chunks.append(pa.repeat("", self.height - len(lengths)))
            chunks.append(pa.repeat("", len(lengths)) if column is None else column)
        self._lengths.append(lengths)

    @property
    def lengths(self) -> Ints:
        """How many cells each row had in the file, empty ones included."""
        return np.concatenate([np.empty(0, np.int32), *self._lengths])


def unique_names(names: Iterable[str]) -> tuple[list[str], list[str]]:
    """Tidy names, with blanks filled and repeats numbered; and the names that were repeated."""
    tidy = [" ".join(name.split()) or f"column {at}" for at, name in enumerate(names, 1)]
    taken, result, repeated = set(tidy), {}, []
    for at, name in enumerate(tidy):
        unique, copy = name, 1
        if name in result:
            repeated.append(name)
            while unique in taken:
                copy += 1
                unique = f"{name} ({copy})"
        taken.add(unique)
        result[unique] = at
    return list(result), list(dict.fromkeys(repeated))
