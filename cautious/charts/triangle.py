"""A credal set of three classes on the probability triangle, with the decision regions."""

import numpy as np

from cautious.aliases import Floats
from cautious.charts import draw, frame, style
from cautious.charts.style import CLASS_COLOURS, IN_SET, OUTRANKED, SECOND, THIRD, Spec
from cautious.credal.triangle import cheapest_region, corners
from cautious.predictor.case import Drawable

# The lowest class is on the left, and the middle one on top.
_PLACES = np.array([[0, 0], [0.5, 0.75**0.5], [1, 0]])


def triangle_spec(answer: Drawable, cost: Floats) -> Spec:
    regions = [
        _polygon(points, OUTRANKED, style.tint(colour, 0.1), 1, "dot")
        for rank, colour in enumerate(CLASS_COLOURS)
        if len(points := cheapest_region(cost, rank))
    ]
    masses = answer.prediction.precise[0]
    hover = ", ".join(
        f"{style.plain(name)} {p:.2f}" for name, p in zip(answer.classes, masses, strict=True)
    )
    traces = [
        *regions,
        _polygon(np.eye(3), OUTRANKED, "rgba(0,0,0,0)", 1.5),
        _polygon(corners(answer.prediction.credal), IN_SET, style.tint(IN_SET, 0.4), 2.5)
        | {"meta": "credal set"},
        draw.dots(
            [masses @ _PLACES[:, 0]],
            [masses @ _PLACES[:, 1]],
            SECOND,
            "precise model" * (not np.isnan(masses).any()),
            9,
            "diamond",
            hovertext=[hover],
        ),
        draw.words(
            [-0.04, 0.5, 1.04],
            [-0.03, 0.89, -0.03],
            [style.marked(answer, rank, 16) for rank in range(3)],
            ["bottom right", "top center", "bottom left"],
        ),
    ]
    return frame.figure(
        "probability triangle",
        traces,
        330,
        xaxis=frame.hidden_axis(-0.05, 1.05, constrain="domain"),
        yaxis=frame.hidden_axis(-0.13, 0.99, scaleanchor="x", constrain="domain"),
    )


def triangle_with_legend(answer: Drawable, cost: Floats) -> Spec:
    """For a lesson, which names each region and marks the credal set's corners."""
    traces = [
        _polygon(
            cheapest_region(cost, rank),
            style.tint(colour, 0.7),
            style.tint(colour, 0.18),
            1,
            name=f"{style.plain(answer.classes[rank])} is best",
        )
        for rank, colour in enumerate((THIRD, OUTRANKED, SECOND))
    ]
    shape = corners(answer.prediction.credal)
    names = [style.marked(answer, rank) for rank in range(3)]
    traces += [
        _polygon(shape, IN_SET, style.tint(IN_SET, 0.5), 2.5, name="credal set")
        | {"mode": "lines+markers", "marker": {"size": 5}},
        draw.words(_PLACES[:, 0], _PLACES[:, 1] + [-0.06, 0.05, -0.06], names, size=15),
    ]
    legend = {
        "orientation": "v",
        "x": 0,
        "y": 1,
        "itemclick": False,
        "itemdoubleclick": False,
        "bgcolor": "rgba(0,0,0,0)",
    }
    return frame.figure(
        "probability triangle",
        traces,
        300,
        xaxis=frame.hidden_axis(-0.3, 1.08),
        yaxis=frame.hidden_axis(-0.11, 0.97, scaleanchor="x"),
        legend=legend,
    )


def _polygon(
    points: Floats, colour: str, fill: str, width: float, dash: str = "solid", name: str = ""
) -> Spec:
    x, y = (np.vstack([points, points[:1]]) @ _PLACES).T
    return draw.line(x, y, colour, name, width, dash, fill="toself", fillcolor=fill)
