"""One row's dominance graph."""

from dataclasses import dataclass

import numpy as np

from cautious.aliases import Bools, Floats, Ints
from cautious.credal.base import CredalSet
from cautious.credal.costs import Cost, cost_matrix, tie_tolerance
from cautious.credal.rules import margins


@dataclass(frozen=True)
class Dominance:
    """[l, k] is about class l outranking class k."""

    margins: Floats
    edges: Bools

    @property
    def direct_edges(self) -> Bools:
        """The edges that no chain of other edges implies."""
        return self.edges & ~(self.edges @ self.edges)

    @property
    def layers(self) -> Ints:
        """The longest chain of classes above each; 0 for the undominated."""
        depth = np.zeros(len(self.edges), int)
        for _ in self.edges:
            depth = np.where(self.edges, depth[:, None] + 1, 0).max(axis=0)
        return depth


def dominance(credal: CredalSet, cost: Cost = "zero_one") -> Dominance:
    """The graph of a credal set's first row."""
    matrix = cost_matrix(cost, credal.n_classes)
    values = margins(credal.take(slice(1)), matrix)[0]
    return Dominance(values, values > tie_tolerance(matrix))
