"""Conformal ranges within each class, beside crepes' class-conditional sets, at 90%.

Needs `pip install crepes`, which Cautious itself does not use. Both get the same folds and the
same calibration quarter. Give tables as arguments, beside the samples.
"""

from argparse import ArgumentParser
from pathlib import Path

import numpy as np
import pandas as pd
from crepes import WrapClassifier
from sklearn.ensemble import RandomForestClassifier

from cautious import Analysis
from cautious.aliases import Bools, Ints
from cautious.credal.rules import has_gap
from cautious.features.design_matrix import DesignMatrix
from cautious.models.fitting import conformal_split

SAMPLES = ("concrete", "maternal_health", "car_evaluation", "red_wine", "heart")
LEVEL, FOLDS = 0.9, 5
# A class's coverage says little on fewer rows.
FEWEST_ROWS = 15


def crepes_sets(analysis: Analysis, fold: int) -> Bools:
    """Over a forest, without smoothing, so that its sets are not random either."""
    seen, spare = conformal_split(
        analysis.fits.validation.fold(fold).seen, analysis.settings.fit.seed
    )
    design, unseen = DesignMatrix(seen), analysis.fits.validation.fold(fold).unseen
    forest = WrapClassifier(RandomForestClassifier(random_state=0))
    forest.fit(design.transform(seen.features), seen.ranks)
    classes = forest.learner.classes_
    spare = spare.take(np.flatnonzero(np.isin(spare.ranks, classes)))
    forest.calibrate(design.transform(spare.features), spare.ranks, class_cond=True)
    sets = np.ones((len(unseen.ranks), seen.n_classes), bool)
    p_values = forest.predict_p(design.transform(unseen.features), smoothing=False)
    sets[:, classes] = p_values > 1 - LEVEL + 1e-12
    return sets


def summary(sets: Bools, ranks: Ints) -> dict[str, float]:
    counts, hits = np.bincount(ranks), np.bincount(ranks, sets[np.arange(len(ranks)), ranks])
    return {
        "worst class": 100 * (hits / counts.clip(1))[counts >= FEWEST_ROWS].min(),
        "size": sets.sum(axis=1).mean(),
        "gaps": 100 * has_gap(sets).mean(),
        "empty": 100 * (~sets.any(axis=1)).mean(),
    }


def measure(analysis: Analysis) -> pd.DataFrame:
    plain = analysis.changed(learner="additive", rule="conformal", level=LEVEL, folds=FOLDS)
    ranks = np.concatenate([fold.ranks for fold in plain.held_out()])
    sets = {
        name: [fold.batch.answers(each.decider).sets for fold in each.held_out()]
        for name, each in (("overall", plain), ("per_class", plain.changed(per_class=True)))
    }
    sets["crepes"] = [crepes_sets(plain, fold) for fold in range(FOLDS)]
    return pd.DataFrame({name: summary(np.vstack(each), ranks) for name, each in sets.items()}).T


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    analyses = {key: Analysis.sample(key) for key in SAMPLES}
    analyses |= {path.name: Analysis.open(path) for path in parser.parse_args().files}
    table = pd.concat({name: measure(each) for name, each in analyses.items()})
    print(table.round(2).to_string(), "\nMeans:")
    print(table.groupby(level=1, sort=False).mean().round(2).to_string())


if __name__ == "__main__":
    main()
