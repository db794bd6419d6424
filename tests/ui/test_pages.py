"""Every page under many settings, without a browser."""

import json
import subprocess
import sys
from itertools import combinations, product

import numpy as np
import plotly.graph_objects as go
import pytest
from helpers import HOSTILE, ordinal_table
from streamlit.testing.v1 import AppTest

from cautious import Classes, CostTable, Recipe, Scenario, Settings
from cautious.analysis.settings import COSTS, DECOMPOSITIONS, LEARNERS
from cautious.analysis.store import Store
from cautious.data.samples import SAMPLES
from cautious.decisions.decider import RULES
from cautious.paths import APP_FOLDER
from cautious.reading.source import Source
from cautious.ui import state
from cautious.ui.learn.contents import LESSONS
from cautious.ui.navigation import PAGES

TABS = {
    "explore": ("explore-detail", ["Why", "This row", "All rules", "Costs", "Slide", "Python"]),
    "what_if": (
        "what-if-detail",
        ["Sweep", "Reach a goal", "Why", "Costs", "Scenarios and report", "Python"],
    ),
    "evaluate": (
        "evaluate-detail",
        [
            "Truth by set",
            "All scores",
            "Which features matter",
            "Promised coverage",
            "Report",
            "Python",
        ],
    ),
    "predict": ("new-cases", ["Type rows", "Upload rows"]),
    "compare": (
        "compare",
        ["This data set", "Several data sets", "The paper's results", "Past the paper"],
    ),
}
STORE = Store(fits=12)


def run(page="explore", visit=None, query=None, **session):
    app = AppTest.from_file(str(APP_FOLDER / "app.py"), default_timeout=120)
    app.query_params.update(query or {})
    for key, value in (session | ({"visit": visit} if visit else {})).items():
        app.session_state[key] = value
    app.run()
    if page != "explore":
        app.query_params.update(query or {})
        for key, value in session.items():
            app.session_state[key] = value
        app.switch_page(f"pages/{page}.py").run()
    return checked(app)


def checked(app):
    assert not app.exception
    for chart in app.get("plotly_chart"):
        go.Figure(json.loads(chart.proto.spec))  # The charts skip Plotly's validation.
    return app


def said(app):
    return " ".join(element.proto.body for element in app.get("html"))


def button(app, start):
    return next(each for each in app.button if each.label.startswith(start))


def own_visit(n_classes, **changes):
    X, ranks = ordinal_table(130, n_classes)
    source = Source(
        "own.csv", X.rename(columns={"dose": HOSTILE}).assign(y=ranks).to_csv(index=False).encode()
    )
    costs = CostTable.of(
        tuple(map(str, range(n_classes))), np.random.default_rng(0).random((n_classes,) * 2)
    )
    settings = Settings(
        Recipe(classes=Classes(costs.classes)), scenarios=(Scenario("A", (("site", "east"),)),)
    ).changed(folds=2, cost_table=costs, **changes)
    return state.Visit({state.OWN: state.Desk(source, settings)}, state.OWN, store=STORE)


def all_pairs(**choices):
    """Few combinations that hold every pair of choices."""
    pairs = {row: set(combinations(enumerate(row), 2)) for row in product(*choices.values())}
    missing, rows = set().union(*pairs.values()), []
    while missing:
        rows.append(max(pairs, key=lambda row: len(pairs[row] & missing)))
        missing -= pairs[rows[-1]]
    return [dict(zip(choices, row, strict=True)) for row in rows]


@pytest.mark.parametrize("n_classes", [2, 13])
@pytest.mark.parametrize(
    "choice",
    all_pairs(
        page=list(PAGES),
        rule=RULES,
        cost=COSTS,
        learner=list(LEARNERS),
        method=list(DECOMPOSITIONS),
    ),
    ids=lambda c: "-".join(c.values()),
)
def test_every_pair_of_choices_runs(choice, n_classes):
    settings = dict(choice)
    page = settings.pop("page")
    session = {
        "more-settings": True,
        "lab-data": "loaded",
        "lesson": "scrub",
        "new-cases": "Type rows",
    }
    app = run(page, own_visit(n_classes, **settings), **session)
    assert not app.error
    assert 'class="lead' in said(app)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"learner": "calibrated", "rule": "utility"},
        {"learner": "tree", "method": "nested", "s": 0.0},
    ],
    ids=["naive", "calibrated", "tree"],
)
@pytest.mark.parametrize(
    ("page", "tab"), [(page, tab) for page, (_, tabs) in TABS.items() for tab in tabs]
)
def test_every_tab_runs(page, tab, settings):
    app = run(page, own_visit(4, **settings), **{TABS[page][0]: tab})
    assert not app.error
    assert app.button_group(TABS[page][0]).value == tab


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("page", ["what_if", "evaluate", "data"])
def test_every_sample_runs(sample, page):
    assert not run(page, query={"data": sample}).error


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_ignores_nonsense_in_its_link(lesson):
    query = {"lesson": lesson, "lower1": "nan", "cases": "-4", "first": "9", "caution": "x"}
    assert not run("learn", query=query).error


def test_it_opens_on_a_set_with_all_three_pictures():
    app = run()
    assert "the data cannot decide between them" in said(app)
    names = [json.loads(chart.proto.spec)["layout"]["meta"] for chart in app.get("plotly_chart")]
    assert names[:3] == ["p-box", "dominance graph", "dichotomy tree"]


