"""What a study says of each data set, so that none is ranked unseen."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cautious.data.dataset import Dataset
from cautious.phrases import counted, quoted, shorten


@dataclass(frozen=True)
class Outline:
    """`cases` differs from `rows` where a column counts them. See `twins` for `fingerprint`."""

    target: str
    classes: tuple[str, ...]
    rows: int
    cases: float
    features: int
    fingerprint: str

    @classmethod
    def of(cls, dataset: Dataset) -> "Outline":
        training = dataset.training
        return cls(
            dataset.target.name,
            dataset.classes,
            len(dataset),
            float(training.weights.sum()),
            len(dataset.features),
            _fingerprint(dataset),
        )

    def __str__(self) -> str:
        # Between ranges of numbers, a sign of order would read as part of them.
        between = "; " if any(re.search(r"\d to |[<>]", each) for each in self.classes) else " < "
        classes = between.join(shorten(each, 30) for each in self.classes)
        cases = f" that count {counted(self.cases, 'case')}" if self.cases > self.rows + 0.5 else ""
        return (
            f"Target {quoted(self.target)}, in {len(self.classes)} classes: {classes}. "
            f"{counted(self.rows, 'row')}{cases}, {counted(self.features, 'feature')}."
        )


def twins(outlines: Mapping[str, Outline]) -> list[list[str]]:
    """The names of data sets that hold the same table, whatever their targets and cuts."""
    alike = defaultdict(list)
    for name, outline in outlines.items():
        alike[outline.fingerprint].append(name)
    return [group for group in alike.values() if len(group) > 1]


def _fingerprint(dataset: Dataset) -> str:
    """Of the table's cells, whatever the file's format, the columns' names and the rows' order."""
    rows = pd.util.hash_pandas_object(dataset.table.frame(), index=False)
    return hashlib.sha256(np.sort(rows.to_numpy()).tobytes()).hexdigest()
