"""Stated chances against what happened, and a share for each group."""

from collections.abc import Sequence

import numpy as np

from cautious.charts import draw, frame, style
from cautious.charts.style import IN_SET, OUTRANKED, TRUTH, Spec
from cautious.evaluation.groups import MEASURES, GroupScore
from cautious.evaluation.reliability import Reliability
from cautious.phrases import counted, percent


def reliability_chart(reliability: Reliability, rank: int) -> Spec:
    """For the chance of class `rank` or above. A cross that touches the diagonal is sound."""
    bins = [each for each in reliability.bins if each.rank == rank]
    seen = [each.observed.value for each in bins]
    hover = [
        f"Stated {percent(each.lower)} to {percent(each.upper)};<br>came true in "
        f"{percent(each.observed.value)} of {counted(each.observed.whole, 'row')}"
        for each in bins
    ]
    traces = [
        draw.line([0, 1], [0, 1], OUTRANKED, "as stated", 1.5, "dash"),
        draw.strokes(
            [[(each.lower, y), (each.upper, y)] for each, y in zip(bins, seen, strict=True)],
            style.tint(IN_SET, 0.5),
            "stated bounds",
            7,
        ),
        draw.strokes(
            [[(each.precise, end) for end in each.observed.interval()] for each in bins],
            TRUTH,
            "95% interval",
            1.5,
        ),
        draw.dots([each.precise for each in bins], seen, IN_SET, hovertext=hover),
    ]
    return frame.figure(
        "reliability",
        traces,
        400,
        xaxis=frame.share_axis("Stated chance"),
        yaxis=frame.share_axis("Came true"),
    )


def groups_chart(groups: Sequence[GroupScore], key: str = "coverage") -> Spec:
    """One of `MEASURES` with its 95% interval. Groups that differ beyond chance stand out."""
    shown = [group for group in groups if group.measures[key].own.whole]
    measures, places = [group.measures[key] for group in shown], np.arange(len(shown))
    kind = MEASURES[key]
    overall = sum(m.own.part for m in measures) / (sum(m.own.whole for m in measures) or 1)
    traces = [
        draw.line([overall] * 2, [-0.5, len(shown) - 0.5], OUTRANKED, "all rows", 1.5, "dash")
    ]
    for differs, colour, name in ((False, IN_SET, ""), (True, TRUTH, "differs beyond chance")):
        some = [
            (y, m.own)
            for y, m in zip(places.tolist(), measures, strict=True)
            if m.differs == differs
        ]
        if some:
            traces += [
                draw.strokes([[(end, y) for end in own.interval()] for y, own in some], colour),
                draw.dots(
                    [own.value for _, own in some],
                    [y for y, _ in some],
                    colour,
                    name,
                    12,
                    "diamond" if differs else "circle",
                    hovertext=[
                        f"{kind.text(own.value)} in {counted(own.whole, 'row')}" for _, own in some
                    ],
                ),
            ]
    ends = [end for measure in measures for end in measure.own.interval()] or [0, 1]
    room = 0.08 * (max(ends) - min(ends)) or 0.05
    span, ticks = [min(ends) - room, max(ends) + room], "" if key == "set_cost" else ".0%"
    return frame.figure(
        f"{key.replace('_', ' ')} by group",
        traces,
        30 * len(shown) + 116,
        xaxis=frame.axis(kind.title, tickformat=ticks, showgrid=True, range=span),
        yaxis=frame.named_axis([style.wrapped(g.name, 24, 1) for g in shown], downwards=True),
    )
