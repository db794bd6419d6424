"""Start the dashboard, for this machine alone unless a host is given."""

import socket
from argparse import Namespace

from cautious.errors import InputError, check_number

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
    from cautious.ui import server

    server.run(flags, opens_on_sample=not options.file)
    return 0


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
