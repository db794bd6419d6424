"""Precise classifiers to compare with, at scikit-learn's default settings."""

from typing import Any

import numpy as np

from cautious.aliases import Floats
from cautious.features.design_matrix import DesignMatrix
from cautious.features.training import Features, Training
from cautious.models.logistic import ProportionalOdds


def rival_probabilities(name: str, training: Training, unseen: Features, seed: int) -> Floats:
    """Fit "logistic", "boosting" or "forest", and give its distributions, shape (n, m)."""
    if name == "logistic":
        return ProportionalOdds().fit_encoded(training).probabilities(unseen)
    from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier

    classifier: Any = RandomForestClassifier(random_state=seed)
    if name == "boosting":
        # Its early stopping splits every class, which fails on a class of one row.
        can_stop = "auto" if 1 not in np.bincount(training.ranks) else False
        classifier = HistGradientBoostingClassifier(early_stopping=can_stop, random_state=seed)
    design = DesignMatrix(training)
    seen = design.transform(training.features)
    # Boosting cannot bin a column that is empty in this fold.
    empty = np.isnan(seen).all(axis=0)
    weights = None if (training.weights == 1).all() else training.weights
    classifier.fit(np.where(empty, 0, seen), training.ranks, sample_weight=weights)
    result = np.zeros((len(unseen), training.n_classes))
    probabilities = classifier.predict_proba(np.where(empty, 0, design.transform(unseen)))
    result[:, classifier.classes_] = probabilities[:, : len(classifier.classes_)]
    return result
