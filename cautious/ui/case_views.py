"""The views of one case that Explore and What if share."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.case import Case
from cautious.analysis.settings import DECOMPOSITIONS, S_STEPS, CostTable
from cautious.charts.credal import credal_chart
from cautious.charts.dominance import dominance_chart
from cautious.charts.evidence import evidence_chart
from cautious.charts.pbox import expected_cost_chart
from cautious.charts.sets import rows_of_sets_chart, strip_chart
from cautious.credal.rules import expected_costs
from cautious.decisions.decider import CREDAL_RULES, RULES
from cautious.phrases import number
from cautious.reading.cells import unique_names
from cautious.ui import state, text, widgets
from cautious.ui.text import term
from cautious.wording import answers as wording
from cautious.wording.reasons import reasons

_EVIDENCE_HELP = {
    "naive": (
        "Each bar is what one feature says. They add up to the split's interval; a bar across 0 "
        "could go either way."
    ),
    "tree": "The tests that this row passes, and the training rows that pass them too.",
    "calibrated": (
        "The row's score among the training rows' scores; the shaded group gives the interval. "
        "It does not widen for a row unlike any seen."
    ),
}
_GRAPH_NOTE = {
    "maximality": "The classes that no arrow reaches are the set.",
    "interval_dominance": "This rule is more careful, and may keep a class that an arrow reaches.",
    "e_admissibility": "This rule is stricter, and may drop a class that no arrow reaches.",
}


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
            "The band holds every cumulative distribution that the data allows.",
        )
    else:
        title, about = term("dichotomy tree"), "Each branch shows its lower and upper probability."
    if not case.decider.uses_s:
        about += " Drawn at s = 2; this rule does not take its set from these bounds."
    text.heading(f"{DECOMPOSITIONS[method]}: the {title}", f"{about} {text.literal(note)}")
    widgets.chart(credal_chart(case, before, bars))


def dominance_view(case: Case, key: str = "", with_matrix: bool = True) -> None:
    title, rule = f"The {term('dominance graph')}", case.decider.rule
    if rule not in CREDAL_RULES:
        text.heading(
            title,
            f"The {wording.RULE_NAMES[rule]} rule does not compare classes in pairs, so there is "
            "no graph.",
        )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        about = (
            "An arrow points to an outranked class: a worse bet under every distribution allowed."
        )
        text.heading(title, f"{about} {_GRAPH_NOTE[rule]}")
        all_edges = st.toggle(
            "All arrows",
            key=f"all-arrows{key}",
            help="Also draw the arrows that a chain of others implies.",
        )
    widgets.chart(dominance_chart(case, all_edges, with_matrix), f"dominance-graph{key}")


def strip_view(analysis: Analysis, case: Case, row: int | None = None) -> None:
    """`row` is given for a held-out row, and None for the model fitted on all rows."""
    title = f"The set as {term('s')} grows"
    if not case.decider.uses_s:
        text.heading(title, "This rule does not use s, so its set is the same at every s.")
        return
    steps = tuple(sorted({*S_STEPS, case.s}))
    about = f"Filled classes are in the set; the frame marks s = {number(case.s)}."
    # Neither depends on s, so both outlast its moves.
    key = (
        case.features.values.tobytes(),
        row,
        analysis.settings.fit,
        replace(analysis.settings.decision, s=0),
        steps,
    )
    sets, threshold = analysis.fits.results.get(
        key, lambda: (case.sets_along_s(steps), wording.threshold_sentence(case))
    )
    text.heading(title, f"{about} {threshold}")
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
    st.caption(_EVIDENCE_HELP[analysis.settings.fit.learner])
    widgets.chart(evidence_chart(evidence, split, case.classes, titles))


def rules_view(analysis: Analysis, row: int) -> None:
    st.caption(
        "One row, six questions. The last two use neither s nor the cost. Choose one under More "
        "settings."
    )
    with st.spinner("Fitting the conformal range…"):
        cases = [analysis.changed(rule=rule).row(row) for rule in RULES]
    level = analysis.decider.level
    titles = [
        f"{wording.rule_question(rule, level)}<br><i>{wording.RULE_NAMES[rule]}</i>"
        for rule in RULES
    ]
    widgets.chart(
        rows_of_sets_chart(
            titles, [case.predicted for case in cases], analysis.classes, cases[0].truth
        )
    )


def cost_view(analysis: Analysis, case: Case) -> None:
    classes, matrix = analysis.classes, analysis.decider.cost
    text.heading(
        "What each mistake costs",
        "Rows are predictions, columns the truth. Edit any cell, or choose a preset in the "
        "sidebar.",
    )
    corner, *columns = unique_names(["predicted ↓ true →", *classes])[0]
    table = pd.DataFrame(matrix, pd.Index(classes, name=corner), columns)
    key = widgets.scoped("costs", classes, matrix.tolist())

    def edited() -> None:
        changed = matrix.copy()
        for row, cells in st.session_state[key]["edited_rows"].items():
            for name, value in cells.items():
                changed[int(row), columns.index(name)] = value or 0.0
        state.change(cost="custom", cost_table=CostTable.of(classes, changed))

    numbers = {
        name: st.column_config.NumberColumn(required=True, min_value=-1e12, max_value=1e12)
        for name in columns
    }
    st.data_editor(table, key=key, on_change=edited, disabled=["_index"], column_config=numbers)
    text.heading(
        "Expected cost of each answer",
        "From the best case to the worst, over all the distributions allowed.",
    )
    lower, upper = expected_costs(case.prediction.credal, matrix)
    widgets.chart(expected_cost_chart(case, lower[0], upper[0]))
