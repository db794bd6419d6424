"""Methods side by side."""

from collections.abc import Callable
from itertools import cycle

import numpy as np
import pandas as pd

from cautious.charts import draw, frame, style
from cautious.charts.style import IN_SET, OUTRANKED, SECOND, THIRD, TRUTH, Spec
from cautious.evaluation.significance import RankTest
from cautious.phrases import percent
from cautious.studies.study import Study

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "cross", "star")


def coverage_size_chart(scores: pd.DataFrame) -> Spec:
    """A legend and not labels, since methods often land on one spot."""
    looks = zip(cycle((IN_SET, TRUTH, SECOND, THIRD, OUTRANKED)), cycle(_SYMBOLS))
    traces = [
        draw.dots(
            [row.mean_size],
            [row.coverage],
            colour,
            style.plain(row.Index),
            13,
            symbol,
            error_x={"array": [row.mean_size_se], "color": colour, "thickness": 1, "width": 0},
            error_y={"array": [row.coverage_se], "color": colour, "thickness": 1, "width": 0},
            hovertext=[
                f"{style.plain(row.Index)}: coverage {row.coverage:.1%}, "
                f"size {row.mean_size:.2f}, u65 {row.u65:.1%}"
            ],
        )
        for row, (colour, symbol) in zip(scores.itertuples(), looks, strict=False)
    ]
    return frame.figure(
        "coverage against size",
        traces,
        400 + 8 * len(scores),
        xaxis=frame.axis("Mean set size", showgrid=True),
        yaxis=frame.axis("Coverage", tickformat=".1~%"),
    )


def mean_ranks_chart(test: RankTest, title: Callable[[str], str]) -> Spec:
    """Each bar is one critical difference long, so two methods differ if theirs do not overlap."""
    means, half = test.mean_ranks, test.critical_difference / 2
    ranks, k = means.to_numpy(), len(means)
    is_behind = ranks - ranks[0] >= test.critical_difference
    colours = [OUTRANKED if each else IN_SET for each in is_behind]
    traces = [
        draw.range_bars(ranks - half, ranks + half, colours),
        draw.dots(ranks, np.arange(k), colours, size=11, hovertext=[f"{r:.2f}" for r in ranks]),
    ]
    names = [f"{style.plain(title(code))}: {mean:.2f}" for code, mean in means.items()]
    ends = [min(1, ranks[0] - half) - 0.1, max(k, ranks[-1] + half) + 0.1]
    return frame.figure(
        "mean ranks",
        traces,
        32 * k + 80,
        xaxis=frame.axis("Mean rank", range=ends, tickvals=list(range(1, k + 1)), showgrid=True),
        yaxis=frame.named_axis(names, downwards=True),
    )


def critical_difference_chart(test: RankTest) -> Spec:
    """Mean ranks on a line; a thick bar joins methods that the test cannot tell apart."""
    means, k, cliques = test.mean_ranks, len(test.mean_ranks), test.cliques
    half, first_label = (k + 1) // 2, 0.5 * len(cliques) + 1
    on_left = np.arange(k) < half
    ends = np.where(on_left, 0.9, k + 0.1)
    heights = first_label + np.where(on_left, np.arange(k), k - 1 - np.arange(k))
    ruler = min(test.critical_difference, k - 1)
    traces = [
        draw.strokes(
            [[(1, 0), (k, 0)], *([(rank, 0), (rank, -0.25)] for rank in range(1, k + 1))],
            OUTRANKED,
            width=1.5,
        ),
        draw.words(list(range(1, k + 1)), [-0.65] * k, [str(rank) for rank in range(1, k + 1)]),
        draw.strokes(
            [
                [(mean, 0), (mean, y), (end, y)]
                for mean, y, end in zip(means, heights, ends, strict=True)
            ],
            OUTRANKED,
            width=1.2,
        ),
        draw.words(
            ends,
            heights,
            [f" {style.plain(str(name))} ({mean:.2f}) " for name, mean in means.items()],
            ["middle left" if left else "middle right" for left in on_left],
            14,
        ),
        draw.strokes(
            [
                [(means.iloc[a] - 0.04, 0.5 + at / 2), (means.iloc[b] + 0.04, 0.5 + at / 2)]
                for at, (a, b) in enumerate(cliques)
            ],
            IN_SET,
            width=5,
        ),
        draw.line([1, 1 + ruler], [-1.4, -1.4], TRUTH, width=3),
        draw.words(
            [1],
            [-1.9],
            [
                f"critical difference {test.critical_difference:.2f}"
                + (", off scale" if ruler < test.critical_difference else "")
            ],
            "middle right",
        ),
    ]
    bottom, room = float(heights.max()) + 0.6, 60 + 8 * max(map(len, means.index))
    return frame.figure(
        "critical difference",
        traces,
        round(30 * (bottom + 2.4)) + 16,
        xaxis=frame.hidden_axis(0.9, k + 0.1),
        margin={"l": room, "r": room, "t": 8, "b": 8},
        yaxis=frame.hidden_axis(bottom, -2.4),
    )


def hesitant_rows_chart(study: Study, method: str) -> Spec:
    """The paper's Fig. 4: on each data set's hesitant rows, the precise model against the set."""
    precise, kept = (
        study.table(score)[method] for score in ("hesitant_accuracy", "hesitant_coverage")
    )
    places = list(range(len(kept)))
    traces = [
        draw.strokes(
            [[(a, y), (b, y)] for a, b, y in zip(precise, kept, places, strict=True)],
            style.GRID,
            width=4,
        ),
        draw.dots(
            precise.tolist(),
            places,
            OUTRANKED,
            "the precise model is right",
            10,
            "square",
            hovertext=[percent(v) for v in precise],
        ),
        draw.dots(
            kept.tolist(),
            places,
            IN_SET,
            "the set holds the truth",
            11,
            hovertext=[percent(v) for v in kept],
        ),
    ]
    return frame.figure(
        "hesitant rows by data set",
        traces,
        24 * len(kept) + 110,
        xaxis=frame.axis(
            "Share of the rows with a set",
            range=[0, 1.02],
            tickformat=".0%",
            showgrid=True,
        ),
        yaxis=frame.named_axis([style.wrapped(name, 28, 1) for name in kept.index], downwards=True),
    )
