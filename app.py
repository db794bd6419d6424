"""Cautious: `streamlit run app.py`."""

from cautious.ui import plotly_loader

# First of all, so that the browser reads Plotly while a cold server imports the rest.
plotly_loader.load()

from cautious.ui import shell  # noqa: E402

shell.show()
