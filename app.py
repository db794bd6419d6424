"""Cautious: `streamlit run app.py`."""

from cautious.ui import approval, links, live, navigation, notices, sidebar, state

page = navigation.open_page()
links.read(navigation.uses_model(page))
state.settle_draft()
navigation.follow_requests(page)
with live.page(), notices.showing():
    if navigation.uses_model(page):
        sidebar.show()
    if (model := state.visit().model) and navigation.needs_rows(page):
        approval.needs_rows(model)
    else:
        page.run()
navigation.note_finished_run()
