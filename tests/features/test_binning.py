import numpy as np
import pytest

from cautious.features.binning import assign_bins, bin_names, quantile_cuts


def test_eight_zeros_a_one_and_a_two_keep_their_levels():
    values = np.array([0.0] * 8 + [1, 2])
    assert assign_bins(values, quantile_cuts(values, 8)).tolist() == [0] * 8 + [1, 2]


def test_a_cut_at_the_maximum_moves_down():
    assert quantile_cuts(np.array([1.0, 2, 3] + [9] * 50), 2).tolist() == [3]


@pytest.mark.parametrize("seed", range(10))
def test_cuts_are_weighted_quantiles(seed):
    rng = np.random.default_rng(seed)
    values, weights = rng.normal(size=64), rng.integers(1, 4, 64)
    expected = np.quantile(values, np.arange(1, 8) / 8, weights=weights, method="inverted_cdf")
    assert quantile_cuts(values, 8, 1.0 * weights).tolist() == expected.tolist()
    assert quantile_cuts(np.repeat(values, weights), 8).tolist() == expected.tolist()


def test_bins_are_right_closed_and_gaps_stand_apart():
    assert assign_bins(np.array([1, 1.5, 2, 9, np.nan]), np.array([1.0, 2])).tolist() == [
        0,
        1,
        1,
        2,
        3,
    ]
    assert len(quantile_cuts(np.array([np.nan, np.nan]), 8, np.array([2.0, 1]))) == 0


def test_close_cuts_get_different_names():
    assert bin_names([1.000001, 1.000002])[1] == "1.000001 to 1.000002"
