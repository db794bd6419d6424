import numpy as np
import pytest
from helpers import corners, pbox_program, random_pbox, random_tree
from scipy.optimize import linprog

from cautious import (
    DichotomyTree,
    InputError,
    PBox,
    e_admissibility,
    interval_dominance,
    maximality,
    minimax,
)
from cautious.credal.costs import cost_matrix, underestimate_cost
from cautious.credal.dominance import dominance
from cautious.credal.precise import alonso_ranges, best_utility_sets, joining_scores, u65
from cautious.credal.rules import has_gap, margins

EXAMPLE_1 = PBox([0.1, 0.4, 0.5, 0.8, 1], [0.15, 0.5, 0.55, 0.95, 1])
EXAMPLE_2 = DichotomyTree(((0, 1), 2), [0.6, 0.6], [0.8, 0.8])
both_kinds = pytest.mark.parametrize("make", [random_pbox, random_tree])


def members(sets):
    return np.flatnonzero(sets[0]).tolist()


def some_costs(rng, m):
    return ["zero_one", "absolute", "squared", underestimate_cost(3.3, m), rng.normal(size=(m, m))]


def test_example_1():
    cost = cost_matrix("zero_one", 5)
    assert EXAMPLE_1.lower_expectation(cost[1] - cost[3]) == pytest.approx([-0.15])
    assert EXAMPLE_1.lower_expectation(cost[3] - cost[1]) == pytest.approx([-0.2])
    assert members(maximality(EXAMPLE_1)) == [1, 3]
    assert members(maximality(EXAMPLE_1, "absolute")) == [1, 2, 3]
    assert members(maximality(EXAMPLE_1, "squared")) == [2]
    steps = EXAMPLE_1.choquet_steps(cost[1] - cost[3])
    assert [step.lower_probability[0] for step in steps] == pytest.approx([1, 0.6, 0.5, 0.45, 0.25])


def test_example_2():
    table = margins(EXAMPLE_2)[0]
    assert [table[2, 0], table[0, 2], table[0, 1]] == pytest.approx([-0.44, -0.04, 0.12])
    assert members(maximality(EXAMPLE_2)) == [0, 2]


def test_crossing_bounds_are_repaired_outwards():
    box = PBox([0.3, 0.2, 1], [0.6, 0.5, 1])
    assert box.lower.tolist() == [[0.2, 0.2, 1]]
    assert box.upper.tolist() == [[0.6, 0.6, 1]]


@pytest.mark.parametrize("seed", range(25))
def test_pbox_expectations_equal_a_linear_program(seed):
    rng = np.random.default_rng(seed)
    m = int(rng.integers(2, 9))
    box, f = random_pbox(rng, m, 3), rng.normal(size=m).round(seed % 3)
    assert box.lower_expectation(f) == pytest.approx([pbox_program(box, f, i) for i in range(3)])
    assert box.upper_expectation(f) == pytest.approx([-pbox_program(box, -f, i) for i in range(3)])


@both_kinds
@pytest.mark.parametrize("seed", range(12))
def test_expectations_and_rules_equal_brute_force(make, seed):
    rng = np.random.default_rng(seed)
    m = int(rng.integers(2, 6))
    credal, f = make(rng, m, 6), rng.normal(size=m)
    assert credal.minimiser(f) @ f == pytest.approx(credal.lower_expectation(f))
    matrix, limits = credal.constraints()
    assert (np.einsum("ncm,nm->nc", matrix, credal.minimiser(f)) <= limits + 1e-12).all()
    points = [corners(credal, row) for row in range(6)]
    assert credal.lower_expectation(f) == pytest.approx([(p @ f).min() for p in points])
    assert np.allclose(credal.class_bounds()[1], [p.max(axis=0) for p in points])
    for cost in some_costs(rng, m):
        for row, hull in enumerate(points):
            expected = hull @ cost_matrix(cost, m).T
            beaten = ((expected[:, None, :] - expected[:, :, None]).min(axis=0) > 1e-10).any(axis=0)
            assert (maximality(credal, cost)[row] == ~beaten).all()
            worst = expected.max(axis=0)
            kept = expected.min(axis=0) <= worst.min() + 1e-10
            assert (interval_dominance(credal, cost)[row] == kept).all()
            assert minimax(credal, cost)[row].argmax() == (worst <= worst.min() + 1e-10).argmax()


