from driver import expect

from cautious import Analysis


def test_what_if_through_to_the_report(visit, tmp_path):
    analysis = Analysis.sample("maternal_health")
    visitor = visit("what_if?data=maternal_health&row=5")
    assert visitor.kept() == ["low risk"]
    visitor.type("blood sugar", "15")
    visitor.sees("Changing blood sugar from 6.1 to 15 moves the answer")
    assert visitor.kept(0) == ["low risk"] != visitor.kept()
    visitor.choose("Cost of a mistake", "Under-estimating costs more")
    values = analysis.dataset.table.frame().iloc[4, :-1].to_dict() | {"blood sugar": 15}
    assert visitor.kept() == analysis.changed(cost="underestimate", ratio=5).case(values).labels
    assert "high risk" in visitor.kept()
    visitor.tick("Scenarios and report")
    visitor.type("Name for this case", "Sweet <i>")
    visitor.tick("Reach a goal")
    visitor.click("Apply")
    visitor.sees("already reaches the goal")
    assert "high risk" not in visitor.kept()
    visitor.tick("Scenarios and report")
    visitor.type("Name for this case", "Treated")
    report = visitor.download("Download report", tmp_path)
    visitor.click("Undo")
    assert "high risk" in visitor.kept()

    visitor.requests.clear()
    visitor.page.goto(report.as_uri())
    expect(visitor.page.locator(".js-plotly-plot")).to_have_count(9)
    expect(visitor.page.locator(".scenario h2")).to_have_text(
        ["Scenario: Sweet <i>", "Scenario: Treated"]
    )
    assert visitor.requests == [report.as_uri()]
