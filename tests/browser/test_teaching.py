import re

from driver import expect


def test_the_pruning_lab_follows_h_alpha_and_a_picked_step(visit):
    def leaves():
        return len(visitor.chart("pruned-tree").evaluate("chart => chart.data.at(-1).x"))

    visitor = visit("pruning_lab")
    first = leaves()
    visitor.slide("Alpha", 25)
    assert leaves() < first
    visitor.chart("staircase").locator(".trace").last.locator(".point").last.click(force=True)
    visitor.sees("1 leaf, with an excess risk")
    visitor.choose("Data", "Crux")
    assert leaves() == 4
    visitor.slide("Margin h", -18)
    assert leaves() == 1
    visitor.click("Run the study")
    expect(visitor.chart("live-study")).to_be_visible()


def test_the_lessons(visit):
    visitor = visit("learn")
    visitor.sees("0.60 to 0.80")
    visitor.slide("Cases seen", 2)
    visitor.sees("0.50 to 0.67")
    visitor.tick("2 A p-box")
    visitor.sees(re.compile(r"c4\) = -0\.15\s.*c2\) = -0\.2\s"))
    visitor.type("lower bound of P(y ≤ y4)", "0.9")
    visitor.sees("c4) = -0.05")
    visit(visitor.page.url.rpartition("/")[2]).sees("c4) = -0.05")
    visitor.type("lower bound of P(y ≤ y2)", "0.7")
    visitor.sees("0.7, is above its upper bound, 0.5")
    visitor.tick("3 A dichotomy tree")
    visitor.sees(re.compile(r"c3\) = -0\.44\s.*c1\) = -0\.04\s"))
    visitor.tick("4 From margins to a set")
    visitor.tick("absolute")
    visitor.sees("{y2, y3, y4}")
    visitor.tick("5 Scoring caution")
    visitor.sees("0.325")
    visitor.tick("6 Ignorance is not noise")
    visitor.sees("Truth missed")
    visitor.tick("Scrub s live")
    slide = visitor.page.frame_locator("iframe")
    expect(slide.locator(".answer").first).to_have_text("“medium” or “strong”")
    visitor.page.context.set_offline(True)
    slide.locator("#s").fill("24")
    expect(slide.locator(".answer").first).to_have_text("any class")
    slide.locator("#play").click()
    expect(slide.locator(".answer").first).to_have_text("“strong”")
