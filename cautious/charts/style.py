"""One colour language, and the pieces that all figures are built from.

Backgrounds are transparent and text takes the page's colour, so one figure serves light and dark.
"""

import html
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from cautious.analysis.case import Answer
from cautious.phrases import shorten

IN_SET = "#2577b8"
OUTRANKED = "#8a93a0"
TRUTH = "#d9730d"
SECOND = "#a864c4"
THIRD = "#1a9c7b"
# Text is legible in this grey on white and on near-black. Our pages turn it into their own colour.
INK = "#76808f"
INK_CSS = 'svg text[style*="fill: rgb(118, 128, 143)"] { fill: currentColor !important; }'
TRUTH_MARK, SET_MARK = "★", "✓"

# No button that sends a chart anywhere; and no tool bar, which slows every redraw.
CONFIG = {"displayModeBar": False, "showSendToCloud": False}

Spec = dict[str, Any]
Point = tuple[float, float]


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


GRID = tint(OUTRANKED, 0.22)


def plain(text: str) -> str:
    """Users' text, safe from Plotly's HTML, maths and templates."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")


def wrapped(text: str, width: int, lines: int = 2) -> str:
    """Users' text on a few short lines."""
    parts = textwrap.wrap(text, width)
    if len(parts) > lines:
        parts[lines - 1 :] = [shorten(" ".join(parts[lines - 1 :]), width)]
    return "<br>".join(map(plain, parts))


def marked(answer: Answer, rank: int, width: int = 22, lines: int = 1) -> str:
    """A class's name with its marks, so that colour never stands alone."""
    name = wrapped(answer.classes[rank], width, lines)
    name = f"<b>{SET_MARK} {name}</b>" if answer.predicted[rank] else name
    return f"{name} {TRUTH_MARK}" if rank == answer.truth else name


