"""The protocol that every learner follows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Protocol, Self

import numpy as np

from cautious.aliases import Floats, Ints, Rows
from cautious.credal.prediction import Bounds
from cautious.credal.splits import Split
from cautious.features.training import Features, Training
from cautious.learners.evidence import Evidence
from cautious.learners.parameters import Parameters


class Located(Protocol):
    """Rows placed among the training rows, for some splits. Only s is left to apply."""

    @property
    def width(self) -> int:
        """How many numbers a row holds."""

    def bounds(self, s: float) -> Bounds: ...

    def take(self, rows: Rows) -> Self: ...


class Learner(Parameters, ABC):
    """Fitted once, then asked about any rows, splits and s."""

    # How many variations on one case a search can try in about a second.
    search_budget: ClassVar[int]

    @abstractmethod
    def fit(self, training: Training, seed: int = 0) -> Self: ...

    def prepare(self, splits: Sequence[Split]) -> None:
        """Finish any fitting that these splits need, so that predicting changes nothing."""

    @abstractmethod
    def locate(self, features: Features, splits: Sequence[Split]) -> Located:
        """Do all the work on these rows that does not depend on s."""

    def locate_training(self, training: Training, rows: Ints, splits: Sequence[Split]) -> Located:
        """`locate` for some of the rows that it was fitted on, out of fold where it can be."""
        return self.locate(training.features.take(rows), splits)

    @abstractmethod
    def evidence(self, case: Features, split: Split, s: float) -> Evidence:
        """What lies behind one row's interval."""

    def cuts(self, feature: int) -> Floats | None:
        """A numeric feature's bins, if the learner sees nothing finer."""
        return None


class CellTable(Protocol):
    """One split's cells of training rows: a tree's leaves, or groups of scores."""

    def intervals(self, s: float) -> Floats:
        """Lower, precise and upper P(side A), shape (3, cells)."""


@dataclass(frozen=True)
class LocatedInCells:
    """Each row's cell for each split, shape (splits, rows)."""

    cells: Ints
    tables: tuple[CellTable, ...]

    @property
    def width(self) -> int:
        return len(self.cells)

    def bounds(self, s: float) -> Bounds:
        stacked = np.empty((3, *self.cells.shape))
        for index, table in enumerate(self.tables):
            stacked[:, index] = table.intervals(s).take(self.cells[index], axis=1)
        return Bounds(*stacked.transpose(0, 2, 1))

    def take(self, rows: Rows) -> Self:
        return replace(self, cells=self.cells[:, rows])


def dirichlet_interval(successes: Floats, totals: Floats, s: float) -> Floats:
    """Lower, precise and upper share, stacked, if s unseen rows could fall either way."""
    unseen = np.array([0, 0.5, 1]).reshape(3, *[1] * np.ndim(successes))
    with np.errstate(invalid="ignore"):
        return np.where(totals + s > 0, (successes + s * unseen) / (totals + s), unseen)
