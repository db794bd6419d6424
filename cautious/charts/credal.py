"""A credal set's own picture, whichever kind it is."""

import plotly.graph_objects as go

from cautious.analysis.case import Drawable
from cautious.charts.pbox import pbox_chart
from cautious.charts.tree import tree_chart
from cautious.credal.pbox import PBox


def credal_chart(answer: Drawable, before: Drawable | None = None, bars: bool = True) -> go.Figure:
    """The p-box or the dichotomy tree. Leave out the p-box's `bars` in a narrow column."""
    if isinstance(answer.prediction.credal, PBox):
        return pbox_chart(answer, before, bars=bars)
    return tree_chart(answer, before)
