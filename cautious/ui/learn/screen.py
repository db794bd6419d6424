"""What all lessons share: inputs that live in the link, and the folded answer and formula."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from cautious.credal.splits import Structure
from cautious.studies.lessons import Example, example
from cautious.ui import text

COSTS = {"zero_one": "0/1", "absolute": "absolute", "squared": "squared"}


class Screen:
    """One lesson. An input starts from the link, and `query` gathers those that were changed."""

    def __init__(self, lesson: str) -> None:
        self.lesson = lesson
        self.query = {"lesson": lesson}
        self._link = (
            st.query_params.to_dict() if st.query_params.get("lesson", lesson) == lesson else {}
        )

    def number(
        self,
        widget: Any,
        label: str,
        name: str,
        default: Any,
        least: Any,
        most: Any,
        step: Any,
        **options: Any,
    ) -> Any:
        try:
            start = type(default)(self._link[name])
        except (KeyError, ValueError):
            start = default
        start = start if least <= start <= most else default
        return self._input(
            widget,
            label,
            name,
            default,
            start,
            min_value=least,
            max_value=most,
            step=step,
            **options,
        )

    def choice(
        self,
        label: str,
        name: str,
        titles: Mapping[Any, str],
        default: Any,
        widget: Any = None,
        **options: Any,
    ) -> Any:
        start = next((key for key in titles if str(key) == self._link.get(name)), default)
        options = options if widget else options | {"required": True}
        return self._input(
            widget or st.segmented_control,
            label,
            name,
            default,
            start,
            options=list(titles),
            format_func=titles.__getitem__,
            **options,
        )

    def _input(
        self, widget: Any, label: str, name: str, default: Any, start: Any, **options: Any
    ) -> Any:
        key = f"lesson-{self.lesson}-{name}"
        st.session_state.setdefault(key, start)
        value = widget(label, key=key, **options)
        if value != default:
            self.query[name] = str(round(value, 6) if isinstance(value, float) else value)
        return value

    def bounds(
        self, events: Sequence[str], start: tuple[Sequence[float], Sequence[float]]
    ) -> list[list[float]]:
        """A lower and an upper bound for each event."""
        typed: list[list[float]] = [[], []]
        with st.container(gap="xsmall"):
            for at, event in enumerate(events):
                name, *cells = st.columns(
                    [5, 6, 6], gap="xsmall", vertical_alignment="bottom" if at == 0 else "center"
                )
                name.markdown(event)
                for side, (cell, word) in enumerate(zip(cells, ("lower", "upper"), strict=True)):
                    label = word if at == 0 else f"{word} bound of {event}"
                    typed[side].append(
                        self.number(
                            cell.number_input,
                            label,
                            f"{word}{at + 1}",
                            start[side][at],
                            0.0,
                            1.0,
                            0.05,
                            label_visibility="collapsed" if at else "visible",
                        )
                    )
        return typed

    def pair(self, count: int, first: int, second: int) -> tuple[int, int]:
        """The two classes whose costs are compared, from 0."""
        names = {number: f"y{number}" for number in range(1, count + 1)}
        with st.container(horizontal=True):
            first = self.choice(
                "Cost of predicting",
                "first",
                names,
                first,
                st.selectbox,
                help="f is this class's 0/1 cost…",
            )
            second = self.choice(
                "minus that of", "second", names, second, st.selectbox, help="…minus this one's."
            )
        return first - 1, second - 1


def checked_example(
    events: Sequence[str], bounds: list[list[float]], structure: Structure | None = None
) -> Example | None:
    """The example, or else an explanation in its place."""
    for event, lower, upper in zip(events, *bounds, strict=True):
        if lower > upper + 1e-9:
            st.error(
                f"The lower bound of {event}, {lower:g}, is above its upper bound, {upper:g}. No "
                "probability fits both: lower the first or raise the second."
            )
            return None
    return example(bounds[0], bounds[1], structure)


def opening(title: str, sentences: str) -> None:
    with st.container(gap="xsmall"):
        text.lead(title)
        st.markdown(sentences)


def expectations(shown: Example, first: int, second: int) -> None:
    """Both directions of one comparison, and the set."""
    pairs = [
        f"lower E(c{a + 1} − c{b + 1}) = **{round(shown.lower_expectation(a, b), 4) + 0.0:g}**"
        for a, b in ((first, second), (second, first))
    ]
    st.markdown(f"{pairs[0]} &emsp; {pairs[1]} &emsp; Set: **{shown.set_text}**")


def closing(task: str, answer: str, formula: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Try this.** {task}", width="stretch")
        st.popover("Answer").markdown(answer)
        st.popover("Formula").latex(formula)
