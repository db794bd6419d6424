"""A model's curves and pair maps."""

from collections.abc import Sequence

import numpy as np

from cautious.aliases import Floats
from cautious.analysis.learned import Learned
from cautious.charts import draw, frame, style
from cautious.charts.style import IN_SET, OUTRANKED, SECOND, THIRD, Spec
from cautious.explain.curves import Curve, PairMap
from cautious.explain.ruler import Ruler
from cautious.features.training import Feature
from cautious.phrases import counted, number

_HEIGHT = 240
# Cards are small, so labels get only the room that they ask for.
_MARGIN = {"l": 4, "r": 4, "t": 4, "b": 4, "pad": 3}
# The share of the height that the bars of rows take, and that a class's name needs.
_BARS, _NAME = 0.13, 0.075
_DIVERGING = [
    [0, THIRD],
    [0.49, style.tint(THIRD, 0.12)],
    [0.51, style.tint(SECOND, 0.12)],
    [1, SECOND],
]


def curve_chart(curve: Curve, learned: Learned, classes: Sequence[str], s: float) -> Spec:
    """All curves of one model share the vertical scale, on which the classes are marked."""
    known = ~np.isnan(curve.values)
    places, bars, x_axis = _across(curve)
    low, high = learned.span
    floor = low - (high - low) * _BARS / (1 - _BARS)
    reach, effects = curve.reach(s), curve.effects
    lower, upper = (effects - reach).clip(low, high), (effects + reach).clip(low, high)
    hovers = np.array(
        [
            f"{style.plain(curve.feature.show(value))}: {_effect(effect, doubt, learned, classes)}"
            for value, effect, doubt in zip(curve.values, effects, reach, strict=True)
        ]
    )
    weights = np.append(curve.spread.weights, [curve.spread.gaps] * int(not known.all()))
    traces = [
        draw.strokes(
            ([(x, at) for x in x_axis["range"]] for at in learned.thresholds.tolist()),
            style.tint(OUTRANKED, 0.7),
            width=1,
            dash="dot",
        ),
        draw.trace(
            bars,
            # A few rows must still show, beside a value that most rows share.
            0.92 * (low - floor) * np.maximum(weights / weights.max(), 0.06 * (weights > 0)),
            kind="bar",
            base=floor,
            width=1 / 32 if curve.ruler else min(0.6, len(places) / 8),
            marker={"color": style.tint(OUTRANKED, 0.45), "line": {"width": 0}},
            hovertext=[counted(weight, "row") for weight in weights],
        ),
    ]
    is_line = curve.ruler is not None
    apart = ~known if is_line else np.ones(len(known), bool)
    if is_line:
        traces.append(draw.band(places[known], lower[known], upper[known], IN_SET, 0.22))
    if is_line or curve.feature.ordered:
        look: Spec = {
            "width": 2.5 if is_line else 1.5,
            "hovertext": hovers[known],
            "meta": "effect",
        }
        traces.append(draw.line(places[known], effects[known], IN_SET, **look))
    if apart.any():
        whiskers = zip(*(each[apart].tolist() for each in (places, lower, upper)), strict=True)
        traces += [
            draw.strokes(
                ([(x, a), (x, b)] for x, a, b in whiskers), style.tint(IN_SET, 0.3), width=9
            ),
            draw.dots(places[apart], effects[apart], IN_SET, size=8, hovertext=hovers[apart]),
        ]
    traces.append(draw.dots([places[0]], [low], "rgba(0,0,0,0)", yaxis="y2"))
    return frame.figure(
        "curve",
        traces,
        _HEIGHT,
        margin=_MARGIN,
        xaxis=x_axis,
        yaxis=_score_axis(learned, floor),
        yaxis2=_class_axis(learned, classes, floor),
    )


def _effect(effect: float, doubt: float, learned: Learned, classes: Sequence[str]) -> str:
    if learned.is_exact:
        return f"{effect:+.2f}" + (f", give or take {doubt:.2f}" if doubt else "")
    return f"on average class {effect + 1:.2f} of {len(classes)}"


