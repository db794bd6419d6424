"""Widgets that show a value kept elsewhere, and figures. Pages find all they need here."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st

from cautious import phrases
from cautious.errors import InputError
from cautious.options import Option
from cautious.ui import links, screens, state, text
from cautious.ui.live_view import chart as chart
from cautious.ui.long_work import on_request as on_request
from cautious.ui.long_work import progress as progress
from cautious.ui.long_work import unless_stopped as unless_stopped
from cautious.ui.long_work import working as working
from cautious.ui.typed import typed_number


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
    screen, is_new = screens.current(), screens.is_new(key)
    own = _edition_of(key)
    if not is_new and key not in screen.touched and st.session_state.get(own, value) != value:
        # Changed from elsewhere. A quick browser still sends the old value, which this widget
        # would take for the visitor's choice; so another widget takes its place.
        screen.editions[key] += 1
        own = _edition_of(key)
    screen.touched.discard(key)
    edition = screen.editions[key]
    if is_new or own not in st.session_state or st.session_state[own] != value:
        st.session_state[own] = value

    def changed() -> None:
        if edition == screen.editions[key]:
            screen.touched.add(key)
            apply(st.session_state[own])

    if "format_func" in options:
        is_plain = widget in (st.selectbox, st.multiselect)
        options["format_func"] = distinct(options["options"], options["format_func"], is_plain)
    return widget(label, key=own, on_change=changed, **options)


def _edition_of(key: str) -> str:
    """Another data set or target gets another widget too."""
    edition = screens.current().editions[key] + screens.number()
    return f"{key}-edition-{edition}" if edition else key


def remembered(
    widget: Callable[..., Any], label: str, key: str, default: Any, /, **options: Any
) -> Any:
    """A widget whose value matters only to its page. It outlasts page switches and reloads."""
    controls = state.visit().controls
    if key in controls and (screens.is_new(key) or key not in st.session_state):
        st.session_state[key] = controls[key]
    elif key not in controls:
        screens.is_new(key)
        st.session_state[key] = st.session_state.get(key, default)
    controls[key] = widget(label, key=key, **options)
    return controls[key]


def preset(key: str, value: Any) -> None:
    """Give a `remembered` widget a value, before it is drawn."""
    state.visit().controls[key] = st.session_state[key] = value


def linked(
    widget: Callable[..., Any], label: str, key: str, default: Any, name: str, /, **options: Any
) -> Any:
    """A `remembered` widget whose value also stands in the address, under `name`."""
    if (asked := links.asked(name)) == "":
        preset(key, default)
    elif asked is not None:
        if (value := _linked_value(asked, default, options)) is None:
            links.refuse(name)
        else:
            preset(key, value)
    value = remembered(widget, label, key, default, **options)
    links.keep(name, None if value == default else _slug(value))
    return value


def _linked_value(asked: str, default: Any, options: Mapping[str, Any]) -> Any:
    if "options" in options:
        return next((each for each in options["options"] if _slug(each) == asked), None)
    try:
        value = type(default)(asked)
    except ValueError:
        return None
    return value if options["min_value"] <= value <= options["max_value"] else None


def _slug(value: object) -> str:
    return "-".join(re.findall(r"[\w.]+", str(value).lower().replace("'", "")))


def distinct(
    options: Iterable[Any], title: Callable[[Any], str], is_plain: bool = True
) -> Callable[[Any], str]:
    """A `format_func` that gives no two options one label, as Streamlit tells them apart by it.

    Names that were shortened alike are shown whole; any others that are alike are numbered.
    """
    titles = {option: title(option) for option in options}
    counts, taken = Counter(titles.values()), set(titles.values())
    for option, shown in titles.items():
        if counts[shown] > 1:
            if isinstance(option, str) and "…" in shown:
                shown = option if is_plain else text.literal(option)
            numbered = (f"{shown} ({n})" if n else shown for n in range(2 * len(titles) + 1))
            titles[option] = next(each for each in numbered if each not in taken)
            taken.add(titles[option])
    return lambda option: titles[option] if option in titles else title(option)


def number(
    label: str,
    key: str,
    value: float | None,
    apply: Callable[[Any], None],
    least: float = -math.inf,
    most: float = math.inf,
    optional: bool = False,
    **options: Any,
) -> None:
    """A bound number that takes a decimal comma, and says beneath itself why it refuses a text.

    If `optional`, an empty box is None. A narrow box gives its refusal to the container `errors`.
    """
    shown = "" if value is None else phrases.number(value, 12)
    refusals, errors = screens.current().refusals, options.pop("errors", st)

    def read(typed: str) -> None:
        refusals.pop(key, None)
        try:
            apply(None if optional and not typed.strip() else typed_number(typed, least, most))
        except InputError as error:
            refusals[key] = shown, str(error)

    with st.container(gap="xxsmall", width=options.pop("width", "stretch")):
        bound(st.text_input, label, key, shown, read, autocomplete="off", **options)
        beside, reason = refusals.get(key, (None, ""))
        if beside == shown:
            errors.error(text.literal(reason))


def download(label: str, build: Callable[[], bytes | str], name: str, **options: Any) -> None:
    """A button for a file that is built on the click, once the page has taken what was typed."""
    defaults: dict[str, Any] = {"key": scoped("download", label), "icon": ":material/download:"}
    st.download_button(label, build, name, on_click="ignore", **defaults | options)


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
    value, apply = state.workspace().settings.chosen()[option], setter(option.name)
    about = option.title, option.name
    options = {"help": option.help} | options
    if option.choices is not None:
        pick(*about, option.titles, value, apply, widget or st.selectbox, **options)
    elif option.steps:
        titles = {step: option.shown(step) for step in sorted({*option.steps, value})}
        pick(*about, titles, value, apply, st.select_slider, **options)
    elif option.type is bool:
        bound(st.toggle, *about, value, apply, **options)
    elif option.type is float:
        number(*about, value, apply, option.least, option.most, **options)
    elif option.type is int:
        limits = {"min_value": int(option.least), "max_value": int(min(option.most, 2**52))}
        bound(st.number_input, *about, int(value), apply, **limits, **options)
    elif option.is_scalar:
        bound(st.text_input, *about, value, apply, **options)


def scoped(key: str, *about: object) -> str:
    """A key that changes with `about`, so that a widget starts afresh for other options."""
    return f"{key}-{zlib.crc32(repr(about).encode(errors='replace')):x}"


def setter(name: str) -> Callable[[Any], None]:
    """For a widget bound to one field of the settings."""
    return lambda value: state.change(**{name: value})


def section(key: str, *titles: str, link: str = "view", widget: Any = st.segmented_control) -> str:
    """Like tabs, but only the chosen one is computed, and the browser redraws it faster."""
    if state.visit().controls.get(key, titles[0]) not in titles:
        preset(key, titles[0])
    options = {"options": titles, "required": True, "label_visibility": "collapsed"}
    return linked(widget, "Show", key, titles[0], link, **options) or titles[0]


def python_code(code: str) -> None:
    st.caption("These lines give this page's numbers. Run them in the folder of your data file.")
    st.code(code, wrap_lines=True)
