"""The rules that need only a credal set and a cost."""

from typing import Any

from cautious.aliases import Bools
from cautious.credal.admissibility import e_admissibility
from cautious.credal.prediction import Prediction
from cautious.credal.rules import interval_dominance, maximality, minimax
from cautious.decisions.base import Decider, Rule


class Maximality(Rule):
    name, title, code = "maximality", "maximality", ""
    question = "Which classes does no other outrank?"
    is_credal = True
    graph_note = "The classes that no arrow reaches are the set."
    script = "maximality"

    def sets(self, prediction: Prediction, decider: Decider, calibration: Any) -> Bools:
        return maximality(prediction.credal, decider.cost)


class IntervalDominance(Rule):
    name, title, code = "interval_dominance", "interval dominance", "I"
    question = "Which remain on the most careful view?"
    is_credal = True
    graph_note = "This rule is more careful, and may keep a class that an arrow reaches."
    script = "intervalDominance"

    def sets(self, prediction: Prediction, decider: Decider, calibration: Any) -> Bools:
        return interval_dominance(prediction.credal, decider.cost)


class EAdmissibility(Rule):
    name, title, code = "e_admissibility", "E-admissibility", "E"
    question = "Which classes could be the best bet?"
    is_credal = slow = True
    graph_note = "This rule is stricter, and may drop a class that no arrow reaches."

    def sets(self, prediction: Prediction, decider: Decider, calibration: Any) -> Bools:
        return e_admissibility(prediction.credal, decider.cost)


class Minimax(Rule):
    name, title, code = "minimax", "minimax", "M"
    question = "Which one class is the safest?"
    one_class = True
    script = "minimax"

    def sets(self, prediction: Prediction, decider: Decider, calibration: Any) -> Bools:
        return minimax(prediction.credal, decider.cost)
