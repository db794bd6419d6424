"""The set with the best expected u65 under the precise model."""

from typing import Any

from cautious.aliases import Bools
from cautious.credal.precise import best_utility_sets
from cautious.credal.prediction import Prediction
from cautious.decisions.base import Decider, Rule


class Utility(Rule):
    name, title, code = "utility", "utility", "U"
    question = "Which set is likely to score best?"
    uses_s = uses_cost = False
    script = "utility"

    def sets(self, prediction: Prediction, decider: Decider, calibration: Any) -> Bools:
        return best_utility_sets(prediction.precise)
