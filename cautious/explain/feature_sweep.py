"""One case's set as one or two features run over their ranges, in one batched prediction."""

from dataclasses import dataclass

import numpy as np

from cautious.aliases import Bools, Floats
from cautious.decisions.base import Decider
from cautious.explain.domains import Domain
from cautious.features.training import Edits, Features
from cautious.learners.base import Learner
from cautious.models.model import Model


@dataclass(frozen=True)
class Axis:
    """Stretches of a feature: the value tried in each, their edges, and their training weight.

    For categories, the edges are positions on a chart.
    """

    domain: Domain
    values: Floats
    edges: Floats
    weights: Floats


@dataclass(frozen=True)
class FeatureSweep:
    """`sets` has one dimension for each axis, then one for the classes."""

    axes: tuple[Axis, ...]
    sets: Bools


def sweep_features(
    model: Model, case: Features, domains: list[Domain], decider: Decider
) -> FeatureSweep:
    """Predict the case at every combination of the features' stretches."""
    axes = tuple(
        _axis(model.learner, domain, 40 if len(domains) == 1 else 16) for domain in domains
    )
    shape = [len(axis.values) for axis in axes]
    chosen = np.indices(shape).reshape(len(shape), -1).T + np.cumsum([0, *shape[:-1]])
    changed = np.repeat([domain.index for domain in domains], shape)
    edits = Edits(case, changed, np.concatenate([axis.values for axis in axes]), chosen)
    return FeatureSweep(axes, model.sets(edits, decider).reshape(*shape, -1))


def _axis(learner: Learner, domain: Domain, count: int) -> Axis:
    values, weights = domain.representatives(learner, count)
    if not domain.is_numeric:
        return Axis(domain, values, np.arange(len(values) + 1) - 0.5, weights.sum(axis=1))
    cells, cuts = domain.cells(learner, count), learner.cuts(domain.index)
    last = np.flatnonzero(np.diff(cells))
    inner = (
        (domain.values[last] + domain.values[last + 1]) / 2 if cuts is None else cuts[cells[last]]
    )
    # A margin, or a bin that holds only the least value would have no width.
    margin = (np.ptp(domain.values) or 1) * 0.03
    edges = np.array([domain.values[0] - margin, *inner, domain.values[-1] + margin])
    return Axis(domain, values, edges, weights.sum(axis=1))


@dataclass(frozen=True)
class Measurement:
    """What measuring an unknown feature is expected to do to the set."""

    feature: int
    chance_to_narrow: float
    expected_size: float


def worth_measuring(
    model: Model, case: Features, domains: list[Domain], decider: Decider
) -> list[Measurement]:
    """The case's unknown features, the likeliest to narrow its set first."""
    unknown = [d for d in domains if np.isnan(case.values[0, d.index]) and len(d.values)]
    if not unknown:
        return []
    values, counts = zip(*(d.representatives(model.learner) for d in unknown), strict=True)
    changed = np.repeat([d.index for d in unknown], [len(each) for each in values])
    edits = Edits(case, changed, np.concatenate(values), np.arange(len(changed))[:, None])
    sizes, now = model.sets(edits, decider).sum(axis=1), model.read(case)
    size_now, belief = now.answers(decider).sets.sum(), now.probabilities()[0]
    results = []
    for domain, by_class in zip(unknown, counts, strict=True):
        # A value is as likely as it is among the classes that this case may have.
        chances = by_class / np.maximum(by_class.sum(axis=0), 1e-300) @ belief + 1e-300
        chances /= chances.sum()
        after = sizes[changed == domain.index]
        results.append(Measurement(domain.index, chances @ (after < size_now), chances @ after))
    return sorted(results, key=lambda each: (-round(each.chance_to_narrow, 9), each.expected_size))
