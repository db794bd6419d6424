"""Editing a case, and pinning it as a scenario."""

from functools import partial

import numpy as np
import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.case import Case
from cautious.analysis.settings import Scenario
from cautious.analysis.trial import Trial
from cautious.data.case_values import values_of
from cautious.phrases import number, quoted
from cautious.ui import row_picker, state, text, widgets
from cautious.wording.scenario_table import scenario_table

_MOST_INPUTS = 12


def current_trial(analysis: Analysis) -> Trial:
    """The case being edited. It follows the chosen row, unless it began blank."""
    desk, row = state.desk(), state.row(analysis)
    start = values_of(analysis.row_features(row))
    if desk.trial is None or desk.trial.row not in (None, desk.row):
        desk.trial = Trial(desk.row, start)
    elif desk.trial.row is not None and desk.trial.start != start:
        desk.trial.rebase(start)
    return desk.trial


def toolbar(analysis: Analysis, trial: Trial) -> None:
    def begin(blank: bool) -> None:
        state.desk().trial = Trial(None, {}) if blank else None

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Start from", width="content")
        widgets.pick(
            "Start from",
            "origin",
            {True: "a blank case", False: "row"},
            trial.row is None,
            begin,
            st.segmented_control,
            required=True,
            label_visibility="collapsed",
        )
        if trial.row is not None:
            row_picker.row_number(analysis, state.row(analysis))
        st.button(
            "Undo",
            on_click=trial.undo,
            disabled=not trial.steps,
            icon=":material/undo:",
            help="Take back the last change.",
        )
        st.button(
            "Reset",
            on_click=trial.reset,
            disabled=trial.now == trial.start,
            icon=":material/restart_alt:",
            help="Back to the start.",
        )


def inputs(analysis: Analysis, trial: Trial, case: Case) -> None:
    dataset = analysis.dataset
    shown = list(range(len(dataset.features)))
    if len(shown) > _MOST_INPUTS:
        shown = widgets.pick_features(
            "Features to edit",
            "edited",
            dataset,
            first=6,
            max_selections=40,
            help="The others keep their values.",
        )
        changed = [
            at
            for at, f in enumerate(dataset.features)
            if trial.now.get(f.name) != trial.start.get(f.name)
        ]
        shown = list(dict.fromkeys([*shown, *changed[:_MOST_INPUTS]]))
    across = 1 if max(len(title) for title in dataset.titles) > 24 else 2
    with st.container(gap="xsmall"):
        for first in range(0, len(shown), across):
            for column, index in zip(
                st.columns(across), shown[first : first + across], strict=False
            ):
                with column, st.container(gap=None):
                    _input(analysis, trial, case, index)


def _input(analysis: Analysis, trial: Trial, case: Case, index: int) -> None:
    dataset, domain = analysis.dataset, analysis.domain(index)
    feature, value = domain.feature, float(case.features.values[0, index])
    label, key = text.literal(dataset.titles[index]), widgets.scoped("value", dataset.digest, index)
    about, apply = text.literal(dataset.full_name(feature.name)), partial(trial.edit, feature.name)
    if feature.categories is not None:
        known = feature.categories[int(value)] if value < len(feature.categories) else ""
        titles = {"": "(unknown)"} | {category: category for category in feature.categories}
        widgets.pick(label, key, titles, known, lambda new: apply(new or None), help=about)
        return
    if len(domain.values):
        least, most = number(domain.values[0]), number(domain.values[-1])
        about += f". In the data: {least} to {most}. Clear it for unknown."
    # A typed value may be finer than the data, and must not be shown rounded.
    decimals = max(domain.decimals, len(number(value).partition(".")[2].partition("e")[0]))
    widgets.bound(
        st.number_input,
        label,
        key,
        None if np.isnan(value) else value,
        apply,
        value=None,
        step=10.0**-domain.decimals,
        format=f"%.{decimals}f",
        placeholder="unknown",
        help=about,
    )
    text.say(case.bin_text(index), quiet=True)


def scenarios(analysis: Analysis, trial: Trial) -> None:
    pinned = analysis.settings.scenarios

    def pin() -> None:
        now = state.desk().settings.scenarios
        taken = {each.name for each in now}
        name = " ".join(st.session_state["scenario-name"].split())
        name = name or next(
            each for n in range(1, len(now) + 2) if (each := f"Scenario {n}") not in taken
        )
        if name in taken:
            state.visit().notices.append(
                f"A scenario is already called {quoted(name)}. Choose another name, or remove "
                "that one."
            )
        else:
            state.change(scenarios=(*now, Scenario(name, tuple(trial.now.items()))))
            st.session_state["scenario-name"] = ""

    with st.form("pin", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Name for this case",
            key="scenario-name",
            max_chars=80,
            width=320,
            help="Pinned cases go into the workspace file and the report.",
        )
        st.form_submit_button("Pin scenario", on_click=pin, icon=":material/push_pin:")
    if not pinned:
        st.caption("Pin a few cases to compare them in one table.")
        return
    st.dataframe(scenario_table(analysis), hide_index=True)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = [each.name for each in pinned]
        chosen = pinned[
            names.index(
                st.selectbox("Scenario", names, key=widgets.scoped("scenario", names), width=320)
            )
        ]
        st.button(
            "Load",
            on_click=trial.go_to,
            args=(dict(chosen.values),),
            help="Make it the case being edited.",
        )
        others = tuple(each for each in pinned if each is not chosen)
        st.button("Remove", on_click=state.change, kwargs={"scenarios": others}, help="Unpin it.")
