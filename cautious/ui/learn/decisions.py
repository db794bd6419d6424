"""Lessons on getting from bounds to a set."""

import streamlit as st

from cautious.charts.dominance import dominance_spec
from cautious.charts.pbox import expected_cost_chart
from cautious.charts.triangle import triangle_with_legend
from cautious.decisions.catalogue import RULES
from cautious.studies import lessons
from cautious.ui import text, widgets
from cautious.ui.learn.screen import COSTS, LessonScreen, closing, opening

_EXAMPLES = {"close": "A close call", "p-box": "The p-box", "tree": "The tree"}
_BOUNDS = {
    "close": (*lessons.CLOSE_CALL, lessons.EXAMPLE_2_TREE),
    "p-box": (*lessons.EXAMPLE_1, None),
    "tree": (*lessons.EXAMPLE_2, lessons.EXAMPLE_2_TREE),
}
_RULES = {"maximality": "Maximality", "interval_dominance": "Interval dominance"}


def dominance(screen: LessonScreen) -> None:
    opening(
        "A class stays unless another outranks it.",
        "One class outranks another if it is cheaper under **every** distribution allowed; the "
        "least it saves is its margin. Interval dominance asks more: its worst case must beat the "
        "other's best.",
    )
    # A link that sets the cost or the rule, but no example, means the p-box.
    screen.inputs.setdefault("example", "p-box" if {"loss", "by"} & set(screen.inputs) else "close")
    with st.container(horizontal=True, gap="medium"):
        kind = screen.query["example"] = screen.choice(
            "Example", "example", _EXAMPLES, "close", help="The other two are lesson 2's and 3's."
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
        shown = lessons.example(*_BOUNDS[kind], cost, rule)
        st.metric("Set", shown.set_text)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        widgets.chart(dominance_spec(shown))
        text.say("An arrow points to an outranked class.", RULES[rule].graph_note, quiet=True)
    with right:
        if kind == "tree" and rule == "maximality":
            widgets.chart(triangle_with_legend(shown, shown.cost))
        else:
            widgets.chart(expected_cost_chart(shown, *shown.expected_costs()))
    closing(
        *(_rule_task() if kind == "close" else _cost_task()),
        r"\text{margin of } l \text{ over } k=\underline E(c_k-c_l)>0,\qquad \text{interval "
        r"dominance: } \overline E(c_l)<\underline E(c_k)",
    )


def _rule_task() -> tuple[str, str]:
    fewer, more = (lessons.example(*_BOUNDS["close"], rule=rule).set_text for rule in _RULES)
    return (
        "Under the 0/1 cost, switch the rule. Why does y1 come back? Then try the p-box.",
        f"The set grows from {fewer} to {more}. y2 beats y1 under each distribution, taken one at "
        "a time. But their ranges of cost overlap, and interval dominance sets one's worst "
        "distribution against the other's best.",
    )


def _cost_task() -> tuple[str, str]:
    closed, squared = (
        lessons.example(*lessons.EXAMPLE_1, cost=name).set_text for name in ("absolute", "squared")
    )
    return (
        "The p-box's set skips y3. Which cost closes the gap? Then watch the costs move the "
        "tree's regions.",
        f"The absolute cost gives {closed}, and never leaves a gap in a p-box. The squared cost "
        f"favours the middle further: {squared}.",
    )
