import io

import numpy as np
import pandas as pd
import pytest
from helpers import HOSTILE, ordinal_table
from scipy.stats import friedmanchisquare
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from cautious import (
    CostTable,
    FrankHallClassifier,
    InputError,
    NaiveCredal,
    ProportionalOdds,
    Recipe,
    Settings,
    compare,
)
from cautious.analysis.store import Store
from cautious.decisions.catalogue import RULES
from cautious.learners.catalogue import LEARNERS
from cautious.reading.source import Source
from cautious.report.exports import to_csv
from cautious.studies import tables
from cautious.studies.entries import Entry, shared_settings
from cautious.studies.listed_methods import PAPER_METHODS, listed_methods, method_by_code
from cautious.studies.stored_runs import published, stored, stored_study
from cautious.studies.study import study

X, Y = ordinal_table(120, 3)
TABLE = X.assign(y=Y)


def test_every_listed_method_runs_on_text_and_gaps(analyse):
    analysis, listed = analyse(TABLE, folds=2, learner="naive"), listed_methods()
    assert {each.model for each in listed.values()} >= set(LEARNERS)
    assert {each.rule for each in listed.values()} >= set(RULES)
    result = compare(analysis, list(listed))
    assert result.scores.u65.between(0.3, 0.85).all()
    assert result.scores.u65["C/F"] == analysis.scores()["u65"]
    assert result.scores.u65["B/F"] == pytest.approx(analysis.reference_accuracy())
    assert "/" not in result.verdict()


@pytest.mark.parametrize("code", ["C/F/E", "Add/N/U", "C/F/R"])
def test_an_adopted_method_has_the_same_score_on_evaluate(analyse, code):
    features, ranks = ordinal_table(700, 3)
    analysis = analyse(features.assign(y=ranks), folds=2)
    adopted = analysis.changed(**method_by_code(code).as_settings)
    assert compare(analysis, [code]).scores.u65[code] == adopted.scores()["u65"]


def test_a_pipeline_gets_the_named_columns_and_our_folds(analyse):
    features, ranks = ordinal_table(120, 3, gaps=False)
    columns = make_column_transformer((OneHotEncoder(), ["site"]), (StandardScaler(), ["dose"]))
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    for last, rule in ((LogisticRegression(), ["precise"]), (RidgeClassifier(), [])):
        mine = make_pipeline(columns, last)
        result = compare(analyse(features.assign(y=ranks), folds=3), [("mine", mine, *rule)])
        right = cross_val_predict(mine, features, ranks, cv=folds) == ranks
        assert (result.scores.u65["mine"], result.notes) == (pytest.approx(right.mean()), ())


def test_our_own_estimators_score_the_same_from_outside(analyse):
    counted = TABLE.assign(n=np.arange(120) % 3 + 1)
    analysis = analyse(counted, Recipe(target="y", weight="n"), folds=3)
    sets = make_pipeline(FrankHallClassifier(learner=NaiveCredal(), classes=["0", "1", "2"]))
    methods = ["C/F", ("sets", sets), "Log/U", ("chances", ProportionalOdds())]
    u65 = compare(analysis, methods).scores.u65
    assert u65[["sets", "chances"]].tolist() == pytest.approx(u65[["C/F", "Log/U"]].tolist())


def test_a_conformal_rule_on_outside_probabilities_is_ours(analyse):
    methods = ["C/F/R", ("mine", FrankHallClassifier(learner=NaiveCredal()), "conformal")]
    scores = compare(analyse(TABLE.dropna(), folds=2, level=0.8), methods).scores
    assert scores.mean_size["mine"] == scores.mean_size["C/F/R"] < 3


def test_a_classifier_that_takes_only_numbers_gets_them_and_says_so(analyse):
    result = compare(analyse(TABLE, folds=2), [("near", KNeighborsClassifier())])
    assert result.scores.u65["near"] > 0.5
    assert "a column for each category" in result.notes[0]


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("C/X", "must be a code"),
        (LogisticRegression(), r"\(name, classifier\)"),
        (("a", StandardScaler()), r"\(name, classifier\)"),
        (("C/F", LogisticRegression()), "is taken"),
        (("a", RidgeClassifier(), "utility"), "no predict_proba"),
        (("a", KNeighborsClassifier(500)), "“a” failed"),
    ],
)
def test_a_method_that_cannot_enter_is_named(analyse, method, message):
    with pytest.raises(InputError, match=message):
        compare(analyse(TABLE, folds=2), [method])


