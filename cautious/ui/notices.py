"""What stands above a page: notices, a lost visit, and an upload that is not in use yet."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import streamlit as st

from cautious.phrases import quoted
from cautious.ui import links, navigation, state, tab, text, uploads


@contextmanager
def showing() -> Iterator[None]:
    """Around a page, which can add notices as it runs."""
    visit = state.visit()
    if visit.lost_upload:
        _lost_upload()
        st.stop()
    if state.tab().lost_visit:
        state.tab().lost_visit = False
        state.notify(
            "This tab's earlier visit is gone, with any uploads, scenarios and edits. "
            f"{tab.WHY_GONE} The settings in the address still hold."
        )
    # Containers, full or empty, so that a notice does not move and redraw all below it.
    slot, shown = st.container(key="notices"), set()
    with st.container():
        _waiting_draft()

    def show_new() -> None:
        for notice in visit.notices:
            if notice not in shown:
                slot.warning(text.literal(notice))
                shown.add(notice)
        visit.notices = []

    show_new()
    with suppress(state.EndOfPage), navigation.showing_input_errors():
        yield
    show_new()


def _lost_upload() -> None:
    """In place of the page, so that nobody takes a sample's answers for their own."""
    links.replace_query({"data": state.UPLOAD})
    if not state.tab().is_answered:
        st.caption("Looking for your visit…")
    else:
        text.lead("Your upload is gone, with the work on it.")
        text.say(
            "Cautious holds it in memory only, for the tab that it was loaded in.",
            tab.WHY_GONE if state.tab().lost_visit else "This tab does not have it.",
            "Open your saved workspace, or the file again.",
        )
        for notice in state.visit().notices:
            st.warning(text.literal(notice))
        state.visit().notices = []
        uploads.data_uploader("Workspace or table", "reopen")
    st.button("Go on with a sample", on_click=state.switch_to, args=(state.visit().current,))


def _waiting_draft() -> None:
    draft = state.visit().draft
    if draft is None or state.tab().page == "data":
        return
    why = "cannot be used as it is" if draft.problem else "waits for the order of its classes"
    st.info(text.literal(f"{quoted(draft.source.name)} {why}. This page shows the data as it was."))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.page_link(
            navigation.page_path("data"), label="Go to Data", icon=":material/arrow_forward:"
        )
        st.button("Set it aside", on_click=state.set_draft_aside, type="tertiary")
