"""The sizes and penalty constants of a pruning sequence, and the two slope heuristics."""

import numpy as np
from numpy.typing import ArrayLike

from cautious.aliases import Bools, Floats
from cautious.errors import InputError

TOLERANCE = 1e-9


class PruningPath:
    """Tree i has `leaves[i]` leaves, and is the best for penalties from `constants[i]` on.

    >>> path = PruningPath([20, 14, 12, 9, 5, 4, 2, 1], [0, 1, 6, 6.5, 7, 17, 57, 60])
    >>> path.plateau(), path.jump(0.1)
    (4, 5)
    """

    def __init__(self, leaves: ArrayLike, constants: ArrayLike) -> None:
        sizes, self.constants = np.asarray(leaves, float), np.asarray(constants, float)
        if sizes.ndim != 1 or sizes.shape != self.constants.shape or not len(sizes):
            raise InputError("leaves and constants must be two lists of the same length.")
        if not (sizes % 1 == 0).all() or (np.diff(sizes) >= 0).any() or sizes[-1] < 1:
            raise InputError(f"leaves must be whole numbers that fall; got {leaves!r}.")
        if not np.isfinite(self.constants).all() or (self.widths < -TOLERANCE).any():
            raise InputError(f"constants must be finite and never fall; got {constants!r}.")
        self.leaves = sizes.astype(int)

    def __repr__(self) -> str:
        return f"PruningPath({self.leaves.tolist()}, {self.constants.tolist()})"

    @property
    def widths(self) -> Floats:
        """The plateau of each tree but the last, whose plateau has no end."""
        return np.diff(self.constants)

    def negligible(self, alpha: float) -> Bools:
        """The plateaus no wider than `alpha` times the widest."""
        if not 0 <= alpha <= 1:
            raise InputError(f"alpha must be between 0 and 1; got {alpha!r}.")
        return self.widths <= alpha * self.widths.max(initial=0) + TOLERANCE

    def plateau(self) -> int:
        """The number of leaves of the tree with the widest plateau."""
        return int(self.leaves[self._widest()])

    def jump(self, alpha: float = 0.1) -> int:
        """The number of leaves just after the largest drop, ignoring negligible plateaus."""
        widest, negligible = self._widest(), self.negligible(alpha)
        if (
            widest == 0
            or (negligible.any() and negligible.argmax() >= widest)
            or (-np.diff(self.leaves)).argmax() >= widest
        ):
            return self.plateau()
        kept = self.leaves[[0, *(i for i in range(1, widest) if not negligible[i]), widest]]
        drops = -np.diff(kept)
        return int(kept[np.flatnonzero(drops == drops.max())[-1] + 1])

    def _widest(self) -> int:
        if len(self.leaves) == 1:
            return 0
        return int((self.widths >= self.widths.max() - TOLERANCE).argmax())
