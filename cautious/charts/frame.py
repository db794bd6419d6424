"""Axes, margins, and the figure round the traces."""

import html
import re
from collections.abc import Sequence
from typing import Any

from cautious.charts.style import GRID, Spec, font

# What another template replaces. Without one, a figure would get Streamlit's placeholder colours.
_TEMPLATE = {
    "layout": {
        "font": font() | {"family": "system-ui, sans-serif"},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
    }
}


def axis(title: str = "", **options: Any) -> Spec:
    defaults = {
        "automargin": True,
        "fixedrange": True,
        "zeroline": False,
        "gridcolor": GRID,
        "tickfont": font(),
        "ticks": "",
        "ticklabelstandoff": 0,
    }
    return defaults | {"title": {"text": title or None, "standoff": 14, "font": font()}} | options


def share_axis(title: str) -> Spec:
    """The whole way from 0% to 100%."""
    return axis(title, range=[-0.02, 1.02], tickformat=".0%", showgrid=True)


def named_axis(
    names: Sequence[str], title: str = "", *, downwards: bool = False, **options: Any
) -> Spec:
    """Positions 0, 1, … with names on them. Names are not data, so Plotly cannot misread them."""
    ends = [-0.5, len(names) - 0.5]
    ticks = {
        "type": "linear",
        "tickvals": list(range(len(names))),
        "ticktext": list(names),
        "showgrid": False,
    }
    return axis(title, **(ticks | {"range": ends[::-1] if downwards else ends} | options))


def across_axis(
    names: Sequence[str], title: str = "", narrow: bool = False, **options: Any
) -> Spec:
    """A named x axis. Many names are slanted towards the left, where there is room for them."""
    slanted = len(names) > 7 and max(map(len, map(_visible, names))) > 6
    angle: Spec = {"tickangle": 50 if options.get("side") == "top" else -50} if slanted else {}
    if narrow and len(names) > 16:  # Only every other name fits.
        names = [name * (at % 2 == 0) for at, name in enumerate(names)]
    return named_axis(names, title, ticklabeloverflow="allow", **angle | options)


def _visible(text: str) -> str:
    return html.unescape(re.sub("<.*?>", "", text))


def hidden_axis(low: float, high: float, **options: Any) -> Spec:
    return {"visible": False, "fixedrange": True, "range": [low, high], **options}


def _margins(layout: Spec, legend_on_top: bool) -> Spec:
    """Room for the labels. Plotly makes up any shortfall, but draws the figure twice to do so."""
    room = {"l": 8, "r": 8, "t": 34 if legend_on_top else 8, "b": 8}
    for name, spec in layout.items():
        if "axis" not in name or not spec.get("visible", True):
            continue
        labels = [str(label).split("<br>") for label in spec.get("ticktext", ["0.00"])]
        if name.startswith("x"):
            side, size = spec.get("side", "bottom"), 17 * max(map(len, labels))
        else:
            lines = (_visible(line) for label in labels for line in label)
            side, size = spec.get("side", "left"), 12 + 6 * max(map(len, lines))
        room[side[0]] = max(room[side[0]], size + 18 + 30 * bool(spec["title"]["text"]))
    return room | {"pad": 3}


def figure(name: str, traces: list[Spec], height: int, **layout: Any) -> Spec:
    """A Plotly figure as a plain dict, which `go.Figure` accepts. `name` is its `layout.meta`."""
    has_legend = any(each["showlegend"] for each in traces)
    defaults = {
        "meta": name,
        "height": height,
        "template": _TEMPLATE,
        "margin": _margins(layout, has_legend and "legend" not in layout),
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.01,
            "yanchor": "bottom",
            "itemclick": False,
            "itemdoubleclick": False,
            "font": {"size": 13},
        },
        "showlegend": has_legend,
        "hovermode": "closest",
        "barmode": "overlay",
        "dragmode": False,
    }
    return {"data": traces, "layout": defaults | layout}


def with_height(spec: Spec, height: int) -> Spec:
    return spec | {"layout": spec["layout"] | {"height": height}}


def at_least(spec: Spec, height: int) -> Spec:
    return with_height(spec, max(height, spec["layout"]["height"]))
