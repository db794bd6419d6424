from pathlib import Path

import pandas as pd
import pytest

from cautious import Analysis, compare
from cautious.analysis.approved import ApprovedModel
from cautious.studies.pruning import simulated_problem
from cautious.studies.study import study
from cautious.wording import snippets

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "version-1.cautious"


@pytest.fixture
def prints(tmp_path, monkeypatch, capsys):
    def prints(code, expected):
        names = {}
        exec(code, names)
        assert str(expected) in capsys.readouterr().out
        return names

    monkeypatch.chdir(tmp_path)
    return prints


def test_the_offered_python_prints_the_pages_numbers(prints):
    saved = Analysis.open(VERSION_1)
    Path(saved.source.name).write_bytes(saved.source.content)
    for analysis in (saved, Analysis.sample("concrete").changed(s=5.0, cost="absolute")):
        Path("new.csv").write_bytes(analysis.source.content)
        features, methods = analysis.row_features(3), ["Log", "C/N"]
        for code, case in (
            (snippets.explore_code(analysis, 3), analysis.row(3)),
            (snippets.what_if_code(analysis, features), analysis.case(features)),
        ):
            prints(code, case.prediction.credal.class_bounds())
        prints(snippets.evaluate_code(analysis), analysis.scores())
        table = analysis.predict("new.csv").table
        prints(snippets.predict_code(analysis, "new.csv"), table.to_string())
        prints(snippets.compare_code(analysis, methods), compare(analysis, methods).verdict())
    leaves = simulated_problem("line", 0.8, 200, 1).chosen(0.1)["CV"].n_leaves
    prints(snippets.design_code("line", 0.8, 200, 1, 0.1), f"'CV': {leaves}")


def test_every_setting_but_the_row_comes_back(prints):
    plain = Analysis.sample("heart")
    wanted = plain.changed(line=plain.classes[1], miss=0.02, by="sex", directions={"age": 1})
    names = prints(snippets.program(wanted.changed(row=7), "print('ran')"), "ran")
    assert names["analysis"].settings == wanted.settings


def test_typed_rows_and_an_approved_model(prints):
    analysis = Analysis.sample("concrete").changed(folds=2)
    ApprovedModel.of(analysis).save("mix.cautious-model")
    rows = pd.DataFrame({"cement": ["300", ""], "water": ["160.5", "200"]})
    for predictor in (analysis, ApprovedModel.open("mix.cautious-model")):
        table = predictor.predict(rows).table
        prints(snippets.typed_rows_code(predictor, rows), table.to_string())


def test_a_study_opens_samples_and_workspaces(prints):
    Path("saved.cautious").write_bytes(VERSION_1.read_bytes())
    sets = {"own": Analysis.open(VERSION_1), "mix": Analysis.sample("concrete").changed(folds=2)}
    files = {name: (each.source, "saved.cautious", each.settings) for name, each in sets.items()}
    prints(snippets.study_code(files, ["B/F", "C/N"]), study(sets, ["B/F", "C/N"]).table())
