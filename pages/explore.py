"""What is predicted for this row, and why?"""

import streamlit as st

from cautious.analysis.findings import diagnoses
from cautious.analysis.settings import DECOMPOSITIONS
from cautious.report.rendering import chips
from cautious.ui import (
    advice,
    case_views,
    costs,
    downloads,
    links,
    navigation,
    row_picker,
    state,
    text,
    widgets,
)
from cautious.wording import answers as wording
from cautious.wording import snippets

navigation.require_app()
analysis = state.analysis()
dataset, method = analysis.dataset, analysis.settings.fit.method
other_method = next(key for key in DECOMPOSITIONS if key != method)

with widgets.working("Fitting this row's fold…", analysis):
    row = state.row(analysis)
    case = analysis.row(row)
links.write()

target = dataset.target.name
text.lead(
    wording.answer_sentence(case, dataset.title(target)), dataset.full_name(target), chips(case)
)
record_slot = st.container(gap="small")

with st.container(horizontal=True, vertical_alignment="center"):
    row_picker.step_buttons(analysis, row)
    picking = st.toggle(
        "Pick from a table",
        key="picking",
        persist_state="session",
        help="Filter the rows by outcome or by feature.",
    )
    both = st.toggle(
        "Both decompositions side by side",
        key="both",
        persist_state="session",
        help="The same row as a p-box and as a tree.",
    )
table_slot = st.container() if picking else None

if both:
    # Many classes need the whole width.
    slots = (
        st.columns(2, gap="medium")
        if len(dataset.classes) <= 8
        else [st.container(), st.container()]
    )
    sides = {key: analysis.changed(method=key).row(row) for key in DECOMPOSITIONS}
    for slot, (key, side) in zip(slots, sides.items(), strict=True):
        with slot:
            case_views.credal_view(
                side, key, bars=False, note=f"Its answer: {wording.set_phrase(side)}."
            )
    for slot, (key, side) in zip(st.columns(2, gap="medium"), sides.items(), strict=True):
        with slot:
            case_views.dominance_view(side, f"-{key}", with_matrix=False)
else:
    case_views.credal_view(case, method)
    case_views.dominance_view(case)
    with widgets.working("Fitting the other decomposition…", analysis):
        other = analysis.changed(method=other_method).row(row)
    case_views.credal_view(
        other, other_method, note=f"Its answer, as a second opinion: {wording.set_phrase(other)}."
    )
case_views.strip_view(analysis, case)

title = widgets.section(
    "explore-detail", "Why", "This row", "All rules", "Costs", "Slide", "Python"
)
if title == "Why":
    case_views.why_view(analysis, case)
elif title == "This row":
    st.dataframe(case.values_table(dataset), hide_index=True)
elif title == "All rules":
    case_views.rules_view(analysis, row)
elif title == "Costs":
    costs.cost_view(analysis, case)
elif title == "Slide":
    downloads.slide_button(analysis, row)
else:
    widgets.python_code(snippets.explore_code(analysis, row))

# These need every fold, so they come last and fill the places kept above.
with record_slot:
    text.say(
        wording.truth_sentence(case),
        case_views.record(analysis, case),
        wording.gap_sentence(case),
        aside="Predicted by the fold that did not see this row. ✓ in the set, ★ the true class; "
        "grey classes are outranked.",
    )
    for finding in diagnoses(analysis, quick=True):
        if not finding.about_single_answers or len(case.labels) == 1:
            advice.show(analysis, finding)
if table_slot is not None:
    with table_slot:
        row_picker.table(analysis)
