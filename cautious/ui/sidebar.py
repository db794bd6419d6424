"""The settings that every model page shares."""

import threading
from functools import partial

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.settings import (
    DECOMPOSITIONS,
    LEARNERS,
    MOST_BINS,
    MOST_FOLDS,
    S_STEPS,
    CostTable,
    HandTree,
)
from cautious.credal.splits import splits_of_tree
from cautious.data.samples import SAMPLES
from cautious.decisions.decider import RULES
from cautious.learners.preload import load_scikit_learn
from cautious.phrases import number, shorten
from cautious.ui import links, state, text, uploads
from cautious.ui.widgets import bound, pick, setter
from cautious.wording import answers as wording

_LEVELS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.99)
_SHAPES = {"search": "Searched", "balanced": "Balanced", "chain": "Chain", "hand": "Built by hand"}
_PRUNINGS = {"cv": "Cross-validation", "jump": "Jump", "plateau": "Plateau", "none": "None"}


def show() -> None:
    analysis = state.analysis()
    links.write()
    fit, decision = analysis.settings.fit, analysis.settings.decision
    ignored = not analysis.decider.uses_s
    with st.sidebar:
        data_picker()
        pick(
            "Decomposition",
            "method",
            DECOMPOSITIONS,
            fit.method,
            setter("method"),
            st.radio,
            help="How the classes become yes/no questions. Frank & Hall gives a "
            f"{text.term('p-box')}; "
            f"nested dichotomies give a {text.term('dichotomy tree')}.",
        )
        pick(
            "Caution s",
            "s",
            {s: number(s) for s in sorted({*S_STEPS, decision.s})},
            decision.s,
            setter("s"),
            st.select_slider,
            disabled=ignored,
            help=f"{text.term('s')} is the weight of rows not yet seen. More s gives larger sets.",
        )
        pick(
            "Cost of a mistake",
            "cost",
            wording.COST_TITLES,
            decision.cost,
            partial(_choose_cost, analysis),
            help="Edit your own table under Costs, on Explore or What if.",
        )
        if decision.cost == "underestimate":
            bound(
                st.number_input,
                "Times as costly",
                "ratio",
                decision.ratio,
                setter("ratio"),
                min_value=0.01,
                max_value=1000.0,
                step=1.0,
                format="%g",
                help="Each class too low costs this much; each class too high costs 1.",
            )
        if ignored:
            st.caption("The chosen rule uses neither s nor the cost.")
        # Drawn only when open: every widget on the page slows every move of s.
        more = st.expander("More settings", key="more-settings", on_change=_load_other_learners)
        if more.open:
            with more:
                _more_settings(analysis)
        uploads.workspace_button(analysis, "save-workspace")


def _more_settings(analysis: Analysis) -> None:
    fit = analysis.settings.fit
    _rule(analysis)
    _learner(analysis)
    _tree_shape(analysis)
    bound(
        st.number_input,
        "Folds",
        "folds",
        fit.folds,
        setter("folds"),
        min_value=2,
        max_value=MOST_FOLDS,
        help="Each fold is predicted by a model fitted on the others.",
    )
    bound(
        st.number_input,
        "Seed",
        "seed",
        fit.seed,
        setter("seed"),
        min_value=0,
        max_value=2**32 - 1,
        help="Another seed deals other folds.",
    )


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
    decision = analysis.settings.decision
    questions = {rule: wording.rule_question(rule, decision.level) for rule in RULES}
    captions = [wording.RULE_NAMES[rule] for rule in RULES]
    pick(
        "Question to answer",
        "rule",
        questions,
        decision.rule,
        setter("rule"),
        st.radio,
        captions=captions,
        help="The rule that turns probabilities into a set.",
    )
    if decision.rule == "conformal":
        levels = {level: f"{number(100 * level)}%" for level in sorted({*_LEVELS, decision.level})}
        pick(
            "Promised coverage",
            "level",
            levels,
            decision.level,
            setter("level"),
            st.select_slider,
            help="On average over rows like the training rows; not for each class.",
        )


def _learner(analysis: Analysis) -> None:
    fit = analysis.settings.fit
    pick(
        "Learner",
        "learner",
        LEARNERS,
        fit.learner,
        setter("learner"),
        help="Naive credal is instant and easy to read. The calibrated blend is the most "
        "accurate, and the slowest.",
    )
    if fit.learner == "naive":
        bound(
            st.number_input,
            "Bins",
            "bins",
            fit.bins,
            setter("bins"),
            min_value=2,
            max_value=MOST_BINS,
            help="The most levels that a numeric feature is cut into.",
        )
    elif fit.learner == "tree":
        pick(
            "Pruning",
            "pruning",
            _PRUNINGS,
            fit.pruning,
            setter("pruning"),
            help="How each tree's size is chosen: see the Pruning lab.",
        )


def _tree_shape(analysis: Analysis) -> None:
    fit, classes = analysis.settings.fit, analysis.classes
    by_hand = fit.hand_tree or HandTree.of(classes, {})
    pick(
        "Tree shape",
        "tree",
        _SHAPES,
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
