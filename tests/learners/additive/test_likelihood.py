import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit

from cautious.learners.additive.likelihood import Likelihood, padded, split_log_odds

RANKS, WEIGHTS = np.array([0, 1, 1, 3, 4, 4]), np.array([1, 2, 0.5, 1, 3, 1])
POINT = np.array([0.3, -1, 2, 0.1, -0.4, 5, -1.5, -0.2, 0.4, 2])  # Six scores, four thresholds.


def test_the_loss_is_the_negative_log_likelihood_with_half_a_row_for_an_absent_class():
    scores, edges = np.append(POINT[:6], 0), padded(POINT[6:])
    ranks, weights = np.append(RANKS, 2), np.append(WEIGHTS, 0.5)
    chances = expit(edges[ranks + 1] - scores) - expit(edges[ranks] - scores)
    loss = Likelihood(RANKS, WEIGHTS, 5).loss(POINT[6:], POINT[:6])
    assert loss == pytest.approx(-weights @ np.log(chances))


def test_slopes_match_finite_differences():
    likelihood = Likelihood(RANKS, WEIGHTS, 5)

    def gradient(point):
        slopes = likelihood.slopes(point[6:], point[:6])
        return np.append(slopes.gradient, slopes.threshold_gradient)

    numeric = approx_fprime(POINT, lambda point: likelihood.loss(point[6:], point[:6]), 1e-7)
    assert gradient(POINT) == pytest.approx(numeric, abs=1e-5)
    slopes = likelihood.slopes(POINT[6:], POINT[:6])
    mixed = likelihood.mixed(slopes, slice(None))
    hessian = np.block([[np.diag(slopes.curvature), mixed.T], [mixed, slopes.threshold_hessian]])
    assert hessian == pytest.approx(approx_fprime(POINT, gradient, 1e-7), abs=1e-5)


def test_an_outlier_keeps_a_finite_loss_and_its_pull():
    likelihood, scores = Likelihood(np.array([0, 1, 2]), np.ones(3), 3), np.array([900, -900, 0])
    assert 1790 < likelihood.loss(np.array([-1.0, 1]), scores) < 1810
    assert likelihood.slopes(np.array([-1.0, 1]), scores).gradient[:2] == pytest.approx([1, -1])


@pytest.mark.parametrize("edges", [(-1, 0.5, 2), (-np.inf, 0.5, 2), (-1, 0.5, np.inf)])
def test_a_splits_log_odds_compare_its_two_sides(edges):
    low, cut, high = expit(edges)
    log_odds = split_log_odds(*np.array(edges)[:, None])[0]
    assert log_odds == pytest.approx(np.log((cut - low) / (high - cut)))
