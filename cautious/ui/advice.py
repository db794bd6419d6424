"""Diagnoses, with their cures as buttons."""

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.findings import with_merges
from cautious.explain.diagnosis import Diagnosis
from cautious.phrases import listed, number
from cautious.ui import state, text
from cautious.wording.answers import span_name


def show(analysis: Analysis, finding: Diagnosis) -> None:
    if finding.about_single_answers:
        st.info(
            f"{text.literal(finding.cause)} A credal set is {text.term('not a confidence set')}.",
            title=finding.title,
        )
        return
    st.warning(text.literal(finding.cause), title=finding.title)
    with st.container(horizontal=True):
        if finding.merges:
            runs = listed(span_name((run[0], run[-1]), analysis.classes) for run in finding.merges)
            recipe = with_merges(analysis.settings.recipe, analysis.dataset, finding.merges)
            st.button(
                text.literal(f"Merge classes {runs}"),
                on_click=state.change,
                kwargs={"recipe": recipe},
                help="Undo it on the Data page.",
            )
        if finding.lower_s is not None:
            st.button(
                f"Lower s to {number(finding.lower_s)}",
                on_click=state.change,
                kwargs={"s": finding.lower_s},
                help="Less caution gives smaller sets.",
            )
        if finding.fewer_bins:
            st.button(
                f"Use {finding.fewer_bins} bins",
                on_click=state.change,
                kwargs={"bins": finding.fewer_bins},
                help="Fewer bins put more rows in each.",
            )
