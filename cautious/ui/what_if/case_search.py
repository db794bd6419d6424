"""Looking around the edited case: sweeps, and changes that reach a goal."""

import html
from functools import partial

import streamlit as st

from cautious.analysis.analysis import Analysis as Predictor
from cautious.analysis.trial import Trial
from cautious.analysis.what_if import WhatIf
from cautious.charts.sweeps import Region, map_chart, regions_of, ribbon_chart
from cautious.data.case_values import values_of
from cautious.explain.counterfactuals import Counterfactual
from cautious.ui import text, widgets
from cautious.ui.what_if import choices
from cautious.wording.answers import edits_phrase, set_phrase
from cautious.wording.unfamiliar import unfamiliar_reasons
from cautious.wording.what_if import GOAL_TITLES, direction_sentence, search_sentence, sweep_caption

_KEY_STYLE = "display:flex;flex-wrap:wrap;gap:6px 18px;font-size:.875rem"
_LETTER_STYLE = (
    "display:inline-block;min-width:1.6em;text-align:center;border-radius:4px;color:#1d2530"
)


def sweep_view(what_if: WhatIf) -> None:
    schema, case = what_if.describer.schema, what_if.case
    ordered = [at for at in what_if.by_importance if schema.fields[at].kind != "nominal"]
    with st.container(horizontal=True):
        first = choices.pick_feature(
            "Sweep this feature",
            "swept",
            schema,
            (ordered or what_if.by_importance)[0],
            help="All other features stay as edited.",
        )
        second = choices.pick_feature(
            "And this one, for a map",
            "mapped",
            schema,
            None,
            help="Two features give a map of sets.",
        )
    features = [at for at in dict.fromkeys((first, second)) if at is not None]
    titles = [schema.titles[at] for at in features]
    if (sweep := what_if.sweep(features)) is None:
        st.info("That feature has no values in the data.")
        return
    st.caption(sweep_caption(sweep, case))
    if len(features) == 1:
        widgets.chart(ribbon_chart(sweep, case, titles[0]))
        text.say(direction_sentence(sweep, case, titles[0], what_if.direction(features[0])))
    else:
        widgets.chart(map_chart(sweep, case, titles))
        _map_key(regions_of(sweep, case.classes)[0])


def _map_key(regions: list[Region]) -> None:
    """Outside the chart, where it wraps on any screen and takes no room from the map."""
    entries = "".join(
        f'<span><b style="{_LETTER_STYLE};background:{each.colour}">{each.letter}</b> '
        f"{html.escape(each.name)}</span>"
        for each in regions
    )
    st.html(f'<div class="said map-key" style="{_KEY_STYLE}">{entries}</div>')


def goal_view(predictor: Predictor, what_if: WhatIf, trial: Trial) -> None:
    schema, classes, chosen = predictor.schema, predictor.classes, choices.kept()
    goal, locked = chosen.goal(classes), what_if.locked(chosen.locks)

    def lock(names: list[str]) -> None:
        chosen.locks |= {field.name: field.name in names for field in schema.fields}

    with st.container(horizontal=True):
        widgets.pick(
            "Goal",
            "goal",
            GOAL_TITLES,
            goal.kind,
            choices.setter("goal_kind"),
            width=220,
            help="What the predicted set should become.",
        )
        titles = dict(zip(classes, classes, strict=True))
        widgets.pick(
            "Class",
            "goal-class",
            titles,
            classes[goal.rank],
            choices.setter("goal_class"),
            width=220,
        )
    choices.pick_features(
        "Locked features",
        schema,
        locked,
        lock,
        placeholder="none",
        help="What cannot change, such as age. Unordered categories, like a site, start locked.",
    )
    search = widgets.unless_stopped("Searching", partial(what_if.search, goal, locked))
    if search is None:
        return
    sentence = search_sentence(search, len(locked) == len(schema.fields))
    (st.success if search.already_there else st.caption if search.found else st.info)(sentence)
    for at, found in enumerate(search.found):
        _suggestion(predictor, what_if, trial, found, f"apply-{at}")


def _suggestion(
    predictor: Predictor, what_if: WhatIf, trial: Trial, found: Counterfactual, key: str
) -> None:
    after, values = predictor.case(found.case), values_of(found.case)
    names = [predictor.schema.fields[at].name for at in found.changes]
    strange = unfamiliar_reasons(after.model.learner.strangeness(after.features))
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            text.say(
                f"Change {edits_phrase(what_if.case, after, predictor.schema.titles)}: the answer "
                f"becomes {set_phrase(after)}.",
                aside=f"Unfamiliar: {strange}." if strange else "",
            )
        st.button(
            "Apply",
            key=key,
            on_click=trial.edit,
            args=({name: values[name] for name in names},),
            help="Make these changes to the case.",
        )
