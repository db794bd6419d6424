import os
import subprocess
import sys

from benchmarks.browser import CAUTIOUS, serve
from cautious.paths import APP_FOLDER


def test_a_wheel_runs_from_any_folder_with_its_pages_samples_and_theme(visit, tmp_path):
    def python(*words):
        return subprocess.run(
            [sys.executable, *words], check=True, capture_output=True, text=True, **elsewhere
        ).stdout

    installed = tmp_path / "installed"
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed)}}
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", ".", APP_FOLDER)
    python(
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--target",
        installed,
        *tmp_path.glob("*.whl"),
    )
    assert python("-c", "from cautious.paths import APP_FOLDER; print(APP_FOLDER)").startswith(
        str(installed)
    )

    with serve([str(installed / "bin" / "cautious"), *CAUTIOUS[3:]], **elsewhere) as server:
        visitor = visit("pruning_lab", server)
        visitor.sees("A stored run")
        visitor.go("Explore")
        assert visitor.kept() == ["medium", "strong"]
        assert (
            visitor.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "15px"
        )
