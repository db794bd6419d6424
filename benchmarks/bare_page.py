"""The baseline for the dashboard: one slider, and as many small charts as Explore has."""

import plotly.graph_objects as go
import streamlit as st

CHARTS = 5

st.set_page_config(layout="wide")
s = st.sidebar.select_slider("Caution s", list(range(25)), 12)
for index in range(CHARTS):
    figure = go.Figure(go.Scatter(y=[index, s, 1, 2 * s, 3]), {"height": 300})
    st.plotly_chart(figure, key=f"chart-{index}")
