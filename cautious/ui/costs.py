"""The table of costs, which Explore and What if share."""

import pandas as pd
import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.case import Case
from cautious.analysis.settings import CostTable
from cautious.charts.pbox import expected_cost_chart
from cautious.reading.cells import unique_names
from cautious.ui import state, text, widgets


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
    widgets.chart(expected_cost_chart(case, *case.expected_costs))
