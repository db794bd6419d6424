"""A pruned CART for each split, with an interval in every leaf."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from cautious.aliases import Floats, Ints
from cautious.cart.selection import Growth, prune_by_cv
from cautious.cart.sequence import UNPRUNED, Subtree
from cautious.credal.splits import Split
from cautious.features.design_matrix import DesignMatrix
from cautious.features.training import Features, Training
from cautious.learners.base import Learner, LocatedInCells, dirichlet_interval
from cautious.learners.evidence import PathEvidence, PathStep
from cautious.learners.preload import load_scikit_learn
from cautious.options import Option

PRUNING = Option(
    "pruning",
    "cv",
    "Pruning",
    "How each tree's size is chosen: see the Pruning lab.",
    choices={"cv": "Cross-validation", "jump": "Jump", "plateau": "Plateau", "none": "None"},
)
_GROWTH = Growth("entropy", min_leaf=5)
_JUMP_ALPHA = 0.01


@dataclass(frozen=True)
class SplitTree:
    """One split's tree; None if no training row has one of its classes. Label 0 is side A."""

    tree: Subtree | None

    @property
    def counts(self) -> Floats:
        return np.zeros((1, 2)) if self.tree is None else self.tree.grown.counts

    def leaves(self, matrix: Floats) -> Ints:
        return np.zeros(len(matrix), int) if self.tree is None else self.tree.apply(matrix)

    def intervals(self, s: float) -> Floats:
        return dirichlet_interval(self.counts[:, 0], self.counts.sum(axis=1), s)


class CredalTree(Learner):
    """A leaf with a rows of side A and b of side B gives [a, a + s] / (a + b + s).

    Parameters
    ----------
    pruning : "cv", "jump", "plateau" or "none".
    """

    name, title, code = "tree", "Pruned trees", "Tree"
    help = "Reasons as a few yes/no tests. Rarely hesitates, even where it is wrong."
    band_help = "How far s more rows could move the shares in this case's leaves."
    evidence_help = "The tests that this row passes, and the training rows that pass them too."
    options = (PRUNING,)
    slow = True
    search_budget = 300_000

    @classmethod
    def build(cls, options: Mapping[str, Any]) -> Self:
        load_scikit_learn()
        return cls(**options)

    def __init__(self, pruning: str = PRUNING.default) -> None:
        self.pruning = pruning

    def fit(self, training: Training, seed: int = 0) -> Self:
        PRUNING.check(self.pruning)
        self.design_ = DesignMatrix(training)
        self.matrix_ = self.design_.transform(training.features)
        self.ranks_, self.weights_, self.groups_ = training.ranks, training.weights, training.groups
        self.seed_ = seed
        # There are about m^3 / 6 splits, so each tree is grown when a model first asks for it.
        self.trees_: dict[Split, SplitTree] = {}
        return self

    def prepare(self, splits: Sequence[Split]) -> None:
        for split in splits:
            self._tree(split)

    def locate(self, features: Features, splits: Sequence[Split]) -> LocatedInCells:
        matrix = np.ascontiguousarray(self.design_.transform(features))
        trees = tuple(self._tree(split) for split in splits)
        return LocatedInCells(np.array([tree.leaves(matrix) for tree in trees]), trees)

    def evidence(self, case: Features, split: Split, s: float) -> PathEvidence:
        fitted = self._tree(split)
        node, steps = int(fitted.leaves(self.design_.transform(case))[0]), []
        while node and fitted.tree is not None:
            grown = fitted.tree.grown
            parent = int(grown.parent[node])
            feature, condition = self.design_.condition(
                grown.nodes.feature[parent],
                grown.nodes.threshold[parent],
                grown.left[parent] == node,
            )
            if np.isnan(case.values[0, feature]) and "unknown" not in condition:
                condition += " or unknown"
            steps.append(PathStep(feature, condition, tuple(fitted.counts[node].tolist())))
            node = parent
        steps.append(PathStep(None, "", tuple(fitted.counts[0].tolist())))
        return PathEvidence(tuple(reversed(steps)))

    def _tree(self, split: Split) -> SplitTree:
        if split not in self.trees_:
            self.trees_[split] = SplitTree(self._grow(split))
        return self.trees_[split]

    def _grow(self, split: Split) -> Subtree | None:
        rows = np.flatnonzero((self.ranks_ >= split.first) & (self.ranks_ <= split.last))
        if not len(rows):
            return None
        labels = (self.ranks_[rows] > split.cut).astype(int)
        data = self.matrix_[rows], labels, self.weights_[rows], self.seed_
        if self.pruning == "cv":
            groups = None if self.groups_ is None else self.groups_[rows]
            return prune_by_cv(_GROWTH, *data, groups=groups)
        grown = _GROWTH.grow(*data)
        if self.pruning == "none":
            return grown.at(UNPRUNED)
        size = grown.path.jump(_JUMP_ALPHA) if self.pruning == "jump" else grown.path.plateau()
        return grown.with_leaves(size)
