import json
import shutil
from pathlib import Path

import pandas as pd

from cautious.cli import main
from cautious.paths import SAMPLE_FOLDER


def test_a_wildcard_is_expanded_and_each_data_set_is_described(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, copy in (("concrete", "a"), ("maternal_health", "b[1]"), ("concrete", "c")):
        shutil.copy(SAMPLE_FOLDER / f"{name}.csv", f"{copy}.csv")
    flags = ["--methods", "B/F,C/F", "--folds", "2", "--jobs", "1"]
    assert main(["compare", "*.csv", "--json", *flags]) == 0
    out, err = capsys.readouterr()
    assert [each["rows"] for each in json.loads(out)["data_sets"].values()] == [1030, 1014, 1030]
    assert "3 classes: low risk < mid risk < high risk" in err
    assert err.count(" done\n") <= 10
    assert "“a” and “c” hold the same table" in err
    assert main(["compare", "b[1].csv", "--by-fold", "--output", "folds.csv", *flags]) == 0
    assert pd.read_csv("folds.csv").fold.tolist() == [1, 2, 1, 2]
    assert main(["compare", "a.csv", "--output", "u65.tex", *flags]) == 0
    assert r"Naive credal (Frank \& Hall) & $" in Path("u65.tex").read_text(encoding="utf-8")
    assert main(["compare", "*.xlsx"]) == 2
