"""The table of costs, which Explore and What if share."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.case import Case
from cautious.analysis.settings import CostTable
from cautious.charts.pbox import expected_cost_chart
from cautious.errors import InputError
from cautious.phrases import number
from cautious.reading.cells import unique_names
from cautious.ui import state, text, widgets
from cautious.ui.typed import typed_number
from cautious.wording.opening import unused_bounds_sentence

_MOST_COST = 1e12


@dataclass
class _Editor:
    """A new editor would drop the cell being typed, so only a change from outside makes one."""

    costs: list[list[float]] = field(default_factory=list)
    count: int = 0


def cost_view(analysis: Analysis, case: Case) -> None:
    classes, decision = analysis.classes, analysis.settings.decision
    shown = CostTable.of(classes, analysis.decider.cost)
    hides_own = decision.cost_table not in (None, shown)
    how = (
        "This is a preset, and you have a table of your own."
        if hides_own
        else "Edit any cell, or choose a preset in the sidebar."
    )
    unused = "" if analysis.decider.rule.uses_cost else " This rule's sets ignore the cost."
    about = f"Rows are predictions, columns the truth. {how}{unused}"
    text.heading("What each mistake costs", about)
    _table(analysis, locked=hides_own)
    if hides_own:
        with st.container(horizontal=True):
            st.button("Go back to my own table", on_click=state.change, kwargs={"cost": "custom"})
            st.button(
                "Replace my own table with this one",
                on_click=state.change,
                kwargs={"cost": "custom", "cost_table": shown},
            )
    about = f"From the best case to the worst within the bounds. {unused_bounds_sentence(case)}"
    text.heading("Expected cost of each answer", about.strip())
    widgets.chart(expected_cost_chart(case, *case.expected_costs))


def _table(analysis: Analysis, locked: bool) -> None:
    classes, costs = analysis.classes, analysis.decider.cost.tolist()
    editor = state.desk().kept(_Editor)
    if editor.costs != costs:
        editor.costs, editor.count = costs, editor.count + 1
    key = widgets.scoped("costs", analysis.dataset.digest, editor.count)
    corner, *columns = unique_names(["predicted ↓ true →", *classes])[0]

    def edited() -> None:
        changed = [list(row) for row in editor.costs]
        for row, cells in st.session_state[key]["edited_rows"].items():
            for name, typed in cells.items():
                try:
                    value = typed_number(typed or "0", -_MOST_COST, _MOST_COST)
                    changed[int(row)][columns.index(name)] = value
                except InputError as error:
                    state.notify(f"The cost was not changed. {error}")
                    editor.count += 1
        if changed != editor.costs:
            editor.costs = changed
            state.change(cost="custom", cost_table=CostTable.of(classes, np.array(changed)))

    # As text, since a column of numbers drops a decimal comma without a word.
    cells = [[number(cost, 12) for cost in row] for row in costs]
    st.data_editor(
        pd.DataFrame(cells, pd.Index(classes, name=corner), columns),
        key=key,
        on_change=edited,
        disabled=locked or ["_index"],
        column_config={name: st.column_config.TextColumn(alignment="right") for name in columns},
    )
