"""The additive and calibrated learners against scikit-learn and MAPIE, on the paper's 19 sets.

MAPIE's row needs `pip install mapie`, which Cautious itself does not use. With --methods or
--sets, the other rows of the stored table are kept. It is saved after each data set.
"""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.ensemble import HistGradientBoostingClassifier

from benchmarks.additive_tables import find_tables
from benchmarks.paper_sets import LARGE_ROWS, find_sets, parser, store_run
from cautious import Analysis
from cautious.evaluation.scores import stack, summarise, tally
from cautious.models.fitting import conformal_split
from cautious.models.model import Answers
from cautious.studies.comparison import compare
from cautious.studies.stored_runs import published, stored
from cautious.studies.study import Study

OURS = ["C/N", "Add/F", "Add/N", "Add/F/U", "Cal/F", "Cal/N", "Cal/F/U", "Cal/N/U", "Cal/F/R"]
METHODS = [*OURS, "Log/U", "Boost/U", "Forest/U", "MAPIE"]
RANGES = ["Cal/F/R", "MAPIE"]


def mapie_scores(analysis: Analysis) -> dict[str, float]:
    """LAC sets over boosting, on our folds and our calibration quarter."""
    from mapie.classification import SplitConformalClassifier

    tallies, m = [], len(analysis.classes)
    sizes, hits = [], []
    for fold in range(analysis.fits.folds.count):
        (seen, quarter), unseen = (
            conformal_split(analysis.fits.validation.fold(fold).seen, 0),
            analysis.fits.validation.fold(fold).unseen,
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
        tallies.append(
            tally(Answers(sets, precise), unseen.ranks, unseen.weights, analysis.decider.cost)
        )
    as_given = {"mean_size": float(np.mean(sizes)), "coverage": float(np.mean(hits))}
    return summarise(stack(tallies), analysis.decider.cost) | as_given


def measure(
    name: str, opener: Callable[[], Analysis], methods: Sequence[str], folds: int
) -> pd.DataFrame:
    analysis, scores = opener().changed(folds=folds), {}
    rows = len(analysis.dataset)
    for method in methods:
        if method == "MAPIE":
            scores[method] = mapie_scores(analysis)
        else:
            scores[method] = compare(analysis, [method]).scores.loc[method].to_dict()
    table = pd.DataFrame(scores).T.rename_axis("method")
    print(name, (100 * table.u65).round(1).to_dict(), flush=True)
    return table.reset_index().assign(dataset=name, rows=rows)


def with_stored(results: pd.DataFrame) -> pd.DataFrame:
    """These rows in place of the stored ones."""
    both = pd.concat([results, stored("strong")]).drop_duplicates(["dataset", "method"])
    places = {name: at for at, name in enumerate([*published("u65").index, *METHODS])}
    return both.sort_values(["dataset", "method"], key=lambda column: column.map(places))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    arguments.add_argument("--sets", nargs="+", help="only these data sets")
    arguments.add_argument(
        "--nine", action="store_true", help="the nine ordinary tables, on five folds; only printed"
    )
    options = arguments.parse_args()
    find, folds = (find_tables, 5) if options.nine else (find_sets, 10)
    openers = find(options.folder)
    if unknown := set(options.sets or ()) - set(openers):
        arguments.error(f"no such data set: {', '.join(sorted(unknown))}")
    jobs = [
        delayed(measure)(name, openers[name], options.methods, folds)
        for name in options.sets or openers
    ]
    results = pd.DataFrame()
    for table in Parallel(options.jobs, return_as="generator")(jobs):
        results = pd.concat([results, table], ignore_index=True)
        if not options.nine:
            store_run(with_stored(results), "strong", options.output)
    if options.nine:
        print("Mean u65:", (100 * Study(results, {}).table().mean()).round(2).to_dict())
        return
    run = Study(with_stored(results), {})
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
