"""Widgets that show a value kept elsewhere, figures, and progress."""

import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

import plotly.graph_objects as go
import streamlit as st

from cautious.aliases import Progress
from cautious.analysis.analysis import Analysis
from cautious.charts.style import CONFIG
from cautious.ui import state

T = TypeVar("T")
_QUIET_SECONDS = 0.3


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    apply: Callable[[Any], None],
    /,
    **options: Any,
) -> Any:
    """A widget that always shows `value`, and passes a change to `apply` before the next run."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return widget(label, key=key, on_change=lambda: apply(st.session_state[key]), **options)


def pick(
    label: str,
    key: str,
    titles: Mapping[Any, str],
    value: Any,
    apply: Callable[[Any], None],
    widget: Callable[..., Any] = st.selectbox,
    **options: Any,
) -> Any:
    """A bound choice among titled options."""
    return bound(
        widget,
        label,
        scoped(key, titles),
        value,
        apply,
        options=list(titles),
        format_func=titles.__getitem__,
        **options,
    )


def scoped(key: str, *about: object) -> str:
    """A key that changes with `about`, so that a widget starts afresh for other options."""
    return f"{key}-{zlib.crc32(repr(about).encode(errors='replace')):x}"


def setter(name: str) -> Callable[[Any], None]:
    """For a widget bound to one field of the settings."""
    return lambda value: state.change(**{name: value})


def chart(figure: go.Figure, key: str = "", **options: Any) -> Any:
    name = figure.layout.meta
    return st.plotly_chart(
        figure, key=key or name.replace(" ", "-"), config=CONFIG, alt=name, **options
    )


def lazy_tabs(key: str, *titles: str) -> tuple[str, Any]:
    """The open tab and its title; only that one need be drawn."""
    tabs = st.tabs(list(titles), key=key, on_change="rerun")
    return next(
        ((title, tab) for title, tab in zip(titles, tabs, strict=True) if tab.open),
        (titles[0], tabs[0]),
    )


def lazy_expander(label: str, key: str, **options: Any) -> Any:
    return st.expander(label, key=key, on_change="rerun", **options)


def python_code(code: str) -> None:
    st.caption("These lines give this page's numbers. Run them in the folder of your data file.")
    st.code(code, wrap_lines=True)


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """A bar that shows only if the work takes a while. Each update lets a click interrupt it."""
    slot, bar, shown = st.container(), None, time.monotonic()

    def update(done: int, total: int) -> None:
        nonlocal bar, shown
        if time.monotonic() - shown > _QUIET_SECONDS:
            bar, shown = bar or slot.empty(), time.monotonic()
            bar.progress(min(done / total, 1.0), f"{label}: {done / total:.0%}")

    yield update
    if bar is not None:
        bar.empty()


@contextmanager
def working(label: str, analysis: Analysis) -> Iterator[None]:
    """A spinner for work with no steps to count. Even unseen it costs a redraw, so quick work has none."""
    with st.container(), nullcontext() if analysis.is_quick else st.spinner(label):
        yield


def on_request(
    name: str, label: str, choices: object, work: Callable[[Progress], T], disabled: bool = False
) -> T | None:
    """Long work behind a button, with a way to stop. A result is shown only for its own choices."""
    runs, buttons = state.visit().runs, st.container(horizontal=True)
    if buttons.button(label, key=f"run-{name}", type="primary", disabled=disabled):
        stop = buttons.empty()
        # Any click ends the run in progress, so the button needs no action.
        stop.button("Stop", key=f"stop-{name}")
        with progress("Running") as update:
            runs[name] = choices, work(update)
        stop.empty()
    made_with, result = runs.get(name, (None, None))
    return result if made_with == choices else None
