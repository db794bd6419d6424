"""Every held-out row's answer, and what can be counted from them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from cautious.aliases import Bools, Floats, Ints
from cautious.credal.costs import set_costs
from cautious.decisions.base import Decider
from cautious.evaluation.held_out import HeldOut
from cautious.evaluation.scores import Tally, stack, tally
from cautious.features.folds import Folds
from cautious.features.training import Cases

_FEWEST_ALIKE = 10


@dataclass(frozen=True)
class Record:
    """Of `total` held-out rows with the same set, or else one as large, `held` held the truth."""

    held: float
    total: float
    same_set: bool


@dataclass(frozen=True, eq=False)
class Outcomes:
    """One entry for each held-out part of a row. `sampled`: only some rows were answered."""

    rows: Ints
    # Each set as a number, with one bit for each class.
    codes: Ints
    ranks: Ints
    weights: Floats
    is_first_part: Bools
    by_fold: Tally
    n_classes: int
    sampled: bool

    @classmethod
    def gather(
        cls, folds: Folds, held_out: Iterable[HeldOut], decider: Decider, sampled: bool
    ) -> Self:
        """The answers of these held-out parts, in the order of the rows."""
        codes, ranks = np.zeros(len(folds.rows), np.int32), np.zeros(len(folds.rows), np.int8)
        tallies = []
        for each in held_out:
            answers = each.batch.answers(decider)
            codes[each.parts], ranks[each.parts] = set_codes(answers.sets), each.ranks
            tallies.append(tally(answers, each.ranks, each.weights, decider.cost))
        done = slice(None) if codes.all() else np.flatnonzero(codes)
        first = np.diff(folds.rows, prepend=-1) > 0
        by_part = folds.rows[done], codes[done], ranks[done], folds.weights[done], first[done]
        return cls(*by_part, stack(tallies), len(decider.cost), sampled)

    @cached_property
    def sizes(self) -> Ints:
        return np.bitwise_count(self.codes)

    @cached_property
    def hits(self) -> Bools:
        return (self.codes >> self.ranks & 1).astype(bool)

    def cases(self, of_table: Cases) -> Cases:
        """What each answer stands for, from the cases of all the table's rows."""
        return replace(of_table.take(self.rows), weights=self.weights)

    def costs(self, matrix: Floats) -> Floats:
        """What each set cost."""
        position, pairs = pd.factorize(self.codes.astype(np.int64) * self.n_classes + self.ranks)
        codes, ranks = np.divmod(pairs, self.n_classes)
        return set_costs(sets_of(codes, self.n_classes), ranks, matrix)[position]

    def record(self, predicted: Bools) -> Record:
        alike = self.codes == set_codes(predicted[None])[0]
        same_set = bool(self.weights @ alike >= _FEWEST_ALIKE)
        if not same_set:
            alike = self.sizes == predicted.sum()
        return Record(
            float(self.weights @ (alike & self.hits)), float(self.weights @ alike), same_set
        )

    def by_set(self) -> tuple[Bools, Floats]:
        """The sets given, by size and then position, and each one's weight by true class."""
        position, codes = pd.factorize(self.codes)
        m, sets = self.n_classes, sets_of(codes, self.n_classes)
        table = np.bincount(position * m + self.ranks, self.weights, len(codes) * m).reshape(-1, m)
        order = np.lexsort((codes, sets.argmax(axis=1), sets.sum(axis=1)))
        return sets[order], table[order].astype(float)


def set_codes(sets: Bools) -> Ints:
    codes = np.zeros(len(sets), np.int32)
    for rank, members in enumerate(sets.T):
        codes |= members.astype(np.int32) << rank
    return codes


def sets_of(codes: Ints, n_classes: int) -> Bools:
    return (codes[:, None] >> np.arange(n_classes) & 1).astype(bool)
