"""Where a numeric feature's values lie on a chart, and which of them are worth suggesting."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from cautious.aliases import Floats

_MOST_MARKS = 500
_STRETCHED_KNOTS = 13
# Skewed: the middle half of the rows, or a half at one end, takes less than this of the range.
_CROWDED = 0.125


@dataclass(frozen=True)
class Ruler:
    """`knots` are the values at even positions from 0 to 1: just the ends, unless it is skewed.

    Values are recorded with `decimals` places, and `round_to` places make a sensible step.
    """

    knots: tuple[float, ...]
    decimals: int
    round_to: int

    @classmethod
    def of(cls, values: Floats, weights: Floats) -> Self:
        """From two or more distinct values, increasing."""
        shares, extent = (weights.cumsum() - weights / 2) / weights.sum(), np.ptp(values)
        low, lower, median, upper, high = np.interp([0.1, 0.25, 0.5, 0.75, 0.9], shares, values)
        knots = values[[0, -1]]
        if min(upper - lower, median - knots[0], knots[1] - median) < _CROWDED * extent:
            # A value that most rows share, such as 0, must not take most of the room.
            capped = np.minimum(weights, weights.sum() / 10)
            ranks = capped.cumsum() - capped / 2
            places = (ranks - ranks[0]) / np.ptp(ranks) + (values - values[0]) / extent
            knots = np.unique(np.interp(np.linspace(0, 2, _STRETCHED_KNOTS), places, values))
        round_to = -int(np.floor(np.log10((high - low or extent) / 25)))
        most = max(4, round_to + 2)
        # Single precision may have blurred them, but a serial number's last digits are no blur.
        blur = np.minimum(1e-7 * abs(values), 10.0**-most / 10)
        exact = (d for d in range(most) if (abs(values - values.round(d)) <= blur).all())
        decimals = next(exact, most)
        return cls(tuple(knots.tolist()), decimals, min(round_to, decimals))

    @property
    def is_stretched(self) -> bool:
        return len(self.knots) > 2

    def place(self, values: ArrayLike) -> Floats:
        """Positions from 0 to 1. A value past an end is at that end."""
        return np.interp(np.asarray(values), self.knots, np.linspace(0, 1, len(self.knots)))

    def value_at(self, positions: ArrayLike) -> Floats:
        return np.interp(np.asarray(positions), np.linspace(0, 1, len(self.knots)), self.knots)

    def marks(self) -> Floats:
        """Round values across the range, increasing."""
        step = 10.0**-self.round_to
        if self._steps <= _MOST_MARKS:
            marks = np.arange(np.floor(self.knots[0] / step), self.knots[-1] / step + 1) * step
        else:
            marks = self.value_at(np.linspace(0, 1, _MOST_MARKS))
            steps = 10 ** np.round(np.log10(np.maximum(np.gradient(marks), step)))
            marks = (marks / steps).round() * steps
        return self.within(np.unique(marks.round(self.round_to)))

    @property
    def marks_every_value(self) -> bool:
        """Whether `marks` holds all that could be recorded within the range."""
        return self.round_to == self.decimals and self._steps <= _MOST_MARKS

    def beside(self, thresholds: Floats) -> Floats:
        """The recordable values on both sides of each threshold, increasing."""
        near = thresholds[:, None] + np.array([-1, 0, 1]) * 10.0**-self.decimals
        return self.within(np.unique(near.round(self.decimals)))

    def within(self, values: Floats) -> Floats:
        return values[(values >= self.knots[0]) & (values <= self.knots[-1])]

    def ticks(self, count: int) -> Floats:
        """About `count` of the roundest values that lie evenly along the ruler."""
        if not self.is_stretched:
            least = np.ptp(self.knots) / (count + 1)
            steps = 10 ** np.floor(np.log10(least)) * np.array([1, 2, 5, 10])
            step = steps[steps >= least][0]
            multiples = np.arange(np.floor(self.knots[0] / step), self.knots[1] / step + 1)
            return self.within((multiples * step).round(self.decimals))
        ticks = []
        for position in np.linspace(0, 1, count):
            value = self.value_at(position)
            places = range(self.round_to - 4, self.decimals + 1)
            rounded = self.within(
                np.array([np.round(value * half, d) / half for d in places for half in (1, 2)])
            )
            near = abs(self.place(rounded) - position) < 0.25 / (count - 1)
            ticks += rounded[near & (rounded == rounded.round(self.decimals))][:1].tolist()
        return np.unique(ticks)

    @property
    def _steps(self) -> float:
        return (self.knots[-1] - self.knots[0]) * 10.0**self.round_to
