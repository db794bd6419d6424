"""The views of one case that Explore and What if share."""

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.case import Case
from cautious.analysis.settings import DECOMPOSITIONS
from cautious.charts.credal import credal_chart
from cautious.charts.dominance import dominance_chart
from cautious.charts.evidence import evidence_chart
from cautious.charts.sets import rows_of_sets_chart, strip_chart
from cautious.decisions.catalogue import RULES
from cautious.phrases import number
from cautious.ui import text, widgets
from cautious.ui.text import term
from cautious.wording import answers as wording
from cautious.wording.reasons import reasons


def record(analysis: Analysis, case: Case) -> str:
    """The held-out record of answers like this one. It needs every fold."""
    with widgets.progress("Fitting the other folds, for this answer's record") as update:
        outcomes = analysis.outcomes(update, quick=True)
    return wording.record_sentence(outcomes.record(case.predicted), outcomes.sampled)


def credal_view(
    case: Case, method: str, before: Case | None = None, bars: bool = True, note: str = ""
) -> None:
    if method == "frank-hall":
        title, about = (
            term("p-box"),
            case.model.learner.band_help,
        )
    else:
        title, about = term("dichotomy tree"), "Each branch shows its lower and upper probability."
    if not case.decider.rule.uses_s:
        about += " Drawn at s = 2; this rule does not take its set from these bounds."
    text.heading(f"{DECOMPOSITIONS[method]}: the {title}", f"{about} {text.literal(note)}")
    widgets.chart(credal_chart(case, before, bars))


def dominance_view(case: Case, key: str = "", with_matrix: bool = True) -> None:
    title, rule = f"The {term('dominance graph')}", case.decider.rule
    if not rule.is_credal:
        text.heading(
            title,
            f"The {rule.title} rule does not compare classes in pairs, so there is no graph.",
        )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        about = (
            "An arrow points to an outranked class: a worse bet under every distribution allowed."
        )
        text.heading(title, f"{about} {rule.graph_note}")
        all_edges = st.toggle(
            "All arrows",
            key=f"all-arrows{key}",
            help="Also draw the arrows that a chain of others implies.",
        )
    widgets.chart(dominance_chart(case, all_edges, with_matrix), f"dominance-graph{key}")


def strip_view(analysis: Analysis, case: Case) -> None:
    title = f"The set as {term('s')} grows"
    if not case.decider.rule.uses_s:
        text.heading(title, "This rule does not use s, so its set is the same at every s.")
        return
    steps, sets, point = analysis.along_s(case)
    about = f"Filled classes are in the set; the frame marks s = {number(case.s)}."
    text.heading(title, f"{about} {wording.threshold_sentence(point)}")
    # Every step has a frame and CSS shows one, so that moving s does not redraw this chart.
    widgets.chart(strip_chart(case, sets, steps, steps))
    others = (
        f'.st-key-set-along-s .shapelayer [data-index]:not([data-index="{steps.index(case.s)}"])'
    )
    st.html(f"<style>{others} {{ display: none; }}</style>")


def why_view(analysis: Analysis, case: Case) -> None:
    titles = analysis.dataset.titles
    names = {split: wording.split_name(split, case.classes) for split in case.prediction.splits}
    chosen = st.selectbox(
        "Split",
        [None, *names],
        key=widgets.scoped("split", names),
        format_func=lambda split: names[split] if split else "The one in most doubt",
        help="The model answers one yes/no question for each split.",
        width=420,
    )
    split = chosen or case.telling_split
    evidence = case.evidence(split)
    text.bullets(reasons(case, split, evidence, titles))
    st.caption(analysis.learner.evidence_help)
    widgets.chart(evidence_chart(evidence, split, case.classes, titles))


def rules_view(analysis: Analysis, row: int) -> None:
    st.caption("One row, under each rule. Choose one under More settings.")
    with st.spinner("Trying each rule…"):
        cases = [analysis.changed(rule=rule).row(row) for rule in RULES]
    titles = [f"{case.decider.question}<br><i>{case.decider.rule.title}</i>" for case in cases]
    widgets.chart(
        rows_of_sets_chart(
            titles, [case.predicted for case in cases], analysis.classes, cases[0].truth
        )
    )
