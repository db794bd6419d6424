"""How does this work?"""

import streamlit as st

from cautious.ui import links, navigation
from cautious.ui.learn.contents import LESSONS
from cautious.ui.learn.screen import Screen

navigation.require_app()
linked = st.query_params.get("lesson", "")
st.session_state.setdefault("lesson", linked if linked in LESSONS else "caution")
lesson = (
    st.segmented_control(
        "Lesson",
        list(LESSONS),
        format_func=lambda key: LESSONS[key][0],
        key="lesson",
        required=True,
        persist_state="session",
        label_visibility="collapsed",
    )
    or "caution"
)

screen = Screen(lesson)
LESSONS[lesson][1](screen)
about_data = links.settings_query() if lesson == "scrub" else links.upload_query()
links.replace_query(screen.query | about_data)
