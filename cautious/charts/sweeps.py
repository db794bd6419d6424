"""The set along one feature, and over two."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from cautious.charts import draw, frame, style
from cautious.charts.style import MEMBERSHIP, OUTRANKED, TRUTH, Spec
from cautious.evaluation.outcomes import set_codes, sets_of
from cautious.explain.feature_sweep import Axis, FeatureSweep
from cautious.features.binning import bin_names
from cautious.features.training import Features
from cautious.wording.answers import set_name


def ribbon_chart(
    sweep: FeatureSweep, case: Features, classes: Sequence[str], title: str
) -> go.Figure:
    """The set along one feature, over the feature's distribution."""
    (along,), m = sweep.axes, len(classes)
    hover = [
        f"{where}: {style.plain(set_name(kept, classes))}"
        for where, kept in zip(_stretches(along), sweep.sets, strict=True)
    ]
    domain = along.domain
    if domain.is_numeric:
        counts, edges = np.histogram(
            domain.values, 40, (along.edges[0], along.edges[-1]), weights=domain.weights
        )
    else:
        counts, edges = along.weights, along.edges
    traces = [
        draw.cells(sweep.sets.T, MEMBERSHIP, x=along.edges, hovertext=[hover] * m, xgap=1),
        draw.trace(
            (edges[1:] + edges[:-1]) / 2,
            counts,
            kind="bar",
            width=0.9 * np.diff(edges),
            marker={"color": OUTRANKED},
            yaxis="y2",
        ),
    ]
    if (now := _position(along, case)) is not None:
        traces.append(draw.line([now, now], [-0.5, m - 0.5], TRUTH, "this case", 3))
    height = 30 * m + 190
    return frame.figure(
        "feature sweep",
        traces,
        height,
        xaxis=_feature_axis(along, title) | {"anchor": "y2"},
        yaxis=frame.named_axis(
            [style.wrapped(name, 22, 1) for name in classes], domain=[85 / (height - 80), 1]
        ),
        yaxis2=frame.axis("rows", domain=[0, 70 / (height - 80)], nticks=3),
    )


def map_chart(
    sweep: FeatureSweep, case: Features, classes: Sequence[str], titles: Sequence[str]
) -> go.Figure:
    """The set over two features. Each different set has a letter, and a shade from low to high."""
    across, up = sweep.axes
    m = len(classes)
    codes = set_codes(sweep.sets.reshape(-1, m)).reshape(sweep.sets.shape[:2]).T
    distinct = np.unique(codes)
    members = sets_of(distinct, m)
    centres = members @ np.arange(m) / members.sum(axis=1) / (m - 1)
    order = np.lexsort((members.sum(axis=1), centres))
    which = np.argsort(order)[np.searchsorted(distinct, codes)]
    keys = [chr(65 + at % 26) + "′" * (at // 26) for at in range(len(order))]
    names = [style.plain(set_name(members[at], classes)) for at in order]
    colours = [_shade(centres[at], int(members[at].sum())) for at in order]
    scale = [
        [edge / len(order), colour] for at, colour in enumerate(colours) for edge in (at, at + 1)
    ]
    hover = [
        [f"{x}; {y}:<br>{names[at]}" for x, at in zip(_stretches(across), row, strict=True)]
        for y, row in zip(_stretches(up), which, strict=True)
    ]
    roomy = np.outer(
        np.diff(up.edges) / np.ptp(up.edges) > 0.04,
        np.diff(across.edges) / np.ptp(across.edges) > 0.025,
    )
    rows, columns = np.nonzero(roomy)
    traces = [
        draw.cells(
            which,
            scale,
            x=across.edges,
            y=up.edges,
            zmin=-0.5,
            zmax=len(order) - 0.5,
            hovertext=hover,
            xgap=1,
            ygap=1,
        ),
        draw.words(
            _middles(across)[columns],
            _middles(up)[rows],
            [keys[at] for at in which[roomy]],
            textfont={"color": "#1d2530", "size": 12},
        ),
        *(
            draw.dots([None], [None], colour, f"{key}: {name}", 14, "square")
            for key, name, colour in zip(keys, names, colours, strict=True)
        ),
    ]
    x, y = _position(across, case), _position(up, case)
    if x is not None and y is not None:
        ring = {"color": "rgba(0,0,0,0)", "size": 18, "line": {"color": TRUTH, "width": 4}}
        traces.append(draw.trace([x], [y], "this case", mode="markers", marker=ring))
    legend = {
        "orientation": "v",
        "itemclick": False,
        "itemdoubleclick": False,
        "traceorder": "reversed",
    }
    return frame.figure(
        "feature map",
        traces,
        440,
        xaxis=_feature_axis(across, titles[0]),
        yaxis=_feature_axis(up, titles[1]),
        legend=legend,
    )


def _shade(centre: float, size: int) -> str:
    """Yellow to blue by where the set lies, and greyer the larger it is."""
    hue = np.array(
        [
            np.interp(centre, [0, 0.5, 1], each)
            for each in ([250, 130, 95], [228, 205, 150], [140, 180, 225])
        ]
    )
    red, green, blue = (hue + (205 - hue) * (1 - 1 / size) * 0.8).round().astype(int)
    return f"rgb({red},{green},{blue})"


def _middles(along: Axis) -> np.ndarray:
    return (along.edges[1:] + along.edges[:-1]) / 2


def _stretches(along: Axis) -> list[str]:
    if along.domain.is_numeric:
        return [style.plain(name) for name in bin_names(along.edges[1:-1])]
    width = max(18, min(70 // len(along.values), 32))
    return [style.wrapped(along.domain.feature.show(value), width) for value in along.values]


def _feature_axis(along: Axis, title: str) -> Spec:
    if along.domain.is_numeric:
        return frame.axis(
            style.plain(title), range=[along.edges[0], along.edges[-1]], showgrid=False
        )
    return frame.across_axis(_stretches(along), style.plain(title))


def _position(along: Axis, case: Features) -> float | None:
    value = float(case.values[0, along.domain.index])
    if along.domain.is_numeric and not np.isnan(value):
        return float(np.clip(value, along.edges[0], along.edges[-1]))
    return along.values.tolist().index(value) if value in along.values else None
