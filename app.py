"""Cautious: `streamlit run app.py`."""

from cautious.ui import links, live, navigation, notices, sidebar, state

page = navigation.open_page()
links.read(navigation.uses_model(page))
state.settle_draft()
navigation.follow_requests(page)
with live.page(), notices.showing():
    if navigation.uses_model(page):
        sidebar.show()
    navigation.run(page)
navigation.note_finished_run()
