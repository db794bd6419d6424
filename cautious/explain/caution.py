"""How one row's answer depends on s, and which features make it hesitate."""

from dataclasses import dataclass, replace

import numpy as np

from cautious.aliases import Bools
from cautious.credal.splits import Split
from cautious.decisions.base import Decider
from cautious.learners.evidence import OddsEvidence, OddsTerm
from cautious.models.model import Batch

LARGEST_S = 1e6


def sets_along_s(case: Batch, decider: Decider, s_values: tuple[float, ...]) -> Bools:
    """The row's set at each s, shape (len(s_values), m)."""
    return np.array([case.answers(replace(decider, s=s)).sets[0] for s in s_values])


def hesitation_point(case: Batch, decider: Decider) -> float:
    """The s above which a credal rule keeps more than one class: 0 if always, inf if never."""

    def hesitates(s: float) -> bool:
        return bool(case.answers(replace(decider, s=s)).sets.sum() > 1)

    low, high = 1e-6, LARGEST_S
    if hesitates(low):
        return 0.0
    if not hesitates(high):
        return np.inf
    # Sets only grow with s, so bisection finds the one change.
    while high / low > 1.0005:
        middle = (low * high) ** 0.5
        low, high = (low, middle) if hesitates(middle) else (middle, high)
    return high


def telling_split(case: Batch, s: float) -> Split:
    """The split that matters most for this row: the likeliest to be reached and go either way."""
    prediction = case.prediction(s)
    raw = prediction.raw
    reach = [
        prediction.precise[0, split.first : split.last + 1].sum() for split in prediction.splits
    ]
    doubt = np.minimum(raw.upper[0], 1 - raw.lower[0])
    return prediction.splits[int(np.argmax(doubt * reach))]


@dataclass(frozen=True)
class Doubt:
    """A feature's term, and its share of the width of a split's log-odds interval."""

    term: OddsTerm
    share: float


def sources_of_doubt(evidence: OddsEvidence) -> list[Doubt]:
    """The up to three features that widen the interval most."""
    widths = np.array([term.upper - term.lower for term in evidence.terms])
    if not 0 < widths.sum() < np.inf:
        return []
    widest = [index for index in np.argsort(-widths, kind="stable") if index and widths[index] > 0]
    return [Doubt(evidence.terms[index], widths[index] / widths.sum()) for index in widest[:3]]
