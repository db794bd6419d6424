"""Lessons on where the bounds come from and what they make: s, the p-box and the tree."""

import streamlit as st

from cautious.charts.lessons import dirichlet_chart
from cautious.charts.pbox import pbox_chart
from cautious.charts.tree import tree_chart
from cautious.charts.triangle import triangle_with_legend
from cautious.errors import InputError
from cautious.learners.catalogue import LEARNERS
from cautious.phrases import number
from cautious.studies import lessons
from cautious.ui import text, widgets
from cautious.ui.learn.screen import LessonScreen, checked_example, closing, expectations, opening


def caution(screen: LessonScreen) -> None:
    opening(
        "s is the weight of cases that you have not seen yet.",
        "Count the yeses, then imagine s more cases that could all be no, or all be yes. The two "
        "extremes give an interval. More data narrows it; more s widens it.",
    )
    left, right = st.columns([1, 2], gap="large")
    with left:
        total = screen.slider("Cases seen", "cases", 8, (0, 100), help="The rows counted so far.")
        yes = screen.slider("Yeses among them", "yes", 6, (0, 100), help="At most the cases seen.")
        s = screen.slider(
            "Caution s", "caution", 2.0, (0.0, 20.0), step=0.5, format="%g", help="Cases imagined."
        )
    with right:
        try:
            widgets.chart(dirichlet_chart(lessons.count_intervals(yes, total, s)))
        except InputError as error:
            st.error(f"{error} Lower the yeses or raise the cases.")
        else:
            text.say(lessons.estimate_sentence(yes, total, s))
    others = [
        f"Another learner is {each.title}. {each.s_meaning}"
        for each in LEARNERS.values()
        if each.s_meaning
    ]
    text.say("This is s in the paper's learner.", *others, quiet=True)
    low, _, high = next(iter(lessons.count_intervals(6, 8, 4).values()))
    closing(
        "With 6 yeses in 8 cases, how large must s be before “yes” is no longer clearly the "
        "likelier answer?",
        f"At s = 4 the interval is {low:.2f} to {high:.2f}. It touches one half, so the data no "
        "longer decides.",
        r"\left[\frac{\text{yeses}}{\text{cases}+s},\ \frac{\text{yeses}+s}{\text{cases}+s}\right]",
    )


def p_box(screen: LessonScreen) -> None:
    opening(
        "A p-box is a band of cumulative distributions.",
        "Frank & Hall bound P(y ≤ k) for each class k. To compare two answers, such as y2 and y4, "
        "take the difference f = c2 − c4 of their costs, and find its lowest expectation in the "
        "band. If even that is above 0, y4 is the better bet.",
    )
    left, middle, right = st.columns([6, 7, 7], gap="medium")
    events = [f"P(y ≤ y{k})" for k in range(1, 5)]
    with left:
        bounds = screen.bounds(events, lessons.EXAMPLE_1)
        first, second = screen.pair(5, 2, 4)
    with middle:
        shown = checked_example(events, bounds)
    if shown is not None:
        with middle:
            attaining = shown.prediction.credal.minimiser(shown.difference(first, second))[0]
            widgets.chart(pbox_chart(shown, inside=("lowest E(f)", attaining), bars=False))
        with right:
            st.caption(
                "The Choquet integral, from the smallest f up. The last column adds up to lower "
                "E(f)."
            )
            st.table(
                lessons.choquet_table(shown, first, second)
                .set_index("class")
                .map(lambda cell: cell if isinstance(cell, str) else number(round(cell, 4)))
            )
        expectations(shown, first, second)
    closing(
        "Set the lower bound of P(y ≤ y3) to 0.30, below the one before it. What happens?",
        "A cumulative probability cannot fall, so the bounds are repaired outwards: the lower "
        "bound of P(y ≤ y2) drops to 0.30 too. A cross marks the value that was moved.",
        r"\underline E(f)=f_{(1)}+\sum_{i\ge2}\big(f_{(i)}-f_{(i-1)}\big)\,\underline P\big(f\ge "
        r"f_{(i)}\big),"
        r"\quad \underline P(a..b)=\max(0,\ L_b-U_{a-1})",
    )


def tree(screen: LessonScreen) -> None:
    opening(
        "A dichotomy tree has an interval at every fork.",
        "Write f on the leaves and work upwards, taking at each fork the end of its interval that "
        "gives the smaller value. The triangle shows every distribution that the tree allows.",
    )
    left, middle, right = st.columns([6, 7, 7], gap="medium")
    events = ["P(y1 or y2)", "P(y1, given y1 or y2)"]
    with left:
        bounds = screen.bounds(events, lessons.EXAMPLE_2)
        first, second = screen.pair(3, 1, 3)
    with middle:
        shown = checked_example(events, bounds, lessons.EXAMPLE_2_TREE)
    if shown is not None:
        values, chosen = lessons.node_values(shown, first, second)
        with middle:
            widgets.chart(tree_chart(shown, values=values))
        with right:
            widgets.chart(triangle_with_legend(shown, shown.cost))
        for name, split, p in reversed(
            list(zip(("Root", "Lower fork"), shown.prediction.splits, chosen, strict=True))
        ):
            a, b, result = (
                number(round(values[span], 4)) for span in (split.left, split.right, split.span)
            )
            left.markdown(f"{name}: {p:.2f} × ({a}) + {1 - p:.2f} × ({b}) = **{result}**")
        expectations(shown, first, second)
    raised = lessons.example((0.7, 0.7), lessons.EXAMPLE_2[1], lessons.EXAMPLE_2_TREE)
    closing(
        "Raise both lower bounds to 0.70. Which class leaves the set, and what does the triangle "
        "show?",
        f"The set becomes {raised.set_text}: lower E(c3 − c1) is now "
        f"{raised.lower_expectation(2, 0):.2f}, above 0. "
        "The credal set has moved wholly into the region where y1 is best.",
        r"v(\text{node})=\min_{p\in\{\underline p,\ \overline p\}}\ "
        r"p\,v(\text{left})+(1-p)\,v(\text{right})",
    )
