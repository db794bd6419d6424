"""How often the additive learner's bounds hold the true P(y <= k), on smooth simulated truth."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from cautious import Additive, FrankHallClassifier
from cautious.aliases import Floats

THRESHOLDS = np.array([-1.5, 0, 1.5])
# Each takes four features, uniform from -1 to 1, of which some play no part.
SCORES: dict[str, Callable[[Floats], Floats]] = {
    "linear": lambda x: 2 * x[0] - x[1] + x[2] / 2,
    "curved": lambda x: 1.5 * np.sin(3 * x[0]) + 2 * x[1] ** 2 + x[2] - 0.7,
    "paired": lambda x: np.sin(2 * x[0]) + 2 * x[1] * x[2],
}


def shares_held(truth: str, rows: int, tables: int) -> Floats:
    """At s = 2 and s = 8, over 100 new rows for each of so many training tables."""
    rng, held = np.random.default_rng(0), []
    for _ in range(tables):
        X = rng.uniform(-1, 1, (rows + 100, 4))
        scores = SCORES[truth](X.T)
        y = np.digitize(scores[:rows] + rng.logistic(size=rows), THRESHOLDS)
        model = FrankHallClassifier(learner=Additive()).fit(X[:rows], y)
        chances = expit(THRESHOLDS - scores[rows:, None])
        bounds = (model.prediction(X[rows:], s).raw for s in (2, 8))
        held.append([np.mean((each.lower <= chances) & (chances <= each.upper)) for each in bounds])
    return np.mean(held, axis=0)


def main() -> None:
    for truth in SCORES:
        for rows in (200, 1000, 5000):
            print(
                "{}, {:,} rows: {:.0%}, {:.0%}".format(truth, rows, *shares_held(truth, rows, 50))
            )


if __name__ == "__main__":
    main()
