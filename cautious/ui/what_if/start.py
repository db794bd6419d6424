"""Which case is being edited: where it starts, its history, and its part of the link."""

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.approved import Predictor
from cautious.analysis.trial import Trial, Trials
from cautious.data.case_values import values_of
from cautious.data.samples import SAMPLES
from cautious.errors import InputError
from cautious.ui import links, row_picker, state, widgets


def open_trial(predictor: Predictor) -> tuple[Trial, int | None]:
    """The trial in hand, and the position of its row if it has one."""
    desk = state.desk()
    is_link = links.arrived() and state.visit().current in SAMPLES
    trials, query = desk.kept(Trials), st.query_params.to_dict() if is_link else {}
    if "row" in query or "start" in query:
        trials.blank = query.get("start") == "blank"
    if trials.blank or not isinstance(predictor, Analysis):
        trial, row = trials.at(None, {}), None
    else:
        if desk.row is None and not predictor.is_quick:
            # Finding a telling row takes a fit of its own, which would hold up the answer.
            state.choose_row(predictor.dataset.row_number(0))
        row = state.row(predictor)
        trial = trials.at(desk.row, values_of(predictor.row_features(row)))
    if "edits" in query:
        try:
            trial.read_text(query["edits"], predictor.schema)
        except InputError as error:
            state.notify(f"The link's edits were ignored. {error}")
    parts = {"start": "blank"} if row is None else {}
    links.write(parts | ({"edits": trial.as_text()} if trial.changes else {}))
    return trial, row


def toolbar(predictor: Predictor, trial: Trial, row: int | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if isinstance(predictor, Analysis):
            widgets.pick(
                "Start from",
                "origin",
                {True: "Blank case", False: "Row"},
                row is None,
                lambda blank: setattr(state.desk().kept(Trials), "blank", blank),
                st.segmented_control,
                required=True,
                label_visibility="collapsed",
            )
            if row is not None:
                row_picker.row_number(predictor, row)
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
            disabled=not trial.changes,
            icon=":material/restart_alt:",
            help="Take back all changes.",
        )
