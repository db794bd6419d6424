"""The `cautious` command."""

import os
import sys
from collections.abc import Sequence

from cautious.cli.arguments import (
    COMMANDS,
    command_parser,
    dashboard_parser,
    with_negative_lists_joined,
)
from cautious.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    """Bad input gives one line on standard error, and status 2."""
    words = with_negative_lists_joined(sys.argv[1:] if argv is None else argv)
    try:
        # Imported late, so that help and mistakes in the arguments are answered at once.
        if words and words[0] in COMMANDS:
            options = command_parser(words[0]).parse_args(words[1:])
            from cautious.cli import commands

            return int(getattr(commands, words[0])(options))
        options = dashboard_parser().parse_args(words)
        from cautious.cli.dashboard import serve

        return serve(options)
    except InputError as error:
        print(f"cautious: {' '.join(str(error).split())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # As under `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
