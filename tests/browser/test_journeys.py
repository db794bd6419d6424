import re
import sys

import numpy as np
import pandas as pd
import pytest
from driver import expect
from helpers import HOSTILE, ordinal_table

from benchmarks.browser import serve, streamlit_command
from cautious import Analysis, Classes, Recipe, Settings
from cautious.paths import APP_FOLDER

ORDER = ("meh", HOSTILE, "wow")


@pytest.fixture
def survey(tmp_path):
    X, ranks = ordinal_table(200, 3)
    table = X.rename(columns={"visits": HOSTILE}).assign(verdict=np.array(ORDER)[ranks])
    table.to_csv(path := tmp_path / "survey.csv", index=False, sep=";", decimal=",")
    return path


def upload_survey(visitor, survey):
    visitor.upload(survey)
    visitor.sees("Which order do the classes")
    visitor.choose("Class order", *ORDER)
    visitor.sees("200 rows and 3 features")
    return Analysis.open(survey, Settings(Recipe(classes=Classes(ORDER))))


def test_upload_order_move_s_and_switch_decomposition(visit, survey):
    visitor = visit("data")
    analysis = upload_survey(visitor, survey)
    visitor.go("Explore")
    visitor.type("Row", "7")
    visitor.slide("Caution s", 4)
    case = analysis.changed(s=5).row(6)
    assert visitor.trace("p-box", "upper")["y"][::2] == pytest.approx(
        case.prediction.credal.upper[0]
    )
    assert visitor.kept() == case.labels
    assert HOSTILE in visitor.page.locator(".chips").inner_text()

    visitor.tick("Nested dichotomies")
    nested = analysis.changed(s=5, method="nested")
    tree = nested.row(6).prediction.credal
    assert (
        visitor.trace("dichotomy-tree", "intervals")["text"][0]
        == f"{tree.lower[0, 0]:.2f}–{tree.upper[0, 0]:.2f}"
    )
    arrows = np.count_nonzero(visitor.trace("dominance-graph", "arrowheads")["marker"]["size"])
    assert arrows == nested.row(6).dominance.direct_edges.sum()

    visitor.go("Evaluate")
    visitor.sees(f"a u65 of {nested.scores()['u65']:.1%}")
    visitor.go("What if")
    assert HOSTILE in visitor.main.inner_text().replace("\u2060", "")
    visitor.go("Explore")
    assert visitor.kept() == nested.row(6).labels
    assert "survey" not in visit("data").page.inner_text("body")


def test_predict_download_and_carry_on_in_a_fresh_browser(visit, survey, tmp_path):
    visitor = visit("data")
    analysis = upload_survey(visitor, survey).changed(s=1)
    visitor.slide("Caution s", -2)
    visitor.go("Predict")
    (new := tmp_path / "new.csv").write_text("name,site,dose\nAnn,north,15\nBo,mars,3\n")
    visitor.upload(new)
    visitor.sees("a category not seen in training")
    table = pd.read_csv(visitor.download("Download CSV", tmp_path))
    assert table["predicted set"].tolist() == analysis.predict(new).table["predicted set"].tolist()
    workspace = visitor.download("Save workspace", tmp_path)
    visitor.page.reload()
    visitor.sees("lost your upload")

    fresh = visit("data")
    fresh.upload(workspace)
    fresh.sees("200 rows")
    fresh.go("Evaluate")
    fresh.sees(f"a u65 of {analysis.scores()['u65']:.1%}")


def test_a_deep_link_on_a_cold_server(visit):
    with serve(streamlit_command(APP_FOLDER / "app.py")) as cold:
        visitor = visit("evaluate?data=red_wine&method=nested&s=0.3", cold)
        visitor.sees(
            "a u65 of "
            f"{Analysis.sample('red_wine').changed(method='nested', s=0.3).scores()['u65']:.1%}"
        )
        visitor.go("Explore")
        expect(visitor.page).to_have_url(re.compile(r"data=red_wine&method=nested&s=0\.3&row=\d+"))


def test_a_large_upload_never_touches_the_disk(visit, tmp_path):
    X, ranks = ordinal_table(120_000, 3)
    X.assign(y=ranks).to_csv(path := tmp_path / "large.csv", index=False)
    assert path.stat().st_size > 2**20
    no_files = (
        "import sys, tempfile; from cautious.cli import main;"
        "tempfile.SpooledTemporaryFile.rollover = None; main(sys.argv[1:])"
    )
    with serve([sys.executable, "-c", no_files, "--no-browser", "--port"]) as server:
        visitor = visit("data", server)
        visitor.upload(path)
        visitor.sees("120,000 rows")


def test_picking_rows(visit):
    visitor = visit("?data=concrete&row=1")
    visitor.click("Next row with a set")
    assert len(visitor.kept()) > 1
    visitor.tick("Pick from a table")
    visitor.tick("one class")
    visitor.tick("wrong")
    grid = visitor.page.get_by_test_id("stDataFrame").first.bounding_box()
    visitor.page.mouse.click(grid["x"] + 16, grid["y"] + 50)
    visitor.sees("which the set missed")
    assert len(visitor.kept()) == 1


def test_a_control_that_two_pages_share_keeps_its_value(visit):
    visitor = visit("?data=red_wine&row=77")
    visitor.go("What if")
    expect(visitor.page.get_by_role("spinbutton", name="Row")).to_have_value("77")
    visitor.go("Pruning lab")
    visitor.choose("Data", "The loaded data")
    for page in ("Explore", "Pruning lab"):
        visitor.go(page)
        picker = visitor.page.get_by_role("combobox", name="Data set")
        expect(picker).to_have_value("Red wine quality")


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
