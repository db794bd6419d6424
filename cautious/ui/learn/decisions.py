"""Lessons on getting from bounds to a set."""

import streamlit as st

from cautious.charts.dominance import dominance_chart
from cautious.charts.lessons import triangle_chart
from cautious.charts.pbox import expected_cost_chart
from cautious.studies import lessons
from cautious.ui import state, widgets
from cautious.ui.learn.screen import COSTS, Screen, closing, opening

_EXAMPLES = {"p-box": "The p-box", "tree": "The tree"}
_RULES = {"maximality": "Maximality", "interval_dominance": "Interval dominance"}


def dominance(screen: Screen) -> None:
    opening(
        "A class stays unless another outranks it.",
        "One class outranks another if it is cheaper under **every** distribution allowed; the "
        "least it saves is "
        "its margin. Interval dominance asks more: its worst case must beat the other's best.",
    )
    with st.container(horizontal=True, gap="medium"):
        kind = screen.choice(
            "Example", "example", _EXAMPLES, "p-box", help="From lesson 2 or lesson 3."
        )
        cost = screen.choice(
            "Cost",
            "loss",
            COSTS,
            "zero_one",
            help="Absolute and squared charge more for a distant class.",
        )
        rule = screen.choice(
            "Rule", "by", _RULES, "maximality", help="Interval dominance never keeps fewer classes."
        )
        bounds, structure = (
            (lessons.EXAMPLE_1, None)
            if kind == "p-box"
            else (lessons.EXAMPLE_2, lessons.EXAMPLE_2_TREE)
        )
        shown = lessons.example(bounds[0], bounds[1], structure, cost, rule)
        st.metric("Set", shown.set_text)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        widgets.chart(dominance_chart(shown))
    with right:
        if kind == "tree" and rule == "maximality":
            widgets.chart(triangle_chart(shown, *lessons.triangle(shown)))
        else:
            widgets.chart(expected_cost_chart(shown, *shown.expected_costs()))
    closed, squared = (
        lessons.example(*lessons.EXAMPLE_1, cost=name).set_text for name in ("absolute", "squared")
    )
    closing(
        "The p-box's set skips y3. Which cost closes the gap? Then watch the costs move the "
        "tree's regions.",
        f"The absolute cost gives {closed}, and never leaves a gap in a p-box. The squared cost "
        f"favours the middle further: {squared}.",
        r"\text{margin of } l \text{ over } k=\underline E(c_k-c_l)>0,\qquad \text{interval "
        r"dominance: } \overline E(c_l)<\underline E(c_k)",
    )


def scrub(screen: Screen) -> None:
    from cautious.report.slide import slide_html

    opening(
        "Watch caution grow.",
        "One held-out row of the loaded data, at every s. Drag the slider or press Play: the "
        "band widens, arrows vanish, and the set grows. Choose another row on Explore.",
    )
    analysis = state.analysis()
    with st.container(), st.spinner("Drawing every step…"):
        page = slide_html(analysis, state.row(analysis))
    st.iframe(page, alt="The p-box, tree and dominance graph, with a slider for s")
    closing(
        "Can an arrow that has vanished come back at a larger s?",
        "No. A larger s allows all the earlier distributions and more, so margins only fall and "
        "sets only grow.",
        r"s\le s'\ \Rightarrow\ \underline E_{s'}(f)\le\underline E_s(f)",
    )