def test_other_folds_for_a_promise_are_stated(analyse):
    analysis = analyse(pd.concat([TABLE] * 2), Recipe(group_identical=False), folds=2)
    assert "keep copies together" in compare(analysis, ["C/F", "C/F/R"]).notes[0]
    assert not compare(analysis, ["C/F", "C/N"]).notes


def test_the_ranks_and_the_test_can_be_recomputed_from_the_files(analyse):
    def table(seed, classes):
        features, ranks = ordinal_table(90, classes, seed)
        return analyse(features.assign(y=ranks), folds=3, s=1)

    sets = {"a_1": table(0, 2), "b": table(1, 3), HOSTILE: table(2, 4), "d": table(0, 2)}
    result = study(sets)
    scores, folds = (
        pd.read_csv(io.BytesIO(to_csv(make(result))))
        for make in (tables.scores_table, tables.folds_table)
    )
    wide = scores.pivot(index="dataset", columns="method", values="u65")
    assert (result.test.ranks % 1).any(axis=None)
    assert friedmanchisquare(*wide.T.values).statistic == pytest.approx(result.test.chi2)
    pooled = folds.groupby(["dataset", "method"], sort=False).apply(
        lambda rows: pd.Series([np.average(rows.u65, weights=rows.weight), rows.u65.sem()])
    )
    assert pooled.to_numpy() == pytest.approx(scores[["u65", "u65_se"]].to_numpy())
    assert scores[["s", "cost", "folds", "seed"]].iloc[0].tolist() == [1, "zero_one", 3, 0]
    assert result.notes[0].startswith("“a_1” and “d” hold the same table")
    latex = tables.latex_table(result)
    assert r"a\_1 & $" in latex
    assert r"\$5-\$10 \textless{}b" in latex
    assert "s = 1; cost: every mistake the same (0/1); 3 folds; seed 0" in latex


def test_a_study_ignores_the_settings_that_it_does_not_use():
    methods = list(map(method_by_code, PAPER_METHODS))
    unused = Settings().changed(learner="tree", rule="conformal", level=0.8, pairs=3, ratio=2)
    assert shared_settings(unused, methods) == (Settings(), [])
    assert shared_settings(unused.changed(bins=4, s=1), methods)[0] == Settings().changed(
        bins=4, s=1
    )
    own = Settings().changed(cost="custom", cost_table=CostTable.of(("a", "b"), 1 - np.eye(2)))
    assert "uses the 0/1 cost" in shared_settings(own, methods)[1][0]


def test_an_entry_shows_its_target_and_can_be_corrected():
    frame = X.assign(verdict=np.array(["ox", "ant", "dog"])[Y], score=np.arange(120) % 50 / 7)
    entry = Entry.of_file(Source("own.csv", frame.to_csv(index=False).encode()))
    outline = entry.preview(7, Store()).outline
    assert (outline.target, len(outline.classes), outline.rows) == ("score", 7, 120)
    entry = entry.with_target("verdict")
    for order in (None, ("ant",)):
        assert "in order" in Entry(**vars(entry) | {"order": order}).preview(7, Store()).problem
    ordered = Entry(**vars(entry) | {"order": ("ant", "dog", "ox")}).preview(7, Store())
    assert ordered.outline.classes == ("ant", "dog", "ox")


def test_the_stored_run_reproduces_the_papers_columns():
    gaps = (100 * stored_study("paper").table() - published("u65"))[["B/F", "C/F", "B/N", "C/N"]]
    assert gaps.notna().all(axis=None)
    assert (gaps.abs().mean() < 1).all()


def test_the_stored_spam_study_is_near_the_notes():
    spam = stored("spam").set_index("selection")
    assert spam.error[["Plateau", "Jump"]].tolist() == pytest.approx([0.216, 0.114], abs=0.01)
    assert spam.leaves.tolist() == pytest.approx([2, 7.3, 7], abs=0.5)
