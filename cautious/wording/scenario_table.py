"""Pinned scenarios in one table."""

import pandas as pd

from cautious.analysis.analysis import Analysis
from cautious.phrases import amount
from cautious.reading.cells import unique_names
from cautious.wording.answers import set_name

_MOST_FEATURES = 40


def scenario_table(analysis: Analysis) -> pd.DataFrame:
    """A row for each scenario: its set, its record, and its features, those that differ first."""
    dataset, outcomes, rows = analysis.dataset, analysis.outcomes(quick=True), []
    for scenario in analysis.settings.scenarios:
        case = analysis.case(dict(scenario.values))
        record = outcomes.record(case.predicted)
        held = f"{amount(record.held)} of {amount(record.total)}{' sampled' * outcomes.sampled}"
        rows.append(
            [scenario.name, set_name(case.predicted, case.classes), held, *case.shown_values]
        )
    titles = unique_names(["Scenario", "Predicted set", "Held the truth", *dataset.titles])[0]
    table = pd.DataFrame(rows, columns=titles)
    features = sorted(titles[3:], key=lambda title: table[title].nunique() == 1)
    return table[titles[:3] + features[:_MOST_FEATURES]]
