import re

from driver import expect


def test_a_click_on_the_curve_sets_the_limit_and_a_missed_case_opens(visit):
    visitor = visit("decide?data=maternal_health")
    visitor.sees("only a suggestion")
    dot = visitor.page.locator("[class*=st-key-workload] .trace").nth(1).locator(".point").nth(7)
    dot.scroll_into_view_if_needed()
    dot.click(force=True)
    expect(visitor.page).to_have_url(re.compile(r"line=mid.risk&miss=0\.1"))
    visitor.sees("Remove the line")
    grid = visitor.page.get_by_test_id("stDataFrame").first
    grid.scroll_into_view_if_needed()
    grid.click(position={"x": 16, "y": 50})
    visitor.sees("needed to clear it")
