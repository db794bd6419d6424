import numpy as np
import pandas as pd

from cautious import Analysis, Caution
from cautious.analysis.checks import baseline
from cautious.analysis.findings import cures, diagnoses, with_merges
from cautious.explain.diagnosis import Situation, vacuous_sets


def test_red_wine_is_diagnosed_and_each_cure_helps():
    analysis = Analysis.sample("red_wine")
    (finding,) = diagnoses(analysis)
    assert finding.title == "The sets are too wide to beat ignoring the features"
    cured = analysis.changed(**finding.cures[0].changes).scores()["u65"]
    assert cured > baseline(analysis).score > analysis.scores()["u65"]
    assert f"it has a u65 of {cured:.1%}" in finding.cause
    assert not finding.blames_learner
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
        scores = {"mean_size": 3.1, "set_cost": 1 - u65, "mean_cost": 0.35}
        weights = np.array([5, 7, 26, 333, 688])
        return vacuous_sets(
            Situation("abcde", weights, 11, 40, None, 2.0, scores, Caution().for_classes(5))
        )

    assert "only 5 rows" in finding(0.51).cause
    assert finding(0.62) is None


def test_wide_sets_name_the_groups_and_a_lower_s_that_is_no_better_is_not_offered():
    rng = np.random.default_rng(0)
    patients = pd.DataFrame(rng.normal(size=(45, 3)), columns=list("abc"))
    table = patients.assign(patient=range(45), grade=np.arange(45) % 3).loc[np.arange(270) // 6]
    table[list("abc")] += rng.normal(0, 0.05, (270, 3))
    analysis = Analysis.open(table, target="grade", group="patient")
    finding = diagnoses(analysis)[0]
    assert "270 rows in 45 groups are too few to tell 3 classes apart" in finding.cause
    assert analysis.changed(s=0.25).scores()["u65"] < analysis.scores()["u65"]
    assert not [cure for cure in cures(analysis, finding) if "s" in cure.changes]
