"""Searches around the edited case: sweeps, goals, and what to measure next."""

import numpy as np
import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.case import Case
from cautious.analysis.trial import Trial
from cautious.charts.sweeps import map_chart, ribbon_chart
from cautious.data.case_values import values_of
from cautious.explain.counterfactuals import Goal, find_counterfactuals
from cautious.explain.feature_sweep import sweep_features, worth_measuring
from cautious.phrases import percent, quoted
from cautious.ui import case_views, text, widgets
from cautious.wording import answers as wording

_GOALS = {
    "without": "No longer in the set",
    "at_least": "At least",
    "at_most": "At most",
    "only": "Only",
}


def sweep_view(analysis: Analysis, case: Case) -> None:
    titles = analysis.dataset.titles
    with st.container(horizontal=True):
        first = widgets.pick_feature(
            "Sweep this feature",
            "sweep",
            analysis.dataset,
            help="All other features stay as edited.",
        )
        second = widgets.pick_feature(
            "And this one, for a map",
            "map",
            analysis.dataset,
            "none",
            help="Two different features give a map of sets.",
        )
    second = None if second == first else second
    domains = [analysis.domain(index) for index in (first, second) if index is not None]
    if not all(len(domain.values) for domain in domains):
        st.info("That feature has no values in the data.")
        return
    sweep = sweep_features(case.model, case.features, domains, case.decider)
    if second is None:
        st.caption(
            "Filled classes are in the set at that value. The grey bars show where the data lies."
        )
        widgets.chart(ribbon_chart(sweep, case.features, case.classes, titles[first]))
    else:
        st.caption("Each letter is one predicted set. Hover for the values.")
        widgets.chart(
            map_chart(sweep, case.features, case.classes, [titles[first], titles[second]])
        )


def goal_view(analysis: Analysis, trial: Trial, case: Case) -> None:
    titles, classes = analysis.dataset.titles, analysis.classes
    with st.container(horizontal=True):
        kind = st.selectbox(
            "Goal",
            list(_GOALS),
            format_func=_GOALS.__getitem__,
            key="goal",
            persist_state="session",
            width=220,
            help="What the predicted set should become.",
        )
        rank = st.selectbox(
            "Class",
            range(len(classes)),
            len(classes) - 1,
            classes.__getitem__,
            key=widgets.scoped("goal-class", classes),
            persist_state="session",
            width=220,
        )
        locked = widgets.pick_features(
            "Locked features",
            "locked",
            analysis.dataset,
            placeholder="none",
            help="Features that cannot change, such as age.",
        )
    with st.spinner("Searching…"):
        domains = [analysis.domain(index) for index in range(len(titles)) if index not in locked]
        search = find_counterfactuals(
            case.model, case.features, domains, case.decider, Goal(kind, rank)
        )
    if search.already_there:
        st.success("This case already reaches the goal.")
        return
    if not search.found:
        st.info(
            "No change of up to three features reaches this goal."
            if search.exhaustive
            else (
                "None of the changes tried reaches this goal. There were too many to try all: "
                "lock some features for a full search."
            )
        )
        return
    limited = "" if search.exhaustive else " Only the most promising changes were tried."
    st.caption(
        "The smallest changes, each confirmed by predicting it. They describe the model, not "
        f"cause and effect.{limited}"
    )
    for at, found in enumerate(search.found):
        after = analysis.case(found.case)
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            with st.container(gap=None):
                text.say(
                    f"Change {wording.edits_phrase(case, after, titles)}: the answer becomes "
                    f"{wording.set_phrase(after)}."
                )
                text.say(case_views.record(analysis, after), quiet=True)
            st.button(
                "Apply",
                key=f"apply-{at}",
                on_click=trial.go_to,
                args=(values_of(found.case),),
                help="Make these changes to the case.",
            )


def measure_next(analysis: Analysis, case: Case) -> str:
    """A sentence on the unknown feature that is most worth measuring, if the answer is a set."""
    unknown = np.flatnonzero(np.isnan(case.features.values[0])).tolist()
    if not unknown or len(case.labels) == 1:
        return ""
    ranked = worth_measuring(
        case.model, case.features, [analysis.domain(index) for index in unknown], case.decider
    )
    if not ranked or ranked[0].chance_to_narrow < 0.005:
        return "No one unknown feature is likely to narrow this set."
    best = ranked[0]
    return (
        f"Measure {quoted(analysis.dataset.titles[best.feature])} next: it has a "
        f"{percent(best.chance_to_narrow)} chance of narrowing the set, the most of any unknown "
        "feature."
    )
