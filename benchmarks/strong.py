"""The calibrated learner and its conformal ranges against scikit-learn and MAPIE, on the 19 sets.

Needs `pip install mapie`, which Cautious itself does not use.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from mapie.classification import SplitConformalClassifier
from sklearn.ensemble import HistGradientBoostingClassifier

from benchmarks.paper_sets import LARGE_ROWS, find_sets, parser, store_run
from cautious import Analysis
from cautious.evaluation.scores import stack, summarise, tally
from cautious.models.model import Answers, conformal_split
from cautious.studies.comparison import Study, compare
from cautious.studies.stored_runs import published

METHODS = ["C/N", "Cal/F", "Cal/N", "Cal/F/U", "Cal/N/U", "Cal/F/R", "Log/U", "Boost/U", "Forest/U"]
RANGES = ["Cal/F/R", "MAPIE"]


def mapie_scores(analysis: Analysis) -> dict[str, float]:
    """LAC sets over boosting, on our folds and our calibration quarter."""
    tallies, m = [], len(analysis.classes)
    sizes, hits = [], []
    for fold in range(analysis.fits.folds.count):
        (seen, quarter), unseen = (
            conformal_split(analysis.fits.seen(fold), 0),
            analysis.fits.unseen(fold),
        )
        boosting = HistGradientBoostingClassifier(random_state=0).fit(
            seen.features.values, seen.ranks
        )
        mapie = SplitConformalClassifier(boosting, confidence_level=0.9, conformity_score="lac")
        known = np.isin(quarter.ranks, boosting.classes_)  # MAPIE refuses a class it has not seen.
        mapie.conformalize(quarter.features.values[known], quarter.ranks[known])
        precise, kept = mapie.predict_set(unseen.features.values)
        sets = np.zeros((len(precise), m), bool)
        sets[:, boosting.classes_] = kept[:, :, 0]
        sizes += sets.sum(axis=1).tolist()
        hits += sets[np.arange(len(sets)), unseen.ranks].tolist()
        # LAC may give an empty set. For u65 alone, its likeliest class stands in, which helps it.
        sets[np.arange(len(sets)), precise] = True
        tallies.append(tally(Answers(sets, precise), unseen.ranks, unseen.weights))
    as_given = {"mean_size": float(np.mean(sizes)), "coverage": float(np.mean(hits))}
    return summarise(stack(tallies), analysis.decider.cost) | as_given


def measure(name: str, opener: Callable[[], Analysis]) -> pd.DataFrame:
    analysis = opener()
    scores = compare(analysis, METHODS).scores
    scores.loc["MAPIE"] = mapie_scores(analysis)
    print(name, (100 * scores.u65).round(1).to_dict(), flush=True)
    return scores.reset_index().assign(dataset=name, rows=len(analysis.dataset))


def main() -> None:
    options = parser(__doc__).parse_args()
    jobs = [delayed(measure)(*each) for each in find_sets(options.folder).items()]
    results = pd.concat(Parallel(options.jobs)(jobs), ignore_index=True)
    store_run(results, "strong", options.output)
    run = Study(results, {})
    u65, coverage = 100 * run.table(), 100 * run.table("coverage")[RANGES]
    large = run.table("rows").iloc[:, 0] > LARGE_ROWS
    print(u65.round(1).to_string(), "\nMean u65:", u65.mean().round(2).to_dict())
    print(
        "Least lead of Cal/F over the published C/N:",
        (u65["Cal/F"] - published("u65")["C/N"]).min().round(1),
    )
    print("Least coverage on the large sets:", coverage[large].min().round(1).to_dict())
    print("Mean coverage on the rest:", coverage[~large].mean().round(1).to_dict())
    print("Mean size:", run.table("mean_size")[RANGES].mean().round(2).to_dict())
    print("Share with a gap:", run.table("gap_share")[RANGES].mean().round(3).to_dict())


if __name__ == "__main__":
    main()
