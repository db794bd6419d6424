import re

from driver import expect


def test_the_pruning_lab_follows_h_alpha_and_a_picked_step(visit):
    def leaves():
        return len(visitor.chart("pruned-tree").evaluate("chart => chart.data.at(-1).x"))

    visitor = visit("pruning_lab")
    first = leaves()
    visitor.slide_to("Alpha", "End")
    assert leaves() < first
    for _ in range(2):
        visitor.chart("staircase").locator(".trace").last.locator(".point").last.click(force=True)
        visitor.sees("1 leaf, with an excess risk")
        visitor.tick("CV")
        assert leaves() > 1
    visitor.choose("Data", "Crux")
    assert leaves() == 4
    visitor.slide_to("Margin h", "Home")
    assert leaves() == 1
    visitor.sees("coin flips")
    visitor.click("Run the study")
    expect(visitor.chart("live-study")).to_be_visible()


def test_the_lessons(visit):
    visitor = visit("learn")
    visitor.sees("one guess is right 36% of the time")
    visitor.tick("1 What s means")
    visitor.sees("(6 + 1) / (8 + 2) = 0.70")
    visitor.slide("Cases seen", 2)
    visitor.sees("0.50 to 0.67")
    visitor.tick("2 A p-box")
    visitor.sees(re.compile(r"c4\)\s=\s-0\.15\s.*c2\)\s=\s-0\.2\s"))
    visitor.type("lower bound of P(y ≤ y4)", "0,9")
    typed = re.compile(r"c4\)\s=\s-0\.05")
    visitor.sees(typed)
    assert visitor.page.url.endswith("lesson=p-box&lower4=0.9")
    visitor.tick("3 A dichotomy tree")
    visitor.sees(re.compile(r"c3\)\s=\s-0\.44\s.*c1\)\s=\s-0\.04\s"))
    visitor.page.go_back()
    visitor.sees(typed)
    visitor.tick("1 What s means")
    visitor.sees("0.50 to 0.67")
    visitor.tick("2 A p-box")
    visitor.sees(typed)
    visitor.tick("Scrub s live")
    visitor.sees("At s = 2, the p-box gives 7 arrows")
    visitor.slide_to("Caution s", "End")
    visitor.sees("the p-box gives 0 arrows")
