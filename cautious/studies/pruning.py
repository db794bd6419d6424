"""The pruning lab's problems: a simulated design, or a data set split at one class."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from cautious.aliases import Floats, Ints, Progress
from cautious.analysis.analysis import Analysis
from cautious.cart.sequence import GrownTree, Subtree
from cautious.data.dataset import Dataset
from cautious.errors import InputError
from cautious.features.design_matrix import DesignMatrix
from cautious.features.training import Feature, Features, Training
from cautious.learners.preload import load_scikit_learn
from cautious.studies.designs import DESIGNS, FRESH_POINTS, Design
from cautious.studies.pruning_runs import SPAM_TUNING, Tuning, choose_trees, holdout_study
from cautious.wording.answers import span_name

MOST_ROWS = 20_000


@dataclass(frozen=True)
class TreeNode:
    """A node as it is drawn. A row goes left when `test` holds; a leaf has no test."""

    parent: int | None
    depth: int
    test: tuple[str, str] | None
    counts: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Problem:
    """Two classes, and the trees grown on them. `design` and `h` are set for a simulation."""

    training: Training
    titles: tuple[str, ...]
    sides: tuple[str, str]
    tuning: Tuning
    # Equal for problems on the same rows and labels.
    key: str = ""
    design: Design | None = None
    h: float = 0.0

    @cached_property
    def _columns(self) -> DesignMatrix:
        return DesignMatrix(self.training)

    @cached_property
    def X(self) -> Floats:
        return self._columns.transform(self.training.features)

    @property
    def y(self) -> Ints:
        return self.training.ranks

    @cached_property
    def _trees(self) -> dict[str, Subtree]:
        load_scikit_learn()
        return choose_trees(self.X, self.y, self.tuning, weights=self.training.weights)

    @property
    def grown(self) -> GrownTree:
        """The tree that both heuristics prune."""
        return self._trees["Plateau"].grown

    def chosen(self, alpha: float) -> dict[str, Subtree]:
        """Each selection's tree. A new alpha grows nothing."""
        return self._trees | {"Jump": self.grown.with_leaves(self.grown.path.jump(alpha))}

    def excess_risk(self, tree: Subtree) -> float | None:
        if self.design is None:
            return None
        fresh = self.design.points(FRESH_POINTS, np.random.default_rng(2**20))
        return self.design.excess_risk(fresh, tree.predict(fresh), self.h, len(self.y))

    def nodes(self, tree: Subtree) -> dict[int, TreeNode]:
        """In preorder."""
        grown, nodes = tree.grown, {}
        for node, depth in tree.walk():
            test = None
            if tree.is_split[node]:
                index, condition = self._columns.condition(
                    grown.nodes.feature[node], grown.nodes.threshold[node], True, 3
                )
                test = self.titles[index], condition
            parent = int(grown.parent[node]) if node else None
            nodes[node] = TreeNode(parent, depth, test, tuple(grown.counts[node].tolist()))
        return nodes

    def holdout(self, draws: int, alpha: float, progress: Progress) -> pd.DataFrame:
        tuning = Tuning(alpha, self.tuning.cp, self.tuning.cv_rule)
        return holdout_study(
            self.X,
            self.y,
            draws,
            tuning=tuning,
            sample_weight=self.training.weights,
            progress=progress,
        )


@lru_cache(maxsize=32)
def simulated_problem(name: str, h: float, n: int, seed: int) -> Problem:
    design = DESIGNS[name]
    X, y = design.sample(h, n, np.random.default_rng(seed))
    training = Training(Features(X, (Feature("x1"), Feature("x2"))), y, np.ones(n), 2)
    return Problem(
        training, ("x1", "x2"), ("blue", "red"), Tuning(design.alpha), design=design, h=h
    )


def split_problem(dataset: Dataset, cut: int) -> Problem:
    """The classes up to `cut` against the rest, tuned as for spam, on at most `MOST_ROWS` rows."""
    rows = np.sort(np.random.default_rng(0).permutation(len(dataset))[:MOST_ROWS])
    some, last = dataset.training.take(rows), len(dataset.classes) - 1
    above = (some.ranks > cut).astype(int)
    if not np.ptp(above):
        raise InputError("One side of this split has no rows. Split at another class.")
    sides = span_name((0, cut), dataset.classes), span_name((cut + 1, last), dataset.classes)
    return Problem(
        Training(some.features, above, some.weights, 2),
        dataset.titles,
        sides,
        SPAM_TUNING,
        f"{dataset.digest} {cut}",
    )


def remembered_split(analysis: Analysis, cut: int) -> Problem:
    """`split_problem`, kept with the analysis so that its trees are grown once."""
    key = "split", cut, analysis.dataset.titles
    return analysis.fits.large_results.get(key, lambda: split_problem(analysis.dataset, cut))
