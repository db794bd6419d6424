"""Bounds that open up for cases unlike the training rows."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from cautious.aliases import Floats, Rows
from cautious.credal.prediction import Bounds
from cautious.learners.base import Located

# When s times the remoteness past 1 reaches this, half of each bound is given up.
_HALF_WAY = 4


def doubt(remoteness: Floats, s: float) -> Floats:
    """The share of each bound that gives way to ignorance: 0 for a usual row, and at s = 0."""
    excess = s * np.maximum(remoteness - 1, 0)
    return excess / (excess + _HALF_WAY)


@dataclass(frozen=True)
class Widened:
    """Any located rows, with each interval mixed with [0, 1]. The precise estimate stays."""

    located: Located
    remoteness: Floats

    @property
    def width(self) -> int:
        return self.located.width + 1

    def bounds(self, s: float) -> Bounds:
        bounds, share = self.located.bounds(s), doubt(self.remoteness, s)[:, None]
        if not share.any():
            return bounds
        upper = bounds.upper + share * (1 - bounds.upper)
        return Bounds((1 - share) * bounds.lower, bounds.precise, upper)

    def take(self, rows: Rows) -> Self:
        return replace(self, located=self.located.take(rows), remoteness=self.remoteness[rows])
