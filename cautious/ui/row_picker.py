"""Choosing a row: by number, by stepping, or from a filtered table."""

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.phrases import counted
from cautious.ui import state, widgets
from cautious.wording.answers import no_sets_sentence
from cautious.wording.row_table import RowFilter, matching, next_hesitant, row_table

_MOST_SHOWN = 300


def row_number(analysis: Analysis, row: int) -> None:
    dataset = analysis.dataset
    number = dataset.row_number(row)

    def choose(wanted: int) -> None:
        # Rows with no class are skipped in the direction of the step.
        position = row - 1 if wanted == number - 1 else dataset.position_of(wanted)
        state.choose_row(dataset.row_number(max(position, 0)))

    key = widgets.scoped("row", dataset.digest)
    widgets.bound(
        st.number_input,
        "Row",
        key,
        number,
        choose,
        min_value=1,
        max_value=len(dataset.table),
        width=140,
        label_visibility="collapsed",
    )


def step_buttons(analysis: Analysis, row: int) -> None:
    st.html("Row", width="content")
    row_number(analysis, row)
    if st.button(
        "Next row with a set",
        icon=":material/skip_next:",
        help="The next row whose answer has more than one class.",
    ):
        with widgets.progress("Looking") as update:
            following = next_hesitant(analysis.dataset, analysis.outcomes(update), row)
        if following is None:
            state.visit().notices.append(no_sets_sentence(analysis.decider))
        else:
            state.choose_row(analysis.dataset.row_number(following))
        st.rerun()


def table(analysis: Analysis) -> None:
    wanted = _filters(analysis)
    with widgets.progress("Predicting every row") as update:
        outcomes = analysis.outcomes(update)
    positions = matching(analysis.dataset, outcomes, wanted)
    frame = row_table(analysis.dataset, outcomes, positions[:_MOST_SHOWN])
    key = widgets.scoped("rows", analysis.dataset.digest, frame["Row"].tolist())

    def chosen() -> None:
        for position in st.session_state[key]["selection"]["rows"]:
            state.choose_row(int(frame["Row"].iloc[position]))

    shown = f"; the first {_MOST_SHOWN} are shown" * (len(positions) > _MOST_SHOWN)
    st.caption(
        f"{counted(len(positions), 'matching row')}{' in a sample' * outcomes.sampled}{shown}. "
        "Tick one to see it."
    )
    st.dataframe(
        frame,
        key=key,
        on_select=chosen,
        selection_mode="single-row",
        hide_index=True,
        height=240,
        placeholder="",
    )


def _filters(analysis: Analysis) -> RowFilter:
    dataset = analysis.dataset
    with st.container(horizontal=True, vertical_alignment="bottom"):
        size = st.segmented_control(
            "Answer",
            ["one class", "a set"],
            key="filter-size",
            persist_state="session",
            help="Pick neither for both.",
        )
        outcome = st.segmented_control(
            "Outcome",
            ["right", "wrong"],
            key="filter-outcome",
            persist_state="session",
            help="Right: the true class is in the set.",
        )
        index = widgets.pick_feature(
            "Feature",
            "filter",
            dataset,
            "any",
            width=200,
            help="Limit the rows by this feature's value.",
        )
        between, among = None, []
        if index is not None and len((domain := analysis.domain(index)).values) > 1:
            key = widgets.scoped("filter-values", dataset.digest, index)
            if domain.is_numeric:
                ends = float(domain.values[0]), float(domain.values[-1])
                between = st.slider(
                    "Between",
                    *ends,
                    ends,
                    10.0**-domain.decimals,
                    f"%.{domain.decimals}f",
                    key=key,
                    persist_state="session",
                )
            else:
                among = st.multiselect(
                    "Is one of",
                    domain.values.tolist(),
                    format_func=domain.feature.show,
                    key=key,
                    persist_state="session",
                )
    hesitant, right = size == "a set" if size else None, outcome == "right" if outcome else None
    return RowFilter(hesitant, right, index, between, tuple(among))
