from itertools import product

import numpy as np
import pandas as pd
import pytest
from helpers import ordinal_table

from cautious import Analysis
from cautious.analysis.findings import diagnoses, with_merges
from cautious.explain.counterfactuals import Goal, find_counterfactuals
from cautious.explain.diagnosis import Situation, vacuous_sets
from cautious.explain.feature_sweep import sweep_features, worth_measuring
from cautious.features.training import Features

X, RANKS = ordinal_table(300)
TABLE = X.assign(y=RANKS)


def domains(analysis):
    return [analysis.domain(index) for index in range(len(analysis.dataset.features))]


@pytest.mark.parametrize(
    "settings",
    [{}, {"method": "nested", "cost": "absolute"}, {"learner": "tree"}, {"rule": "conformal"}],
)
def test_sweeps_equal_direct_predictions(analyse, settings):
    analysis = analyse(TABLE, **settings)
    case, (dose, _, site) = analysis.case({"visits": 2}), domains(analysis)
    swept = sweep_features(case.model, case.features, [dose, site], case.decider)
    for (i, x), (j, y) in product(*(enumerate(axis.values) for axis in swept.axes)):
        direct = analysis.case({"visits": 2, "dose": x, "site": site.feature.show(y)})
        assert (swept.sets[i, j] == direct.predicted).all()


def test_a_ribbon_holds_for_every_value_of_a_stretch(analyse):
    analysis = analyse(TABLE)
    case, dose = analysis.case({"visits": 1}), analysis.domain(0)
    swept = sweep_features(case.model, case.features, [dose], case.decider)
    for value in dose.values:
        stretch = np.searchsorted(swept.axes[0].edges, value) - 1
        assert (swept.sets[stretch] == analysis.case({"visits": 1, "dose": value}).predicted).all()


@pytest.mark.parametrize("settings", [{}, {"method": "nested", "bins": 3}, {"learner": "tree"}])
@pytest.mark.parametrize(
    "goal", [Goal("without", 0), Goal("at_least", 2), Goal("only", 3), Goal("only", 1)]
)
def test_counterfactuals_match_exhaustive_search(analyse, settings, goal):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(0, 6, (500, 4)), columns=list("abcd"))
    analysis = analyse(
        table.assign(y=(table.sum(axis=1) + rng.integers(0, 3, 500) - 3).clip(0, 15) // 4),
        **settings,
    )
    every, free = domains(analysis), [0, 1, 3]
    for row in range(8):
        case = analysis.case(analysis.row_features(row))
        start = case.features.values[0]
        grid = np.array(
            list(product(*(d.values if d.index in free else start[[d.index]] for d in every)))
        )
        reached = grid[
            goal.reached(case.model.sets(Features(grid, case.features.columns), case.decider))
        ]
        search = find_counterfactuals(
            case.model, case.features, [every[i] for i in free], case.decider, goal
        )
        distances = sum(d.distances(start[d.index], reached[:, d.index]) for d in every)
        best = min(zip((reached != start).sum(axis=1), distances, strict=True), default=None)
        found = (len(search.found[0].changes), search.found[0].distance) if search.found else None
        assert search.exhaustive
        assert ((0, 0) if search.already_there else found) == (best and pytest.approx(best))
        assert all(goal.reached(analysis.case(each.case).predicted[None]) for each in search.found)


def test_the_informative_feature_is_the_one_to_measure_and_the_one_that_matters(analyse):
    rng = np.random.default_rng(0)
    y = np.arange(300) % 3
    analysis = analyse(
        {"noise": rng.integers(0, 3, 300), "signal": y + rng.normal(0, 0.3, 300), "y": y}
    )
    blank = analysis.case({})
    assert (
        worth_measuring(blank.model, blank.features, domains(analysis), blank.decider)[0].feature
        == 1
    )
    losses = analysis.importance().set_index("feature").u65_lost
    assert losses.signal > 0.4 > 0.05 > abs(losses.noise)


def test_the_answer_becomes_a_set_at_the_hesitation_point():
    analysis = Analysis.sample("concrete")
    case = analysis.row(analysis.telling_row())
    point = case.hesitation_point()
    assert len(case.under(s=point * 0.99).labels) == 1 < len(case.under(s=point).labels)


def test_red_wine_is_diagnosed_and_each_cure_helps():
    analysis = Analysis.sample("red_wine")
    (finding,) = diagnoses(analysis)
    assert "5.97 of 6" in finding.title
    assert "“3” has only 10 rows" in finding.cause
    merged = analysis.changed(
        recipe=with_merges(analysis.settings.recipe, analysis.dataset, finding.merges)
    )
    for cured in (
        merged,
        analysis.changed(s=finding.lower_s),
        analysis.changed(bins=finding.fewer_bins),
    ):
        assert cured.scores()["mean_size"] / len(cured.classes) < 0.9


def test_sets_that_cost_much_u65_are_diagnosed_before_they_are_vacuous():
    def finding(u65):
        scores = {"mean_size": 3.1, "u65": u65, "accuracy": 0.65}
        weights = np.array([5, 7, 26, 333, 688])
        return vacuous_sets(Situation("abcde", weights, 11, 40, None, 2.0, scores))

    assert "only 5 rows" in finding(0.51).cause
    assert finding(0.62) is None
