"""Which of a table's last rows are notes or summaries, and not cases."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cautious.aliases import Bools, Ints
from cautious.reading import limits
from cautious.reading.layout.header import looks_numeric
from cautious.reading.values.column_reader import Habits, plain_numbers
from cautious.reading.values.numbers import spell_numbers

_SUMMARY = re.compile(
    r"(?i)((grand |sub)?totals?|sum|summe|gesamt|average|avg|mean|median|mittelwert"
    r"|st(an)?d(ard)?\.? ?(dev(iation)?)?|stdev)\s*:?"
)
# These may be names too, so they count only near one of the above.
_WEAK_SUMMARY = re.compile(r"(?i)(min(imum)?|max(imum)?|count|n|sd)\s*:?")
_NOTE = re.compile(r"(?i)(sources?|notes?|quelle)\s*:.*|\(\d+ rows?\)")
_MOST_SUMMED = 100_000


def footer(columns: list[pa.ChunkedArray], filled: Bools, body: Ints) -> list[str]:
    """The first cell of each such row, from the top down."""

    def first_cell(row: int) -> tuple[int, str]:
        at = int(filled[:, row].argmax())
        return at, columns[at][row].as_py()

    has_summary = any(_SUMMARY.fullmatch(first_cell(row)[1]) for row in body[-8:])
    end, found = len(body), list[str]()
    while end > max(2, len(body) - limits.HEADER_ROWS) and len(columns) > 1:
        row = body[end - 1]
        at, text = first_cell(row)
        alone = filled[:, row].sum() == 1 and at == filled[:, body[0]].argmax()
        # A lone name may be a case with nothing known yet; a note is set apart, or is a phrase.
        apart = (np.diff(body[max(end - 6, 0) : end]) > 1).any()
        is_phrase = re.search(r"[:#*`]|( .+){2}", text)
        is_note = _NOTE.fullmatch(text) or (
            alone and (apart or is_phrase) and not looks_numeric(text)
        )
        is_summary = _SUMMARY.fullmatch(text) or (has_summary and _WEAK_SUMMARY.fullmatch(text))
        if not (is_note or is_summary or _holds_sums(columns, filled, body[:end])):
            break
        if pc.any(pc.equal(columns[at].slice(body[0], row - body[0]), text)).as_py():
            break
        end, found = end - 1, [text, *found]
    return found


def _holds_sums(columns: list[pa.ChunkedArray], filled: Bools, rows: Ints) -> bool:
    """Whether each filled cell of the last row is the sum of several cells above it."""
    if not 5 < len(rows) < _MOST_SUMMED:
        return False
    for at in np.flatnonzero(filled[:, rows[-1]]):
        if not looks_numeric(columns[at][rows[-1]].as_py()):
            return False
        cells = columns[at].take(rows)
        if (values := plain_numbers(cells, Habits())) is None:
            spelled = spell_numbers(cells.combine_chunks())
            values = spelled.values(spelled.lean > 0)
        values = np.nan_to_num(values, posinf=0, neginf=0)
        if np.count_nonzero(values) < 5 or not np.isclose(values[:-1].sum(), values[-1], 1e-3):
            return False
    return True
