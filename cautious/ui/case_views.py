"""The views of one case that Explore and What if share."""

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.approved import Predictor
from cautious.analysis.case import Case
from cautious.analysis.settings import DECOMPOSITIONS
from cautious.charts.credal import credal_spec
from cautious.charts.dominance import dominance_chart
from cautious.charts.evidence import evidence_chart
from cautious.charts.sets import framed, rows_of_sets_chart, strip_chart
from cautious.credal.pbox import PBox
from cautious.decisions.catalogue import RULES
from cautious.evaluation.outcomes import Outcomes
from cautious.ui import live, text, widgets
from cautious.ui.text import term
from cautious.wording import answers as wording
from cautious.wording.opening import unused_bounds_sentence, warning_sentence
from cautious.wording.reasons import reasons


def warning(case: Case) -> None:
    """For under the headline. Nothing unless the case is unlike the training rows."""
    if warning_sentence(case):
        live.of_case(case).html(
            lambda each: text.warning_html(warning_sentence(each)), "unfamiliar"
        )


def record(analysis: Predictor, case: Case) -> str:
    """The held-out record of answers like this one, if it applies. It needs every fold."""
    outcomes = held_out_answers(analysis)
    return "" if outcomes is None else record_among(outcomes, case)


def record_among(outcomes: Outcomes, case: Case) -> str:
    if case.model.learner.unfamiliar(case.features)[0]:
        return ""
    return wording.record_sentence(outcomes.record(case.predicted), outcomes.sampled)


def held_out_answers(analysis: Predictor) -> Outcomes | None:
    """None if the visitor has stopped the work."""
    live.send_frames()
    return widgets.unless_stopped(
        "Fitting the other folds, for this answer's record",
        lambda update: analysis.outcomes(update, quick=True),
    )


def credal_view(
    case: Case, method: str, before: Case | None = None, bars: bool = True, answer: str = ""
) -> None:
    """With `answer`, those words and then the set stand above the figure."""
    if isinstance(case.prediction.credal, PBox):
        name, about = "p-box", case.model.learner.band_help
    else:
        name, about = "dichotomy tree", "Each branch shows its lower and upper probability."
    about = f"{about} {unused_bounds_sentence(case)}".strip()
    text.heading(
        f"The chances and their doubt, as a {term(name)} ({DECOMPOSITIONS[method]})", about
    )
    following, key = live.of_case(case), name.replace(" ", "-")
    if answer:
        following.html(
            lambda each: text.say_html(f"{answer} {wording.set_phrase(each)}."),
            f"answer-of-{key}",
            answer,
        )
    following.chart(
        lambda each: credal_spec(each, before and before.under(s=each.decider.s), bars),
        key,
        (live.identity_of(before), bars),
    )


def dominance_view(case: Case, key: str = "", with_matrix: bool = True, of: str = "") -> None:
    """`of` names the decomposition, where a page shows both."""
    title = f"{f'{of}: the' if of else 'The'} {term('dominance graph')}"
    rule = case.decider.rule
    if not rule.is_credal:
        text.heading(
            title,
            f"The {rule.title} rule does not compare classes in pairs, so there is no graph.",
        )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        about = (
            "An arrow points to an outranked class: a worse bet under every distribution allowed."
        )
        text.heading(title, f"{about} {rule.graph_note}")
        all_edges = st.toggle(
            "All arrows",
            key=f"all-arrows{key}",
            help="Also draw the arrows that a chain of others implies.",
        )
    live.of_case(case).chart(
        lambda each: dominance_chart(each, all_edges, with_matrix),
        f"dominance-graph{key}",
        (all_edges, with_matrix),
    )


def strip_view(analysis: Predictor, case: Case) -> None:
    title = f"The set as {term('s')} grows"
    if not case.decider.rule.uses_s:
        text.heading(title, "This rule does not use s, so its set is the same at every s.")
        return
    steps, sets, point = analysis.along_s(case)
    about = "Filled classes are in the set, and the frame marks your s."
    text.heading(title, f"{about} {wording.threshold_sentence(point)}")
    strip = strip_chart(case, sets, steps)
    live.of_case(case).chart(lambda each: framed(strip, each.s, steps), "set-along-s", steps)


def why_view(analysis: Predictor, case: Case) -> None:
    titles = analysis.schema.titles
    names = {split: wording.split_name(split, case.classes) for split in case.prediction.splits}
    chosen = st.selectbox(
        "Split",
        [None, *names],
        key=widgets.scoped("split", names),
        format_func=lambda split: names[split] if split else "The one in most doubt",
        help="The model answers one yes/no question for each split.",
        width=420,
    )
    split = chosen or case.telling_split
    evidence = case.evidence(split)
    with live.until_release("why"):
        text.bullets(reasons(case, split, evidence, titles))
        st.caption(analysis.learner.evidence_help)
        widgets.chart(evidence_chart(evidence, split, case.classes, titles))


def rules_view(analysis: Analysis, row: int) -> None:
    st.caption("One row, under each rule. Choose one under More settings.")
    with widgets.working("Trying each rule…", analysis):
        cases = [analysis.changed(rule=rule).row(row) for rule in RULES]
    titles = [f"{case.decider.question}<br><i>{case.decider.rule.title}</i>" for case in cases]
    widgets.chart(
        rows_of_sets_chart(
            titles, [case.predicted for case in cases], analysis.classes, cases[0].truth
        )
    )
