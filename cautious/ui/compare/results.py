"""A study's tables, charts and files."""

import codecs

import pandas as pd
import streamlit as st

from cautious.charts import comparison as charts
from cautious.reading.cells import unique_names
from cautious.report.exports import to_csv
from cautious.studies import statements, tables
from cautious.studies.comparison import title_of
from cautious.studies.study import Study
from cautious.ui import text, widgets


def notes(study: Study) -> None:
    for name, why in study.failures.items():
        st.warning(text.literal(f"{name} was left out. {why}"))
    for note in study.notes:
        st.warning(text.literal(note))


def downloads(study: Study, stem: str) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        widgets.download(
            "Scores",
            lambda: codecs.BOM_UTF8 + to_csv(tables.scores_table(study)),
            f"{stem}-scores.csv",
            mime="text/csv",
            help="CSV: every score with all its digits, and the standard errors.",
        )
        if study.comparisons:
            widgets.download(
                "By fold",
                lambda: codecs.BOM_UTF8 + to_csv(tables.folds_table(study)),
                f"{stem}-folds.csv",
                mime="text/csv",
                help="CSV: every score on each fold.",
            )
        widgets.download(
            "LaTeX",
            lambda: tables.latex_table(study),
            f"{stem}-{study.yardstick.key}.tex",
            mime="text/x-tex",
            help=f"The table of {study.yardstick.title}, with a caption.",
        )


def scores(study: Study) -> None:
    score = study.yardstick
    table = (1 if score.is_cost else 100) * study.table(score.key).T
    table = table.loc[table.index if study.test is None else study.test.mean_ranks.index]
    better = "Lower" if score.is_cost else "Higher"
    text.heading(f"Held-out {score.heading}", f"The mean, then each data set. {better} is better.")
    table.insert(0, unique_names([*table, "Mean"])[0][-1], table.mean(axis=1))
    _numbers(
        table.rename(index=title_of).rename_axis("Method"), "%.3f" if score.is_cost else "%.1f"
    )


def ranks(study: Study, key: str, codes: bool = False) -> None:
    """With `codes`, as the paper draws and names them."""
    if (test := study.test) is None:
        return
    left = "Left is better."
    if not codes:
        text.heading("Mean ranks", f"{left} Methods whose bars overlap cannot be told apart.")
        widgets.chart(charts.mean_ranks_chart(test, title_of), download=f"{key}-mean-ranks")
        text.say(statements.statistics(test), quiet=True)
    with st.container() if codes else st.expander("The ranks, in the paper's form and codes"):
        text.heading(
            "Critical difference", f"{left} A bar joins methods that cannot be told apart."
        )
        widgets.chart(charts.critical_difference_chart(test), download=f"{key}-critical-difference")
        if codes:
            text.say(statements.statistics(test), quiet=True)
        else:
            code_key(study)
        with st.expander("Ranks on each data set") if codes else st.container():
            _numbers(test.ranks, "%g")


def code_key(study: Study) -> None:
    known = [f"{code}: {title_of(code)}." for code in study.table() if title_of(code) != code]
    text.say(*known, quiet=True)


def hesitation(study: Study, key: str) -> None:
    hesitating = [code for code, sizes in study.table("mean_size").items() if (sizes > 1).any()]
    if not hesitating:
        return
    text.heading(
        "Where a method hesitates",
        "On the rows with a set, how often the precise model is right, and how often the set.",
    )
    code = widgets.remembered(
        st.selectbox,
        "Method",
        widgets.scoped(f"hesitant-{key}", hesitating),
        "C/N" if "C/N" in hesitating else hesitating[0],
        options=hesitating,
        format_func=title_of,
        width=360,
    )
    widgets.chart(charts.hesitant_rows_chart(study, code), download=f"{key}-hesitant-rows")


def _numbers(table: pd.DataFrame, pattern: str) -> None:
    """Rounded only for the eye, so that what is copied from the table is exact."""
    rounded = {name: st.column_config.NumberColumn(format=pattern) for name in table}
    st.dataframe(table, height="content", column_config=rounded)
