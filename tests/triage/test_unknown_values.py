"""No case is settled on a value that is not known."""

import json
import re
from itertools import product

import numpy as np
import pandas as pd
import pytest

from cautious import ApprovedModel, FrankHallClassifier, InputError, Triage
from cautious.analysis.analysis import Analysis
from cautious.analysis.unknown_values import doubted_blanks, measurements_needed
from cautious.cli import main
from cautious.learners.catalogue import LEARNERS
from cautious.predictor.what_if import WhatIf
from cautious.triage.limits import ACTIONS, CLEAR, FLAG
from cautious.wording.answers import answer_sentence
from cautious.wording.reasons import reasons
from cautious.wording.unknowns import next_step


def clinic(rows=900, seed=0, tested=None):
    """`tested` gives, from the illness and the ward, who had the marker measured."""
    rng = np.random.default_rng(seed)
    ill, ward = rng.normal(size=rows), rng.choice(["east", "west"], rows)
    table = pd.DataFrame(
        {
            "ward": ward,
            "pulse": 75 + 6 * ill + rng.normal(0, 9, rows),
            "marker": 5 + ill + rng.normal(0, 0.3, rows),
            "shoe": rng.normal(40, 2, rows),
        }
    ).round(2)
    if tested:
        table["marker"] = table.marker.where(tested(ill + rng.normal(0, 0.2, rows), ward))
    return table.assign(y=np.digitize(ill, [-0.6, 0.6]))


NEW, IF_ILL = clinic(400, seed=1), clinic(tested=lambda ill, _: ill > 0)


@pytest.mark.parametrize("learner", ["additive", "naive", "tree"])
@pytest.mark.parametrize("table", [clinic(), IF_ILL], ids=["all tested", "the ill tested"])
@pytest.mark.parametrize("late", [np.nan, "pending"])
def test_a_late_result_does_not_break_the_promise(learner, table, late):
    model = FrankHallClassifier(learner=LEARNERS[learner]())
    triage = Triage(model, 2, folds=3).fit(table.drop(columns="y"), table.y)
    actions = triage.predict(NEW.drop(columns="y").assign(marker=late))
    assert (actions[NEW.y == 2] == "clear").mean() <= 0.05


def test_an_action_is_every_completions(analyse):
    analysis = analyse(clinic(), line="2", folds=3)
    rows = NEW.head(60).assign(pulse="pending", shoe="38-42")
    table = analysis.predict(rows).table
    grid = pd.DataFrame(product(np.linspace(40, 110, 15), [38, 40, 42]), columns=["pulse", "shoe"])
    each = analysis.predict(rows.drop(columns=list(grid)).merge(grid, how="cross")).table
    chances = each["lowest chance of high"].to_numpy().reshape(60, -1)
    assert (table["lowest chance of high"] <= chances.min(axis=1)).all()
    assert (table["highest chance of high"] >= chances.max(axis=1)).all()
    limits = analysis.triage().limits
    for action, row in zip(table.action, chances, strict=True):
        assert action == "refer" or {ACTIONS[k] for k in limits.between(row, row)} == {action}
    assert set(table.action) == set(ACTIONS)
    assert set(table["measure next"][table["why referred"] == "unknown values"]) == {"pulse"}


def test_a_blank_is_usual_only_where_rows_like_it_had_one(analyse):
    analysis = analyse(clinic(tested=lambda _, ward: ward == "east"), folds=2)
    for model in (analysis, ApprovedModel.of(analysis)):
        found = {
            ward: 2 in model.case({"ward": ward, "pulse": 70, "marker": None, "shoe": 40}).unknown
            for ward in ("west", "east", "pending")
        }
        assert found == {"west": False, "east": True, "pending": True}


