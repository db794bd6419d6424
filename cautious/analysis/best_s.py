"""The scores at every s, and whether another s is clearly better."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from cautious.aliases import Floats, Progress, no_progress
from cautious.analysis.analysis import Analysis
from cautious.evaluation.significance import SIGNIFICANCE, paired_p_value
from cautious.settings.settings import DECOMPOSITIONS


def curves(
    analysis: Analysis, progress: Progress = no_progress, both: bool = True
) -> dict[str, pd.DataFrame]:
    """The scores against s under the decomposition in use or `both`, by its name."""
    return {
        name: analysis.changed(method=key).curve(progress=progress)
        for key, name in DECOMPOSITIONS.items()
        if both or key == analysis.settings.fit.method
    }


class BetterS(NamedTuple):
    method: str
    s: float
    score: float


def better_s(analysis: Analysis, by_name: Mapping[str, pd.DataFrame]) -> list[BetterS]:
    """Each of the `curves`' best s, if it beats the settings in use beyond the folds' noise."""
    score, found = analysis.yardstick, []
    for method, name in DECOMPOSITIONS.items():
        if (curve := by_name.get(name)) is not None:
            best = curve.loc[(score.sign * curve[score.key]).idxmax()]
            other = analysis.changed(method=method, s=float(best.s))
            if is_clearly_better(other, analysis, quick=analysis.sample_size is not None):
                found.append(BetterS(method, float(best.s), float(best[score.key])))
    return sorted(found, key=lambda each: -score.sign * each.score)


def is_clearly_better(other: Analysis, analysis: Analysis, quick: bool) -> bool:
    """Beyond the noise of the folds, which the two share. `quick` is as for `outcomes`."""
    score = analysis.yardstick

    def by_fold(each: Analysis) -> Floats:
        return each.outcomes(quick=quick).by_fold.scores(each.decider.cost)[score.key]

    gains = score.sign * (by_fold(other) - by_fold(analysis))
    return bool(gains.mean() > 0 and paired_p_value(gains) < SIGNIFICANCE)
