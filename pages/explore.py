"""What is predicted for this row, and why?"""

import streamlit as st

from cautious.ui import (
    case_views,
    costs,
    downloads,
    links,
    live,
    navigation,
    row_picker,
    state,
    widgets,
)
from cautious.ui.explore import first_screen, pictures
from cautious.wording import snippets

navigation.require_app()
analysis = state.analysis()

with widgets.working("Fitting this row's fold…", analysis):
    row = state.row(analysis)
    case = analysis.row(row)
links.write()

with st.container(gap="xxsmall"):
    first_screen.introduction(analysis, row)
    first_screen.answer(analysis, case)
    record_slot = live.until_release("record")

with st.container(horizontal=True, vertical_alignment="center"):
    row_picker.step_buttons(analysis, row)
    picking = widgets.remembered(
        st.toggle, "Pick from a table", "picking", False, help="Filter by outcome or by feature."
    )
    both = widgets.remembered(
        st.toggle,
        "Both decompositions side by side",
        "both",
        False,
        help="The same row as a p-box and as a tree.",
    )
table_slot = st.container()
first_screen.values(analysis, case)

if both:
    pictures.of_both(analysis, row)
else:
    case_views.credal_view(case, analysis.settings.fit.method)
detail_slot = st.container()
if not both:
    pictures.further(analysis, case, row)
case_views.strip_view(analysis, case)

with detail_slot:
    title = widgets.section(
        "explore-detail", "Why", "This row", "All rules", "Costs", "Slide", "Python"
    )
    if title == "Why":
        case_views.why_view(analysis, case)
    elif title == "This row":
        st.dataframe(case.values_table(analysis.dataset), hide_index=True)
    elif title == "All rules":
        with live.until_release("rules"):
            case_views.rules_view(analysis, row)
    elif title == "Costs":
        with live.until_release("costs"):
            costs.cost_view(analysis, case)
    elif title == "Slide":
        downloads.slide_button(analysis, row)
    else:
        widgets.python_code(snippets.explore_code(analysis, row))

# These need every fold, so they come last and fill the places kept above.
with record_slot:
    case_views.track_record(analysis, case)
if picking:
    with table_slot:
        row_picker.table(analysis)
