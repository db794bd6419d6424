"""The two scikit-learn estimators."""

import warnings
from collections.abc import Callable
from typing import Any, Self, TypeVar

import pandas as pd
from numpy.typing import ArrayLike, NDArray

from cautious.aliases import Bools, Floats
from cautious.credal.base import CredalSet
from cautious.credal.costs import Cost, cost_matrix
from cautious.credal.precise import cheapest_class
from cautious.credal.prediction import Prediction
from cautious.credal.splits import Structure
from cautious.decisions.base import Decider
from cautious.decisions.catalogue import rule_named
from cautious.decisions.conformal import LEVEL
from cautious.errors import InputError
from cautious.features.folds import seed_from
from cautious.features.training import Training
from cautious.learners.additive.learner import Additive
from cautious.learners.base import Learner
from cautious.models.answers_table import answers_table, labelled_credal
from cautious.models.fitting import fit_model
from cautious.models.inputs import OrdinalClassifier
from cautious.models.model import Batch, Decomposition, Model

_Result = TypeVar("_Result")


class CautiousClassifier(OrdinalClassifier):
    """Everything but the decomposition, which a subclass supplies."""

    def __init__(
        self,
        s: float = 2.0,
        learner: Learner | None = None,
        classes: ArrayLike | None = None,
        cost: Cost = "zero_one",
        rule: str = "maximality",
        level: float = 0.9,
        random_state: Any = 0,
        per_class: bool = False,
    ) -> None:
        self.s = s
        self.learner = learner
        self.classes = classes
        self.cost = cost
        self.rule = rule
        self.level = level
        self.random_state = random_state
        self.per_class = per_class

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Learn from an array or data frame, which may hold text and gaps.

        A weight is a count of rows. It is never rescaled, since s is measured against it.
        Rows of one group, such as a patient's visits, are never parted by an inner split. The
        additive learner counts them for less, the more alike they are.
        """
        training = self._read_training(X, y, sample_weight, groups)
        decider = self._decider()
        self.model_ = self._fit_model(training)
        if short := self.model_.shortfall(decider):
            labels, each = self.classes_[list(short.ranks)].tolist(), " of each class"
            warnings.warn(
                f"Too few rows for this level, so {labels} are in every set. It takes {short.need} "
                f"different rows{each if short.by_class else ''} in the calibration quarter.",
                UserWarning,
                stacklevel=2,
            )
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """The precise model's cheapest class, shape (n,)."""
        ranks = cheapest_class(self.predict_proba(X), self._decider().cost)
        return self.classes_[ranks]

    def predict_proba(self, X: Any) -> Floats:
        """The precise model's distribution, shape (n, m), with columns as in `classes_`."""
        return self._batch(X).probabilities(self._decider().effective_s)

    def predict_set(self, X: Any, s: float | None = None) -> Bools:
        """The predicted sets, shape (n, m), with columns as in `classes_`. A new s needs no fit."""
        return self._batch(X).answers(self._decider(s)).sets

    def predict_credal(self, X: Any, s: float | None = None) -> CredalSet:
        """A `PBox` or `DichotomyTree` of n rows, which knows its class names and its sets.

        `[i]` gives one row, for the functions in `cautious.charts`.
        """
        return self._labelled(labelled_credal, X, s)

    def predict_table(self, X: Any, s: float | None = None) -> pd.DataFrame:
        """A row for each of X's, under its index: the set, the precise class, each class's bounds,
        whether it is unfamiliar, and three kinds of doubt, each from 0 to 1.

        The doubts from unknown values and from few rows are widths of the bounds on P(class or
        lower), as a mean over the classes: what is there at s = 0, and what s adds. The doubt from
        overlap is the precise chance of a class outside the set.
        """
        return self._labelled(answers_table, X, s)

    def unfamiliar(self, X: Any) -> Bools:
        """Whether each row is unlike the training rows, shape (n,)."""
        features = self._read_features(X)
        return self.model_.unfamiliar(features)

    def prediction(self, X: Any, s: float | None = None) -> Prediction:
        """The credal sets with their raw bounds and the precise distribution, as charts take."""
        return self._batch(X).prediction(self._decider(s).s)

    def _decomposition(self) -> Decomposition:
        raise NotImplementedError

    def _batch(self, X: Any) -> Batch:
        features = self._read_features(X)
        return self.model_.read(features)

    def _labelled(self, make: Callable[..., _Result], X: Any, s: float | None) -> _Result:
        features, index = self._read_features(X), X.index if isinstance(X, pd.DataFrame) else None
        return make(
            self.model_.read(features), features, self._decider(s), self.classes_.tolist(), index
        )

    def _decider(self, s: float | None = None) -> Decider:
        matrix = cost_matrix(self.cost, len(self.classes_))
        LEVEL.check(self.level)
        options = {"level": self.level, "per_class": self.per_class}
        return Decider(self.s if s is None else s, matrix, rule_named(self.rule), options)

    def _learner(self) -> Learner:
        learner = Additive() if self.learner is None else self.learner
        if not isinstance(learner, Learner):
            raise InputError(
                "learner must be one like Additive(), NaiveCredal() or Calibrated(regressor); "
                f"got {learner!r}."
            )
        return learner

    def _fit_model(self, training: Training) -> Model:
        learner, seed = self._learner(), seed_from(self.random_state)
        return fit_model(learner, training, self._decomposition(), seed, rule_named(self.rule))


