"""The p-box: bounds on the cumulative distribution, as Frank & Hall's splits give them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from cautious.aliases import Bools, Floats
from cautious.credal.base import SLACK, CredalSet, checked_bounds
from cautious.errors import InputError


@dataclass(frozen=True)
class ChoquetStep:
    """One term of the Choquet integral: `rise` times the lower probability of `event`."""

    rank: int
    value: float
    rise: float
    event: Bools
    lower_probability: Floats


class PBox(CredalSet):
    """All distributions whose P(y <= k) lies between `lower` and `upper`.

    Both have shape (m,) or (n, m) and end in 1. Bounds that fall from one class to the next
    are repaired outwards.

    >>> box = PBox([0.1, 0.4, 0.5, 0.8, 1], [0.15, 0.5, 0.55, 0.95, 1])
    >>> box.lower_expectation([0, -1, 0, 1, 0]).round(2)
    array([-0.15])
    """

    def __init__(self, lower: ArrayLike, upper: ArrayLike) -> None:
        self.lower, self.upper = checked_bounds(lower, upper)
        self.n_classes = self.lower.shape[1]
        if (self.lower[:, -1] < 1 - SLACK).any():
            raise InputError("A p-box's last column is P(y <= the highest class), so it must be 1.")
        self.lower[:, -1] = self.upper[:, -1] = 1
        for k in range(1, self.n_classes):
            np.maximum(self.upper[:, k], self.upper[:, k - 1], out=self.upper[:, k])
            np.minimum(self.lower[:, -k - 1], self.lower[:, -k], out=self.lower[:, -k - 1])

    def lower_probability(self, event: Bools) -> Floats:
        """The least probability of a set of classes, given as a mask: shape (n,)."""
        total = np.zeros(len(self))
        for first, last in _runs(event):
            total += self._run_probability(first, last)
        return total

    def lower_expectation(self, f: ArrayLike) -> Floats:
        """The least expected value of f, shape (m,), in each row's box: shape (n,)."""
        values = self._function(f)
        levels = np.unique(values)
        # The Choquet integral, gathered by run: its level sets share fewer than m distinct runs.
        rises: dict[tuple[int, int], float] = {}
        for level, rise in zip(levels[1:], np.diff(levels), strict=True):
            for run in _runs(values >= level):
                rises[run] = rises.get(run, 0.0) + rise
        total = np.full(len(self), levels[0])
        for run, rise in rises.items():
            total += rise * self._run_probability(*run)
        return total

    def choquet_steps(self, f: ArrayLike) -> list[ChoquetStep]:
        """The integral behind `lower_expectation`, one class at a time from the least f."""
        values = self._function(f)
        event = np.ones(self.n_classes, bool)
        steps, previous = [], 0.0
        for rank in np.argsort(values, kind="stable").tolist():
            value = float(values[rank])
            probability = self.lower_probability(event)
            steps.append(ChoquetStep(rank, value, value - previous, event.copy(), probability))
            event[rank], previous = False, value
        return steps

    def minimiser(self, f: ArrayLike) -> Floats:
        masses = np.empty_like(self.lower)
        higher: Floats = np.zeros(len(self))
        for step in reversed(self.choquet_steps(f)):
            masses[:, step.rank] = step.lower_probability - higher
            higher = step.lower_probability
        return masses

    def class_bounds(self) -> tuple[Floats, Floats]:
        least, most = self.lower.copy(order="K"), self.upper.copy(order="K")
        least[:, 1:] -= self.upper[:, :-1]
        most[:, 1:] -= self.lower[:, :-1]
        return np.maximum(least, 0, out=least), most

    def best_rival_margins(self) -> Floats:
        gaps = self.lower[:, 1:] - self.upper[:, :-1]
        surest = np.maximum(self.lower[:, 0], gaps.max(axis=1, initial=0))
        margins = self.upper.copy(order="F")
        margins[:, 1:] -= self.lower[:, :-1]
        return np.subtract(surest[:, None], margins, out=margins)

    def constraints(self) -> tuple[Floats, Floats]:
        cumulative = np.tri(self.n_classes)[:-1]
        matrix = np.vstack([cumulative, -cumulative])
        limits = np.hstack([self.upper[:, :-1], -self.lower[:, :-1]])
        return np.broadcast_to(matrix, (len(self), *matrix.shape)), limits

    def _run_probability(self, first: int, last: int) -> Floats:
        before = self.upper[:, first - 1] if first else 0.0
        return np.maximum(self.lower[:, last] - before, 0)


def _runs(event: Bools) -> list[tuple[int, int]]:
    """The first and last class of each stretch of neighbours in an event."""
    runs: list[tuple[int, int]] = []
    for rank in np.flatnonzero(event).tolist():
        first = runs.pop()[0] if runs and runs[-1][1] == rank - 1 else rank
        runs.append((first, rank))
    return runs
