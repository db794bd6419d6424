"""A fitted learner under a decomposition, and what it answers for some rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from cautious.aliases import Bools, Floats, Ints, Rows
from cautious.credal.base import CredalSet
from cautious.credal.precise import cheapest_class
from cautious.credal.prediction import Bounds, Prediction, combine, moved_odds
from cautious.credal.rules import spanned
from cautious.credal.splits import Split, Structure
from cautious.decisions.base import (
    REFERENCE_S,
    Decider,
    Shortfall,
    UnluckyCoverage,
)
from cautious.errors import InputError
from cautious.features.training import Features
from cautious.learners.base import Learner
from cautious.learners.located import Joined, Located
from cautious.unknowns.completions import first_of_each
from cautious.unknowns.familiar import Oddity
from cautious.unknowns.widened import widened

# Rows are taken in blocks of about this many cells, which bounds memory and stays in cache.
_BLOCK_CELLS = 100_000
_BOXED_ROWS = 1000


@dataclass(frozen=True)
class Decomposition:
    """Frank & Hall when `tree` is None, else nested dichotomies of that shape."""

    tree: str | Structure | None = None
    search_s: float = 2.0


@dataclass(frozen=True)
class Answers:
    """The predicted sets (n, m) and the precise model's classes (n,)."""

    sets: Bools
    precise: Ints


@dataclass(frozen=True)
class Model:
    """Never changed once fitted, so it can be shared. Some rules need a `second` fit."""

    learner: Learner
    structure: Structure | None
    splits: tuple[Split, ...]
    second: "SecondFit | None" = None

    @property
    def n_classes(self) -> int:
        return len(self.splits) + 1

    def read(self, features: Features, *, widen: bool = True) -> "Batch":
        """Do all the work on these rows that no decision changes.

        Without `widen`, every row counts as familiar and every blank as usual. Those are the
        published formulas' bounds.
        """
        other = self.second.model if self.second else None
        second = other.read(other.opened(features), widen=False) if other else None
        features = self.opened(features) if widen else features
        remoteness = (
            self.learner.familiar_.remoteness(features) if widen else np.zeros(len(features))
        )
        are_open = _open_rows(features)
        return Batch(
            self, self._locate(features, self.learner.locate_open), remoteness, second, are_open
        )

    def opened(self, features: Features) -> Features:
        """With each blank that is not usual standing for anything."""
        return self.learner.gaps_.opened(features)

    def unfamiliar(self, features: Features) -> Bools:
        """Which rows are unlike the training rows."""
        return self.learner.familiar_.remoteness(self.opened(features)) > 1

    def oddities(self, features: Features) -> list[tuple[Oddity, ...]]:
        """What makes each row unfamiliar, the gravest first; nothing if it is usual."""
        return self.learner.familiar_.oddities(self.opened(features))

    def estimates(self, features: Features) -> CredalSet:
        """`Batch.estimates` for rows whose blanks are settled, without the work on bounds."""
        located = self._locate(features, self.learner.locate_estimates)
        return combine(located.estimates(REFERENCE_S), self.structure).credal

    def without_unknowns(self, features: Features, outer: Bounds, s: float) -> Prediction | None:
        """The doubt that an ordinary completion has, set round the best guess in the `outer`
        bounds.

        None if no value is unknown.
        """
        if not (opened := self.opened(features)).open:
            return None
        own = self.read(self.learner.familiar_.completed(opened), widen=False).prediction(s).raw
        lower = moved_odds(outer.precise, own.precise, own.lower).clip(outer.lower, outer.precise)
        upper = moved_odds(outer.precise, own.precise, own.upper).clip(outer.precise, outer.upper)
        return combine(Bounds(lower, outer.precise, upper), self.structure)

    def _locate(self, features: Features, locate_open: Callable[..., Located]) -> Located:
        if not features.open:
            return self.learner.locate(features, self.splits)
        if (are_open := _open_rows(features)).all():
            return locate_open(features, self.splits)
        known, open = (features.take(np.flatnonzero(rows)) for rows in (~are_open, are_open))
        return Joined(
            self.learner.locate(known, self.splits), locate_open(open, self.splits), are_open
        )

    def sets(self, features: Features, decider: Decider) -> Bools:
        return self.read(features).answers(decider).sets

    def shortfall(self, decider: Decider) -> Shortfall | None:
        """Whether it had too few rows for the rule's promise."""
        fitted = self.second
        return None if fitted is None else decider.rule.shortfall(decider, fitted.calibration)

    def unlucky_coverage(self, decider: Decider) -> UnluckyCoverage | None:
        fitted = self.second
        return (
            None if fitted is None else decider.rule.unlucky_coverage(decider, fitted.calibration)
        )


