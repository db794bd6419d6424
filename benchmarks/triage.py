"""How often triage's limits are passed on fresh rows, over repeated trials on simulated tables."""

import warnings
from argparse import ArgumentParser

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.stats import binom

from cautious import FrankHallClassifier, Triage
from cautious.learners.catalogue import LEARNERS

FRESH_ROWS = 20_000
MISS, FALSE_ALARM, CONFIDENCE = 0.05, 0.1, 0.9
# Rows, the share of them that is high, and the copies of each.
DESIGNS = {
    "600 rows": (600, 0.35, 1),
    "160 rows": (160, 0.35, 1),
    "rare high class": (1000, 0.06, 1),
    "tripled rows": (300, 0.35, 3),
}


def draw(rng: np.random.Generator, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Five features, one of them useless, and a noisy risk with a bend and an interaction."""
    X = rng.standard_normal((rows, 5))
    risk = 1.5 * X[:, 0] + np.abs(X[:, 1]) + 0.7 * X[:, 2] * (X[:, 3] > 0)
    return X, risk + 0.6 * rng.logistic(size=rows)


def trial(design: str, learner: str, seed: int) -> dict[str, object]:
    rows, high, copies = DESIGNS[design]
    rng = np.random.default_rng(seed)
    (X, risk), (fresh, fresh_risk) = draw(rng, rows), draw(rng, FRESH_ROWS)
    cuts = np.quantile(fresh_risk, [(1 - high) / 2, 1 - high])
    y, is_high = np.searchsorted(cuts, risk), fresh_risk > cuts[-1]
    model = FrankHallClassifier(learner=LEARNERS[learner](), classes=range(3))
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # Too few high rows.
        triage = Triage(model, 2, MISS, FALSE_ALARM, CONFIDENCE)
        actions = triage.fit(X.repeat(copies, axis=0), y.repeat(copies)).predict(fresh)
    missed, alarms = np.mean(actions[is_high] == "clear"), np.mean(actions[~is_high] == "flag")
    return {
        "learner": learner,
        "design": design,
        "miss limit passed": missed > MISS,
        "alarm limit passed": alarms > FALSE_ALARM,
        "missed": missed,
        "false alarms": alarms,
        "settled": np.mean(actions != "refer"),
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--learners", nargs="+", default=["additive", "naive"], choices=LEARNERS)
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    trials = Parallel(options.jobs)(
        delayed(trial)(design, learner, seed)
        for learner in options.learners
        for design in DESIGNS
        for seed in range(options.trials)
    )
    means = pd.DataFrame(trials).groupby(["learner", "design"], sort=False).mean()
    print((100 * means).round(1).to_string())
    noise = binom.ppf(0.95, options.trials, 1 - CONFIDENCE) / options.trials
    print(f"In %. A limit may be passed in {1 - CONFIDENCE:.0%} of trials; by chance, {noise:.1%}.")


if __name__ == "__main__":
    main()