def _across(curve: Curve) -> tuple[Floats, Floats, Spec]:
    """Where the values and the bars stand, a gap last, and their axis."""
    values, known, ruler = curve.values, ~np.isnan(curve.values), curve.ruler
    if ruler is None:
        # Categories with no order stand by their effect.
        by_effect = not curve.feature.has_order and known.sum() > 2
        order = np.lexsort((curve.effects if by_effect else values, ~known))
        names = [style.wrapped(curve.feature.show(value), 14, 2) for value in values[order]]
        places = order.argsort().astype(float)
        return places, places, frame.across_axis(names)
    gap = [] if known.all() else [1.24]
    ticks = ruler.ticks(4 if gap else 5)
    axis = frame.axis(
        range=[-0.03, 1.36 if gap else 1.03],
        tickvals=[*ruler.place(ticks).tolist(), *gap],
        ticktext=[*style.tick_names(curve.feature, ticks), *["<br>blank"] * len(gap)],
        showgrid=False,
    )
    return np.append(ruler.place(values[known]), gap), np.append(curve.spread.places, gap), axis


def _score_axis(learned: Learned, floor: float) -> Spec:
    low, high = learned.span
    if not learned.is_exact:
        return frame.hidden_axis(floor, high)
    ticks = Ruler((low, high), 2, 2).ticks(5).tolist()
    names = [f"{tick:+g}".replace("-", "−") if tick else "0" for tick in ticks]
    return frame.axis(
        range=[floor, high], tickvals=ticks, ticktext=names, showgrid=False, tickfont=style.font(12)
    )


def _class_axis(learned: Learned, classes: Sequence[str], floor: float) -> Spec:
    """Each class is named in the middle of its stretch, as far as there is room."""
    low, high = learned.span
    edges = np.array([low, *learned.thresholds, high])
    middles, room = (edges[1:] + edges[:-1]) / 2, _NAME * (high - floor)
    names = list(map(_class_name, classes))
    reach = room * np.array([1 + name.count("<br>") for name in names]) / 2
    bottoms, tops = middles - reach, middles + reach
    named = [0]
    for rank in range(1, len(classes) - 1):
        if bottoms[rank] >= tops[named[-1]] and tops[rank] <= bottoms[-1]:
            named.append(rank)
    named.append(len(classes) - 1)
    return frame.axis(
        range=[floor, high],
        tickvals=middles[named].tolist(),
        ticktext=[names[rank] for rank in named],
        tickfont=style.font(12),
        showgrid=False,
        overlaying="y",
        side="right",
    )


def _class_name(name: str) -> str:
    """A bare number could be taken for a score."""
    return f"class {name}" if name.isdecimal() and len(name) < 7 else style.wrapped(name, 12, 2)


def pair_chart(pair: PairMap, learned: Learned, titles: Sequence[str]) -> Spec:
    """All maps of one model share the colours. A cell with no row near it stays empty."""
    across, upwards = map(_level_names, pair.features, pair.values)
    first, second = (style.wrapped(titles[index], 30, 1) for index in pair.indices)
    hovers = [
        [
            f"{first}: {x}<br>{second}: {y}<br>{effect:+.2f}, {counted(weight, 'row')}"
            for x, effect, weight in zip(across, effects, weights, strict=True)
        ]
        for y, effects, weights in zip(upwards, pair.effects, pair.weights, strict=True)
    ]
    cells = draw.cells(
        np.where(pair.weights > 0, pair.effects, np.nan),
        _DIVERGING,
        zmin=-learned.pair_reach,
        zmax=learned.pair_reach,
        xgap=1,
        ygap=1,
        hovertext=hovers,
        showscale=True,
        colorbar={"thickness": 8, "outlinewidth": 0, "tickfont": style.font(12), "xpad": 4},
    )
    return frame.figure(
        "pair",
        [cells],
        _HEIGHT + 30,
        margin=_MARGIN,
        xaxis=_map_axis(pair.features[0], across, first, 4),
        yaxis=_map_axis(pair.features[1], upwards, second, 6),
    )


def _level_names(feature: Feature, values: Floats) -> list[str]:
    if feature.categories is not None:
        return [style.wrapped(feature.show(value), 14, 1) for value in values]
    if any(feature.show(value) != number(value) for value in values):
        return style.tick_names(feature, values, 3)
    tries = ([number(value, digits) for value in values] for digits in range(3, 18))
    return next(names for names in tries if len(set(names)) == len(names))


def _map_axis(feature: Feature, names: list[str], title: str, most: int) -> Spec:
    if feature.categories is not None or len(names) <= most:
        return frame.named_axis(names, title)
    ticks = np.linspace(0, len(names) - 1, most).round().astype(int).tolist()
    shown = {"tickvals": ticks, "ticktext": [names[tick] for tick in ticks]}
    return frame.axis(title, range=[-0.5, len(names) - 0.5], showgrid=False, **shown)
