import numpy as np
import pytest

from cautious import CredalTree, FrankHallClassifier
from cautious.analysis.attention import all_findings
from cautious.analysis.findings import cures, diagnoses
from cautious.credal.rules import has_gap
from cautious.features.subjects import find_subjects
from cautious.models.fitting import conformal_split


def table(n, seed, cuts=(-1, 0, 1)):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3))
    return X, np.digitize(X[:, 0] + rng.normal(size=n), cuts)


def held(model, X, y):
    return model.predict_set(X)[np.arange(len(y)), y]


@pytest.mark.parametrize("form", ["copies", "counts", "groups"])
def test_repeats_do_not_break_the_promise(form):
    fresh, shares = table(2000, 99), []
    model = FrankHallClassifier(learner=CredalTree("none"), rule="conformal")
    for seed in range(6):
        (X, y), times = table(240, seed), np.arange(240).repeat(6)
        if form == "counts":
            model.fit(X, y, np.full(240, 6))
        elif form == "copies":
            model.fit(X[times], y[times])
        else:
            model.fit(X[times] + 1e-4 * table(1440, 50)[0], y[times], groups=times)
        shares.append(held(model, *fresh).mean())
    assert np.mean(shares) > 0.87


def test_evaluate_does_not_flatter_the_promise_on_repeats(analyse):
    X, y = table(150, 0)
    rows = {"a": X[:, 0].repeat(3), "b": X[:, 1].repeat(3), "y": y.repeat(3)}
    folds = analyse(rows, rule="conformal").fits.folds
    assert not np.ptp(folds.fold.reshape(-1, 3), axis=1).any()


def test_cases_that_look_alike_by_chance_are_not_copies(analyse):
    X, y = table(1500, 0)
    survey = analyse({"a": X[:, 0].round(), "b": X[:, 1].round(), "y": y})
    assert find_subjects(survey.dataset.training) is None


def test_within_each_class_a_rare_one_is_covered_without_gaps():
    cuts, coverage = (-0.5, 0.5, 2.4), {}
    (X, y), (fresh, truth) = table(12_000, 0, cuts), table(20_000, 1, cuts)
    model = FrankHallClassifier(rule="conformal").fit(X, y)
    for within in (False, True):
        hits = held(model.set_params(per_class=within), fresh, truth)
        coverage[within] = np.bincount(truth, hits) / np.bincount(truth)
    assert coverage[False].min() < 0.75 < 0.85 < coverage[True].min()
    sets = model.predict_set(fresh)
    assert sets.any(axis=1).all()
    assert not has_gap(sets).any()


def test_a_level_that_cannot_be_met_is_named(analyse):
    X, y = table(24, 0)
    with pytest.warns(UserWarning, match="takes 9 different rows"):
        FrankHallClassifier(rule="conformal").fit(X, y)
    assert (
        "Too few rows to promise 90%"
        in diagnoses(analyse({"x": X[:, 0], "y": y}, rule="conformal"))[0].title
    )


def test_a_class_too_rare_for_its_own_promise_is_named_and_the_merge_cures_it(analyse):
    X, y = table(600, 0, (-0.5, 0.5, 3))
    analysis = analyse({"x": X[:, 0], "y": y}, rule="conformal", per_class=True)
    finding = diagnoses(analysis)[0]
    assert finding.title == "“3” is in every set"
    merged = analysis.changed(**cures(analysis, finding)[0].changes)
    assert merged.classes == ("0", "1", "2 + 3")
    assert not any("every set" in each.title for each in diagnoses(merged))


@pytest.mark.parametrize("rule", ["utility", "conformal"])
def test_a_rule_that_ignores_s_ignores_it_for_the_precise_answers_too(analyse, rule):
    X, y = table(120, 0)
    analysis = analyse({"a": X[:, 0], "b": X[:, 1], "y": y}, rule=rule, method="nested")
    assert analysis.changed(s=90).scores()["accuracy"] == analysis.scores()["accuracy"]
    chances = [FrankHallClassifier(s, rule=rule).fit(X, y).predict_proba(X) for s in (2, 90)]
    assert np.array_equal(*chances)


def test_a_table_and_its_copies_keep_the_same_cases_spare(analyse):
    X, y = table(200, 0)
    spare = []
    for times in (1, 3):
        rows = {"a": X[:, 0].repeat(times), "b": X[:, 1].repeat(times), "y": y.repeat(times)}
        spare.append(
            set(conformal_split(analyse(rows).dataset.training, 0)[1].features.values[:, 0])
        )
    assert spare[0] == spare[1]


def test_how_far_one_fit_can_fall_below_its_promise_is_said(analyse):
    X, y = table(200, 0)
    analysis = analyse({"x": X[:, 0], "y": y}, rule="conformal", folds=2)
    thresholds = np.sort(np.random.default_rng(0).random((20_000, 50)))[:, 45]
    luck = analysis.model().unlucky_coverage(analysis.decider)
    assert luck.coverage == pytest.approx(np.quantile(thresholds, 0.05), abs=0.005)
    assert all_findings(analysis)[-1].title == "The promise of 90% rests on 50 cases"
