"""Methods side by side on the loaded data."""

import re

import pandas as pd
import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.charts import comparison as charts
from cautious.phrases import number
from cautious.studies import statements
from cautious.studies.comparison import Comparison, compare, title_of
from cautious.studies.listed_methods import code_in_use
from cautious.studies.study import Study
from cautious.ui import state, text, widgets
from cautious.ui.compare import methods, results
from cautious.wording import snippets
from cautious.wording.answers import SCORE_TITLES, score_text

_SHOWN = ("u65", "u80", "coverage", "mean_size", "accuracy")


def show(analysis: Analysis) -> None:
    headline = st.container(gap="xsmall")
    if not (codes := methods.picker(analysis.settings)):
        st.info("Choose at least one method.")
        return
    with widgets.progress("Scoring each method") as update:
        result = compare(analysis, codes, update)
    study, in_use = Study.of({analysis.source.stem: result}, {}), code_in_use(analysis.settings)
    with headline:
        text.lead(result.verdict())
        same_folds = "" if result.notes else "All on the same folds."
        text.say(same_folds, study.conditions, "± is one standard error.", quiet=True)
        results.notes(study)
    st.table(_scores(result, in_use))
    _adoption(result, in_use)
    results.downloads(study, analysis.source.stem)
    text.heading(
        "Coverage against set size",
        "Up and to the left is better: the truth held more often, with fewer classes. "
        f"{text.term('u65')} weighs the two.",
    )
    widgets.chart(
        charts.coverage_size_chart(result.scores.rename(index=title_of)),
        download=f"{analysis.source.stem}-coverage-against-size",
    )
    with st.expander("Python"):
        widgets.python_code(snippets.compare_code(analysis, codes))


def _scores(result: Comparison, in_use: str) -> pd.DataFrame:
    scores = result.scores.loc[result.ranking]
    columns = {
        SCORE_TITLES[name][0]: [
            f"{score_text(name, value)}\u00a0±\u00a0{_error_text(name, se)}"
            for value, se in zip(scores[name], scores[f"{name}_se"], strict=True)
        ]
        for name in (*["set_cost"] * result.yardstick.is_cost, *_SHOWN)
    }
    # A phone's table would else break a title at every word.
    titles = [re.sub(r"(?<!,) (?!\()", "\u00a0", title_of(code)) for code in scores.index]
    if in_use in scores.index:
        at = scores.index.get_loc(in_use)
        titles[at] = f"**{titles[at]}**, in use"
    return pd.DataFrame(columns, pd.Index(titles, name="Method"))


def _adoption(result: Comparison, in_use: str) -> None:
    leader, best, score = result.ranking[0], result.best_of_ours, result.yardstick
    values = result.scores[score.key]
    if best != leader:
        text.say(statements.obstacle(result.methods[leader], best and title_of(best)))
    if best is None:
        return
    if in_use in values and values[in_use] == values[best]:
        st.success(
            f"{title_of(in_use)} is in use on every page. Evaluate shows the same {score.title}, "
            f"{score.text(values[in_use])}. A score picked as the best is a little optimistic.",
            icon=":material/check:",
        )
        return

    def adopt() -> None:
        methods.choose(list(result.scores.index))
        state.change(**result.methods[best].as_settings or {})

    st.button(
        f"Adopt {title_of(best)}",
        type="primary",
        on_click=adopt,
        help="It sets the learner, the decomposition and the rule, for every page.",
    )


def _error_text(name: str, error: float) -> str:
    return number(error, 1) if name == "set_cost" else score_text(name, error).rstrip("%")
