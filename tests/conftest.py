import os

import pandas as pd
import pytest

from cautious import Analysis, Recipe, Settings
from cautious.reading.source import Source

# Tests run side by side, where OpenMP's own threads only stall each other.
os.environ["OMP_NUM_THREADS"] = "1"


@pytest.fixture
def analyse():
    def analyse(frame, recipe=None, **changes):
        source = Source("table.csv", pd.DataFrame(frame).to_csv(index=False).encode())
        return Analysis(source, Settings(recipe or Recipe()).changed(**changes))

    return analyse
