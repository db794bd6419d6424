"""Results as brief HTML for a notebook, in the dashboard's words."""

from functools import singledispatch
from typing import Any

import pandas as pd

from cautious.analysis.analysis import Analysis
from cautious.analysis.approved import ApprovedModel
from cautious.analysis.checks import baseline
from cautious.analysis.practice import Practice
from cautious.credal.base import CredalSet
from cautious.credal.pbox import PBox
from cautious.phrases import counted, label, names, quoted, shorten
from cautious.predictor.case import Case
from cautious.predictor.predicted_table import PredictedTable
from cautious.report.rendering import render
from cautious.studies.comparison import Comparison, title_of
from cautious.studies.study import Study
from cautious.triage.estimator import Triage
from cautious.triage.record import TriageRecord
from cautious.wording import answers, approved, checks, opening, practice, predicted, triage

_MOST_ROWS, _MOST_COLUMNS = 10, 12
_SCORES = "u65", "coverage", "mean_size", "accuracy"


@singledispatch
def html(result: object) -> str:
    raise TypeError(f"{type(result).__name__} has no form for a notebook.")


@html.register
def _credal_set(credal: CredalSet) -> str:
    some, kind = credal[:_MOST_ROWS], "p-box" if isinstance(credal, PBox) else "dichotomy tree"
    whole, table = some.to_frame(), {}
    for name in some.class_names:
        lower, upper = (
            whole[f"{side} P({name})"].map("{:.2f}".format) for side in ("lower", "upper")
        )
        table[f"P({name})"] = lower + "–" + upper
    shown = whole.filter(["predicted set"]).assign(**table)
    lead = f"A {kind}" + (f" for each of {len(credal):,} rows." if len(credal) != 1 else ".")
    return _card(
        lead,
        table=shown.reset_index(names=[""] * shown.index.nlevels, allow_duplicates=True),
        rows=len(credal),
    )


@html.register
def _case(case: Case) -> str:
    said = answers.truth_sentence(case), answers.gap_sentence(case)
    given = [
        f"{title}: {value}"
        for title, value in zip(case.schema.titles, case.shown_values, strict=True)
    ]
    more = [f"and {len(given) - _MOST_COLUMNS:,} more"] * (len(given) > _MOST_COLUMNS)
    return _card(
        answers.answer_sentence(case, case.schema.target.field.title),
        " ".join(said),
        case=case,
        warnings=[opening.warning_sentence(case)],
        note=" · ".join([*given[:_MOST_COLUMNS], *more]),
    )


@html.register
def _analysis(analysis: Analysis) -> str:
    dataset = analysis.dataset
    lead = (
        f"{quoted(dataset.title(dataset.target.name))} from "
        f"{counted(len(dataset.features), 'feature')} and {counted(len(dataset), 'row')}. Lowest "
        f"first, its classes are {names(analysis.classes)}."
    )
    said = ["Call scores() for its held-out record."]
    if analysis.is_quick and not analysis.decider.rule.slow:
        record = analysis.triage()
        said = [
            f"{answers.scores_sentence(analysis.scores(), analysis.decider)} "
            + checks.baseline_sentence(baseline(analysis), analysis.classes),
            triage.headline(record) if record else "",
        ]
    return _card(lead, *said, warnings=dataset.notices[:_MOST_ROWS], note=_settings(analysis))


@html.register
def _approved(model: ApprovedModel) -> str:
    record = model.triage()
    return _card(
        f"Model {model.fingerprint} of {quoted(model.schema.target.field.title)}, approved on "
        f"{model.approval.date}.",
        model.approval.purpose,
        answers.scores_sentence(model.scores(), model.decider),
        triage.headline(record) if record else "",
        warnings=approved.warnings(model),
        note=_settings(model),
    )


@html.register
def _comparison(result: Comparison) -> str:
    scores, keys = (
        result.scores.loc[result.ranking],
        (*["set_cost"] * result.yardstick.is_cost, *_SCORES),
    )
    columns = {
        answers.SCORE_TITLES[key][0]: [answers.score_text(key, each) for each in scores[key]]
        for key in keys
    }
    table = pd.DataFrame({"Method": list(map(title_of, scores.index)), **columns})
    return _card(
        result.verdict(),
        table=table,
        warnings=result.notes,
        note=Study.of({"": result}, {}).conditions,
    )


@html.register
def _study(study: Study) -> str:
    failures = [f"{name} was left out. {why}" for name, why in study.failures.items()]
    if not len(study.results):
        return _card("No data set could be used.", warnings=failures)
    table = study.table(study.yardstick.key).map(study.yardstick.text).rename(columns=title_of)
    return _card(study.verdict(), table=table.reset_index(), warnings=[*failures, *study.notes])


@html.register
def _record(record: TriageRecord, classes: tuple[str, ...] = ()) -> str:
    said = (
        triage.false_alarm_sentence(record),
        triage.policy_sentence(record, classes) if classes else "",
    )
    return _card(
        triage.headline(record),
        " ".join(filter(None, [*said, triage.prevalence_sentence(record)])),
        table=triage.count_table(record, classes) if classes else None,
        warnings=triage.shortage_sentences(record),
        note=triage.scope_sentence(record),
    )


@html.register
def _triage(fitted: Triage) -> str:
    if not hasattr(fitted, "record_"):
        return _card("This triage is not fitted yet.", note=repr(fitted))
    return _record(fitted.record_, tuple(map(label, fitted.estimator_.classes_.tolist())))


@html.register
def _practice(found: Practice) -> str:
    today = found.today
    said = (
        [practice.verdict(today), practice.call_sentence(today)]
        if today
        else ["The policy as a test."]
    )
    return _card(*said, table=practice.accuracy_table(found), note=practice.ACCURACY_NOTE)


@html.register
def _predicted(result: PredictedTable) -> str:
    return _card(
        f"The answers for {counted(len(result.table), 'row')}. They are all in its table.",
        predicted.actions_sentence(result),
        table=result.table[list(result.leading)].head(_MOST_ROWS).fillna(""),
        rows=len(result.table),
        warnings=[predicted.unfamiliar_sentence(result), *result.notices[:_MOST_ROWS]],
    )


def _settings(predictor: Analysis | ApprovedModel) -> str:
    return " · ".join(
        f"{name}: {value}" for name, value in answers.settings_lines(predictor.settings).items()
    )


def _card(
    lead: str, *sentences: str, table: pd.DataFrame | None = None, rows: int = 0, **parts: Any
) -> str:
    """`rows` is how many the whole table has, of which only the first are given."""
    page = render(
        "notebook.html",
        lead=lead,
        sentences=filter(str.strip, sentences),
        table=None if table is None else table.map(lambda cell: shorten(label(cell), 60)),
        rows=rows,
        **{"case": None, "warnings": (), "note": ""} | parts,
    )
    # A notebook would take text between two dollar signs, or after a backslash, for a formula.
    return page.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
