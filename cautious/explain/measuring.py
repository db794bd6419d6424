"""Which of a case's unknown features is most worth measuring."""

from dataclasses import dataclass

import numpy as np

from cautious.decisions.base import Decider
from cautious.explain.domains import Domain
from cautious.explain.variations import probabilities_of, sets_of
from cautious.features.training import Edits, Features
from cautious.models.model import Model

_MOST_VALUES, _MOST_VALUES_IF_SLOW = 30, 12


@dataclass(frozen=True)
class Measurement:
    """What measuring a feature is expected to do.

    `sway` is the variance that its value gives the precise cumulative probabilities.
    """

    feature: int
    chance_to_narrow: float
    sway: float

    @property
    def rough_chance(self) -> float:
        """To a twentieth, and never certain; 0 if it is too small to choose a feature by."""
        chance = min(round(20 * self.chance_to_narrow) / 20, 0.95)
        return chance if chance >= 0.2 else 0.0


def worth_measuring(
    model: Model, case: Features, domains: list[Domain], decider: Decider
) -> list[Measurement]:
    """The case's unknown features: the likeliest to narrow its set first, then the most telling."""
    unknown = [d for d in domains if np.isnan(case.values[0, d.index]) and len(d.values)]
    if not unknown:
        return []
    most = _MOST_VALUES_IF_SLOW if decider.rule.slow else _MOST_VALUES
    values, counts = zip(*(domain.commonest(most) for domain in unknown), strict=True)
    changed = np.repeat([d.index for d in unknown], [len(each) for each in values])
    edits = Edits(case, changed, np.concatenate(values), np.arange(len(changed))[:, None])
    now = model.read(case)
    narrower = sets_of(model, edits, decider).sum(axis=1) < now.answers(decider).sets.sum()
    cumulative, belief = probabilities_of(model, edits).cumsum(axis=1), now.probabilities()[0]
    results = []
    for domain, by_class in zip(unknown, counts, strict=True):
        # A value is as likely as it is among the classes that this case may have.
        chances = by_class / np.maximum(by_class.sum(axis=0), 1e-300) @ belief + 1e-300
        chances, own = chances / chances.sum(), changed == domain.index
        sway = chances @ (cumulative[own] - chances @ cumulative[own]) ** 2
        results.append(Measurement(domain.index, float(chances @ narrower[own]), float(sway.sum())))
    return sorted(results, key=lambda each: (-each.rough_chance, -each.sway))
