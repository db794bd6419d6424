"""The additive learner's fit time against scikit-learn's boosting, and how it grows."""

import resource
import sys
import time
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier

from benchmarks.timing import friedman_table, medians, report, timed
from cautious import Additive, FrankHallClassifier
from cautious.paths import SAMPLE_FOLDER

SIZES = ((10_000, 20), (100_000, 20), (1_000_000, 20), (5000, 2000))


def in_five_classes(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    return table.iloc[:, :-1], pd.qcut(table.iloc[:, -1], 5, labels=False)


def fit_once(rows: int, features: int) -> str:
    """The peak memory includes the table and the imports."""
    X, y = in_five_classes(friedman_table(rows, features))
    start = time.process_time()
    learner = FrankHallClassifier(learner=Additive()).fit(X, y).model_.learner
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e9
    notices = " ".join(learner.notices())
    return f"{rows:,} x {features:,}: {seconds:.1f} CPU seconds, {gigabytes:.2f} GB. {notices}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--friedman", help="the paper's file; default: a new table of its kind")
    given = parser.parse_args().friedman
    for size in SIZES:
        with ProcessPoolExecutor(1) as fresh:
            print(fresh.submit(fit_once, *size).result(), flush=True)
    tables = {
        "concrete": pd.read_csv(SAMPLE_FOLDER / "concrete.csv"),
        "friedman": pd.read_csv(given) if given else friedman_table(),
    }
    classifiers = FrankHallClassifier(learner=Additive()), HistGradientBoostingClassifier()
    for name, table in tables.items():
        fits = (partial(each.fit, *in_five_classes(table)) for each in classifiers)
        report(f"Fit on {name}, against boosting", *medians(5, *(partial(timed, f) for f in fits)))


if __name__ == "__main__":
    main()
