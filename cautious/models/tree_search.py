"""The shape of a dichotomy tree: searched, fixed, or given."""

from functools import partial

import numpy as np

from cautious.aliases import Bools, Floats, Ints
from cautious.credal.splits import (
    Split,
    Structure,
    balanced,
    chain,
    grow_structure,
    splits_of_tree,
)
from cautious.errors import InputError, check_choice, check_number
from cautious.features.training import Training
from cautious.learners.base import Learner, Locator

TREE_SHAPES = ("search", "balanced", "chain")
# Most cuts are out of the race after a short first block.
_FIRST_ROWS, _BLOCK_ROWS = 1024, 8192
# Standard errors behind the leader. The best cut is that far behind about once in a billion times.
_HOPELESS = 6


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
    shuffled = np.random.default_rng(0).permutation(len(training.ranks))
    best_cut = partial(_best_cut, learner.locator(training), training, shuffled, search_s)
    return grow_structure(0, m - 1, best_cut)


def _best_cut(
    locate: Locator, training: Training, shuffled: Ints, s: float, first: int, last: int
) -> int:
    """The cut with the highest binary u65 on the node's training rows; the lowest on ties.

    On a long table the cuts race on blocks of shuffled rows, and hopeless ones drop out early.
    """
    inside = (training.ranks >= first) & (training.ranks <= last)
    rows = shuffled[inside[shuffled]]
    racing = len(rows) > 4 * _FIRST_ROWS and not np.ptp(training.weights[rows])
    cuts = np.arange(first, last)
    totals, products = np.zeros(len(cuts)), np.zeros((len(cuts), len(cuts)))
    starts = [_FIRST_ROWS, 3 * _FIRST_ROWS] if racing else []
    starts += range(_BLOCK_ROWS, len(rows), _BLOCK_ROWS)
    for block in np.split(rows, starts) if len(rows) else ():
        splits = [Split(first, cut, last) for cut in cuts.tolist()]
        bounds = locate(block, splits).bounds(s)
        on_left = training.ranks[block] <= cuts[:, None]
        says_left, says_right = bounds.lower.T > 0.5 + 1e-12, bounds.upper.T < 0.5 - 1e-12
        right = (says_left & on_left) | (says_right & ~on_left)
        pay = np.where(says_left | says_right, right, 0.65)
        totals += pay @ training.weights[block]
        if racing:
            products += pay @ pay.T
            alive = _could_still_win(totals / training.weights[block[0]], products)
            cuts, totals, products = cuts[alive], totals[alive], products[np.ix_(alive, alive)]
            if len(cuts) == 1:
                break
    return int(cuts[np.argmax(totals >= totals.max() * (1 - 1e-12))])


def _could_still_win(totals: Floats, products: Floats) -> Bools:
    """From each cut's pay so far, and the sums of the products of two cuts' pay."""
    leader = totals.argmax()
    squared_gaps = products[leader, leader] + products.diagonal() - 2 * products[leader]
    return totals[leader] - totals <= _HOPELESS * np.sqrt(squared_gaps.clip(0) + 1)
