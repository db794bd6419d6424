import numpy as np

from cautious import Analysis
from cautious.analysis.findings import diagnoses, with_merges
from cautious.explain.diagnosis import Situation, vacuous_sets


def test_red_wine_is_diagnosed_and_each_cure_helps():
    analysis = Analysis.sample("red_wine")
    finding, baseline = diagnoses(analysis)
    assert "does not beat" in baseline.title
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
