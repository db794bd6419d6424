"""The settings that every model page shares."""

import threading
from functools import partial

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.class_choices import CostTable, HandTree
from cautious.analysis.settings import COSTS, option_named
from cautious.credal.splits import splits_of_tree
from cautious.data.samples import SAMPLES
from cautious.learners.preload import load_scikit_learn
from cautious.phrases import shorten
from cautious.ui import links, state, text, uploads
from cautious.ui.widgets import pick, setter, setting
from cautious.wording import answers as wording
from cautious.wording.answers import rule_questions


def show() -> None:
    analysis = state.analysis()
    links.write()
    decision, rule = analysis.settings.decision, analysis.decider.rule
    with st.sidebar:
        data_picker()
        setting(
            option_named("method"),
            st.radio,
            help="How the classes become yes/no questions. Frank & Hall gives a "
            f"{text.term('p-box')}; nested dichotomies give a {text.term('dichotomy tree')}.",
        )
        meaning = analysis.learner.s_meaning or "It is the weight of rows not yet seen."
        setting(
            option_named("s"),
            disabled=not rule.uses_s,
            help=f"More {text.term('s')} gives wider bounds. {meaning}",
        )
        pick(
            "Cost of a mistake",
            "cost",
            COSTS,
            decision.cost,
            partial(_choose_cost, analysis),
            help="Edit your own table under Costs, on Explore or What if.",
        )
        if decision.cost == "underestimate":
            setting(option_named("ratio"))
        used = {"s": rule.uses_s, "the cost": rule.uses_cost}
        if unused := [name for name, is_used in used.items() if not is_used]:
            st.caption(f"This rule's sets do not use {' or '.join(unused)}.")
        # Drawn only when open: every widget on the page slows every move of s.
        more = st.expander("More settings", key="more-settings", on_change=_load_other_learners)
        if more.open:
            with more:
                _more_settings(analysis)
        uploads.workspace_button(analysis, "save-workspace")


def _more_settings(analysis: Analysis) -> None:
    _rule(analysis)
    for option in (
        *analysis.decider.rule.options,
        option_named("learner"),
        *analysis.learner.options,
    ):
        setting(option)
    _tree_shape(analysis)
    setting(option_named("folds"))
    setting(option_named("seed"))


def _load_other_learners() -> None:
    """scikit-learn takes over a second to import, which passes while the visitor reads."""
    threading.Thread(target=load_scikit_learn, daemon=True).start()


def data_picker() -> None:
    visit = state.visit()
    titles = {key: sample.title for key, sample in SAMPLES.items()}
    for key, word in ((state.EARLIER, "Earlier"), (state.OWN, "Yours")):
        if key in visit.desks:
            titles = {key: f"{word}: {shorten(visit.desks[key].source.name, 30)}"} | titles
    pick(
        "Data set",
        "data",
        titles,
        visit.current,
        state.switch_to,
        help="A sample, or your own table from the Data page.",
    )


def _choose_cost(analysis: Analysis, cost: str) -> None:
    decision = analysis.settings.decision
    table = decision.cost_table
    if cost == "custom" and table is None:
        table = CostTable.of(analysis.classes, analysis.decider.cost)
    state.change(cost=cost, cost_table=table)


def _rule(analysis: Analysis) -> None:
    option = option_named("rule")
    pick(
        option.title,
        option.name,
        rule_questions(analysis.settings),
        analysis.settings.decision.rule,
        setter(option.name),
        st.radio,
        captions=list(option.titles.values()),
        help=option.help,
    )


def _tree_shape(analysis: Analysis) -> None:
    fit, classes = analysis.settings.fit, analysis.classes
    by_hand = fit.hand_tree or HandTree.of(classes, {})
    pick(
        "Tree shape",
        "tree",
        option_named("tree").titles,
        fit.tree,
        lambda shape: state.change(
            tree=shape, hand_tree=by_hand if shape == "hand" else fit.hand_tree
        ),
        help="For nested dichotomies. The search takes the easiest cut first.",
    )
    if fit.tree != "hand":
        return
    cuts = {split.span: split.cut for split in splits_of_tree(by_hand.structure())}

    def recut(span: tuple[int, int], cut: int) -> None:
        state.change(hand_tree=HandTree.of(classes, cuts | {span: cut}))

    for (first, last), cut in cuts.items():
        if last - first > 1:
            label = text.literal(f"Cut {wording.span_name((first, last), classes)} after")
            pick(
                label,
                f"cut-{first}-{last}",
                {k: classes[k] for k in range(first, last)},
                cut,
                partial(recut, (first, last)),
            )