class FrankHallClassifier(CautiousClassifier):
    """Bounds P(y <= k) for every k, which gives a p-box.

    Parameters
    ----------
    s : the caution, from 0 up: the weight of rows not yet seen or, under `Additive`, twice the
        square of a number of standard errors.
    learner : `Additive` (the default), `NaiveCredal`, `CredalTree` or `Calibrated`.
    classes : the labels, lowest first. Else the order of an ordered Categorical, of the numbers,
        or of a known scale such as low, medium, high.
    cost : "zero_one", "absolute", "squared", or a matrix [predicted, true].
    rule : "maximality", "interval_dominance", "e_admissibility", "minimax", "utility"
        or "conformal".
    level : how often a conformal range is to hold the truth.
    per_class : whether it is to do so within each true class.
    random_state : the seed of any inner split.

    Attributes
    ----------
    classes_ : the labels, lowest first. Columns of sets and probabilities follow them.
    n_features_in_, feature_names_in_ : as in scikit-learn.

    Examples
    --------
    >>> X, y = [[1]] * 9 + [[2]] * 2 + [[3]] * 9, [0] * 9 + [1] * 2 + [2] * 9
    >>> from cautious import NaiveCredal
    >>> FrankHallClassifier(learner=NaiveCredal()).fit(X, y).predict_set([[1], [2]])
    array([[ True, False, False],
           [ True,  True,  True]])
    """

    def _decomposition(self) -> Decomposition:
        return Decomposition()


class NestedDichotomyClassifier(CautiousClassifier):
    """Halves the range of classes again and again, which gives a dichotomy tree.

    Parameters
    ----------
    s, learner, classes, cost, rule, level, random_state, per_class : see `FrankHallClassifier`.
    tree : "search", "balanced", "chain", or nested pairs of ranks like ((0, 1), 2).
    search_s : the s at which the search runs, so that the tree stays put when s moves.

    Attributes
    ----------
    classes_ : the labels, lowest first.
    structure_ : the fitted tree, as nested pairs of ranks.

    Examples
    --------
    >>> X, y = [[k] for k in range(60)], [k // 20 for k in range(60)]
    >>> NestedDichotomyClassifier(tree=((0, 1), 2)).fit(X, y).predict_set([[3]])
    array([[ True, False, False]])
    """

    def __init__(
        self,
        s: float = 2.0,
        learner: Learner | None = None,
        classes: ArrayLike | None = None,
        cost: Cost = "zero_one",
        rule: str = "maximality",
        level: float = 0.9,
        random_state: Any = 0,
        tree: str | Structure = "search",
        search_s: float = 2.0,
        per_class: bool = False,
    ) -> None:
        super().__init__(s, learner, classes, cost, rule, level, random_state, per_class)
        self.tree = tree
        self.search_s = search_s

    @property
    def structure_(self) -> Structure | None:
        """The fitted tree, as nested pairs of ranks."""
        return self.model_.structure

    def _decomposition(self) -> Decomposition:
        if self.tree is None:
            raise InputError("tree must be a shape's name or nested pairs of ranks; got None.")
        return Decomposition(self.tree, self.search_s)
