"""A share of some cases, and how far chance could have moved it."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from cautious.aliases import Bools, Floats, Ints
from cautious.features.subjects import count_cases

CHANCE = 0.05
# With fewer subjects they are sites, and a site's rows are the cases that describe it.
FEWEST_SUBJECTS = 30


@dataclass(frozen=True)
class Share:
    """`part` of `whole` in weight, from `cases` independent cases."""

    part: float
    whole: float
    cases: float

    @classmethod
    def of(cls, holds: Bools, among: Bools, weights: Floats, subjects: Ints | None) -> "Share":
        some = weights[among]
        cases = independent_cases(some, None if subjects is None else subjects[among])
        return cls(float(some @ holds[among]), float(some.sum()), cases)

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else math.nan

    def interval(self, chance: float = CHANCE) -> tuple[float, float]:
        """Clopper and Pearson's, which misses the true share at most `chance` of the time."""
        yes = self.value * self.cases if self.whole else 0
        no = self.cases - yes
        return (
            float(scipy.special.betaincinv(yes, no + 1, chance / 2)) if yes > 1e-9 else 0.0,
            float(scipy.special.betaincinv(yes + 1, no, 1 - chance / 2)) if no > 1e-9 else 1.0,
        )


def independent_cases(weights: Floats, subjects: Ints | None) -> float:
    """Uneven survey weights leave fewer than there are rows (Kish's effective size)."""
    cases = float(count_cases(weights, subjects))
    return (
        min(cases, float(weights.sum() ** 2 / (weights @ weights)))
        if (weights % 1).any()
        else cases
    )


def many_subjects(subjects: Ints | None) -> Ints | None:
    """The subjects, if there are enough for an interval to count them in place of rows."""
    return (
        subjects if subjects is not None and len(np.unique(subjects)) >= FEWEST_SUBJECTS else None
    )


def difference_p_value(first: Share, second: Share) -> float:
    """Fisher's exact test, as twice the smaller tail."""
    a, b = round(first.cases), round(second.cases)
    if not (a and b):
        return 1.0
    seen = round(first.value * a)
    total = seen + round(second.value * b)
    k = np.arange(max(0, total - b), min(a, total) + 1)
    logs = -sum(scipy.special.gammaln(each + 1) for each in (k, a - k, total - k, b - total + k))
    masses = np.exp(logs - np.max(logs))
    return min(1.0, float(2 * min(masses[k <= seen].sum(), masses[k >= seen].sum()) / masses.sum()))
