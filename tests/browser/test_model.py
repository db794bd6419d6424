from itertools import pairwise

from benchmarks.browser import settle
from benchmarks.legibility import PHONE, faults


def test_a_direction_straightens_a_curve_outlasts_a_reload_and_reads_on_a_phone(visit):
    visitor = visit("model?data=maternal_health&learner=additive&folds=2")

    def line():
        traces = visitor.chart("curve-1").evaluate("chart => chart.data")
        return next(each["y"] for each in traces if each.get("meta") == "effect")

    def falls(values):
        return any(later < earlier - 1e-9 for earlier, later in pairwise(values))

    assert falls(line())
    visitor.page.locator(".st-key-card-curve-1").get_by_text("Only raises").click()
    visitor.sees("held-out u65")
    assert not falls(line())
    visitor.page.set_viewport_size(PHONE)
    visitor.page.reload()
    settle(visitor.page)
    visitor.sees("held-out u65")
    assert faults(visitor.page) == []
