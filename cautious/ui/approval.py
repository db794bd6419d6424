"""Approving a model, and what stands in for the settings while an approved one is in use."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.approved import ApprovedModel, why_not_approvable
from cautious.learners.catalogue import LEARNERS, RECOMMENDED_LEARNER
from cautious.paths import APP_FOLDER
from cautious.report.calculator import calculator_html, why_no_calculator
from cautious.ui import state, text, widgets
from cautious.wording import approved as wording
from cautious.wording.answers import settings_lines
from cautious.wording.triage import policy_sentence


@dataclass
class _Approving:
    """`choices` are those that were approved, and `model` the latest file made under them."""

    purpose: str = ""
    choices: object = None
    model: ApprovedModel | None = None


def show(analysis: Analysis) -> None:
    """The foot of Decide."""
    own = state.desk().kept(_Approving)
    text.heading(
        "Approve it",
        "One small file keeps this model, its settings and its record, without your rows.",
    )
    widgets.bound(
        st.text_input,
        "What is it for?",
        "purpose",
        own.purpose,
        partial(setattr, own, "purpose"),
        max_chars=500,
        placeholder="Who will use it, on which cases, and to decide what",
        help="Optional. It goes into the model file, the report and the calculator.",
    )
    if reason := why_not_approvable(analysis):
        st.info(text.literal(reason))
        with st.container(horizontal=True):
            label = f"Switch to {LEARNERS[RECOMMENDED_LEARNER].title}"
            st.button(label, on_click=state.change, kwargs={"learner": RECOMMENDED_LEARNER})
            _report_button(analysis, own.purpose)
    elif own.choices == _choices(analysis):
        _approved(analysis, own)
    else:
        if own.model:
            text.say(f"The settings have changed since you approved {own.model.fingerprint}.")
        with st.container(horizontal=True):
            st.button(
                "Approve this model",
                type="primary",
                icon=":material/verified:",
                on_click=vars(own).update,
                kwargs={"choices": _choices(analysis), "model": None},
            )
            _report_button(analysis, own.purpose)


def sidebar(model: ApprovedModel) -> None:
    """In place of the controls."""
    st.markdown(f":material/lock: **Approved model**  \n`{model.fingerprint}`")
    text.say(f"{model.source.name}, approved on {model.approval.date}.", quiet=True)
    text.say(model.approval.purpose)
    _leave_button("leave-model")
    with st.expander("Locked settings", expanded=True):
        lines = settings_lines(model.settings)
        if model.triage:
            lines["Triage"] = policy_sentence(model.triage, model.classes)
        for name, value in lines.items():
            st.markdown(f":small[**{name}:** {text.literal(value)}]")
    if not why_no_calculator(model):
        _calculator_button(model, "sidebar-calculator")


def needs_rows(model: ApprovedModel) -> None:
    """In place of a page that works on the training rows."""
    text.lead("This page needs training rows, and an approved model holds none.")
    text.say(wording.in_use_sentence(model), quiet=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.page_link(_page("predict"), label="Predict new rows", icon=":material/arrow_forward:")
        st.page_link(_page("what_if"), label="Try a case", icon=":material/arrow_forward:")
        _leave_button("leave-model-here")


def _choices(analysis: Analysis) -> object:
    settings = analysis.settings
    return (
        analysis.dataset.digest,
        settings.recipe,
        settings.fit,
        settings.decision,
        settings.triage,
    )


def _approved(analysis: Analysis, own: _Approving) -> None:
    if own.model is None or own.model.approval.purpose != " ".join(own.purpose.split()):
        with widgets.progress("Approving") as update:
            own.model = ApprovedModel.of(analysis, own.purpose, update)
    model = own.model
    st.success(
        f"Approved as `{model.fingerprint}`. Download the file to keep it: nothing is stored here.",
        icon=":material/verified:",
    )
    for exposure in wording.exposures(analysis):
        st.warning(text.literal(exposure))
    with st.container(horizontal=True):
        widgets.download(
            "Download model", lambda: model.source.content, model.source.name, type="primary"
        )
        if not (no_calculator := why_no_calculator(model)):
            _calculator_button(model, "calculator")
        _report_button(analysis, own.purpose)
        if st.button("Use it now", icon=":material/lock:", help="On Predict and What if."):
            state.use_model(model)
            st.switch_page(_page("predict"))
    text.say(no_calculator, quiet=True)
    with st.expander("What the file gives away"):
        text.bullets([*wording.reveals(model), wording.FINGERPRINT_NOTE])


def _report_button(analysis: Analysis, purpose: str) -> None:
    from cautious.report.report import report_html

    widgets.download(
        "Download report",
        partial(report_html, analysis, purpose=purpose),
        f"{analysis.source.stem}-report.html",
        mime="text/html",
        icon=":material/description:",
        help="For a committee: one HTML file that opens offline and prints well.",
    )


def _calculator_button(model: ApprovedModel, key: str) -> None:
    widgets.download(
        "Download calculator",
        partial(calculator_html, model),
        f"{model.source.stem}-calculator-{model.fingerprint}.html",
        key=key,
        mime="text/html",
        icon=":material/calculate:",
        help="One HTML file in which a colleague types a case. It works offline and on a phone.",
    )


def _leave_button(key: str) -> None:
    st.button(
        "Stop using this model", key=key, on_click=state.leave_model, icon=":material/logout:"
    )


def _page(name: str) -> str:
    return str(APP_FOLDER / "pages" / f"{name}.py")
