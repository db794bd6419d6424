"""The changes that a search may make to a case, and which of their combinations it can afford."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from cautious.aliases import Floats, Ints
from cautious.explain.domains import Domain
from cautious.explain.variations import thresholds
from cautious.features.training import Edits, Features
from cautious.models.model import Model


@dataclass(frozen=True)
class CandidateChanges:
    """Move i sets `features[i]` to `values[i]`. A feature's moves stand together, increasing.

    `complete`: no value in the data's range, at the data's precision, gives any other answer.
    """

    case: Features
    features: Ints
    values: Floats
    distances: Floats
    complete: bool

    @classmethod
    def of(cls, model: Model, case: Features, domains: list[Domain]) -> Self:
        features: list[Ints] = [np.empty(0, int)]
        values: list[Floats] = [np.empty(0)]
        distances: list[Floats] = [np.empty(0)]
        complete, is_strange = True, bool(model.unfamiliar(case)[0])
        for domain in domains:
            if len(domain.values):
                start = case.values[0, domain.index]
                new, is_all = _new_values(model, domain, start, is_strange)
                features.append(np.full(len(new), domain.index))
                values.append(new)
                distances.append(domain.distances(start, new))
                complete &= is_all
        joined = np.concatenate
        return cls(case, joined(features), joined(values), joined(distances), complete)

    def __len__(self) -> int:
        return len(self.features)

    def edits(self, chosen: Ints) -> Edits:
        """A variation for each row of moves."""
        return Edits(self.case, self.features, self.values, chosen)

    def on_the_way(self, move: int) -> Ints:
        """The moves of the same feature that stop short of this one, the shortest first."""
        feature = self.features[move]
        start, column = self.case.values[0, feature], self.case.columns[feature]
        if not column.has_order:
            return np.empty(0, int)
        own = np.flatnonzero(self.features == feature)
        values, end = self.values[own], self.values[move]
        if end > start:
            return own[(start < values) & (values < end)]
        return own[(end < values) & (values < start)][::-1]

    def thinned(self, most: int) -> Ints:
        """Up to `most` moves of each feature, spread evenly over its values."""
        _, starts, counts = np.unique(self.features, return_index=True, return_counts=True)
        spread = [
            start + np.linspace(0, count - 1, min(count, most)).round().astype(int)
            for start, count in zip(starts, counts, strict=True)
        ]
        return np.sort(np.concatenate(spread))

    def count(self, some: Ints, size: int) -> float:
        """How many `combinations` there are."""
        counts = np.bincount(self.features[some]).astype(float)
        ways = counts
        for _ in range(size - 1):
            ways = counts * (ways.cumsum() - ways)
        return float(ways.sum())

    def combinations(self, some: Ints, size: int) -> Ints:
        """Every choice of `size` of these increasing moves on different features, (n, size)."""
        ends = np.flatnonzero(np.diff(self.features[some], append=-1)) + 1
        next_feature = np.repeat(ends, np.diff(ends, prepend=0))
        chosen = np.arange(len(some))[:, None]
        for _ in range(size - 1):
            first = next_feature[chosen[:, -1]]
            counts = len(some) - first
            added = np.arange(counts.sum()) + np.repeat(first - counts.cumsum() + counts, counts)
            chosen = np.column_stack([np.repeat(chosen, counts, axis=0), added])
        return some[chosen]


def _new_values(
    model: Model, domain: Domain, start: float, is_strange: bool
) -> tuple[Floats, bool]:
    """The values worth trying, and whether they stand for all."""
    ruler = domain.ruler
    cuts = thresholds(model, domain.index) if domain.is_numeric else None
    if cuts is None:
        values = domain.values if ruler is None else ruler.marks()
        return values[values != start], ruler is None or ruler.marks_every_value
    # One value between each two thresholds: the nearest round one, if there is a round one.
    pools = [domain.values] if ruler is None else [ruler.marks(), ruler.beside(cuts), domain.values]
    values = np.concatenate(pools)
    roundness = np.repeat(np.arange(len(pools)), [len(pool) for pool in pools])
    origin = np.median(domain.values) if np.isnan(start) else start
    values = values[np.lexsort((abs(values - origin), roundness))]
    stretches, nearest = np.unique(np.searchsorted(cuts, values), return_index=True)
    elsewhere = np.isnan(start) | (stretches != np.searchsorted(cuts, start))
    # A stranger can become familiar without passing a threshold.
    elsewhere |= is_strange & (values[nearest] != start)
    return values[nearest[elsewhere]], True
