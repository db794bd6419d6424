"""Which features matter overall: the held-out u65 lost when each is shuffled."""

import numpy as np

from cautious.aliases import Floats
from cautious.credal.precise import u65
from cautious.decisions.base import Decider
from cautious.features.training import Features, Training
from cautious.models.model import Model

_BATCH_CELLS = 4_000_000


def shuffle_losses(
    model: Model, unseen: Training, decider: Decider, rng: np.random.Generator
) -> Floats:
    """The mean u65 lost on one fold's rows, for each feature."""
    values, columns = unseen.features.values, unseen.features.columns
    n, p = values.shape

    def mean_u65(copies: Floats) -> Floats:
        sets = model.sets(Features(copies, columns), decider).reshape(-1, n, model.n_classes)
        discounted = sets[:, np.arange(n), unseen.ranks] / sets.sum(axis=2)
        return np.average(u65(discounted), axis=1, weights=unseen.weights)

    donors = rng.permutation(n)
    scores = np.full(p, baseline := mean_u65(values)[0])
    altered = np.flatnonzero(~np.isclose(values[donors], values, 0, 0, equal_nan=True).all(axis=0))
    size = max(_BATCH_CELLS // values.size, 1)
    for start in range(0, len(altered), size):
        batch = altered[start : start + size]
        copies = np.tile(values.T, len(batch)).T
        for copy, feature in enumerate(batch):
            copies[copy * n : (copy + 1) * n, feature] = values[donors, feature]
        scores[batch] = mean_u65(copies)
    return baseline - scores
