"""How good is it, for whom, and which s should I use?"""

import streamlit as st

from cautious.analysis.checks import baseline
from cautious.ui import downloads, navigation, state, text, widgets
from cautious.ui.evaluate import group_views, score_views
from cautious.wording import answers as wording
from cautious.wording import snippets
from cautious.wording.checks import method_sentence

navigation.require_app()
analysis = state.analysis()
decider, classes = analysis.decider, analysis.classes

with widgets.progress("Fitting each fold") as update:
    outcomes = analysis.outcomes(update)
scores = analysis.scores()

with st.container(gap="xsmall"):
    text.lead(wording.scores_sentence(scores, len(classes)))
    text.say(
        method_sentence(analysis, outcomes),
        wording.cost_sentence(decider),
        quiet=True,
    )
score_views.headline_scores(scores, baseline(analysis), classes)
attention_slot = st.container()
score_views.s_curve(analysis)

title = widgets.section(
    "evaluate-detail",
    "By class",
    "By group",
    "New sites or later rows",
    "Reliability",
    "Promised coverage",
    "Which features matter",
    "All scores",
    "Report",
    "Python",
)
if title == "By class":
    score_views.by_class(analysis)
elif title == "By group":
    group_views.by_group(analysis)
elif title == "New sites or later rows":
    group_views.held_out_groups(analysis)
elif title == "Reliability":
    score_views.stated_chances(analysis)
elif title == "Promised coverage":
    score_views.promise(analysis)
elif title == "Which features matter":
    score_views.importance(analysis)
elif title == "All scores":
    score_views.all_scores(analysis)
elif title == "Report":
    downloads.report_button(analysis)
else:
    widgets.python_code(snippets.evaluate_code(analysis))

# Some of these fit again, so they come last and fill the place kept above.
with attention_slot:
    score_views.attention(analysis)