def name_width(n_classes: int, room: int = 64) -> int:
    """Characters a line for names that share an axis. Plotly slants them if they still touch."""
    return max(room // n_classes, 9) if n_classes <= 7 else 14


def interval_text(lower: float, upper: float, joint: str = "–") -> str:
    return f"{lower:.2f}{joint}{upper:.2f}"


def font(size: int = 13) -> Spec:
    return {"size": size, "color": INK}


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
    return defaults | {"title": {"text": title, "standoff": 14, "font": font()}} | options


def named_axis(
    names: Sequence[str], title: str = "", *, downwards: bool = False, **options: Any
) -> Spec:
    """Positions 0, 1, … with names on them. Names are no data, so Plotly cannot reinterpret them."""
    ends = [-0.5, len(names) - 0.5]
    ticks = {
        "type": "linear",
        "tickvals": list(range(len(names))),
        "ticktext": list(names),
        "showgrid": False,
    }
    return axis(title, **(ticks | {"range": ends[::-1] if downwards else ends} | options))


def across_axis(names: Sequence[str], title: str = "", **options: Any) -> Spec:
    """A named x axis. Many names are slanted towards the left, where there is room for them."""
    slanted = len(names) > 7 and max(map(len, map(_visible, names))) > 6
    angle = {"tickangle": 50 if options.get("side") == "top" else -50} if slanted else {}
    return named_axis(names, title, ticklabeloverflow="allow", **angle | options)


def _visible(text: str) -> str:
    return html.unescape(re.sub("<.*?>", "", text))


def hidden_axis(low: float, high: float, **options: Any) -> Spec:
    return {"visible": False, "fixedrange": True, "range": [low, high], **options}


def trace(x: Any, y: Any, name: str = "", kind: str = "scatter", **options: Any) -> Spec:
    """In the legend if it has a name; silent on hover unless it has `hovertext`."""
    hover = "text" if "hovertext" in options else "skip"
    spec = {
        "type": kind,
        "x": x,
        "y": y,
        "name": name,
        "showlegend": bool(name),
        "hoverinfo": hover,
    } | options
    return {
        key: value.tolist() if isinstance(value, np.ndarray) else value
        for key, value in spec.items()
    }


def line(
    x: Any,
    y: Any,
    colour: str,
    name: str = "",
    width: float = 2,
    dash: str = "solid",
    **options: Any,
) -> Spec:
    look: Spec = {"mode": "lines", "line": {"color": colour, "width": width, "dash": dash}}
    return trace(x, y, name, **look | options)


def strokes(
    paths: Iterable[Sequence[Point]], colour: str, name: str = "", width: float = 2, **options: Any
) -> Spec:
    """Many separate lines as one trace, which draws much faster."""
    points = [point for path in paths for point in (*path, (None, None))]
    return line([x for x, _ in points], [y for _, y in points], colour, name, width, **options)


def dots(
    x: Any,
    y: Any,
    colour: Any,
    name: str = "",
    size: float = 9,
    symbol: Any = "circle",
    **options: Any,
) -> Spec:
    look: Spec = {"mode": "markers", "marker": {"color": colour, "size": size, "symbol": symbol}}
    return trace(x, y, name, cliponaxis=options.pop("cliponaxis", False), **look | options)


def words(
    x: Any,
    y: Any,
    texts: Sequence[str],
    position: Any = "middle center",
    size: int = 13,
    **options: Any,
) -> Spec:
    look: Spec = {"mode": "text", "textposition": position, "textfont": font(size)}
    return trace(x, y, text=list(texts), cliponaxis=False, **look | options)


def band(
    x: Any, lower: Any, upper: Any, colour: str, opacity: float = 0.2, /, **options: Any
) -> Spec:
    xs, ys = np.append(x, np.flip(np.asarray(x))), np.append(upper, np.flip(np.asarray(lower)))
    return line(xs, ys, colour, width=0, fill="toself", fillcolor=tint(colour, opacity), **options)


def range_bars(lower: Any, upper: Any, colours: list[str], **options: Any) -> Spec:
    """Horizontal bars at 0, 1, …. The outline keeps a bar of no length visible."""
    marker = {
        "color": [tint(colour, 0.55) for colour in colours],
        "line": {"color": colours, "width": 1.5},
    }
    return trace(
        upper - lower,
        np.arange(len(lower)),
        kind="bar",
        orientation="h",
        base=lower,
        width=0.5,
        marker=marker,
        **options,
    )


def boxes(
    x: Any, y: Any, width: Any, height: float, texts: Sequence[str], filled: Any, **options: Any
) -> Spec:
    """Labelled boxes round their centres. As bars, their text shrinks to fit."""
    return trace(
        list(x),
        [height] * len(texts),
        kind="bar",
        base=[centre - height / 2 for centre in y],
        width=width,
        text=list(texts),
        textposition="inside",
        insidetextanchor="middle",
        insidetextfont={"size": 14, "color": ["white" if each else "#1d2530" for each in filled]},
        marker={
            "color": [IN_SET if each else "#d9dde3" for each in filled],
            "cornerradius": 6,
            "line": options.pop("outline", {"width": 0}),
        },
        **options,
    )


def class_boxes(answer: Answer, x: Any, y: Any, width: Any, height: float, characters: int) -> Spec:
    """Each class as a box: blue in the set, grey if not, and outlined if true."""
    ranks = range(len(answer.classes))
    return boxes(
        x,
        y,
        width,
        height,
        [marked(answer, rank, characters, 2) for rank in ranks],
        answer.predicted,
        outline={"color": TRUTH, "width": [3 * (rank == answer.truth) for rank in ranks]},
        hovertext=[
            f"{plain(answer.classes[k])}: {'in the set' if answer.predicted[k] else 'outranked'}"
            for k in ranks
        ],
    )


def cells(z: Any, colours: list[Any], **options: Any) -> Spec:
    """A heat map with no colour bar. Its `text`, if any, is written in the cells."""
    extra = {"texttemplate": "%{text}"} if "text" in options else {}
    z = np.asarray(z, float)
    defaults: Spec = {
        "z": np.where(np.isnan(z), None, z.astype(object)),
        "colorscale": colours,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "zmin": 0,
        "zmax": 1,
        "hoverongaps": False,
    }
    x, y = options.pop("x", list(range(z.shape[1]))), options.pop("y", list(range(z.shape[0])))
    return trace(x, y, kind="heatmap", **defaults | extra | options)


MEMBERSHIP = [[0, tint(OUTRANKED, 0.16)], [1, IN_SET]]


def _margins(layout: Spec, legend_on_top: bool) -> Spec:
    """Room for the labels. Plotly makes up any shortfall, but draws the figure twice to do so."""
    room = {"l": 8, "r": 8, "t": 46 if legend_on_top else 8, "b": 8}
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


def figure(name: str, traces: list[Spec], height: int, **layout: Any) -> go.Figure:
    """`name` is kept in `layout.meta`. Validation would take longer than all else, so tests do it."""
    clear, has_legend = "rgba(0,0,0,0)", any(each["showlegend"] for each in traces)
    defaults = {
        "meta": name,
        "height": height,
        # Named here, or an exported figure would get Streamlit's placeholder colours.
        "template": {"layout": {"font": {"family": "system-ui, sans-serif", "size": 13}}},
        "paper_bgcolor": clear,
        "plot_bgcolor": clear,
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
    return go.Figure({"data": traces, "layout": defaults | layout}, _validate=False)


SECOND_AXES: Spec = {"xaxis": "x2", "yaxis": "y2"}
