"""Gey's studies in full: the four designs over h, and spam."""

from argparse import ArgumentParser

import pandas as pd

from benchmarks.paper_sets import report_progress, store_run
from cautious import Analysis
from cautious.cart.designs import DESIGNS
from cautious.cart.studies import holdout_study, simulation_study

MARGINS = [step / 8 for step in range(9)]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=-1)
    jobs = parser.parse_args().jobs
    spam = Analysis.sample("spam").dataset.training
    holdout = holdout_study(
        spam.features.values, spam.ranks, 400, n_jobs=jobs, progress=report_progress
    )
    store_run(holdout, "spam")
    print(holdout.round(3).to_string())
    studies = {
        name: simulation_study(name, MARGINS, n_jobs=jobs, progress=report_progress)
        for name in DESIGNS
    }
    designs = pd.concat(studies, names=["design"]).reset_index("design")
    store_run(designs, "designs")
    print(
        designs.pivot(index=["design", "h"], columns="selection", values=["excess_risk", "leaves"])
        .round(3)
        .to_string()
    )


if __name__ == "__main__":
    main()