def test_a_blank_that_is_good_news_clears_no_one_until_it_is_trusted(analyse, tmp_path, capsys):
    analysis, case = (
        analyse(IF_ILL, line="2", folds=3),
        {"ward": "east", "pulse": 75, "marker": None, "shoe": 40},
    )
    question = doubted_blanks(analysis)
    trusting = analysis.changed(**question.cures[0].changes)
    assert [ACTIONS[each.action(each.case(case)).kind] for each in (analysis, trusting)] == [
        "refer",
        "clear",
    ]
    assert analysis.case(case).labels == trusting.case(case).labels
    saved = 900 * (analysis.triage().shares()["referred"] - trusting.triage().shares()["referred"])
    assert f" {saved:.0f} of the held-out referrals" in question.cause
    assert doubted_blanks(trusting) is None
    IF_ILL.to_csv(path := tmp_path / "clinic.csv", index=False)
    assert main(["decide", str(path), "--line=2", "--folds=3", "--trust-gap=Marker", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["cleared"] == trusting.triage().shares()["cleared"]
    # In a file with far more such blanks than training had, they are late after all.
    result = trusting.predict(NEW.assign(marker=np.nan))
    assert (result.table.action[NEW.y == 2] == "clear").mean() <= 0.05
    assert "taken as pending" in result.notices[-1]


def test_the_estimator_trusts_gaps_by_name_or_position():
    X, blank = IF_ILL.drop(columns="y"), NEW.drop(columns="y").assign(marker=np.nan)
    for gaps in (["marker"], [2]):
        assert "clear" in Triage(FrankHallClassifier(), 2, folds=2, trusted_gaps=gaps).fit(
            X, IF_ILL.y
        ).predict(blank)
    with pytest.raises(InputError, match="trusted_gaps must name"):
        Triage(FrankHallClassifier(), 2, trusted_gaps=["nose"]).fit(X, IF_ILL.y)


def test_the_advice_names_a_result_that_does_settle_the_case_and_weighs_prices(analyse):
    analysis = analyse(clinic(), line="2", folds=3)
    what_if = WhatIf(analysis, analysis.case({"ward": "east"}))
    best = what_if.next_measurement()
    assert best.feature == 2 and set(best.results) == {CLEAR, FLAG}
    for kind, (result, *_) in best.results.items():
        typed = analysis.schema.features[2].show(result)
        assert analysis.action(analysis.case({"ward": "east", "marker": typed})).kind == kind
        assert f"{typed} would {ACTIONS[kind]}" in next_step(what_if).sentence
    assert (
        WhatIf(analysis.changed(prices={"marker": 1000}), what_if.case).next_measurement().feature
        != 2
    )
    settled = next_step(WhatIf(analysis, analysis.case({"marker": 3.5, "ward": "east"})))
    assert settled.sentence.startswith("No further test") and "pulse or shoe" in settled.sentence
    assert 1 <= measurements_needed(analysis).values < 2.5


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_blank_or_unknown_value_is_never_a_reason(analyse, learner):
    analysis = analyse(IF_ILL.head(200), learner=learner, folds=2)
    case = analysis.case({"ward": "east", "pulse": "pending", "marker": None, "shoe": 40})
    for split in case.prediction.splits:
        said = reasons(case, split, case.evidence(split), analysis.schema.titles)
        assert not [
            each for each in said if each.startswith("Pointing") and re.search("marker|pulse", each)
        ]


def test_a_one_class_answer_gives_its_chance_and_a_likely_rival(analyse):
    analysis = analyse(clinic().drop(columns="marker"), s=0, folds=2)
    values = {"ward": "east", "pulse": 80, "shoe": 40}
    case, row = analysis.case(values), analysis.predict(pd.DataFrame([values])).table.iloc[0]
    _, own, rival = case.prediction.precise[0]
    assert answer_sentence(case, "y") == (
        f"“y” is predicted to be “1”, with a chance of {own:.0%}. "
        f"“2” is outranked, but {rival:.0%} likely."
    )
    assert (row["chance of set"], row["still likely"]) == (round(own, 3), "2")


def test_open_cells_are_no_drift_and_few_rows_keep_their_own_width():
    analysis = Analysis.sample("heart").changed(folds=2)
    rows = analysis.dataset.table.frame().sample(60, random_state=0).astype(object)
    rows["age"], rows["peak heart rate"] = "pending", "100-180"
    assert not analysis.drift(analysis.predict(rows)).moved
    empty = analysis.case({})
    inner, outer = (
        np.ptp([each.raw.lower, each.raw.upper], axis=0)
        for each in (empty.without_unknowns, empty.prediction)
    )
    assert inner.max() < 0.25 < 0.9 < outer.min()
