"""A card for each curve and each pair, and the directions that are set on them."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

from cautious.analysis import learned as results
from cautious.analysis.analysis import Analysis
from cautious.analysis.learned import Learned
from cautious.charts import model as charts
from cautious.explain.curves import Curve
from cautious.phrases import counted, percent, shorten
from cautious.ui import live, state, text, widgets
from cautious.wording import learned as wording

_AT_A_TIME = 12
_DIRECTIONS = {0: "Free", 1: "Only raises", -1: "Only lowers"}
# Up to this size, the ten more fits behind a direction's cost take a few seconds.
_CELLS_TO_MEASURE = 50_000
# As many cards in a row as have room. Streamlit's own columns only come all or one.
_GRID = """<style>
[class*="st-key-grid-"] {
  display: grid; grid-template-columns: repeat(auto-fill, minmax(min(380px, 100%), 1fr));
  align-items: stretch;
}
[class*="st-key-grid-"] > div { min-width: 0; height: 100%; }
.card-title { display: flex; justify-content: space-between; align-items: baseline; gap: 1em; }
.card-title b { overflow-wrap: anywhere; }
.card-title span { white-space: nowrap; }
</style>"""


@dataclass
class _Asked:
    """How many cards of each kind are wanted, and whether slow costs are."""

    counts: dict[str, int] = field(default_factory=dict)
    costs: bool = False


def curves(analysis: Analysis, learned: Learned) -> dict[str, Any]:
    """Draw the curves. Gives, by each directed feature's name, the place for its cost."""
    st.html(_GRID)
    ranked, directions = results.steady_order(analysis), results.directions_of(analysis)
    count = _count("curves", _AT_A_TIME)
    directed = [curve for curve in ranked[count:] if curve.feature.name in (directions or {})]
    following = live.Following(lambda s: replace(analysis.decider, s=s).effective_s)
    slots, sampled = {}, 0
    with st.container(key="grid-curves"):
        for curve in (*ranked[:count], *directed):
            name, key = curve.feature.name, f"curve-{curve.index}"
            with st.container(border=True, gap="xsmall", height="stretch", key=f"card-{key}"):
                _title(analysis, curve, learned.shares[curve.index])
                build = partial(charts.curve_chart, curve, learned, analysis.classes)
                if learned.is_exact:
                    following.chart(build, key)
                else:
                    widgets.chart(build(0), key)
                axis = wording.axis_sentence(curve, len(analysis.domain(curve.index).values))
                if not curve.feature.has_order and len(curve.feature.categories or ()) != 2:
                    text.say(axis, quiet=True)
                    continue
                with widgets.working("Moving rows along each curve", analysis):
                    moves = results.moves(analysis, curve)
                if directions is not None:
                    _direction(analysis, curve, directions.get(name, 0))
                text.say(wording.moves_sentence(moves, curve.feature), axis, quiet=True)
                sampled = moves.rows
                if directions and name in directions:
                    slots[name] = st.container()
    _more("curves", count, len(ranked) - len(directed), "feature")
    undrawn = wording.undrawn_sentence(learned, analysis.dataset.titles)
    text.say(undrawn, wording.moves_help(sampled) if sampled else "", quiet=True)
    return slots


def pairs(analysis: Analysis, learned: Learned) -> None:
    count, titles = _count("pairs", _AT_A_TIME // 2), analysis.dataset.titles
    with st.container(key="grid-pairs"):
        for pair in learned.maps[:count]:
            first, second = pair.indices
            with st.container(border=True, gap="xsmall", height="stretch"):
                st.markdown(f"**{text.literal(f'{titles[first]} with {titles[second]}')}**")
                widgets.chart(charts.pair_chart(pair, learned, titles), f"pair-{first}-{second}")
    _more("pairs", count, len(learned.maps), "pair")


def costs(analysis: Analysis, slots: dict[str, Any]) -> None:
    """Last of all, since each takes a fit for every fold."""
    if slots:
        live.send_frames()
    asked = state.workspace().kept(_Asked)
    is_small = analysis.dataset.training.features.values.size <= _CELLS_TO_MEASURE
    for name, slot in slots.items():
        with slot:
            if is_small or asked.costs:
                measure = partial(results.direction_cost, analysis, name)
                if cost := widgets.unless_stopped("Measuring the cost", measure):
                    text.say(wording.cost_sentence(cost), quiet=True)
            else:
                st.button(
                    "Measure what it costs",
                    key=widgets.scoped("measure", name),
                    on_click=setattr,
                    args=(asked, "costs", True),
                    help="This fits every fold with the direction and without it.",
                )


def _title(analysis: Analysis, curve: Curve, share: float) -> None:
    title = Markup(
        '<div class="card-title"><b title="{}">{}</b><span class="quiet">{}</span></div>'
    )
    whole = analysis.dataset.full_name(curve.feature.name)
    importance = f"importance {percent(share) if share >= 0.005 else 'under 1%'}"
    st.html(str(title.format(whole, analysis.dataset.titles[curve.index], importance)))


def _direction(analysis: Analysis, curve: Curve, sign: int) -> None:
    name, categories, titles = curve.feature.name, curve.feature.categories, _DIRECTIONS
    if categories and len(categories) == 2:
        low, high = (text.literal(f"“{shorten(each, 12)}” raises") for each in categories)
        titles = titles | {1: high, -1: low}

    def apply(chosen: int) -> None:
        state.change(
            **results.with_direction(
                state.workspace().settings, analysis.dataset, curve.feature, chosen
            )
        )

    widgets.pick(
        text.literal(f"Direction of {analysis.dataset.titles[curve.index]}"),
        widgets.scoped("direction", name),
        titles,
        sign,
        apply,
        st.segmented_control,
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )


def _count(kind: str, first: int) -> int:
    return state.workspace().kept(_Asked).counts.get(kind, first)


def _more(kind: str, count: int, total: int, noun: str) -> None:
    if total > count:
        st.button(
            f"Show {counted(min(total - count, _AT_A_TIME), f'more {noun}')}",
            key=f"more-{kind}",
            on_click=state.workspace().kept(_Asked).counts.update,
            args=({kind: count + _AT_A_TIME},),
        )
