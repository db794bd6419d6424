"""A case's action, beside its answer."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from cautious.analysis.approved import ApprovedModel, Predictor
from cautious.analysis.case import Case
from cautious.analysis.deciding import Action, action_of
from cautious.ui import text, widgets
from cautious.wording.triage import ACTION_TITLES, action_sentence

_BADGES = ("green", "check"), ("gray", "person"), ("violet", "flag")


def show(predictor: Predictor, case: Case) -> None:
    """Nothing until a line is drawn on Decide. An analysis needs every fold for it."""
    if isinstance(predictor, ApprovedModel):
        draw(predictor.action(case), predictor.classes)
    elif predictor.settings.triage.line is not None:
        find = partial(action_of, predictor, case)
        draw(widgets.unless_stopped("Finding this case's action", find), predictor.classes)


def draw(action: Action | None, classes: Sequence[str]) -> None:
    if action is not None:
        colour, icon = _BADGES[action.kind]
        title = f":{colour}-badge[:material/{icon}: **{ACTION_TITLES[action.kind]}**]"
        st.markdown(f"{title} {text.literal(action_sentence(action, classes))}")
