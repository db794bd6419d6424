from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import log_loss

from cautious import FrankHallClassifier
from cautious.features.design_effect import discounted, intraclass_correlation
from cautious.features.training import Feature, Features, Training


def training_of(values, ranks, groups, weights=None):
    columns = tuple(Feature(f"x{at}") for at in range(values.shape[1]))
    weights = np.ones(len(ranks)) if weights is None else weights
    return Training(Features(values, columns), ranks, weights, 3, groups)


def patients(count, seed):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(count, 5))
    return values, np.digitize(values[:, 0] + rng.logistic(size=count), [-0.7, 0.7])


def test_the_correlation_follows_from_the_f_statistic_of_the_ranks():
    rng = np.random.default_rng(0)
    values = (rng.normal(size=(30, 1)) + rng.normal(size=(30, 4))).round()
    f = stats.f_oneway(*stats.rankdata(values).reshape(30, 4)).statistic
    found = intraclass_correlation(values.ravel(), np.arange(120) // 4, np.ones(120))
    assert found == pytest.approx((f - 1) / (f + 3))


def test_labels_have_no_order_and_two_of_them_act_as_a_number():
    rng = np.random.default_rng(1)
    groups, ones = np.arange(200) // 5, np.ones(200)
    labels = np.where(rng.random(200) < 0.6, groups % 4, rng.integers(0, 4, 200))
    found = intraclass_correlation(labels * 1.0, groups, ones, True)
    respelled = np.array([2.0, 0, 3, 1])[labels]
    assert 0.2 < found == pytest.approx(intraclass_correlation(respelled, groups, ones, True))
    two = labels % 2 * 1.0
    assert intraclass_correlation(two, groups, ones, True) == pytest.approx(
        intraclass_correlation(two, groups, ones)
    )


def test_a_count_is_discounted_as_its_rows_are():
    rng = np.random.default_rng(2)
    values, ranks = patients(90, 2)
    values[rng.random(values.shape) < 0.1] = np.nan
    counts, groups = rng.integers(1, 4, 90), np.arange(90) // 3
    rows = np.arange(90).repeat(counts)
    counted = discounted(training_of(values, ranks, groups, counts * 1.0)).weights
    written_out = discounted(training_of(values[rows], ranks[rows], groups[rows])).weights
    assert (counted < counts).all()
    assert counted == pytest.approx(np.bincount(rows, written_out))


def test_sites_single_rows_and_features_that_vary_freely_are_not_discounted():
    values, ranks = patients(40, 3)
    rows = np.arange(40).repeat(3)
    copied = training_of(values[rows], ranks[rows], rows)
    assert discounted(copied).weights == pytest.approx(1 / 3)
    for other in (
        replace(copied, groups=rows // 10),
        replace(copied, groups=np.arange(120)),
        training_of(np.tile([[0.0], [1], [2]], (40, 1)), ranks[rows], rows),
        training_of(np.full((120, 1), np.nan), ranks[rows], rows),
    ):
        assert (discounted(other).weights == 1).all()


def test_copies_of_a_subject_leave_a_familiar_cases_bounds_as_they_were():
    (X, y), new = patients(80, 4), patients(50, 5)[0] / 2
    rows = np.arange(80).repeat(np.random.default_rng(4).integers(1, 9, 80))
    once = FrankHallClassifier().fit(X, y).predict_table(new)
    often = FrankHallClassifier().fit(X[rows], y[rows], groups=rows).predict_table(new)
    pd.testing.assert_frame_equal(once, often, atol=1e-6)


def test_repeated_visits_predict_new_patients_as_well_as_one_visit_does():
    (X, y), (new, truth) = patients(100, 6), patients(1000, 7)
    rows = np.arange(100).repeat(8)
    visits = X[rows] + np.random.default_rng(6).normal(0, 0.05, (800, 5))

    def loss(*data, **groups):
        return log_loss(truth, FrankHallClassifier().fit(*data, **groups).predict_proba(new))

    once = loss(X, y)
    assert loss(visits, y[rows], groups=rows) < 1.03 * once
    assert loss(visits, y[rows]) > 1.3 * once
