"""The shape of a dichotomy tree: searched, fixed, or given."""

from functools import partial

import numpy as np

from cautious.credal.splits import (
    Structure,
    balanced,
    chain,
    grow_structure,
    splits_of_range,
    splits_of_tree,
)
from cautious.errors import InputError, check_choice, check_number
from cautious.features.training import Training
from cautious.learners.base import Learner

TREE_SHAPES = ("search", "balanced", "chain")
_BLOCK_ROWS = 8192


def choose_structure(
    tree: str | Structure, learner: Learner, training: Training, search_s: float
) -> Structure:
    """The structure that `tree` names or gives, for a learner fitted on `training`."""
    m = training.n_classes
    if not isinstance(tree, str):
        if (leaves := len(splits_of_tree(tree)) + 1) != m:
            raise InputError(f"tree has {leaves} leaves, but there are {m} classes.")
        return tree
    check_choice("tree", tree, TREE_SHAPES)
    if tree != "search":
        return balanced(m) if tree == "balanced" else chain(m)
    check_number("search_s", search_s, 0)
    return grow_structure(0, m - 1, partial(_best_cut, learner, training, search_s))


def _best_cut(learner: Learner, training: Training, s: float, first: int, last: int) -> int:
    """The cut with the highest binary u65 on the node's training rows; the lowest on ties."""
    rows = np.flatnonzero((training.ranks >= first) & (training.ranks <= last))
    splits = splits_of_range(first, last)
    totals = np.zeros(len(splits))
    for start in range(0, len(rows), _BLOCK_ROWS):
        block = rows[start : start + _BLOCK_ROWS]
        bounds = learner.locate_training(training, block, splits).bounds(s)
        on_left = training.ranks[block] <= np.arange(first, last)[:, None]
        says_left, says_right = bounds.lower.T > 0.5 + 1e-12, bounds.upper.T < 0.5 - 1e-12
        right = (says_left & on_left) | (says_right & ~on_left)
        totals += (right + 0.65 * ~(says_left | says_right)) @ training.weights[block]
    return first + int(np.argmax(totals >= totals.max() * (1 - 1e-12)))
