"""Time and peak memory of `cautious evaluate` on long, wide and many-class tables."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from benchmarks.timing import friedman_table, report

# Rows, features, and flags.
TABLES = {
    "100,000 x 20": (100_000, 20, []),
    "1,000,000 x 20": (1_000_000, 20, []),
    "30 classes, 100,000 rows": (
        100_000,
        20,
        ["--cut", "30", "--method", "nested", "--cost", "squared"],
    ),
    "2,000 columns, 5,000 rows": (5000, 1999, []),
    "5,000 categories, 100,000 rows": (100_000, 19, []),
}


def write(name: str, path: Path) -> None:
    table = friedman_table(*TABLES[name][:2])
    if "categories" in name:
        table.insert(
            0, "shop", np.char.add("shop ", (table.x3 * 1000).astype(int).astype(str).to_numpy(str))
        )
        table["shop"] += np.random.default_rng(0).choice(list("abcde"), len(table))
    table.to_csv(path, index=False)


def evaluate(path: Path, flags: list[str]) -> tuple[float, float]:
    """Seconds and gigabytes, start-up included."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "cautious", "evaluate", str(path), *flags]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    ) / 1e9


def main() -> None:
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder) / f"{at}.csv" for at, name in enumerate(TABLES)}
        # In other processes, since a child's peak memory starts from its parent's.
        Parallel(2)(delayed(write)(name, path) for name, path in paths.items())
        for name, path in paths.items():
            seconds[name], memory = evaluate(path, TABLES[name][2])
            print(
                f"{name} ({path.stat().st_size / 1e6:.0f} MB): {seconds[name]:.1f} s, "
                f"{memory:.2f} GB"
            )
    report("Ten times the rows", seconds["1,000,000 x 20"], seconds["100,000 x 20"])


if __name__ == "__main__":
    main()
