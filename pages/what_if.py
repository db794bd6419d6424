"""What would change the prediction?"""

import streamlit as st

from cautious.data.new_rows import unfamiliar
from cautious.phrases import quoted
from cautious.report.rendering import chips
from cautious.ui import case_views, costs, downloads, links, navigation, state, text, widgets
from cautious.ui.what_if import case_editor, case_search
from cautious.wording import answers as wording
from cautious.wording import snippets

navigation.require_app()
analysis = state.analysis()
dataset = analysis.dataset

with widgets.working("Fitting the model on all rows…", analysis):
    trial = case_editor.current_trial(analysis)
    before, after = analysis.case(trial.start), analysis.case(trial.now)
links.write()
edited, target = trial.now != trial.start, dataset.target.name

with st.container(gap="xsmall"):
    text.lead(
        wording.answer_sentence(after, dataset.title(target)),
        dataset.full_name(target),
        chips(before, "Before") + chips(after, "After"),
    )
    record_slot = st.container(gap="xsmall")
case_editor.toolbar(analysis, trial)

left, right = st.columns([2, 3], gap="medium")
with left:
    case_editor.inputs(analysis, trial, after)
with right:
    case_views.credal_view(
        after, analysis.settings.fit.method, before if edited else None, bars=False
    )
    for index, (_, problem) in list(unfamiliar(after.features, dataset).items())[:3]:
        st.warning(
            text.literal(
                f"{quoted(dataset.titles[index])} is {problem}. The model has no data there."
            )
        )

title = widgets.section(
    "what-if-detail", "Sweep", "Reach a goal", "Why", "Costs", "Scenarios and report", "Python"
)
if title == "Sweep":
    case_search.sweep_view(analysis, after)
elif title == "Reach a goal":
    case_search.goal_view(analysis, trial, after)
elif title == "Why":
    case_views.why_view(analysis, after)
    case_views.strip_view(analysis, after)
elif title == "Costs":
    costs.cost_view(analysis, after)
elif title == "Scenarios and report":
    case_editor.scenarios(analysis, trial)
    downloads.report_button(analysis)
else:
    widgets.python_code(snippets.what_if_code(analysis, after.features))

with record_slot:
    text.say(
        wording.change_sentence(before, after, dataset.titles),
        case_views.record(analysis, after),
        wording.gap_sentence(after),
        case_search.measure_next(analysis, after),
    )
    held_out = None if trial.row is None else analysis.row(state.row(analysis))
    text.say(wording.all_rows_sentence(before, held_out), quiet=True)
