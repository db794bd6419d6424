import numpy as np
import pandas as pd
import pytest
from helpers import ordinal_table
from scipy.optimize import minimize

from cautious import Additive, FrankHallClassifier, InputError, NestedDichotomyClassifier
from cautious.learners.additive.directions import Directions


def tangled_table(n=900):
    """Both directed features truly move both ways, alone and through pairs."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.uniform(-1, 1, (n, 3)), columns=["up", "down", "free"])
    X["site"] = rng.choice(["a", "b", "c"], n)
    score = X.up * (1 + 2 * X.free + 2 * (X.site == "a") - 2 * X.down) + np.sin(5 * X.down) - X.down
    X = X.mask(rng.random(X.shape) < 0.03)
    return X, np.digitize(3 * score + rng.logistic(size=n), [-3, 0, 3])


@pytest.mark.parametrize("estimator", [FrankHallClassifier, NestedDichotomyClassifier])
def test_no_row_moves_against_a_direction(estimator):
    X, y = tangled_table()
    rng = np.random.default_rng(1)
    rows = pd.DataFrame(rng.uniform(-1.5, 1.5, (4000, 3)), columns=X.columns[:3])
    rows = rows.assign(site=rng.choice(["a", "b", "c", "new"], 4000))
    rows = rows.mask(rng.random(rows.shape) < 0.1)

    def worst_move(model, name, sign):
        raised = rows.assign(**{name: rows[name] + rng.exponential(0.2, len(rows))})
        moves = (model.predict_proba(raised) - model.predict_proba(rows)).cumsum(axis=1)
        return (sign * moves).max()

    free = estimator(learner=Additive()).fit(X, y)
    bound = estimator(learner=Additive({"up": 1, "down": -1})).fit(X, y)
    for name, sign in (("up", 1), ("down", -1)):
        assert worst_move(free, name, sign) > 0.1
        assert worst_move(bound, name, sign) < 1e-12
    assert (0, 2) in bound.model_.learner.posterior_.design.term_features


def test_the_constrained_step_solves_the_quadratic_program(monkeypatch):
    monkeypatch.setattr("cautious.learners.additive.directions._SLACK", 1e-9)
    X, y = tangled_table(300)
    model = FrankHallClassifier(learner=Additive()).fit(X[["up", "free"]], y)
    posterior = model.model_.learner.posterior_
    design, root = posterior.design, posterior.root
    assert design.pairs
    point = np.append(posterior.coefficients, posterior.thresholds)
    grid = np.array(np.meshgrid(design.bases[0].knots, [*design.bases[1].knots, np.nan]))
    columns = design.columns(grid.reshape(2, -1).T).reshape(design.size, *grid.shape[1:])
    rises = np.diff(columns).reshape(design.size, -1).T
    slopes, start = rises @ root.T[: design.size], rises @ posterior.coefficients
    best = minimize(
        lambda x: (x @ x, 2 * x),
        np.zeros(len(root)),
        jac=True,
        constraints={"type": "ineq", "fun": lambda x: start + slopes @ x, "jac": lambda x: slopes},
        tol=1e-12,
    )
    assert best.fun > 1
    expected = point + root.T @ best.x
    assert Directions(design, {0: 1}).nearest(point, root) == pytest.approx(expected, abs=1e-4)


def test_a_direction_that_the_data_already_obey_changes_little():
    X, y = ordinal_table(400)
    free, bound = (
        FrankHallClassifier(learner=Additive(directions)).fit(X, y).predict_proba(X)
        for directions in (None, {"dose": 1, "visits": 1})
    )
    assert np.abs(free - bound).mean() < 0.005


def test_an_arrays_columns_are_named_by_position():
    x = np.linspace(0, 1, 60)[:, None]
    model = FrankHallClassifier(learner=Additive({0: -1})).fit(x, np.arange(60) // 20)
    assert np.ptp(model.predict_proba(x), axis=0).max() < 1e-6


@pytest.mark.parametrize(
    ("learner", "message"),
    [
        (Additive({"weight": 1}), "“weight”, which is not among the features"),
        (Additive({7: 1}), "not among the features"),
        (Additive({"site": 1}), "“site” cannot rise or fall"),
        (Additive({"dose": "up"}), "must be \\+1 or -1"),
        (Additive({"dose": 1, 0: -1}), "cannot both rise and fall"),
        (Additive(["dose"]), "must be a dict"),
        (Additive(pairs=-1), "pairs must be a whole number"),
    ],
)
def test_bad_parameters_are_named(learner, message):
    with pytest.raises(InputError, match=message):
        FrankHallClassifier(learner=learner).fit(*ordinal_table(60))
