"""How good is it, and which s should I use?"""

import streamlit as st

from cautious.analysis.findings import diagnoses
from cautious.charts import scores as charts
from cautious.phrases import percent
from cautious.ui import advice, downloads, navigation, state, text, widgets
from cautious.ui.evaluate import score_views
from cautious.wording import answers as wording
from cautious.wording import snippets

navigation.require_app()
analysis = state.analysis()
decider, classes = analysis.decider, analysis.classes

with widgets.progress("Fitting each fold") as update:
    outcomes = analysis.outcomes(update)
scores, findings = analysis.scores(), diagnoses(analysis)

with st.container(gap="xsmall"):
    text.lead(wording.scores_sentence(scores, len(classes)))
    text.say(
        f"Each row is predicted by the one of {analysis.fits.folds.count} folds that did not see "
        "it.",
        f"This rule is slow, so the figures come from a sample of {len(outcomes.rows)} rows."
        * outcomes.sampled,
        wording.cost_sentence(decider),
        "Scores cannot be compared across different merges or cuts of the classes.",
        quiet=True,
    )
score_views.headline_scores(scores)
with st.container():
    for finding in findings:
        if not finding.about_single_answers:
            advice.show(analysis, finding)
score_views.s_curve(analysis)
with st.container():
    for finding in findings:
        if finding.about_single_answers:
            advice.show(analysis, finding)

left, right = st.columns(2, gap="medium")
with left:
    text.heading("Coverage by class", "For each true class, how often the set held it.")
    promised = decider.promise
    widgets.chart(charts.class_coverage_chart(outcomes, classes, promised))
with right:
    if scores["determinacy"] < 1:
        text.heading(
            "Where it hesitates",
            f"On the {percent(1 - scores['determinacy'])} of rows with a set, how often each "
            "answer is right.",
        )
        widgets.chart(charts.hesitation_chart(scores))
    else:
        text.heading("Where it hesitates", wording.no_sets_sentence(decider))

title = widgets.section(
    "evaluate-detail",
    "Truth by set",
    "All scores",
    "Which features matter",
    "Promised coverage",
    "Report",
    "Python",
)
if title == "Truth by set":
    st.caption("Held-out rows. Bold on blue: the set held the truth. Orange: it missed.")
    widgets.chart(charts.set_table_chart(outcomes, classes))
elif title == "All scores":
    score_views.all_scores(scores)
elif title == "Which features matter":
    score_views.importance(analysis)
elif title == "Promised coverage":
    score_views.promise(analysis)
elif title == "Report":
    downloads.report_button(analysis)
else:
    widgets.python_code(snippets.evaluate_code(analysis))
