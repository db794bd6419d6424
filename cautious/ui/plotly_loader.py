"""An unseen chart makes Streamlit load its copy of Plotly, which then draws ours too."""

from functools import cache

# Plotly uses pandas if it finds it, even while another thread is half-way through importing it.
import pandas  # noqa: F401
import plotly.graph_objects as go
import streamlit as st


def load() -> None:
    st.html("<style>.st-key-live-plotly { display: none; }</style>")
    st.plotly_chart(blank(), key="live-plotly", theme=None)


@cache
def blank() -> go.Figure:
    return go.Figure({"data": [], "layout": {"template": {}}}, _validate=False)
