"""Keep the score rising or falling in a feature, whatever the other features are."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from cautious.aliases import Floats
from cautious.errors import InputError
from cautious.features.training import Feature
from cautious.learners.additive.design import Design
from cautious.phrases import names, quoted

_MOST_ROUNDS = 20
# A step that is wrong by less than this, in log-odds, is left for the trend to make up.
_SLACK = 5e-3


def read_directions(given: Any, columns: Sequence[Feature]) -> dict[int, int]:
    """Directions by the features' positions, checked."""
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise InputError(f"directions must be a dict like {{'age': +1}}; got {given!r}.")
    positions = {feature.name: index for index, feature in enumerate(columns)}
    result: dict[int, int] = {}
    for key, sign in given.items():
        index = positions.get(str(key))
        if index is None and isinstance(key, Integral) and 0 <= int(key) < len(columns):
            index = int(key)
        if index is None:
            raise InputError(
                f"A direction is given for {quoted(str(key))}, which is not among the features: "
                f"{names(positions)}."
            )
        name = quoted(columns[index].name)
        if sign not in (1, -1):
            raise InputError(f"The direction of {name} must be +1 or -1; got {sign!r}.")
        if not columns[index].has_order:
            raise InputError(f"{name} cannot rise or fall: its categories have no order.")
        if result.setdefault(index, int(sign)) != sign:
            raise InputError(f"{name} cannot both rise and fall.")
    return result


class Directions:
    """Linear constraints on the coefficients of a design.

    From one knot to the next, the score moves by the curve's step plus each of its pairs' steps,
    which depend on the partners' values. There are too many combinations of those to list, so
    only the worst ones are added, as they are met.
    """

    def __init__(self, design: Design, signs: Mapping[int, int]) -> None:
        self.design = design
        self.signs = {
            term: signs[basis.feature]
            for term, basis in enumerate(design.bases)
            if basis.feature in signs and len(basis.knots) > 1
        }
        self.binding = np.zeros((0, design.size))

    def nearest(self, point: Floats, root: Floats) -> Floats:
        """The nearest point that obeys, by the metric of the covariance `root.T @ root`."""
        if not self.signs:
            return point
        from scipy.optimize import nnls  # Slow to import, and only directions need it.

        size, result = self.design.size, point
        for _ in range(_MOST_ROUNDS):
            worst = np.vstack([self._worst_steps(term, result[:size]) for term in self.signs])
            broken = worst[worst @ result[:size] < -_SLACK]
            if not len(broken):
                break
            rows = np.vstack([self.binding, broken])
            # Lawson and Hanson's least-distance problem, whose dual is non-negative least squares.
            whitened = root[:, :size] @ rows.T
            lengths = np.linalg.norm(whitened, axis=0)
            shortfalls = -(rows @ point[:size]) / lengths
            scale = np.abs(shortfalls).max()
            system = np.vstack([whitened / lengths, shortfalls / scale])
            target = np.append(np.zeros(len(root)), 1)
            multipliers = nnls(system, target, maxiter=50 * len(rows))[0]
            residual = system @ multipliers - target
            result = point - root.T @ residual[:-1] * (scale / residual[-1])
            self.binding = rows[multipliers > 0]
        return self._tilted(result)

    def _tilted(self, point: Floats) -> Floats:
        """Steepen each trend by whatever its worst step still lacks, so that none is broken."""
        result = point.copy()
        for term, sign in self.signs.items():
            steps, trend = self._worst_steps(term, point), self.design.edges[term]
            lacking = -(steps @ point[: self.design.size]) / (sign * steps[:, trend])
            result[trend] += sign * max(lacking.max(), 0)
        return result

    def _worst_steps(self, term: int, coefficients: Floats) -> Floats:
        """For each step between knots, the constraint that is nearest to being broken."""
        design = self.design
        rises = self.signs[term] * np.diff(design.bases[term].table[:-2], axis=0)
        rows = np.zeros((len(rises), design.size))
        rows[:, design.span(term)] = rises
        for index, pair in enumerate(design.pairs, len(design.bases)):
            if term == pair.first:
                own, partner = rises[:, pair.left], design.bases[pair.second].table[:, pair.right]
            elif term == pair.second:
                own, partner = rises[:, pair.right], design.bases[pair.first].table[:, pair.left]
            else:
                continue
            steps = (own * coefficients[design.span(index)]) @ partner.T
            rows[:, design.span(index)] = own * partner[steps.argmin(axis=1)]
        return rows
