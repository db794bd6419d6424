"""A case as values by feature name."""

import numpy as np

from cautious.features.training import Feature, Features
from cautious.phrases import label
from cautious.reading.values.labels import find_name


def values_of(case: Features) -> dict[str, float | str]:
    """A case in the user's terms, which outlive a change of features or classes."""
    known = [
        (f, float(v)) for f, v in zip(case.columns, case.values[0], strict=True) if not np.isnan(v)
    ]
    return {f.name: v if f.categories is None else f.show(v) for f, v in known}


def features_of(values: dict[str, float | str], columns: tuple[Feature, ...]) -> Features:
    """A case from values by feature name. What is absent, or should be a number, is unknown."""
    encoded = np.full((1, len(columns)), np.nan)
    for index, feature in enumerate(columns):
        value = values.get(feature.name)
        if value is not None and feature.categories is not None:
            found = find_name(label(value), feature.categories)
            encoded[0, index] = (
                len(feature.categories) if found is None else feature.categories.index(found)
            )
        elif value is not None and not isinstance(value, str):
            encoded[0, index] = value
    return Features(encoded, columns)
