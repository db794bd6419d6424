"""What would change the prediction?"""

import streamlit as st

from cautious.analysis.what_if import WhatIf
from cautious.ui import case_views, costs, downloads, live, navigation, state, widgets
from cautious.ui.what_if import answer, case_editor, case_search, scenarios, start
from cautious.wording import snippets

navigation.require_app()
predictor = state.analysis()

with widgets.working("Fitting the model on all rows…", predictor):
    trial, row = start.open_trial(predictor)
    first, case = (predictor.case(values, strict=False) for values in (trial.start, trial.now))
before, what_if = first if trial.changes else None, WhatIf(predictor, case)

with st.container(gap="xsmall"):
    answer.headline(predictor, before, case)
    details = live.until_release("details")

left, right = st.columns([2, 3], gap="medium")
with left:
    start.toolbar(predictor, trial, row)
    case_editor.inputs(what_if, trial)
with right:
    case_views.credal_view(case, predictor.settings.fit.method, before, bars=False)

title = widgets.section(
    "what-if-detail", "Sweep", "Reach a goal", "Why", "Costs", "Scenarios and report", "Python"
)
if title == "Sweep":
    with live.until_release("sweep"):
        case_search.sweep_view(what_if)
elif title == "Reach a goal":
    with live.until_release("goal"):
        case_search.goal_view(predictor, what_if, trial)
elif title == "Why":
    case_views.why_view(predictor, case)
    case_views.strip_view(predictor, case)
elif title == "Costs":
    costs.cost_view(predictor, case)
elif title == "Scenarios and report":
    scenarios.show(predictor, trial)
    downloads.report_button(predictor)
else:
    widgets.python_code(snippets.what_if_code(predictor, case.features))

with details:
    answer.details(predictor, what_if, first, row)
