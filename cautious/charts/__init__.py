"""Plain functions from results to Plotly figures."""

from cautious.charts.dominance import dominance_chart
from cautious.charts.pbox import pbox_chart
from cautious.charts.scores import s_curve_chart
from cautious.charts.tree import tree_chart

__all__ = ["dominance_chart", "pbox_chart", "s_curve_chart", "tree_chart"]
