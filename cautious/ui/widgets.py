"""Widgets that show a value kept elsewhere, figures, and progress."""

import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import plotly.graph_objects as go
import streamlit as st

from cautious.aliases import Progress
from cautious.analysis.analysis import Analysis
from cautious.charts.style import CONFIG
from cautious.data.dataset import Dataset
from cautious.options import Option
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
    # On another page the same key is a new widget, which the browser starts at its default.
    visit = state.visit()
    moved, visit.page_of[key] = visit.page_of.get(key) != visit.page, visit.page
    if moved or key not in st.session_state or st.session_state[key] != value:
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


def setting(option: Option, widget: Callable[..., Any] | None = None, **options: Any) -> None:
    """The control for one option of the settings, as its declaration describes it."""
    value, apply = state.desk().settings.chosen()[option], setter(option.name)
    about = option.title, option.name
    options = {"help": option.help} | options
    if option.choices is not None:
        pick(*about, option.titles, value, apply, widget or st.selectbox, **options)
    elif option.steps:
        titles = {step: option.shown(step) for step in sorted({*option.steps, value})}
        pick(*about, titles, value, apply, st.select_slider, **options)
    elif option.type is bool:
        bound(st.toggle, *about, value, apply, **options)
    elif option.type in (int, float):
        most = option.type(min(option.most, 2**52))
        limits = {"min_value": option.type(option.least), "max_value": most}
        bound(st.number_input, *about, option.type(value), apply, **limits, **options)
    elif option.is_scalar:
        bound(st.text_input, *about, value, apply, **options)


def pick_feature(label: str, key: str, dataset: Dataset, none: str = "", **options: Any) -> Any:
    """A feature's index, or None if `none` names that choice. The data set remembers it."""
    titles = ({"": none} if none else {}) | _titles_by_name(dataset)
    chosen = state.desk().chosen_features
    name = next((name for name in chosen.get(key, ()) if name in titles), next(iter(titles)))
    pick(label, key, titles, name, lambda new: chosen.update({key: [new]}), **options)
    return list(dataset.kinds).index(name) if name else None


def pick_features(
    label: str, key: str, dataset: Dataset, first: int = 0, **options: Any
) -> list[int]:
    """Several features' indices; to begin with, the `first` few."""
    titles, chosen = _titles_by_name(dataset), state.desk().chosen_features
    names = [name for name in chosen.get(key, list(titles)[:first]) if name in titles]
    pick(
        label, key, titles, names, lambda new: chosen.update({key: new}), st.multiselect, **options
    )
    return [list(titles).index(name) for name in names]


def _titles_by_name(dataset: Dataset) -> dict[str, str]:
    return dict(zip(dataset.kinds, dataset.titles, strict=True))


def scoped(key: str, *about: object) -> str:
    """A key that changes with `about`, so that a widget starts afresh for other options."""
    return f"{key}-{zlib.crc32(repr(about).encode(errors='replace')):x}"


def setter(name: str) -> Callable[[Any], None]:
    """For a widget bound to one field of the settings."""
    return lambda value: state.change(**{name: value})


def chart(figure: go.Figure, key: str = "", **options: Any) -> Any:
    name = figure.to_dict()["layout"]["meta"]
    return st.plotly_chart(
        figure, key=key or name.replace(" ", "-"), config=CONFIG, alt=name, **options
    )


def section(key: str, *titles: str) -> str:
    """Like tabs, but only the chosen one is computed, and the browser redraws it faster."""
    chosen = st.segmented_control(
        "Show",
        titles,
        default=titles[0],
        required=True,
        key=key,
        persist_state="session",
        label_visibility="collapsed",
    )
    return chosen or titles[0]


def python_code(code: str) -> None:
    st.caption("These lines give this page's numbers. Run them in the folder of your data file.")
    st.code(code, wrap_lines=True)


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """A bar that shows only if the work takes a while. Each update lets a click interrupt it."""
    slot, shown, used = st.empty(), time.monotonic(), False

    def update(done: int, total: int) -> None:
        nonlocal shown, used
        if time.monotonic() - shown > _QUIET_SECONDS:
            shown, used = time.monotonic(), True
            slot.progress(min(done / total, 1.0), f"{label}: {done / total:.0%}")

    yield update
    if used:
        slot.empty()


@contextmanager
def working(label: str, analysis: Analysis) -> Iterator[None]:
    """A spinner for work with no steps. Even unseen it costs a redraw, so quick work has none."""
    if analysis.is_quick:
        yield
        return
    with st.container(), st.spinner(label):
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
