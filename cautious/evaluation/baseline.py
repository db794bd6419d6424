"""The best answer that ignores the features, scored on the same folds."""

from dataclasses import dataclass

import numpy as np

from cautious.aliases import Ints
from cautious.credal.precise import best_utility_sets, u65
from cautious.features.folds import Folds


@dataclass(frozen=True)
class Baseline:
    """`ranks` are the classes of that answer on all rows."""

    ranks: tuple[int, ...]
    u65: float


def blind_baseline(ranks: Ints, folds: Folds, n_classes: int) -> Baseline:
    """Each fold always gets the set with the best u65 on the other folds' rows."""
    cells = folds.fold * n_classes + ranks[folds.rows]
    held_out = np.bincount(cells, folds.weights, folds.count * n_classes).reshape(-1, n_classes)
    seen = np.vstack([held_out.sum(axis=0) - held_out, held_out.sum(axis=0)])
    *by_fold, overall = best_utility_sets(seen / seen.sum(axis=1, keepdims=True))
    pay = sum(
        u65(1 / kept.sum()) * (rows @ kept) for kept, rows in zip(by_fold, held_out, strict=True)
    )
    return Baseline(tuple(np.flatnonzero(overall).tolist()), float(pay / held_out.sum()))
