"""What about my new cases?"""

import codecs
from functools import partial

import streamlit as st

from cautious.report.exports import to_csv, to_xlsx, why_no_xlsx
from cautious.ui import navigation, state, text, widgets
from cautious.ui.predict import new_cases
from cautious.wording import answers as wording
from cautious.wording import predicted, snippets

MOST_SHOWN = 500

navigation.require_app()
analysis = state.analysis()
classes = analysis.classes

headline = st.container(gap="xsmall")
title = widgets.section("new-cases", "Upload rows", "Type rows")
new = None
with navigation.showing_input_errors():
    new = new_cases.from_file(analysis) if title == "Upload rows" else new_cases.typed(analysis)
if new is None:
    with headline:
        text.lead("Upload or type new cases, to get a set of classes for each.")
        text.say(
            "They need the same column names as your data. Other columns are carried through.",
            quiet=True,
        )
    st.stop()

with widgets.working("Fitting the model on all rows…", analysis):
    result = analysis.predict(new)
table = result.table
with headline:
    text.lead(predicted.headline(result))
if result.notices:
    st.warning(
        "\n".join(f"- {text.literal(notice)}" for notice in result.notices[:30]),
        title="About these rows",
    )

with st.container(horizontal=True):
    name = f"{analysis.source.stem}-predictions"
    st.download_button(
        "Download CSV",
        lambda: codecs.BOM_UTF8 + to_csv(table),
        f"{name}.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
    st.download_button(
        "Download xlsx",
        partial(to_xlsx, table, result.own_columns),
        f"{name}.xlsx",
        on_click="ignore",
        icon=":material/download:",
        disabled=bool(why_no_xlsx(table)),
    )
st.caption(
    "By the model fitted on all rows. P is each class's lower and upper probability."
    + f" The first {MOST_SHOWN} rows are shown." * (len(table) > MOST_SHOWN)
)
st.dataframe(result.preview(MOST_SHOWN), hide_index=True, placeholder="")

if title == "Upload rows" and (source := state.desk().new_rows):
    with st.expander("Python"):
        widgets.python_code(snippets.predict_code(analysis, source.name, new.sheet))

with headline:
    text.say(predicted.scored_sentence(result))
    with widgets.progress("Finding the held-out record") as update:
        text.say(
            wording.scores_sentence(
                analysis.scores(update), len(classes), "On held-out rows of your data"
            ),
            quiet=True,
        )
