"""What a decision rule needs from a credal set."""

from abc import ABC, abstractmethod
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from cautious.aliases import Floats, Rows
from cautious.errors import InputError

SLACK = 1e-9


class CredalSet(ABC):
    """One set of distributions over the classes for each of n rows.

    Bounds are stored column by column, since every formula loops over classes and never rows.
    """

    lower: Floats
    upper: Floats
    n_classes: int

    def __len__(self) -> int:
        return len(self.lower)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self)} rows, {self.n_classes} classes>"

    def take(self, rows: Rows) -> Self:
        """The credal sets of some of the rows."""
        taken = copy(self)
        taken.lower, taken.upper = self.lower[rows], self.upper[rows]
        return taken

    @abstractmethod
    def lower_expectation(self, f: ArrayLike) -> Floats:
        """The least expected value of f, shape (m,), in each row's set: shape (n,)."""

    def upper_expectation(self, f: ArrayLike) -> Floats:
        """The greatest expected value of f, shape (m,), in each row's set: shape (n,)."""
        return 0.0 - self.lower_expectation(-self._function(f))

    @abstractmethod
    def minimiser(self, f: ArrayLike) -> Floats:
        """A distribution that attains the lower expectation of f, shape (n, m)."""

    @abstractmethod
    def best_rival_margins(self) -> Floats:
        """Under 0/1 cost, the largest margin over each class wherever it is positive, (n, m)."""

    @abstractmethod
    def constraints(self) -> tuple[Floats, Floats]:
        """A of shape (n, c, m) and b of shape (n, c): the set is the distributions with Ap <= b."""

    def class_bounds(self) -> tuple[Floats, Floats]:
        """Each class's lower and upper probability, both of shape (n, m)."""
        return self.expectation_bounds(np.eye(self.n_classes))

    def expectation_bounds(self, functions: Floats) -> tuple[Floats, Floats]:
        """The lower and upper expectations of k functions, both of shape (n, k)."""
        return (
            np.array([self.lower_expectation(f) for f in functions]).T,
            np.array([self.upper_expectation(f) for f in functions]).T,
        )

    def _function(self, f: ArrayLike) -> Floats:
        values = np.asarray(f, dtype=float)
        if values.shape != (self.n_classes,) or not np.isfinite(values).all():
            raise InputError(f"f must be {self.n_classes} finite numbers, one a class; got {f!r}.")
        return values


def checked_bounds(lower: ArrayLike, upper: ArrayLike) -> tuple[Floats, Floats]:
    """Own copies of two arrays of probabilities, shape (n, k), with lower <= upper."""
    low = np.array(lower, dtype=float, ndmin=2, order="F")
    high = np.array(upper, dtype=float, ndmin=2, order="F")
    if low.shape != high.shape or low.ndim != 2 or not low.shape[1]:
        raise InputError(
            "lower and upper must have the same shape, (k,) or (n, k); "
            f"got {np.shape(lower)} and {np.shape(upper)}."
        )
    if low.size and not (low.min() >= 0 and high.max() <= 1 and (low <= high).all()):
        if not all(((side >= -SLACK) & (side <= 1 + SLACK)).all() for side in (low, high)):
            raise InputError("Bounds are probabilities: each must be a number from 0 to 1.")
        if (low > high + SLACK).any():
            row, column = np.argwhere(low > high + SLACK)[0]
            raise InputError(
                f"The lower bound {low[row, column]:g} is above its upper bound "
                f"{high[row, column]:g}, at position {column + 1}: no probability fits both."
            )
        high = high.clip(0, 1)
        low = low.clip(0, high)
    return low, high
