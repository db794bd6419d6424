"""Findings, with their cures as buttons."""

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.findings import cures
from cautious.explain.diagnosis import Cure, Diagnosis
from cautious.ui import drafts, state, text, widgets

WHERE_IT_FAILS = "Where does it fail?"


def show(analysis: Analysis, finding: Diagnosis) -> None:
    """One finding, as a notice."""
    notice = st.info if finding.about_single_answers else st.warning
    notice(text.literal(finding.cause), title=text.literal(finding.title))
    _cures(analysis, finding, scored=False)


def entry(analysis: Analysis, finding: Diagnosis) -> None:
    """One finding in a list of them."""
    with st.container(gap="xsmall"):
        st.markdown(f"**{text.literal(finding.heading)}** {text.literal(finding.cause)}")
        _cures(analysis, finding, scored=True)


def _cures(analysis: Analysis, finding: Diagnosis, scored: bool) -> None:
    if found := cures(analysis, finding, scored):
        with st.container(horizontal=True):
            for cure in found:
                st.button(
                    text.literal(cure.label),
                    key=widgets.scoped("cure", finding.title, cure.flags),
                    on_click=_apply,
                    args=(cure,),
                    help=cure.help,
                )


def _apply(cure: Cure) -> None:
    changes = dict(cure.changes)
    if recipe := changes.pop("recipe", None):
        drafts.change_recipe(state.workspace(), recipe)
    state.change(**changes)
    if "by" in cure.changes:
        views = dict.fromkeys((f"evaluate {WHERE_IT_FAILS}", "decide-detail"), "By group")
        for key, title in (views | {"evaluate-question": WHERE_IT_FAILS}).items():
            widgets.preset(key, title)
