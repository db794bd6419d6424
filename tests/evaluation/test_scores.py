import numpy as np
import pandas as pd
import pytest
from helpers import ordinal_table
from scipy.stats import friedmanchisquare
from sklearn.model_selection import StratifiedKFold

from cautious import FrankHallClassifier, NestedDichotomyClassifier, sweep_s, u65_score, u80_score
from cautious.evaluation.significance import paired_p_value, rank_test
from cautious.features.folds import make_folds
from cautious.paths import STORED_RUNS


def test_a_right_pair_pays_65_and_80():
    sets = [[True, True, False]]
    assert (u65_score([5], sets, [3, 5, 7]), u80_score([5], sets, [3, 5, 7])) == (0.65, 0.8)
    assert u65_score([7], sets, [3, 5, 7]) == 0


@pytest.mark.parametrize("estimator", [FrankHallClassifier, NestedDichotomyClassifier])
@pytest.mark.parametrize("rule", ["maximality", "utility", "conformal"])
def test_sweep_equals_a_plain_refit_at_each_s(estimator, rule):
    X, y = ordinal_table()
    swept = sweep_s(estimator(rule=rule), X, y, [0.5, 2, 9], folds=4, seed=3)
    for scores in swept.itertuples():
        sets, precise = np.zeros((len(y), 4), bool), np.zeros(len(y), int)
        for train, test in StratifiedKFold(4, shuffle=True, random_state=3).split(X, y):
            model = estimator(s=scores.s, rule=rule).fit(X.iloc[train], y[train])
            sets[test], precise[test] = model.predict_set(X.iloc[test]), model.predict(X.iloc[test])
        hit, size = sets[np.arange(len(y)), y], sets.sum(axis=1)
        span = 4 - sets.argmax(axis=1) - sets[:, ::-1].argmax(axis=1)
        expected = {
            "u65": u65_score(y, sets, range(4)),
            "u80": u80_score(y, sets, range(4)),
            "coverage": hit.mean(),
            "determinacy": (size == 1).mean(),
            "mean_size": size.mean(),
            "discounted_accuracy": (hit / size).mean(),
            "gap_share": (span > size).mean(),
            "hesitant_coverage": hit[size > 1].mean(),
            "hesitant_accuracy": (precise == y)[size > 1].mean(),
            "accuracy": (precise == y).mean(),
            "mean_absolute_error": np.abs(precise - y).mean(),
        }
        assert {name: getattr(scores, name) for name in expected} == pytest.approx(expected)


def test_counts_are_repeated_rows_in_cross_validation_too():
    X, y = ordinal_table(60)
    counts = np.random.default_rng(0).integers(0, 6, 60)
    weighted = sweep_s(FrankHallClassifier(), X, y, [2], sample_weight=counts)
    repeated = sweep_s(FrankHallClassifier(), X.loc[X.index.repeat(counts)], y.repeat(counts), [2])
    pd.testing.assert_frame_equal(weighted, repeated)


def test_a_fold_that_lacks_a_class_keeps_its_column():
    X, y = ordinal_table(m=3)
    y[0] = 3
    scores = sweep_s(FrankHallClassifier(), X, y, [1e9]).iloc[0]
    assert (scores.mean_size, scores.coverage) == (4, 1)


@pytest.mark.parametrize("seed", range(5))
def test_plain_folds_are_scikit_learns(seed):
    y = np.random.default_rng(seed).integers(0, 5, 203)
    folds = make_folds(y, 10, seed)
    for fold, (_, test) in enumerate(
        StratifiedKFold(10, shuffle=True, random_state=seed).split(y, y)
    ):
        assert folds.held_out(fold).tolist() == test.tolist()


def test_a_group_stays_in_one_fold():
    rng = np.random.default_rng(0)
    groups = rng.integers(0, 40, 300)
    folds = make_folds(rng.integers(0, 3, 300), 10, 0, groups=groups)
    assert (pd.Series(folds.fold).groupby(groups).nunique() == 1).all()
    assert folds.count == 10
    assert make_folds(np.arange(6) % 2, 10, 0, groups=np.arange(6) // 2).count == 3


def test_the_published_table_gives_the_published_statistics():
    published = pd.read_csv(STORED_RUNS / "published.csv", index_col=0).filter(like="u65")
    result = rank_test(published, correct_ties=False)
    assert round(result.chi2, 2) == 68.14
    assert round(result.f, 1) == 26.7
    assert round(result.critical_difference, 2) == 2.07


@pytest.mark.parametrize("digits", [9, 1, 0])
def test_friedman_statistic_equals_scipy_with_and_without_ties(digits):
    table = pd.DataFrame(np.random.default_rng(0).random((9, 4)).round(digits))
    assert rank_test(table).chi2 == pytest.approx(friedmanchisquare(*table.T.values).statistic)


def test_two_data_sets_that_agree_are_not_proof():
    assert rank_test(pd.DataFrame([[1, 2], [1, 2]])).p_value == 0.5
    assert rank_test(pd.DataFrame([[1, 1, 2], [1, 1, 2]])).p_value == pytest.approx(1 / 3)
    assert rank_test(pd.DataFrame([[1, 1], [2, 2]])).p_value == 1


def test_paired_test_tells_a_lead_from_noise():
    noise = np.tile([0.01, -0.01], 5)
    assert paired_p_value(noise + 0.002) > 0.5 > 0.001 > paired_p_value(noise + 0.05)
