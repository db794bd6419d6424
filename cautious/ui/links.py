"""With a sample, the settings stand in the URL, so that a link is a lesson."""

import json
from typing import Any

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.settings import Caution, Fit, Settings, from_plain, to_plain
from cautious.data.samples import SAMPLES
from cautious.ui import state

_DEFAULTS = vars(Fit()) | vars(Caution())
_TABLES = ("hand_tree", "cost_table")
_UPLOAD = "upload"


def read() -> None:
    """Once a visit. Later, the browser's copy of the URL may lag behind the settings."""
    visit, query = state.visit(), st.query_params.to_dict()
    if visit.link_was_read:
        return
    visit.link_was_read = True
    key = query.get("data", visit.current)
    visit.lost_upload = key == _UPLOAD and visit.draft is None
    if key not in SAMPLES:
        return
    if "data" in query:
        visit.current, visit.draft = key, None
    desk = state.desk()
    if query.get("row", "").isdecimal():
        desk.row = min(int(query["row"][:12]), 10**9)
    # The tables come first, since tree=hand and cost=custom need them.
    for name in ("recipe", *_TABLES, *(name for name in _DEFAULTS if name not in _TABLES)):
        if name in query:
            try:
                desk.settings = _with(desk, name, query[name])
            except (ValueError, RecursionError):
                visit.notices.append(
                    f"The link's value for “{name}” cannot be used, so it was ignored."
                )


def write() -> None:
    replace_query(settings_query())


def upload_query() -> dict[str, str]:
    """Only that there is an upload, so a reload can own up; no data goes into the history."""
    is_upload = state.visit().current not in SAMPLES and not state.is_opening_file(
        state.desk().source
    )
    return {"data": _UPLOAD} if is_upload else {}


def settings_query() -> dict[str, str]:
    desk, key = state.desk(), state.visit().current
    if key not in SAMPLES:
        return upload_query()
    settings = desk.settings
    chosen = vars(settings.fit) | vars(settings.decision) | {"recipe": settings.recipe}
    defaults = _DEFAULTS | {"recipe": SAMPLES[key].recipe}
    changed = {name: _as_text(value) for name, value in chosen.items() if value != defaults[name]}
    return {"data": key} | changed | ({"row": str(desk.row)} if desk.row else {})


def replace_query(wanted: dict[str, str]) -> None:
    if st.query_params.to_dict() != wanted:
        st.query_params.from_dict(wanted)


def _as_text(value: Any) -> str:
    if isinstance(value, str | int | float):
        return str(value).removesuffix(".0")
    return json.dumps(to_plain(value), separators=(",", ":"))


def _with(desk: state.Desk, name: str, text: str) -> Settings:
    if name != "recipe" and name not in _TABLES:
        return desk.settings.changed(**{name: type(_DEFAULTS[name])(text)})
    plain = to_plain(desk.settings)
    {"recipe": plain, "hand_tree": plain["fit"], "cost_table": plain["decision"]}[name][name] = (
        json.loads(text)
    )
    return Analysis(desk.source, from_plain(plain), state.SHARED).settings