@both_kinds
def test_e_admissibility_equals_a_search_over_mixtures_of_corners(make):
    rng, smaller = np.random.default_rng(1), 0
    for cost in ["zero_one", "absolute", *rng.random((6, 4, 4))]:
        credal = make(rng, 4, 10)
        kept = e_admissibility(credal, cost)
        smaller += (maximality(credal, cost) & ~kept).sum()
        for row, rank in np.ndindex(kept.shape):
            expected = cost_matrix(cost, 4) @ corners(credal, row).T
            ones = np.ones((1, expected.shape[1]))
            mixture = linprog(ones[0], expected[rank] - expected, np.zeros(4), ones, [1])
            assert kept[row, rank] == mixture.success
    assert smaller > 0


def test_absolute_error_leaves_no_gap_in_a_pbox():
    box = random_pbox(np.random.default_rng(0), 7, 300)
    before = np.pad(box.lower[:, :-1], ((0, 0), (1, 0)))
    sets = maximality(box, "absolute")
    assert (sets == ((box.upper >= 0.5) & (before <= 0.5))).all()
    assert not has_gap(sets).any()
    assert has_gap(maximality(EXAMPLE_1)).all()


def test_ties_keep_both_classes_at_any_scale_of_cost():
    even = PBox([0.5, 1], [0.5, 1])
    for scale in (1e-9, 1, 1e9):
        assert maximality(even, scale * cost_matrix("zero_one", 2)).all()


def test_dominance_graph_has_layers_and_hides_implied_edges():
    graph = dominance(PBox([0.6, 0.9, 1], [0.6, 0.9, 1]))
    assert graph.layers.tolist() == [0, 1, 2]
    assert np.argwhere(graph.edges & ~graph.direct_edges).tolist() == [[0, 2]]


def test_underestimating_costs_more():
    assert underestimate_cost(5, 3).tolist() == [[0, 5, 10], [1, 0, 5], [2, 1, 0]]


def test_precise_rules_equal_brute_force():
    probabilities = np.random.default_rng(0).dirichlet(np.ones(5), 50)
    subsets = (np.arange(1, 32)[:, None] >> np.arange(5) & 1).astype(bool)
    best = subsets[(probabilities @ subsets.T * u65(1 / subsets.sum(axis=1))).argmax(axis=1)]
    assert (best_utility_sets(probabilities) == best).all()
    runs = subsets[~has_gap(subsets)]
    best = runs[(probabilities @ runs.T / (1 + runs.sum(axis=1))).argmax(axis=1)]
    assert (alonso_ranges(probabilities) == best).all()


def test_a_range_grows_from_the_mode_by_the_likelier_neighbour():
    scores = joining_scores(np.array([[0.25, 0.05, 0.4, 0.2, 0.1]]))
    assert scores[0] == pytest.approx([0.75, 0.7, 0, 0.4, 0.6])


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: PBox([0.6, 1], [0.5, 1]), "above its upper"),
        (lambda: PBox([0.2, 0.9], [0.5, 0.9]), "last column"),
        (lambda: PBox([np.nan, 1], [0.5, 1]), "from 0 to 1"),
        (lambda: PBox([0.2, 1], [0.3, 0.5, 1]), "same shape"),
        (lambda: DichotomyTree(((1, 0), 2), [0, 0], [1, 1]), "ranks in order"),
        (lambda: DichotomyTree(((0, 1), 2), [0], [1]), "2 nodes"),
        (lambda: EXAMPLE_1.lower_expectation([1, 2]), "5 finite numbers"),
        (lambda: maximality(EXAMPLE_2, np.ones((2, 2))), "3 x 3"),
        (lambda: maximality(EXAMPLE_2, "hinge"), "zero_one"),
    ],
)
def test_impossible_input_is_named(build, message):
    with pytest.raises(InputError, match=message):
        build()
