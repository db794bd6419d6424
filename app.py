"""Cautious: `streamlit run app.py`."""

from cautious.ui import links, live, navigation, sidebar, state

page = navigation.open_page()
links.read()
state.settle_draft()
with live.page(), navigation.showing_notices():
    if navigation.uses_model(page):
        sidebar.show()
    navigation.show_notices(page)
    page.run()
navigation.note_finished_run()
