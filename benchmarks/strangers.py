"""Wrong one-class answers and the flagged share, on usual rows and on rows unlike any seen.

By maximality at s = 2, on those of the nine ordinary tables that have a numeric feature.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.preprocessing import scale

from benchmarks.additive_tables import find_tables
from cautious import Analysis
from cautious.features.design_matrix import DesignMatrix
from cautious.features.training import Features, Training
from cautious.learners.catalogue import LEARNERS
from cautious.models.fitting import decompose
from cautious.models.model import Decomposition, Model

FOLDS, CLUSTERS, FEW_ROWS = 3, 5, 200


def fitted(learner: str, training: Training, seed: int = 0) -> Model:
    return decompose(LEARNERS[learner]().fitted_copy(training, seed), training, Decomposition())


def main_feature(training: Training) -> int | None:
    """The numeric feature, of more than two values, that matters most to the additive learner."""
    features = training.features
    numeric = [
        column.categories is None and pd.Series(values).nunique() > 2
        for column, values in zip(features.columns, features.values.T, strict=True)
    ]
    importances = fitted("additive", training).learner.familiar_.shares
    return int(np.argmax(np.where(numeric, importances, -1))) if any(numeric) else None


def trials(analysis: Analysis, learner: str, main: int) -> Iterator[pd.DataFrame]:
    """A line for each row of each trial."""

    def outcomes(trial: str, model: Model, rows: Training, features: Features) -> pd.DataFrame:
        sets = model.sets(features, analysis.decider)
        wrong = (sets.sum(axis=1) == 1) & ~sets[np.arange(len(sets)), rows.ranks]
        flagged = model.unfamiliar(features)
        return pd.DataFrame({"trial": trial, "wrong": wrong, "flagged": flagged})

    training = analysis.dataset.training
    column = training.features.values[:, main]
    span = np.nanmax(column) - np.nanmin(column)
    for fold in range(FOLDS):
        model, rows = (
            fitted(learner, analysis.fits.validation.fold(fold).seen),
            analysis.fits.validation.fold(fold).unseen,
        )
        yield outcomes("usual", model, rows, rows.features)
        rows = rows.take(np.flatnonzero(~np.isnan(rows.features.values[:, main])))
        for trial, factor, shift in (("ten times", 10, 0), ("five ranges out", 1, 5 * span)):
            values = rows.features.values.copy()
            values[:, main] = values[:, main] * factor + shift
            yield outcomes(trial, model, rows, Features(values, rows.features.columns))
    design = DesignMatrix(training)
    points = scale(design.filled(design.transform(training.features)))
    clusters = KMeans(CLUSTERS, n_init=3, random_state=0).fit_predict(points)
    for cluster in range(CLUSTERS):
        model = fitted(learner, training.take(np.flatnonzero(clusters != cluster)))
        rows = training.take(np.flatnonzero(clusters == cluster))
        yield outcomes("left-out cluster", model, rows, rows.features)


def changed_sets(analysis: Analysis, learner: str) -> dict[str, float]:
    """Fitted on a few rows, the share of the other rows' sets that a shuffle or a seed changes."""
    training = analysis.dataset.training
    order = np.random.default_rng(0).permutation(len(training.ranks))
    seen, unseen = order[:FEW_ROWS], training.features.take(order[FEW_ROWS:])
    first, shuffled, reseeded = (
        fitted(learner, training.take(rows), seed).sets(unseen, analysis.decider)
        for rows, seed in ((np.sort(seen), 0), (seen, 0), (np.sort(seen), 1))
    )
    return {
        "shuffle": (first != shuffled).any(axis=1).mean(),
        "seed": (first != reseeded).any(axis=1).mean(),
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the five public files")
    parser.add_argument("--learners", nargs="+", choices=LEARNERS, default=list(LEARNERS))
    options = parser.parse_args()
    shares, changes = {}, {}
    for name, opener in find_tables(options.folder).items():
        analysis = opener().changed(folds=FOLDS)
        if (feature := main_feature(analysis.dataset.training)) is None:
            continue
        for learner in options.learners:
            lines = pd.concat(trials(analysis, learner, feature))
            shares[learner, name] = 100 * lines.groupby("trial", sort=False).mean().unstack()
            changes[learner, name] = changed_sets(analysis, learner)
    table = pd.DataFrame(shares).T.sort_index()
    print(table.round(1).to_string(), "\n\nMeans, %:")
    print(table.groupby(level=0).mean().round(1).to_string())
    print(f"\nSets changed at {FEW_ROWS} rows, %:")
    print((100 * pd.DataFrame(changes).T.groupby(level=0).mean()).round(1).to_string())


if __name__ == "__main__":
    main()
