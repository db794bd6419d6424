"""The methods that can be compared, and each one's held-out counts on a data set."""

from dataclasses import dataclass
from typing import Any

from cautious.aliases import Floats, Progress
from cautious.analysis.analysis import Analysis
from cautious.credal.precise import alonso_ranges, best_utility_sets, cheapest_class
from cautious.credal.rules import single_sets
from cautious.decisions.catalogue import DEFAULT_RULE, RULES
from cautious.evaluation.scores import Tally, stack, tally
from cautious.learners.catalogue import DEFAULT_LEARNER, LEARNERS
from cautious.learners.preload import load_scikit_learn
from cautious.models.model import Answers


@dataclass(frozen=True)
class Contender:
    """`model` is a learner when there is a decomposition, else a rival.

    `rule` is one of ours, or "precise" for one class, or "alonso" for the F1 rule.
    """

    title: str
    model: str
    decomposition: str | None
    rule: str

    @property
    def as_settings(self) -> dict[str, Any] | None:
        """The changes that make the dashboard use this method, if it can."""
        if self.decomposition is None or self.rule not in RULES:
            return None
        return {"learner": self.model, "method": self.decomposition, "rule": self.rule}


_F, _N = "frank-hall", "nested"
_NAMED = {
    "Log": Contender("Ordinal logistic regression", "logistic", None, "precise"),
    "B/F": Contender("Naive Bayes, Frank & Hall", "naive", _F, "precise"),
    "B/F/A": Contender("Naive Bayes, Frank & Hall, Alonso's rule", "naive", _F, "alonso"),
    "C/F": Contender("Naive credal, Frank & Hall", "naive", _F, "maximality"),
    "B/N": Contender("Naive Bayes, nested", "naive", _N, "precise"),
    "B/N/A": Contender("Naive Bayes, nested, Alonso's rule", "naive", _N, "alonso"),
    "C/N": Contender("Naive credal, nested", "naive", _N, "maximality"),
    "Tree/F": Contender("Pruned trees, Frank & Hall", "tree", _F, "maximality"),
    "Tree/N": Contender("Pruned trees, nested", "tree", _N, "maximality"),
    "Cal/F": Contender("Calibrated, Frank & Hall", "calibrated", _F, "maximality"),
    "Cal/N": Contender("Calibrated, nested", "calibrated", _N, "maximality"),
    "Cal/F/U": Contender("Calibrated, Frank & Hall, utility", "calibrated", _F, "utility"),
    "Cal/N/U": Contender("Calibrated, nested, utility", "calibrated", _N, "utility"),
    "Cal/F/E": Contender(
        "Calibrated, Frank & Hall, E-admissibility", "calibrated", _F, "e_admissibility"
    ),
    "Cal/F/M": Contender("Calibrated, Frank & Hall, minimax", "calibrated", _F, "minimax"),
    "Cal/F/R": Contender(
        "Calibrated, Frank & Hall, conformal range", "calibrated", _F, "conformal"
    ),
    "Log/U": Contender("Ordinal logistic regression, utility", "logistic", None, "utility"),
    "Boost/U": Contender("scikit-learn's boosting, utility", "boosting", None, "utility"),
    "Forest/U": Contender("scikit-learn's forest, utility", "forest", None, "utility"),
}
PAPER_METHODS = tuple(_NAMED)[:7]


def contenders() -> dict[str, Contender]:
    """By code. Any learner or rule that the list above leaves out joins by itself."""
    found = dict(_NAMED)
    for learner in LEARNERS.values():
        for letter, key, title in (("F", _F, "Frank & Hall"), ("N", _N, "nested")):
            own = Contender(f"{learner.title}, {title}", learner.name, key, DEFAULT_RULE)
            found.setdefault(f"{learner.code}/{letter}", own)
    default, listed = LEARNERS[DEFAULT_LEARNER], {each.rule for each in _NAMED.values()}
    for rule in RULES.values():
        if rule.name not in listed:
            title = f"{default.title}, Frank & Hall, {rule.title}"
            found[f"{default.code}/F/{rule.code}"] = Contender(title, default.name, _F, rule.name)
    return found


def held_out_counts(analysis: Analysis, method: Contender, progress: Progress) -> Tally:
    """By fold. All methods get the same folds, which depend only on the data and the seed."""
    if method.as_settings:
        ours = analysis.changed(**method.as_settings)
        key = "counts", method, ours.settings.fit, ours.settings.decision
        return ours.fits.results.get(
            key, lambda: stack([f.tally(ours.decider) for f in ours.held_out(progress)])
        )
    load_scikit_learn()
    from cautious.studies.rivals import rival_probabilities

    plain = analysis.changed(learner="naive", rule="maximality", method=method.decomposition or _F)

    def count() -> Tally:
        tallies, folds = [], plain.fits.folds.count
        for fold in range(folds):
            progress(fold, folds)
            unseen = plain.fits.unseen(fold)
            if method.decomposition:
                chances = plain.model(fold).read(unseen.features).probabilities()
            else:
                chances = rival_probabilities(
                    method.model, plain.fits.seen(fold), unseen.features, plain.settings.fit.seed
                )
            tallies.append(
                tally(
                    _answers(chances, method.rule, plain.decider.cost),
                    unseen.ranks,
                    unseen.weights,
                )
            )
        return stack(tallies)

    return plain.fits.results.get(
        ("counts", method, plain.settings.fit, plain.decider.cost.tobytes()), count
    )


def _answers(probabilities: Floats, rule: str, cost: Floats) -> Answers:
    precise = cheapest_class(probabilities, cost)
    if rule == "precise":
        return Answers(single_sets(precise, len(cost)), precise)
    return Answers(
        {"alonso": alonso_ranges, "utility": best_utility_sets}[rule](probabilities), precise
    )
