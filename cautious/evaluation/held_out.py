"""Scoring held-out rows under many decisions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from cautious.aliases import Floats, Ints, Rows
from cautious.evaluation.scores import Tally, stack, summarise, tally
from cautious.models.decision import Decision
from cautious.models.model import Cases


@dataclass(frozen=True)
class HeldOut:
    """One fold's rows, as read by the model that did not see them."""

    cases: Cases
    ranks: Ints
    weights: Floats

    def tally(self, decision: Decision) -> Tally:
        return tally(self.cases.answers(decision), self.ranks, self.weights)

    def take(self, rows: Rows) -> "HeldOut":
        return HeldOut(self.cases.take(rows), self.ranks[rows], self.weights[rows])


def sweep(folds: Iterable[HeldOut], decisions: Sequence[Decision]) -> pd.DataFrame:
    """A row of scores for each decision. Only counts are kept, so memory does not grow with s."""
    by_fold = [[fold.tally(decision) for decision in decisions] for fold in folds]
    return pd.DataFrame(
        {"s": float(decision.s), **summarise(stack(tallies), decision.cost)}
        for decision, tallies in zip(decisions, zip(*by_fold, strict=True), strict=True)
    )
