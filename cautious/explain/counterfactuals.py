"""The smallest changes to a case that bring its predicted set to a goal."""

from dataclasses import dataclass
from math import comb

import numpy as np

from cautious.aliases import Bools, Floats, Ints
from cautious.decisions.base import Decider
from cautious.errors import check_choice
from cautious.explain.domains import MOST_OPTIONS, Domain
from cautious.features.training import Edits, Features
from cautious.models.model import Model

GOALS = ("without", "at_least", "at_most", "only")
_LINEAR_PROGRAM_BUDGET = 600


@dataclass(frozen=True)
class Goal:
    """A set reaches it when it holds only allowed classes."""

    kind: str
    rank: int

    def allowed(self, n_classes: int) -> Bools:
        check_choice("goal", self.kind, GOALS)
        tests = np.not_equal, np.greater_equal, np.less_equal, np.equal
        return tests[GOALS.index(self.kind)](np.arange(n_classes), self.rank)

    def reached(self, sets: Bools) -> Bools:
        return ~np.any(sets & ~self.allowed(sets.shape[1]), axis=1)


@dataclass(frozen=True)
class Counterfactual:
    """The changed case, its new values by feature, their distance, and its confirmed set."""

    case: Features
    changes: dict[int, float]
    distance: float
    predicted: Bools


@dataclass(frozen=True)
class Search:
    """Suggestions, fewest features first and then nearest. `exhaustive`: nothing was skipped."""

    found: tuple[Counterfactual, ...]
    already_there: bool
    exhaustive: bool


def find_counterfactuals(
    model: Model,
    case: Features,
    domains: list[Domain],
    decider: Decider,
    goal: Goal,
    most_changes: int = 3,
    wanted: int = 5,
) -> Search:
    """Try changes to the features in `domains`; leave a feature out to lock it.

    Each suggestion changes other features than those before it, and has no needless change.
    """
    if goal.reached(model.sets(case, decider))[0]:
        return Search((), already_there=True, exhaustive=True)
    changed, values, distances = _options(model, case, domains)
    budget = model.learner.search_budget
    if decider.rule.slow:
        budget = _LINEAR_PROGRAM_BUDGET
    elif not decider.is_quick:
        budget //= 4
    exhaustive = all(d.is_numeric or len(d.values) <= MOST_OPTIONS for d in domains)
    found: list[Counterfactual] = []
    if not len(changed):
        return Search((), already_there=False, exhaustive=exhaustive)
    singles = model.read(Edits(case, changed, values, np.arange(len(changed))[:, None]))
    promise = singles.probabilities() @ goal.allowed(model.n_classes)
    for size in range(1, most_changes + 1):
        options = _affordable(changed, promise, size, budget)
        exhaustive &= len(options) == len(changed)
        chosen = options[_combinations(changed[options], size)]
        for earlier in found:
            touches = np.isin(changed, list(earlier.changes))
            chosen = chosen[touches[chosen].sum(axis=1) < len(earlier.changes)]
        if not len(chosen):
            continue
        hits = chosen[goal.reached(model.sets(Edits(case, changed, values, chosen), decider))]
        hits = hits[np.argsort(distances[hits].sum(axis=1), kind="stable")]
        while len(hits) and len(found) < wanted:
            best, edited = hits[0], Features(case.values.copy(), case.columns)
            edited.values[0, changed[best]] = values[best]
            confirmed = model.sets(edited, decider)
            if goal.reached(confirmed)[0]:
                changes = dict(zip(changed[best].tolist(), values[best].tolist(), strict=True))
                found.append(
                    Counterfactual(edited, changes, float(distances[best].sum()), confirmed[0])
                )
                hits = hits[(changed[hits] != changed[best]).any(axis=1)]
            else:
                hits = hits[1:]
        if len(found) == wanted:
            break
    return Search(tuple(found), already_there=False, exhaustive=exhaustive)


def _options(model: Model, case: Features, domains: list[Domain]) -> tuple[Ints, Floats, Floats]:
    """Each possible change of one feature: the feature, its new value, and the distance."""
    changed: list[Ints] = [np.empty(0, int)]
    values: list[Floats] = [np.empty(0)]
    distances: list[Floats] = [np.empty(0)]
    for domain in domains:
        if not len(domain.values):
            continue
        start, cuts = case.values[0, domain.index], model.learner.cuts(domain.index)
        new = domain.representatives(model.learner)[0]
        if domain.is_numeric and not np.isnan(start):
            cells = domain.cells(model.learner, 12)
            steps = np.diff(cells) > 0
            lowest, highest = (
                domain.values[np.append(True, steps)],
                domain.values[np.append(steps, True)],
            )
            # The end of each stretch that is nearest to where the case stands.
            new = np.concatenate([highest[highest < start], lowest[lowest > start]])
            if cuts is not None:
                new = new[np.searchsorted(cuts, new) != np.searchsorted(cuts, start)]
        new = new[new != start]
        changed.append(np.full(len(new), domain.index))
        values.append(new)
        distances.append(domain.distances(start, new))
    return np.concatenate(changed), np.concatenate(values), np.concatenate(distances)


def _affordable(changed: Ints, promise: Floats, size: int, budget: int) -> Ints:
    """All options if their combinations fit the budget, else the most promising ones."""
    count = len(changed)
    while size > 1 and comb(count, size) > budget:
        count -= 1
    return np.sort(np.argsort(-promise, kind="stable")[:count])


def _combinations(changed: Ints, size: int) -> Ints:
    """Every choice of `size` options on different features, shape (n, size).

    Options of one feature stand together in `changed`.
    """
    ends = np.flatnonzero(np.diff(changed, append=-1)) + 1
    next_feature = np.repeat(ends, np.diff(ends, prepend=0))
    chosen = np.arange(len(changed))[:, None]
    for _ in range(size - 1):
        first = next_feature[chosen[:, -1]]
        counts = len(changed) - first
        added = np.arange(counts.sum()) + np.repeat(first - counts.cumsum() + counts, counts)
        chosen = np.column_stack([np.repeat(chosen, counts, axis=0), added])
    return chosen