def _open_rows(features: Features) -> Bools:
    return reduce(
        np.logical_or,
        (each.is_open for each in features.open.values()),
        np.zeros(len(features), bool),
    )


class Doubts(NamedTuple):
    """Three kinds of doubt for each row, from 0 to 1.

    The first two are widths of the bounds on P(class or lower), as a mean over the cuts: what is
    there at s = 0, and what s adds. The third is the precise chance of a class outside the set.
    """

    unknown_values: Floats
    few_rows: Floats
    overlap: Floats


@dataclass(frozen=True)
class SecondFit:
    """A model of three quarters of the rows, and what a rule made of the other quarter."""

    model: Model
    rule: str
    calibration: Any


@dataclass(frozen=True)
class Batch:
    """Rows as one model has read them. A `remoteness` above 1 is that of an unfamiliar row."""

    model: Model
    located: Located
    remoteness: Floats
    second: "Batch | None"
    # The rows in which some cell stands for several values.
    are_open: Bools

    @property
    def count(self) -> int:
        return len(self.remoteness)

    @property
    def unfamiliar(self) -> Bools:
        return self.remoteness > 1

    def take(self, rows: Rows) -> "Batch":
        second = self.second and self.second.take(rows)
        return Batch(
            self.model, self.located.take(rows), self.remoteness[rows], second, self.are_open[rows]
        )

    def unwidened(self) -> "Batch":
        """As `Model.read` gives them without `widen`."""
        return replace(self, remoteness=np.zeros(self.count))

    def blocks(self) -> Iterator[tuple[slice, "Batch"]]:
        width = max(self.model.n_classes, self.located.width // 4)
        size = max(_BLOCK_CELLS // width, 2048)
        for start in range(0, self.count, size):
            rows = slice(start, start + size)
            # A lone block is the batch itself, so what it has worked out serves the next s too.
            yield rows, self if self.count <= size else self.take(rows)

    def prediction(self, s: float) -> Prediction:
        return combine(widened(self.located.bounds(s), self.remoteness, s), self.model.structure)

    def probabilities(self, s: float = REFERENCE_S) -> Floats:
        """The precise distribution, shape (n, m)."""
        result = np.empty((self.count, self.model.n_classes))
        for rows, block in self.blocks():
            result[rows] = block.prediction(s).precise
        return result

    def estimates(self) -> CredalSet:
        """It holds the precise distribution of every completion of each row, at the reference s."""
        return combine(self.located.estimates(REFERENCE_S), self.model.structure).credal

    def doubts(self, decider: Decider) -> Doubts:
        found, at_most = np.empty((3, self.count)), np.tri(self.model.n_classes)[:-1]
        for rows, block in self.blocks():
            whole = block.prediction(decider.effective_s)
            least, most = (
                np.ptp(each.credal.expectation_bounds(at_most), axis=0).mean(axis=1)
                for each in (block.prediction(0), whole)
            )
            least = np.minimum(least, most) * block.are_open
            found[:, rows] = (
                least,
                most - least,
                (whole.precise * ~block._sets(whole, decider)).sum(axis=1),
            )
        return Doubts(*found)

    def decided(self, decider: Decider) -> Iterator[tuple[slice, Prediction, Answers]]:
        """Block by block: the rows, their prediction, and the answers that follow from it."""
        for rows, block in self.blocks():
            prediction = block.prediction(decider.effective_s)
            precise = cheapest_class(prediction.precise, decider.cost)
            yield rows, prediction, Answers(block._sets(prediction, decider), precise)

    def answers(self, decider: Decider) -> Answers:
        sets = np.empty((self.count, self.model.n_classes), bool, order="F")
        precise = np.empty(self.count, np.intp)
        for rows, _, answers in self.decided(decider):
            sets[rows], precise[rows] = answers.sets, answers.precise
        return Answers(sets, precise)

    def _sets(self, prediction: Prediction, decider: Decider) -> Bools:
        rule, fitted = decider.rule, self.model.second
        if not rule.needs_calibration:
            return rule.sets(prediction, decider, None)
        if fitted is None or self.second is None or fitted.rule != rule.name:
            raise InputError(
                f"The {rule.name} rule needs its own fit: set the rule, then fit again."
            )
        sets = rule.sets(self.second.prediction(REFERENCE_S), decider, fitted.calibration)
        rows = np.flatnonzero(self.second.are_open)
        for some in np.array_split(rows, len(rows) // _BOXED_ROWS + 1) if len(rows) else ():
            boxes, owners = self.second.located.take(some).estimate_boxes(REFERENCE_S)
            credal = combine(boxes, fitted.model.structure).credal
            possible = rule.possible_sets(credal, decider, fitted.calibration)
            sets[some] = spanned(
                sets[some] | np.logical_or.reduceat(possible, first_of_each(owners))
            )
        return sets
