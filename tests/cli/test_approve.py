import io
import json
from pathlib import Path

import pandas as pd
import pytest
from helpers import ordinal_table

from cautious import ApprovedModel
from cautious.cli import main

X, RANKS = ordinal_table(200, 3)
MODEL = "m.cautious-model"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X.assign(y=RANKS).to_csv("train.csv", index=False)
    X.to_csv("new.csv", index=False)
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


def approve(run, *flags):
    return run("approve", "train.csv", "--output", MODEL, "--folds", 2, *flags)


def test_an_approved_model_predicts_without_its_table_and_names_drift(run):
    status, out, _ = approve(run, "--line", 2, "--json", "--calculator", "c.html")
    fingerprint = json.loads(out)["fingerprint"]
    assert (status, ApprovedModel.open(MODEL).learner.name) == (0, "additive")
    assert fingerprint in Path("c.html").read_text("utf-8")
    direct = run("predict", "train.csv", "new.csv", "--learner=additive", "--line=2", "--folds=2")
    Path("train.csv").unlink()
    status, out, err = run("predict", Path(MODEL).rename("renamed"), "new.csv", "--s", 2)
    table = pd.read_csv(io.StringIO(out))
    assert (status, set(table.pop("model")), "drift" in err) == (0, {fingerprint}, False)
    assert set(table.action) == {"clear", "refer", "flag"}
    pd.testing.assert_frame_equal(table, pd.read_csv(io.StringIO(direct[1])))

    X.assign(dose=X.dose * 1000, y=RANKS).to_csv("new.csv", index=False)
    status, out, err = run("predict", "renamed", "new.csv", "--json")
    assert "drift: “dose” is over" in err
    assert "at most 5% of high cases are cleared. Here: " in err
    strangers = [row for row in json.loads(out) if row["unfamiliar"]]
    assert len(strangers) > 180
    assert {row["action"] for row in strangers} == {"refer"}


@pytest.mark.parametrize(
    "flags", [["--s", 0], ["--line", 1], ["--learner", "tree"], ["--drop", "dose"], ["--per-class"]]
)
def test_flags_that_would_change_it_are_refused(run, flags):
    approve(run, "--learner", "naive")
    status, out, err = run("predict", MODEL, "new.csv", *flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"locked, so {flags[0]} cannot" in err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--learner", "calibrated"], "--learner additive"),
        (["--rule", "conformal", "--calculator", "c.html"], "no calculator under the rule"),
        (["--report", "train.csv"], "an input file"),
        (["--report", MODEL], "a name of their own"),
    ],
)
def test_a_refusal_writes_nothing(run, flags, message):
    status, _, err = approve(run, *flags)
    assert (status, message in err, Path(MODEL).exists()) == (2, True, False)


@pytest.mark.parametrize("link", [Path.hardlink_to, Path.symlink_to])
def test_no_output_replaces_an_input_under_another_name(run, link):
    before = Path("new.csv").read_bytes()
    link(Path("other.csv"), "new.csv")
    status, _, err = run("predict", "train.csv", "new.csv", "--output", "other.csv")
    assert (status, "an input file" in err, Path("new.csv").read_bytes()) == (2, True, before)
