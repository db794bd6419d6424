"""Scoring held-out rows under many decisions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from cautious.aliases import Floats, Ints, Rows
from cautious.decisions.base import Decider
from cautious.evaluation.scores import Tally, stack, summarise, tally
from cautious.models.model import Batch


@dataclass(frozen=True)
class HeldOut:
    """One fold's rows, as read by the model that did not see them."""

    batch: Batch
    ranks: Ints
    weights: Floats

    def tally(self, decider: Decider) -> Tally:
        return tally(self.batch.answers(decider), self.ranks, self.weights)

    def take(self, rows: Rows) -> "HeldOut":
        return HeldOut(self.batch.take(rows), self.ranks[rows], self.weights[rows])


def sweep(folds: Iterable[HeldOut], deciders: Sequence[Decider]) -> pd.DataFrame:
    """A row of scores for each decision. Only counts are kept, so memory does not grow with s."""
    by_fold = [[fold.tally(decider) for decider in deciders] for fold in folds]
    return pd.DataFrame(
        {"s": float(decider.s), **summarise(stack(tallies), decider.cost)}
        for decider, tallies in zip(deciders, zip(*by_fold, strict=True), strict=True)
    )