def test_the_first_page_does_without_scikit_learn():
    script = (
        "import sys; from streamlit.testing.v1 import AppTest; "
        f"app = AppTest.from_file({str(APP_FOLDER / 'app.py')!r}, default_timeout=120).run(); "
        "print(len(app.exception), 'sklearn' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "0",
        "False",
    ]


def test_no_package_imports_its_own_modules():
    """That would let two visitors of a cold server deadlock on the import locks."""
    files = [
        path
        for path in (APP_FOLDER / "cautious").glob("*/**/__init__.py")
        if path.parent.name != "cli"
    ]
    assert len(files) > 10
    assert [path for path in files if "import " in path.read_text(encoding="utf-8")] == []


def test_a_bad_link_keeps_its_good_parts():
    app = run(
        query={"data": "red_wine", "s": "-3", "method": "nested", "row": "99999", "recipe": "{"}
    )
    settings = app.session_state["visit"].desks["red_wine"].settings
    assert (settings.decision.s, settings.fit.method) == (2, "nested")
    assert sum("cannot be used" in warning.value for warning in app.warning) == 2


def test_the_cure_for_red_wine_works_with_a_hand_built_tree_and_lives_in_the_link():
    app = run(query={"data": "red_wine"}, **{"more-settings": True})
    next(each for each in app.selectbox if each.label == "Tree shape").set_value("hand").run()
    checked(button(app, "Merge classes").click().run())
    assert any("tree was reset" in warning.value for warning in app.warning)
    assert "3 + 4 + 5" in said(run(query=dict(app.query_params)))


def test_adopting_the_best_s():
    app = run("evaluate", query={"data": "red_wine"})
    label = button(app, "Adopt").label
    checked(button(app, "Adopt").click().run())
    assert f"(u65 {app.metric[0].value})" in label


@pytest.mark.parametrize(
    "content", [b"", b"\x00\x01", b"a,b\n", b"a,b\n1,2\n3,4,5\n", b"a,b\n" + b"1,2\n2,2\n" * 9]
)
def test_a_bad_upload_gets_one_message_and_changes_nothing(content):
    visit = own_visit(3, s=7.0)
    before = visit.desks[state.OWN].settings
    visit.draft = state.Draft(Source("bad.csv", content), Settings())
    assert len(run("data", visit).error) == 1
    assert (visit.desks[state.OWN].source.name, visit.desks[state.OWN].settings) == (
        "own.csv",
        before,
    )


def widget(widgets, label):
    return next(each for each in widgets if each.label == label)


def test_another_encoding_keeps_the_choices_and_another_header_resets_them_aloud():
    visit = own_visit(3, recipe=Recipe().with_column("site", short_name="Where"))
    recipe = visit.desks[state.OWN].settings.recipe
    app = run("data", visit)
    widget(app.selectbox, "Encoding").select("latin-1").run()
    assert visit.desks[state.OWN].settings.recipe.columns == recipe.columns
    widget(app.number_input, "Header row").set_value(2).run()
    assert "they were reset" in app.warning[0].value


def test_an_upload_takes_the_sidebar_as_it_is_and_keeps_the_work_before_it():
    visit = own_visit(3, s=7.0)
    first = visit.desks[state.OWN]
    visit.draft = state.Draft(
        Source("new.csv", first.source.content), Settings(), follows_sidebar=True
    )
    app = run("data", visit)
    assert visit.desks[state.OWN].settings.decision.s == 7
    widget(app.selectbox, "Data set").select(state.EARLIER).run()
    assert visit.desks[visit.current] is first


def test_edits_locks_and_typed_rows_outlast_a_column_that_is_left_out():
    visit = own_visit(3)
    desk = visit.desks[state.OWN]
    app = run("what_if", visit, **{"what-if-detail": "Reach a goal"})
    widget(app.number_input, "visits").set_value(2.5).run()
    assert widget(app.number_input, "visits").proto.format == "%.1f"
    widget(app.multiselect, "Locked features").select("visits").run()
    run("predict", visit, **{"new-cases": "Type rows"})
    desk.typed_rows[2] = desk.typed_rows[2].assign(visits=99)

    desk.settings = desk.settings.changed(
        recipe=desk.settings.recipe.with_column("site", use=False)
    )
    app = run("what_if", visit, **{"what-if-detail": "Reach a goal"})
    assert widget(app.number_input, "visits").value == 2.5
    assert widget(app.multiselect, "Locked features").value == ["visits"]
    run("predict", visit, **{"new-cases": "Type rows"})
    assert desk.typed_rows[2].visits.tolist() == [99]


def test_merges_outlast_new_names():
    classes = Classes(cut=3, names=("a", "b", "c"), merges=(("a", "b"),))
    visit = own_visit(13, recipe=Recipe(classes=classes))
    widget(run("data", visit).text_input, "Class names, lowest first").set_value("A, B, C").run()
    assert visit.desks[state.OWN].settings.recipe.classes.merges == (("A", "B"),)


@pytest.mark.parametrize("page", ["learn", "pruning_lab"])
def test_every_pages_link_owns_up_to_an_upload(page):
    assert run(page, own_visit(3)).query_params["data"] in ("upload", ["upload"])
