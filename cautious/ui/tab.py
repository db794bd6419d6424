"""The server's side of tab.js: a reloaded or reconnected tab gets its visit back."""

import gc
from contextvars import Context
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from cautious.ui import state
from cautious.ui.held_visits import KEPT_SECONDS, HeldVisits
from cautious.ui.visit import Tab, Visit

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_KEY = "tab-script"
_SWEEP_SECONDS = 5
_VISITS = HeldVisits()
WHY_GONE = (
    f"The server was restarted, the tab was away for over {KEPT_SECONDS // 60} minutes, or the "
    "visit was forgotten."
)


def connect() -> None:
    """First in each run. It ends a run that must stay blank."""
    tab = state.tab()
    if tab.key and not tab.is_forgotten and not _VISITS.holds(tab.key):
        tab = _start_afresh(None, st.query_params.to_dict())
    if not tab.key:
        tab.key = _VISITS.hold(state.visit(), _session(), _owner())
        _start_sweeping(runtime.get_instance())
    said = {
        "key": tab.key,
        "answered": tab.is_answered,
        # Only then is a new tab's answer worth a run.
        "waiting": not tab.is_answered and st.query_params.get("data") == state.UPLOAD,
        "blank": tab.is_blank,
        "forgotten": tab.is_forgotten,
        "echo": tab.echo,
    }
    script = st.components.v2.component("cautious_tab", js=_SCRIPT, isolate_styles=False)
    script(key=_KEY, data=said, on_message_change=_hear)
    if tab.is_blank or tab.is_forgotten:
        st.stop()


def forget() -> None:
    """Drop the visit at once. The tab then loads afresh, which ends Streamlit's session too."""
    _VISITS.forget(state.tab().key)
    runtime.get_instance().uploaded_file_mgr.remove_session_files(_session())
    state.tab().is_forgotten = True


def _hear() -> None:
    tab, message = state.tab(), st.session_state[_KEY].get("message")
    if not isinstance(message, dict):
        return
    kind, key = message.get("kind"), str(message.get("key"))
    if kind == "echo":
        tab.echo, tab.is_blank = key, False
    elif kind == "new":
        tab.is_answered = True
    elif kind == "resume" and key != tab.key and not tab.is_answered:
        visit = _VISITS.resume(key, _session(), _owner())
        _start_afresh((key, visit) if visit else None, tab.link)
    elif kind == "branch" and (found := _VISITS.branch(key, _session(), _owner())):
        _start_afresh(found, tab.link)


def _start_afresh(found: tuple[str, Visit] | None, link: dict[str, str] | None) -> Tab:
    """With this key and visit, or else a new one, as if `link` had just been opened.

    One blank run then rids the browser of its widgets, whose values were another visit's.
    """
    for name in set(st.session_state) - {_KEY}:
        del st.session_state[name]
    st.session_state["tab"] = Tab(
        key=found[0] if found else "",
        link=link,
        is_answered=True,
        is_blank=True,
        is_resumed=bool(found),
        lost_visit=not found,
    )
    if found:
        st.session_state["visit"] = found[1]
    return state.tab()


def _session() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def _owner() -> object:
    """A site opened next in the tab may read its name, and so the key. It calls from elsewhere."""
    return st.context.ip_address, st.context.headers.get("Host")


@cache
def _start_sweeping(server: Any) -> None:
    """On the server's own loop, the one place where a session may be closed."""
    loop = server.stopped.get_loop()

    def sweep() -> None:
        loop.call_later(_SWEEP_SECONDS, sweep)
        held, ended = len(_VISITS), _VISITS.sweep(server.is_active_session)
        for session in ended:
            server.close_session(session)
        if ended or len(_VISITS) < held:
            # Files that were downloaded; and the visits, whose objects refer to each other.
            server.media_file_mgr.remove_orphaned_files()
            gc.collect()

    # In an empty context, since this thread's would keep the first visit alive for ever.
    loop.call_soon_threadsafe(sweep, context=Context())
