"""Start the dashboard, for this machine alone unless a host is given."""

import socket
import threading
import time
from argparse import Namespace

from cautious.errors import InputError, check_number
from cautious.paths import APP_FOLDER

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def serve(options: Namespace) -> int:
    host = options.host or _LOOPBACK[0]
    _check_address(host, options.port)
    # Given as flags too, since these outrank whatever the environment says.
    flags = ["--server.address", host, "--browser.gatherUsageStats", "false"]
    flags += ["--server.headless", str(options.no_browser).lower()]
    if options.port is not None:
        flags += ["--server.port", str(options.port)]
    if host not in _LOOPBACK:
        # Visitors may know this machine by any name, so none can be required.
        flags += ["--server.allowedHosts", "*", "--browser.serverAddress", host]
        print(f"Serving others on {host}. There is no log-in: whoever can reach it can use it.")
    if options.file:
        from cautious.cli.loading import load_file
        from cautious.ui import state

        source, settings = load_file(options.file, options, state.SHARED)
        state.SHARED.table(source, settings.recipe)
        state.start_with(source, settings)
    from streamlit.web import cli

    threading.Thread(target=_warm_up, args=[bool(options.file)], daemon=True).start()
    cli.main(["run", str(APP_FOLDER / "app.py"), *flags], standalone_mode=False)
    return 0


def _warm_up(has_file: bool) -> None:
    """Load and fit while the browser starts, once the server is up to send it the page."""
    from streamlit import runtime

    while not runtime.exists():
        time.sleep(0.02)
    from cautious.analysis.analysis import Analysis
    from cautious.analysis.settings import Settings
    from cautious.data.samples import SAMPLES, sample_source
    from cautious.ui import case_views, state  # noqa: F401

    if not has_file:
        settings = Settings(SAMPLES["concrete"].recipe)
        Analysis(sample_source("concrete"), settings, state.SHARED).outcomes()


def _check_address(host: str, port: int | None) -> None:
    if port is not None:
        check_number("--port", port, 1, 65535, whole=True)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port or 0), family=family).close()
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise InputError(
            f"Cannot serve on {host}{f':{port}' if port else ''}: {reason}."
        ) from error
