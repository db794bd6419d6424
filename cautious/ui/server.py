"""Run Streamlit's server on the dashboard."""

import threading
import time

from streamlit import runtime
from streamlit.web import cli

from cautious.paths import APP_FOLDER


def run(flags: list[str], opens_on_sample: bool) -> None:
    """Serve until interrupted. `flags` are Streamlit's own."""
    threading.Thread(target=_warm_up, args=[opens_on_sample], daemon=True).start()
    cli.main(["run", str(APP_FOLDER / "app.py"), *flags], standalone_mode=False)


def _warm_up(opens_on_sample: bool) -> None:
    """Load and fit while the browser starts, once the server is up to send it the page."""
    while not (runtime.exists() and runtime.get_instance().state != runtime.RuntimeState.INITIAL):
        time.sleep(0.02)
    time.sleep(0.1)  # The port opens a moment after that.
    from cautious.ui import plotly_loader

    plotly_loader.blank().to_json()
    from cautious.analysis.analysis import Analysis, sample_settings
    from cautious.data.samples import sample_source
    from cautious.ui import case_views, shell, state  # noqa: F401
    from cautious.ui.visit import Visit

    if opens_on_sample:
        first = Visit.current
        Analysis(sample_source(first), sample_settings(first), state.SHARED).outcomes()
