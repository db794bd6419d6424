"""How much less a subject's rows tell than as many rows of different subjects."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cautious.aliases import Floats, Ints
from cautious.features.training import Training

# Fewer groups are sites. They are too few to measure a likeness by.
_FEWEST_GROUPS = 10


def discounted(training: Training) -> Training:
    """With each weight divided by its group's design effect, 1 + (rows - 1) * likeness.

    The likeness is the classes' intraclass correlation times the features' mean one (Scott and
    Holt, 1982). Exact copies then count as one row, and rows that differ freely count in full.
    """
    if training.groups is None:
        return training
    groups, copies = pd.factorize(training.groups)[0], training.copies
    if groups.max() + 1 < _FEWEST_GROUPS:
        return training
    of_classes = intraclass_correlation(training.ranks.astype(float), groups, copies)
    if not of_classes:
        return training
    columns = zip(training.features.columns, training.features.values.T, strict=True)
    found = [
        intraclass_correlation(values, groups, copies, not each.has_order)
        for each, values in columns
    ]
    of_features = [each for each in found if each is not None]
    if not any(of_features):
        return training
    effects = 1 + (np.bincount(groups, copies) - 1) * of_classes * np.mean(of_features)
    return replace(training, weights=training.weights / effects[groups], is_survey=True)


def intraclass_correlation(
    values: Floats, groups: Ints, copies: Floats, are_labels: bool = False
) -> float | None:
    """By one-way analysis of variance, of the values' ranks or of each label's indicator.

    Never below 0. None if the known values do not vary, or no group has two of them.
    """
    known = ~np.isnan(values)
    levels, level = np.unique(values[known], return_inverse=True)
    group, copies = pd.factorize(groups[known])[0], copies[known]
    sizes, counts, rows = np.bincount(group, copies), np.bincount(level, copies), copies.sum()
    if len(levels) < 2 or not 1 < len(sizes) < rows:
        return None
    if are_labels:
        cell, cells = pd.factorize(group * len(levels) + level)
        chance = counts @ counts / rows
        total = rows - chance
        between = (np.bincount(cell, copies) ** 2 / sizes[cells // len(levels)]).sum() - chance
    else:
        ranks = counts.cumsum() - counts / 2 - rows / 2
        total = counts @ ranks**2
        between = (np.bincount(group, copies * ranks[level]) ** 2 / sizes).sum()
    within, among = (total - between) / (rows - len(sizes)), between / (len(sizes) - 1)
    usual_size = (rows - sizes @ sizes / rows) / (len(sizes) - 1)
    return float(np.clip((among - within) / (among + (usual_size - 1) * within), 0, 1))
