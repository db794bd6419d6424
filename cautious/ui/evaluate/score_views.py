"""The parts of Evaluate that have controls of their own."""

import pandas as pd
import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.findings import curves
from cautious.analysis.settings import DECOMPOSITIONS
from cautious.charts import scores as charts
from cautious.phrases import number
from cautious.ui import state, text, widgets
from cautious.wording import answers as wording

_HEADLINE = ("u65", "coverage", "mean_size", "determinacy", "accuracy")
_LEVELS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


def headline_scores(scores: dict[str, float]) -> None:
    for column, name in zip(st.columns(len(_HEADLINE)), _HEADLINE, strict=True):
        title, about = wording.SCORE_TITLES[name]
        column.metric(title, wording.score_text(name, scores[name]), help=about, border=True)


def all_scores(scores: dict[str, float]) -> None:
    rows = [
        (
            title,
            wording.score_text(name, scores[name]),
            wording.score_text(name, scores[f"{name}_se"]) if f"{name}_se" in scores else "",
            about,
        )
        for name, (title, about) in wording.SCORE_TITLES.items()
    ]
    st.table(
        pd.DataFrame(rows, columns=["Score", "Value", "Standard error", "Meaning"]).set_index(
            "Score"
        )
    )


def s_curve(analysis: Analysis) -> None:
    title = f"{text.term('u65')} versus {text.term('s')}"
    if not analysis.decider.rule.uses_s:
        text.heading(title, "This rule does not use s, so there is no curve.")
        return
    text.heading(
        title,
        "A little caution often pays; too much keeps every class. Bands are one standard error.",
    )
    with widgets.progress("Trying each s") as update:
        by_name = curves(analysis, update)
    widgets.chart(charts.s_curve_chart(by_name, analysis.decider.s, analysis.reference_accuracy()))
    with st.container(horizontal=True):
        for key, name in DECOMPOSITIONS.items():
            best = by_name[name].loc[by_name[name].u65.idxmax()]
            is_current = key == analysis.settings.fit.method
            st.button(
                f"Adopt the best s for {name}: {number(best.s)} (u65 {best.u65:.1%})",
                key=f"adopt-{key}",
                type="primary" if is_current else "secondary",
                on_click=state.change,
                kwargs={"method": key, "s": float(best.s)},
            )
    st.caption("A score picked as the best of many is a little optimistic.")


def promise(analysis: Analysis) -> None:
    ranged = analysis.changed(rule="conformal")
    level = ranged.settings.decision.level
    with widgets.progress("Fitting conformal ranges") as update:
        table = ranged.promised_coverage(sorted({*_LEVELS, level}), update)
    scores = ranged.scores()
    text.say(
        f"Ranges that promise {number(100 * level)}% held the truth in {scores['coverage']:.1%} "
        f"of held-out rows, with {scores['mean_size']:.2f} classes on average."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        text.heading("Overall", "The measured line should lie on or above the promise.")
        widgets.chart(charts.promise_chart(table))
    with right:
        text.heading(
            "By true class", "The promise is an average over all rows; a rare class may get less."
        )
        widgets.chart(
            charts.class_coverage_chart(ranged.outcomes(), analysis.classes, level),
            "promise-by-class",
        )


def importance(analysis: Analysis) -> None:
    st.caption(
        "Each feature in turn is shuffled among held-out rows (a sample, for large tables). ± is "
        "one standard error."
    )
    with widgets.progress("Shuffling each feature") as update:
        table = analysis.importance(update)
    widgets.chart(charts.importance_chart(table))
