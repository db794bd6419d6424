"""The three parts of the Compare page."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.charts import comparison as charts
from cautious.data.samples import SAMPLES, sample_source
from cautious.evaluation.scores import WITH_STANDARD_ERROR
from cautious.phrases import number
from cautious.reading import limits
from cautious.reading.cells import unique_names
from cautious.reading.source import Source
from cautious.studies import stored_runs
from cautious.studies.comparison import Study, compare, open_for_study, statistics_text, study
from cautious.studies.contenders import PAPER_METHODS, contenders
from cautious.ui import state, text, uploads, widgets
from cautious.wording import answers as wording
from cautious.wording import snippets

_STRONG = ("C/N", "Tree/F", "Cal/F", "Cal/F/U", "Cal/F/R", "Log/U", "Boost/U", "Forest/U")
_KEY = (
    "Log: ordinal logistic. B: naive Bayes. C: naive credal. Cal: calibrated. /F: Frank & Hall. "
    "/N: nested. /A: Alonso's rule. /U: utility. /R: conformal range."
)


def method_picker() -> list[str]:
    def preset(keys: tuple[str, ...]) -> None:
        st.session_state["methods"] = list(keys)

    st.session_state.setdefault("methods", list(PAPER_METHODS))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.multiselect(
            "Methods",
            list(contenders()),
            key="methods",
            persist_state="session",
            wrap=True,
            help="\n".join(f"- **{key}**: {each.title}" for key, each in contenders().items()),
        )
        st.button(
            "The paper's seven",
            on_click=preset,
            args=(PAPER_METHODS,),
            help="Naive Bayes, naive credal and logistic regression.",
        )
        st.button(
            "Strong ones",
            on_click=preset,
            args=(_STRONG,),
            help="Our slower learners and scikit-learn's. About half a minute for 1,000 rows.",
        )
    return chosen


def on_loaded_data(analysis: Analysis) -> None:
    headline = st.container(gap="xsmall")
    if not (methods := method_picker()):
        st.info("Choose at least one method.")
        return
    with widgets.progress("Scoring each method") as update:
        result = compare(analysis, methods, update)
    with headline:
        text.lead(result.verdict())
        text.say(
            f"All on the same {analysis.fits.folds.count} folds; credal methods at s = "
            f"{number(analysis.decider.s)}. ± is one standard error.",
            quiet=True,
        )
    scores = result.scores.loc[result.ranking]
    columns = {
        wording.SCORE_TITLES[name][0]: [
            f"{wording.score_text(name, value)} ± {wording.score_text(name, se).rstrip('%')}"
            for value, se in zip(scores[name], scores[f"{name}_se"], strict=True)
        ]
        for name in WITH_STANDARD_ERROR
    }
    titles = [f"**{key}** {contenders()[key].title}" for key in scores.index]
    st.table(pd.DataFrame(columns, pd.Index(titles, name="Method")))
    if best := result.best_of_ours:
        st.button(
            f"Adopt our leading method: {contenders()[best].title}",
            type="primary",
            on_click=state.change,
            kwargs=contenders()[best].as_settings,
            help="Every page then uses it. A score picked as the best is a little optimistic.",
        )
    text.heading(
        "Coverage against set size",
        "Up and to the left is better: the truth held more often, with fewer classes. "
        f"{text.term('u65')} weighs the two.",
    )
    widgets.chart(charts.coverage_size_chart(result.scores))
    with st.expander("Python"):
        widgets.python_code(snippets.compare_code(analysis, methods))


def across_data_sets(analysis: Analysis) -> None:
    headline = st.container()
    methods = method_picker()
    samples = st.multiselect(
        "Samples",
        list(SAMPLES),
        list(SAMPLES),
        lambda key: SAMPLES[key].title,
        key="study-samples",
        persist_state="session",
        wrap=True,
    )
    files = state.visit().study_files

    def keep_files() -> None:
        files[:] = [Source(each.name, each.getvalue()) for each in st.session_state["study-files"]]

    st.file_uploader(
        "Your own tables or workspaces",
        key="study-files",
        on_change=keep_files,
        accept_multiple_files=True,
        help="A table's last column is its target. For anything else, set it up on the Data page "
        "and save a workspace.",
    )
    uploads.kept_files("study-files", [file.name for file in files], files.clear)
    classes = st.number_input(
        "Classes for numeric targets",
        2,
        limits.CLASSES,
        5,
        key="study-classes",
        persist_state="session",
        width=220,
        help="The paper tries 5, 7 and 9.",
    )
    sources = [*map(sample_source, samples), *files]
    names = unique_names(source.stem for source in sources)[0]
    settings = analysis.settings.for_other_data()
    openers: dict[str, Callable[[], Analysis]] = {
        name: partial(open_for_study, source, settings, classes)
        for name, source in zip(names, sources, strict=True)
    }
    choices = methods, samples, [(file.name, file.digest) for file in files], classes, settings
    result = widgets.on_request(
        "study",
        "Compare them",
        choices,
        lambda update: study(openers, methods, progress=update),
        not (methods and openers),
    )
    with headline:
        text.lead(
            result.verdict()
            if result
            else "Rank methods across several data sets, as the paper does."
        )
        if result:
            text.say(_KEY, quiet=True)
    if result is None:
        return
    for name, why in result.failures.items():
        st.warning(text.literal(f"{name} was left out. {why}"))
    if len(result.results):
        _scores_table(result)
        _rank_views(result, "own")


def stored_paper() -> None:
    run = stored_runs.stored_study("paper")
    text.lead(
        "The naive Bayes and naive credal columns reproduce. The Log and Alonso columns do not."
    )
    st.markdown(
        "Built as the paper describes them, **Log**, **B/F/A** and **B/N/A** come out far "
        "stronger than published, and ahead of the credal columns on u65. Small data sets move "
        "by several points with the shuffle."
    )
    st.caption(f"A stored run, made by `{stored_runs.COMMANDS['paper']}`. {_KEY}")
    for title, score in (
        ("u65 in %: measured (published, Table 5)", "u65"),
        ("Mean set size: measured (published, Table 6)", "size"),
    ):
        st.markdown(f"**{title}**")
        st.dataframe(stored_runs.beside_published(score), height="content")
    _rank_views(run, "paper")


def stored_strong() -> None:
    run = stored_runs.stored_study("strong")
    means = run.table().mean()
    rival = means[["Log/U", "Boost/U", "Forest/U"]].idxmax()
    text.lead(
        "On the paper's 19 data sets, the calibrated learner with the utility rule averages a "
        f"u65 of {means['Cal/F/U']:.1%}; the best rival, {rival}, {means[rival]:.1%}."
    )
    st.caption(
        f"A stored run, made by `{stored_runs.COMMANDS['strong']}`. {_KEY} "
        "MAPIE: its 90% sets over boosting."
    )
    _scores_table(run)
    _rank_views(run, "strong")


def _scores_table(result: Study) -> None:
    table = 100 * result.table()
    text.heading("u65 in %", "Held-out, on each data set; the last row is the mean.")
    st.dataframe(
        pd.concat([table, table.mean().to_frame("mean").T]).map("{:.1f}".format), height="content"
    )


def _rank_views(result: Study, key: str) -> None:
    if (test := result.test) is not None:
        text.heading(
            "Mean ranks",
            "Left is better. A thick bar joins methods that cannot be told apart. "
            f"{statistics_text(test)}",
        )
        widgets.chart(charts.critical_difference_chart(test))
        with st.expander("Ranks on each data set"):
            st.dataframe(test.ranks, height="content")
    hesitating = [
        method for method, sizes in result.table("mean_size").items() if (sizes > 1).any()
    ]
    if hesitating:
        text.heading(
            "Where a method hesitates",
            "On the rows with a set, how often the precise model is right, and how often the set.",
        )
        method = st.selectbox(
            "Method",
            hesitating,
            hesitating.index("C/N") if "C/N" in hesitating else 0,
            key=widgets.scoped(key, hesitating),
            width=220,
        )
        widgets.chart(charts.hesitant_rows_chart(result, method))
