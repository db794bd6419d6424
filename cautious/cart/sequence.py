"""A grown tree and its weakest-link sequence under 0/1 loss.

scikit-learn's `ccp_alpha` prunes on impurity, which gives another sequence.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cautious.aliases import Bools, Floats, Ints
from cautious.cart.nodes import Nodes
from cautious.cart.path import TOLERANCE, PruningPath

# Below every constant, so that nothing collapses.
UNPRUNED = -1.0


def collapse_constants(left: Ints, right: Ints, errors: Floats) -> Floats:
    """For each node, the least C at which it is no longer split in T(C); -inf for a leaf.

    Children are numbered after their parent, and a leaf's are -1.
    """
    lefts, rights, cost = left.tolist(), right.tolist(), errors.tolist()
    own = [-np.inf] * len(lefts)
    # For each subtree, a heap of its collapses: (-constant, errors added, leaves removed).
    pending: list[list[tuple[float, float, int]]] = [[] for _ in lefts]
    inner = np.flatnonzero(left >= 0).tolist()
    for node in reversed(inner):
        smaller, heap = sorted((pending[lefts[node]], pending[rights[node]]), key=len)
        for collapse in smaller:
            heapq.heappush(heap, collapse)
        added, removed = max(cost[node] - cost[lefts[node]] - cost[rights[node]], 0.0), 1
        # A branch that would outlast this node goes together with it.
        while heap and -heap[0][0] >= added / removed:
            _, more_errors, more_leaves = heapq.heappop(heap)
            added, removed = added + more_errors, removed + more_leaves
        own[node] = added / removed
        heapq.heappush(heap, (-own[node], added, removed))
        pending[node] = heap
    for node in inner:
        for child in (lefts[node], rights[node]):
            own[child] = min(own[child], own[node])
    return np.array(own)


def pruning_path(collapse: Floats) -> PruningPath:
    """The sequence that these collapse constants give, the grown tree first."""
    inner = np.sort(collapse[collapse > -np.inf])
    ends = np.flatnonzero(np.diff(inner, append=np.inf) > TOLERANCE)
    return PruningPath([len(inner) + 1, *(len(inner) - ends)], [0.0, *inner[ends]])


class GrownTree:
    """A tree with each node's weight of the labels 0 and 1, ready to be pruned."""

    def __init__(self, nodes: Nodes, counts: Floats) -> None:
        self.nodes, self.counts = nodes, counts
        self.left, self.right, self.parent = nodes.left, nodes.right, nodes.parent
        self.collapse = collapse_constants(self.left, self.right, self.counts.min(axis=1))

    @cached_property
    def path(self) -> PruningPath:
        return pruning_path(self.collapse)

    def at(self, constant: float) -> "Subtree":
        """T(C): the smallest subtree that minimises errors + C x leaves."""
        return Subtree(self, self.collapse > constant + TOLERANCE)

    def with_leaves(self, leaves: int) -> "Subtree":
        """The tree of the sequence that has this size."""
        index = self.path.leaves.tolist().index(leaves)
        return self.at(self.path.constants[index] if index else UNPRUNED)

    def errors_at(self, constants: Floats, X: Floats, y: Ints, weights: Floats) -> Floats:
        """The errors of T(C) on other rows, for each of some increasing constants."""
        labels, wrong = self.counts.argmax(axis=1), np.zeros(len(self.nodes))
        for rows, nodes in self.nodes.descend(X):
            wrong += np.bincount(nodes, weights[rows] * (y[rows] != labels[nodes]), len(wrong))
        # A node is a leaf from its own constant until its parent's.
        starts = np.searchsorted(constants + TOLERANCE, self.collapse)
        ends = starts[self.parent]
        ends[0] = size = len(constants)
        changes = np.bincount(starts, wrong, size + 1) - np.bincount(ends, wrong, size + 1)
        return changes.cumsum()[:size]


@dataclass(frozen=True)
class Subtree:
    """A pruning of a grown tree: the nodes that are still split."""

    grown: GrownTree
    is_split: Bools

    @property
    def n_leaves(self) -> int:
        return int(self.is_split.sum()) + 1

    def apply(self, X: Floats) -> Ints:
        """The leaf of each row, as a node of the grown tree."""
        nodes, numbers = self.grown.nodes.pruned(self.is_split)
        return numbers[nodes.apply(X)]

    def predict(self, X: Floats) -> Ints:
        """The majority label, 0 on a tie."""
        return self.grown.counts.argmax(axis=1)[self.apply(X)]

    def walk(self, node: int = 0, depth: int = 0) -> Iterator[tuple[int, int]]:
        """Each node and its depth, in preorder."""
        yield node, depth
        if self.is_split[node]:
            yield from self.walk(int(self.grown.left[node]), depth + 1)
            yield from self.walk(int(self.grown.right[node]), depth + 1)

    def regions(self, box: Floats, node: int = 0) -> Iterator[tuple[Floats, int]]:
        """Each leaf's part of a box of shape (features, 2), and its label."""
        if not self.is_split[node]:
            yield box, int(self.grown.counts[node].argmax())
            return
        feature, threshold = self.grown.nodes.feature[node], self.grown.nodes.threshold[node]
        for child, edge in ((self.grown.left[node], 1), (self.grown.right[node], 0)):
            part = box.copy()
            part[feature, edge] = np.clip(threshold, *box[feature])
            yield from self.regions(part, int(child))
