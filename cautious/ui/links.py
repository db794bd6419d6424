"""With a sample, the settings stand in the URL, so that a link is a lesson."""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.settings import Settings
from cautious.data.samples import SAMPLES
from cautious.options import Option
from cautious.reading.recipe import Recipe
from cautious.ui import state

_UPLOAD = "upload"
_RECIPE = Option("recipe", Recipe(), "Recipe", "How the file is read.")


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
    options = sorted(desk.settings.chosen(), key=lambda option: option.is_scalar)
    for option in (_RECIPE, *options):
        if option.name in query:
            try:
                wanted = desk.settings.changed(**{option.name: option.parse(query[option.name])})
                if not option.is_scalar:
                    wanted = Analysis(desk.source, wanted, state.SHARED).settings
                desk.settings = wanted
            except ValueError:
                visit.notices.append(
                    f"The link's value for “{option.name}” cannot be used, so it was ignored."
                )


def write(extra: Mapping[str, str] | None = None) -> None:
    """With a sample, a page can add parts of its own. They stay until it gives others."""
    wanted, now = settings_query(), st.query_params.to_dict()
    if extra is None and now.get("data", wanted.get("data")) == wanted.get("data"):
        ours = {"data", "row", _RECIPE.name, *(option.name for option in Settings().chosen())}
        extra = {name: value for name, value in now.items() if name not in ours}
    replace_query(wanted | dict(extra or {}) if wanted.get("data") in SAMPLES else wanted)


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
    chosen = desk.settings.chosen()
    chosen[replace(_RECIPE, default=SAMPLES[key].recipe)] = desk.settings.recipe
    changed = {
        option.name: option.text(value)
        for option, value in chosen.items()
        if value != option.default
    }
    return {"data": key} | changed | ({"row": str(desk.row)} if desk.row else {})


def replace_query(wanted: dict[str, str]) -> None:
    if st.query_params.to_dict() != wanted:
        st.query_params.from_dict(wanted)
