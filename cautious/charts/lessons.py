"""The figures that only the lessons need."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from cautious.aliases import Floats
from cautious.charts import draw, frame, style
from cautious.charts.style import IN_SET, OUTRANKED, SECOND, SECOND_AXES, TRUTH, Spec
from cautious.phrases import percent


def payoff_chart(shares: Mapping[str, float]) -> Spec:
    """How often each way of answering is right. The last is the model's set."""
    values = np.array(list(shares.values()))
    colours = [*[OUTRANKED] * (len(values) - 1), IN_SET]
    names = [f"{name}: <b>{percent(share)}</b>" for name, share in shares.items()]
    return frame.figure(
        "payoff",
        [draw.range_bars(0 * values, values, colours)],
        230,
        xaxis=frame.axis("Holds the truth", range=[0, 1.05], tickformat=".0%", showgrid=True),
        yaxis=frame.named_axis(names, downwards=True),
    )


def dirichlet_chart(intervals: Mapping[str, Floats]) -> Spec:
    """Named (lower, precise, upper) intervals; the first is the visitor's own."""
    lower, precise, upper = np.array(list(intervals.values())).T
    places, colours = np.arange(len(lower)), [IN_SET, *[OUTRANKED] * (len(lower) - 1)]
    traces = [
        draw.line([0.5, 0.5], [-0.5, len(lower) - 0.5], TRUTH, "even odds", dash="dash"),
        draw.range_bars(lower, upper, colours),
        draw.dots(precise, places, SECOND, "precise estimate", symbol="diamond"),
    ]
    names = [
        f"{name}<br><b>{style.interval_text(low, high, ' to ')}</b>"
        for name, low, high in zip(intervals, lower, upper, strict=True)
    ]
    return frame.figure(
        "Dirichlet intervals",
        traces,
        270,
        xaxis=frame.axis("Probability of a yes", range=[-0.01, 1.01], showgrid=True),
        yaxis=frame.named_axis(names, downwards=True),
    )


def utility_chart(payoffs: pd.DataFrame, size: int) -> Spec:
    """What a right set pays under each score, by its size."""
    traces = [draw.line([size, size], [0, 1], TRUTH, "your set", 2)]
    for name, colour, dash in zip(
        payoffs.columns, (OUTRANKED, IN_SET, SECOND), ("dot", "solid", "dash"), strict=True
    ):
        traces.append(
            draw.line(
                payoffs.index.tolist(),
                payoffs[name].tolist(),
                colour,
                name,
                2.5,
                dash,
                mode="lines+markers",
                hovertext=[f"{v:.2f}" for v in payoffs[name]],
            )
        )
    return frame.figure(
        "payoffs",
        traces,
        300,
        xaxis=frame.axis("Classes in a set that holds the truth", dtick=1),
        yaxis=frame.axis("Pay", range=[0, 1.05]),
    )


def learning_chart(curve: pd.DataFrame, rows: int) -> Spec:
    """Set size and errors as the training rows grow."""
    x, now = curve.rows.tolist(), curve[curve.rows == rows]
    traces = [
        draw.line(
            x,
            curve.wrong.tolist(),
            SECOND,
            "the one best guess is wrong",
            2.5,
            "dash",
            **SECOND_AXES,
        )
    ]
    for column, name, axes in (("mean_size", "", {}), ("missed", "the set", SECOND_AXES)):
        traces += [
            draw.line(
                x,
                curve[column].tolist(),
                IN_SET,
                name,
                width=2.5,
                mode="lines+markers",
                hovertext=[f"{v:.2f}" for v in curve[column]],
                **axes,
            ),
            draw.dots([rows], now[column].tolist(), TRUTH, size=15, symbol="diamond", **axes),
        ]
    rows_axis = {"type": "log", "tickvals": x[::2], "showgrid": False}
    return frame.figure(
        "learning curve",
        traces,
        300,
        xaxis=frame.axis("Training rows", domain=[0, 0.44], **rows_axis),
        yaxis=frame.axis("Classes in a set", rangemode="tozero"),
        xaxis2=frame.axis("Training rows", domain=[0.56, 1], anchor="y2", **rows_axis),
        yaxis2=frame.axis("Truth missed", anchor="x2", tickformat=".0%", rangemode="tozero"),
    )
