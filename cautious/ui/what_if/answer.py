"""The edited case's answer, and what is slower to say about it."""

from markupsafe import Markup

from cautious.analysis.analysis import Analysis
from cautious.analysis.analysis import Analysis as Predictor
from cautious.analysis.case import Case
from cautious.analysis.what_if import WhatIf
from cautious.report.rendering import chips
from cautious.ui import case_views, live, text, widgets
from cautious.ui.decide import action
from cautious.wording import answers as wording
from cautious.wording.what_if import measure_sentence


def headline(predictor: Predictor, before: Case | None, after: Case) -> None:
    """`before` is None until the case is edited."""
    schema = predictor.schema

    def write(s: float) -> Markup:
        old, new = (before or after).under(s=s), after.under(s=s)
        rows = chips(old, "Before") + chips(new, "After") if before else chips(new)
        sentence = wording.answer_sentence(new, schema.target.field.title)
        return text.lead_html(sentence, schema.target.field.question, rows) + text.say_html(
            wording.change_sentence(old, new, schema.titles), wording.gap_sentence(new)
        )

    about = [case and case.features.values.tobytes() for case in (before, after)]
    live.Following(float, tuple(about)).html(write, "answer")


def details(predictor: Predictor, what_if: WhatIf, start: Case, row: int | None) -> None:
    """These need the other folds, so the page draws them last."""
    case = what_if.case
    advice = measure_sentence(what_if.next_measurement(), predictor.schema.titles)
    record, held_out = case_views.record(predictor, case), None
    if isinstance(predictor, Analysis) and row is not None:
        held_out = widgets.unless_stopped(
            "Predicting this row unseen", lambda _: predictor.row(row)
        )
    text.say(record, advice, aside=wording.all_rows_sentence(start, held_out))
    action.show(predictor, case)
