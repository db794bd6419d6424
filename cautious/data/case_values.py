"""A case as values by feature name."""

import numpy as np

from cautious.features.training import Features


def values_of(case: Features) -> dict[str, float | str]:
    """A case in the user's terms, which outlive a change of features or classes."""
    known = [
        (f, float(v)) for f, v in zip(case.columns, case.values[0], strict=True) if not np.isnan(v)
    ]
    return {f.name: v if f.categories is None else f.show(v) for f, v in known}
