"""Methods ranked across several data sets."""

from dataclasses import replace
from functools import partial

import streamlit as st

from cautious.aliases import Progress
from cautious.analysis.analysis import Analysis
from cautious.studies import statements
from cautious.studies.entries import shared_settings
from cautious.studies.listed_methods import method_by_code, options_used
from cautious.studies.study import Study, study
from cautious.ui import text, widgets
from cautious.ui.compare import data_sets, methods, results
from cautious.wording import snippets


def show(analysis: Analysis) -> None:
    text.lead("Rank methods across several data sets, as the paper does.")
    codes = methods.picker(analysis.settings)
    read = data_sets.picker(analysis)
    chosen = list(map(method_by_code, codes))
    settings, dropped = shared_settings(analysis.settings, chosen)
    ready = {
        name: (entry, replace(settings, recipe=preview.recipe))
        for name, (entry, preview) in read.items()
        if preview.outline
    }
    used = {option.name: value for option, value in options_used(settings, chosen).items()}
    text.say(f"From the sidebar: {statements.conditions(used)}.", quiet=True)
    for notice in dropped:
        st.warning(notice)
    openers = {name: partial(Analysis, entry.source, own) for name, (entry, own) in ready.items()}

    def run(update: Progress) -> Study:
        # Else the methods would go on following the sidebar, and the results would go with them.
        methods.choose(codes)
        return study(openers, codes, progress=update)

    result = widgets.on_request(
        "study",
        "Compare them",
        (codes, {name: (entry.source.digest, own) for name, (entry, own) in ready.items()}),
        run,
        not (codes and ready),
    )
    if result is None:
        return
    with st.container(gap="xsmall"):
        text.lead(result.verdict())
        text.say(result.conditions, quiet=True)
    left_out = {name: preview.problem for name, (_, preview) in read.items() if preview.problem}
    results.notes(replace(result, failures=left_out | result.failures))
    if result.results.empty:
        return
    results.scores(result)
    results.downloads(result, "study")
    results.ranks(result, "study")
    results.hesitation(result, "study")
    files = {name: (entry.source, entry.file_name, own) for name, (entry, own) in ready.items()}
    with st.expander("Python"):
        widgets.python_code(snippets.study_code(files, codes))
