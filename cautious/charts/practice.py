"""The model's whole curve with today's call on it, and the decision curve."""

import numpy as np

from cautious.analysis.practice import Practice
from cautious.charts import draw, frame
from cautious.charts.style import IN_SET, OUTRANKED, SECOND, TRUTH, Spec
from cautious.phrases import percent
from cautious.triage.accuracy import Roc

_MOST_POINTS = 400


def trade_chart(practice: Practice) -> Spec:
    """Misses against false alarms at every threshold."""
    traces = [_curve(practice.curve, IN_SET, "the model", "solid")]
    if today := practice.today:
        rivalry = today.rivalry
        like = rivalry.false_alarm + rivalry.more_false_alarms.value
        if today.call.is_graded:
            traces.append(_curve(today.curve, SECOND, "today's score", "dash"))
        hover = f"{percent(rivalry.miss)} missed, {percent(rivalry.false_alarm)} false alarms"
        traces += [
            draw.line([rivalry.miss] * 2, [like, rivalry.false_alarm], TRUTH, dash="dot"),
            draw.dots([rivalry.miss], [like], IN_SET, hovertext=[f"{percent(like)} false alarms"]),
            draw.dots(
                [rivalry.miss],
                [rivalry.false_alarm],
                TRUTH,
                "today",
                14,
                "diamond",
                hovertext=[hover],
            ),
        ]
    return frame.figure(
        "misses against false alarms",
        traces,
        340,
        xaxis=frame.share_axis("High cases missed"),
        yaxis=frame.share_axis("False alarms"),
    )


def benefit_spec(practice: Practice) -> Spec:
    table, top = practice.benefit, practice.prevalence
    # Past the last threshold at which acting pays, every curve lies at or below 0.
    pays = table.index[table.max(axis=1) > 0.02 * top]
    end = min(max(pays, default=0.5) + 0.05, 1)
    x = table.index.tolist()
    traces = [
        draw.line([0, 1], [0, 0], OUTRANKED, "act on none", 1.5),
        draw.line(x, table["all"].tolist(), OUTRANKED, "act on all", 1.5, "dot"),
        *(draw.line(x, table[key].tolist(), TRUTH, key, 2, "dash") for key in {"today"} & {*table}),
        draw.line(x, table["model"].tolist(), IN_SET, "the model", 2.5),
    ]
    return frame.figure(
        "decision curve",
        traces,
        340,
        xaxis=frame.axis("Act from this chance", range=[0, end], tickformat=".0%"),
        yaxis=frame.axis("Net benefit", range=[-0.15 * top, 1.05 * top]),
    )


def _curve(curve: Roc, colour: str, name: str, dash: str) -> Spec:
    some = np.unique(np.linspace(0, len(curve.caught) - 1, _MOST_POINTS).round().astype(int))
    return draw.line(1 - curve.caught[some], curve.alarms[some], colour, name, 2.5, dash)
