"""A sum of curves under a proportional-odds link, with bounds from the doubt about them."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from cautious.aliases import Floats
from cautious.credal.splits import Split
from cautious.features.design_effect import discounted
from cautious.features.plain import Plain, ints
from cautious.features.training import Feature, Features, Training
from cautious.learners.additive.budget import budget_notices
from cautious.learners.additive.directions import read_directions
from cautious.learners.additive.envelope import Envelope, OpenOnScale
from cautious.learners.additive.fitting import fit_posterior
from cautious.learners.additive.newton import is_long
from cautious.learners.additive.posterior import LocatedOnScale, half_width
from cautious.learners.additive.storage import posterior_from_data, posterior_to_data
from cautious.learners.base import Learner
from cautious.learners.evidence import ScoreTerm, TermEvidence
from cautious.options import Option

PAIRS = Option(
    "pairs",
    20,
    "Most pairs of features",
    "The most pairs whose joint effect is learned. With 0, each feature acts alone.",
    most=50,
)
DIRECTIONS = Option(
    "directions",
    (),
    "Directions",
    "Features that may only raise the class (+1), or only lower it (-1), as they rise.",
    kind=tuple[tuple[str, int], ...],
)


class Additive(Learner):
    """P(y <= k) = sigmoid(threshold k - score), where the score adds a curve for each feature and
    a surface for a few pairs. Bounds lie sqrt(s / 2) standard errors either side of the log-odds.

    Parameters
    ----------
    directions : {column name, or position in an array: +1 or -1}. As such a feature rises, the
        precise probabilities only move towards higher (+1) or lower (-1) classes, for any row.
    pairs : the most pairs of features with a joint effect; 0 for none.

    Examples
    --------
    >>> from cautious import FrankHallClassifier
    >>> X, y = [[k] for k in range(60)], [k // 20 for k in range(60)]
    >>> FrankHallClassifier(learner=Additive(directions={0: +1})).fit(X, y).predict([[3], [55]])
    array([0, 2])
    """

    name, title, code = "additive", "Additive", "Add"
    help = "Accurate and readable: it adds up one curve for each feature, and a few pairs."
    band_help = "How far the estimate could move, given the doubt about the fitted curves."
    evidence_help = "What each feature adds to this row's score. The terms add up to it exactly."
    s_meaning = (
        "With this learner s is not a count of unseen rows: bounds lie one standard error either "
        "side of the estimate at s = 2, and two at s = 8."
    )
    options = (PAIRS, DIRECTIONS)
    unstorable = ""
    reveals = (
        "The curves' knots are values that rows had, and a rare category's effect hints at its "
        "rows' classes."
    )
    has_calculator = True

    @classmethod
    def build(cls, options: Mapping[str, Any]) -> Self:
        return cls(**{**options, "directions": dict(options.get("directions", ())) or None})

    def __init__(self, directions: Mapping[Any, int] | None = None, pairs: int = 20) -> None:
        self.directions = directions
        self.pairs = pairs

    def fit(self, training: Training, seed: int = 0) -> Self:
        PAIRS.check(self.pairs)
        self.columns_ = training.features.columns
        signs = read_directions(self.directions, self.columns_)
        self.posterior_ = fit_posterior(discounted(training), signs, self.pairs)
        self.envelope_ = Envelope(self.posterior_)
        return self

    def folds_together(self, training: Training) -> bool:
        return is_long(training)

    def importances(self) -> Floats:
        """The variance of each feature's terms, with a pair's split equally."""
        result, posterior = np.zeros(len(self.columns_)), self.posterior_
        for features, variance in zip(
            posterior.design.term_features, posterior.term_variances, strict=True
        ):
            result[list(features)] += variance / len(features)
        return result

    def notices(self) -> tuple[str, ...]:
        return budget_notices(self.posterior_.design, self.columns_)

    def locate(self, features: Features, splits: Sequence[Split]) -> LocatedOnScale:
        return self.posterior_.locate(features, splits)

    def locate_open(self, features: Features, splits: Sequence[Split]) -> OpenOnScale:
        return self.envelope_.locate(features, splits)

    def locate_estimates(self, features: Features, splits: Sequence[Split]) -> OpenOnScale:
        return self.envelope_.locate(features, splits, with_bounds=False)

    def gap_effects(self, training: Training) -> Floats:
        """Against a known value. Blanks that come together share an effect, so they add up too."""
        design, weights = self.posterior_.design, training.weights / training.weights.sum()
        result, gaps = np.zeros(len(self.columns_)), np.isnan(training.features.values)
        gappy = [
            (term, basis) for term, basis in enumerate(design.bases) if gaps[:, basis.feature].any()
        ]
        at = [basis.feature for _, basis in gappy]
        blank = weights @ gaps[:, at]
        effects = [
            basis.table[-2] @ self.posterior_.coefficients[design.span(t)] for t, basis in gappy
        ]
        # A curve's mean over all rows is 0.
        alone = effects / (1 - blank)
        totals = gaps[:, at] @ alone
        together = (weights * (totals - weights @ totals)) @ gaps[:, at] / (blank * (1 - blank))
        result[at] = np.minimum(alone, together)
        return result

    def evidence(self, case: Features, split: Split, s: float) -> TermEvidence:
        posterior, design, values = self.posterior_, self.posterior_.design, case.values[:1]
        columns, terms = design.columns(values), []
        for term, features in enumerate(design.term_features):
            if np.isnan(values[0, features]).any():
                continue
            effect, variance = posterior.term(term, columns[design.span(term)])
            if len(features) == 1:
                variance += posterior.unknown_variance(term, values[:, features[0]])
            levels = tuple(case.columns[each].show(values[0, each]) for each in features)
            reach = half_width(np.sqrt(variance), s)
            terms.append(ScoreTerm(features, levels, float(effect[0]), float(reach[0])))
        reach = half_width(np.sqrt(posterior.moments(values, case.is_open[:1])[1]), s)
        least, most = self.locate_estimates(case, [split]).scores[:, 0] - sum(
            t.effect for t in terms
        )
        rest = (float(least), float(most)) if len(terms) < len(design.term_features) else None
        return TermEvidence(tuple(terms), float(reach[0]), posterior.thresholds, rest)

    def state(self, splits: Sequence[Split]) -> dict[str, Any]:
        signs = read_directions(self.directions, self.columns_)
        directions = [signs.get(index, 0) for index in range(len(self.columns_))]
        own = {"directions": directions, "pairs": int(self.pairs)}
        return own | posterior_to_data(self.posterior_)

    @classmethod
    def restore(
        cls, state: Plain, columns: tuple[Feature, ...], n_classes: int, splits: Sequence[Split]
    ) -> Self:
        signs = ints(state, "directions", (len(columns),), -1, 1).tolist()
        directions = {each.name: sign for each, sign in zip(columns, signs, strict=True) if sign}
        learner = cls(directions or None, int(ints(state, "pairs", (), 0, int(PAIRS.most))))
        learner.columns_ = columns
        learner.posterior_ = posterior_from_data(state, columns, n_classes)
        learner.envelope_ = Envelope(learner.posterior_)
        return learner
