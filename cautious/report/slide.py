"""One row's p-box, tree and dominance graph at every step of s, redrawn by the browser alone."""

from cautious.analysis.analysis import Analysis
from cautious.analysis.settings import S_STEPS
from cautious.charts.dominance import dominance_chart
from cautious.charts.pbox import pbox_chart
from cautious.charts.tree import tree_chart
from cautious.phrases import number
from cautious.report.rendering import render
from cautious.wording.answers import set_phrase


def slide_html(analysis: Analysis, row: int) -> str:
    """Under the analysis's own rule and cost."""
    settings = analysis.settings
    key = "slide", row, settings.fit, settings.decision, analysis.dataset.titles
    return analysis.fits.large_results.get(key, lambda: _drawn(analysis, row))


def _drawn(analysis: Analysis, row: int) -> str:
    box, tree = (analysis.changed(method=method).row(row) for method in ("frank-hall", "nested"))
    graph_of_tree, frames = analysis.settings.fit.method == "nested", []
    for s in S_STEPS:
        box, tree = box.under(s=s), tree.under(s=s)
        frames.append(
            {
                "s": number(s),
                "answers": [set_phrase(box), set_phrase(tree)],
                "figures": [
                    pbox_chart(box, bars=False),
                    tree_chart(tree),
                    dominance_chart(tree if graph_of_tree else box, with_matrix=False),
                ],
            }
        )
    dataset = analysis.dataset
    return render(
        "slide.html",
        title=f"{dataset.title(dataset.target.name)}, row {dataset.row_number(row)}",
        frames=frames,
        start=min(range(len(S_STEPS)), key=lambda at: abs(S_STEPS[at] - analysis.decider.s)),
        graph_of="the tree" if graph_of_tree else "the p-box",
        many_classes=len(dataset.classes) > 6,
    )
