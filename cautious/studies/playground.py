"""Two features, three classes, and the IDM on the points near each spot."""

import re
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple, Self

import numpy as np

from cautious.aliases import Bools, Floats
from cautious.credal.costs import cost_matrix
from cautious.credal.prediction import Bounds, Prediction, combine
from cautious.credal.rules import maximality
from cautious.credal.splits import Structure, splits_of_range, splits_of_tree
from cautious.learners.base import dirichlet_interval
from cautious.studies.lessons import Example

CLASSES = ("low", "medium", "high")
TREE: Structure = ((0, 1), 2)
# One letter names a place along either feature.
SIZE, MOST_POINTS = len(ascii_lowercase), 300
# A point counts as a whole row on its own spot, and as 0.61 of one this far away.
_REACH = 4
START = "ee0dg0gd0fg0hf0cd0ge0eh0ml1ln1nm1mo1ol1ll1nn1km1jj0pp2tv2vt2uu2wv2vw2su1"


class Point(NamedTuple):
    x: int
    y: int
    rank: int


@dataclass(frozen=True)
class Playground:
    points: tuple[Point, ...]

    @classmethod
    def read(cls, text: str) -> Self:
        """What `text` gives; anything else in it is ignored."""
        found = re.findall("([a-z])([a-z])([012])", text)[:MOST_POINTS]
        return cls(tuple(Point(*spot_of(x + y), int(rank)) for x, y, rank in found))

    @property
    def text(self) -> str:
        return "".join(f"{spot_name(x, y)}{rank}" for x, y, rank in self.points)

    def with_point(self, point: Point) -> "Playground":
        return Playground((*self.points, point)[-MOST_POINTS:])

    def without_nearest(self, x: int, y: int) -> "Playground":
        """The same, if no point is near."""
        distances = [np.hypot(point.x - x, point.y - y) for point in self.points]
        if min(distances, default=np.inf) > _REACH / 2:
            return self
        at = int(np.argmin(distances))
        return Playground(self.points[:at] + self.points[at + 1 :])

    def counts(self, spots: Floats) -> Floats:
        """How many rows of each class each spot has near it, shape (spots, 3)."""
        points = np.reshape(self.points, (-1, 3)).astype(int)
        squares = ((spots[:, None] - points[:, :2]) ** 2).sum(axis=2)
        return np.exp(-squares / (2 * _REACH**2)) @ np.eye(3)[points[:, 2]]

    def sets(self, s: float) -> Bools:
        """Of every spot, by the p-box; shape (SIZE, SIZE, 3), by y and then x."""
        spots = np.indices((SIZE, SIZE))[::-1].reshape(2, -1).T.astype(float)
        return maximality(_prediction(self.counts(spots), s, None).credal).reshape(SIZE, SIZE, 3)

    def at(self, x: int, y: int, s: float, structure: Structure | None = None) -> Example:
        counts = self.counts(np.array([[x, y]], float))
        return Example(_prediction(counts, s, structure), cost_matrix("zero_one", 3), names=CLASSES)


def spot_name(x: int, y: int) -> str:
    return ascii_lowercase[x] + ascii_lowercase[y]


def spot_of(name: str) -> tuple[int, int]:
    return ascii_lowercase.index(name[0]), ascii_lowercase.index(name[1])


def _prediction(counts: Floats, s: float, structure: Structure | None) -> Prediction:
    counts = counts + 1e-300  # With no point at all, the precise model is even.
    splits = splits_of_range(0, 2) if structure is None else splits_of_tree(structure)
    left = np.column_stack([counts[:, first : cut + 1].sum(axis=1) for first, cut, _ in splits])
    both = np.column_stack([counts[:, first : last + 1].sum(axis=1) for first, _, last in splits])
    lower, _, upper = dirichlet_interval(left, both, s)
    return combine(Bounds(lower, left / both, upper), structure)
