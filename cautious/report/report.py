"""The report to hand on."""

from datetime import date
from typing import Any

from markupsafe import Markup

from cautious.aliases import Progress, no_progress
from cautious.analysis.analysis import Analysis
from cautious.analysis.findings import curves, diagnoses, repeats_sentence
from cautious.analysis.settings import Scenario
from cautious.charts import scores as score_charts
from cautious.charts.credal import credal_chart
from cautious.charts.dominance import dominance_chart
from cautious.charts.evidence import evidence_chart
from cautious.data.samples import SAMPLES, sample_key
from cautious.phrases import number
from cautious.report.rendering import chips, render
from cautious.wording import answers as wording
from cautious.wording.reasons import reasons


def report_html(analysis: Analysis, progress: Progress = no_progress) -> str:
    """One file that opens offline and prints well."""
    dataset, decider, classes = analysis.dataset, analysis.decider, analysis.classes
    scores, key = analysis.scores(progress), sample_key(analysis.source)
    promised = decider.promise
    curve = None
    if decider.rule.uses_s:
        curve = score_charts.s_curve_chart(
            curves(analysis, progress), decider.s, analysis.reference_accuracy()
        )
    return render(
        "report.html",
        today=date.today().isoformat(),
        name=SAMPLES[key].title if key else analysis.source.name,
        credit=SAMPLES[key].credit if key else "",
        dataset=dataset,
        shortened=[
            (title, full)
            for title, feature in zip(dataset.titles[:60], dataset.features, strict=False)
            if (full := dataset.full_name(feature.name)) != title
        ],
        headline=wording.scores_sentence(scores, len(classes)),
        sample_size=analysis.sample_size,
        findings=diagnoses(analysis),
        repeats=repeats_sentence(analysis, progress),
        settings=wording.settings_lines(analysis.settings),
        cost_note=wording.cost_sentence(decider),
        costs=[]
        if analysis.settings.decision.cost == "zero_one"
        else [list(map(number, row)) for row in decider.cost],
        scores=[
            (title, wording.score_text(name, scores[name]), about)
            for name, (title, about) in wording.SCORE_TITLES.items()
        ],
        counts=score_charts.class_count_chart(classes, dataset.class_weights),
        coverage=score_charts.class_coverage_chart(analysis.outcomes(), classes, promised),
        curve=curve,
        scenarios=[_scenario(analysis, each) for each in analysis.settings.scenarios],
    )


def _scenario(analysis: Analysis, scenario: Scenario) -> dict[str, Any]:
    dataset, case, outcomes = (
        analysis.dataset,
        analysis.case(dict(scenario.values)),
        analysis.outcomes(quick=True),
    )
    split, titles = case.telling_split, dataset.titles
    evidence = case.evidence(split)
    figures = [credal_chart(case), evidence_chart(evidence, split, case.classes, titles)]
    if case.decider.rule.is_credal:
        figures.insert(1, dominance_chart(case))
    sentences = [
        *reasons(case, split, evidence, titles),
        wording.threshold_sentence(analysis.along_s(case).point),
        wording.gap_sentence(case),
    ]
    return {
        "name": scenario.name,
        "answer": wording.answer_sentence(case, dataset.title(dataset.target.name)),
        "record": wording.record_sentence(outcomes.record(case.predicted), outcomes.sampled),
        "chips": Markup(chips(case)),
        "given": list(zip(titles, case.shown_values, strict=True)),
        "split": wording.split_name(split, case.classes),
        "reasons": " ".join(filter(None, sentences)),
        "figures": figures,
    }
