"""Timing and reporting that the speed benchmarks share."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(repeats: int, *measures: Callable[[], float]) -> list[float]:
    """Taken in turns, so that a busy moment hurts all alike. The first round only warms up."""
    rounds = [[measure() for measure in measures] for _ in range(repeats + 1)]
    return [statistics.median(column) for column in zip(*rounds[1:], strict=True)]


def report(name: str, ours: float, baseline: float) -> None:
    print(
        f"{name}: {ours / baseline:.2f} x  ({1000 * ours:,.0f} ms against {1000 * baseline:,.0f} "
        "ms)"
    )


def friedman_table(rows: int = 40_768, features: int = 10) -> pd.DataFrame:
    """Friedman's first problem, from which the paper's `friedman` set was drawn."""
    rng = np.random.default_rng(0)
    x = rng.random((rows, features)).round(3)
    y = (
        10 * np.sin(np.pi * x[:, 0] * x[:, 1])
        + 20 * (x[:, 2] - 0.5) ** 2
        + 10 * x[:, 3]
        + 5 * x[:, 4]
    )
    return pd.DataFrame(x).add_prefix("x").assign(y=(y + rng.standard_normal(rows)).round(3))


def friedman_file(given: Path | None, folder: str) -> Path:
    """The given file, or a new table of the same kind and size."""
    if given is None:
        friedman_table().to_csv(given := Path(folder) / "friedman.csv", index=False)
    return given
