"""Results go to standard output, and all else to standard error."""

import json
import math
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cautious.aliases import Progress
from cautious.errors import InputError
from cautious.phrases import quoted


def as_json(value: Any) -> str:
    def finite(item: Any) -> Any:
        if isinstance(item, dict):
            return {key: finite(each) for key, each in item.items()}
        if isinstance(item, list):
            return [finite(each) for each in item]
        return None if isinstance(item, float) and not math.isfinite(item) else item

    return json.dumps(finite(value), indent=1)


def emit(text: str) -> int:
    write(f"{text}\n".encode(), None, [])
    return 0


def write(content: bytes, output: str | None, inputs: list[str]) -> None:
    if output is None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    if Path(output).resolve() in [Path(path).resolve() for path in inputs]:
        raise InputError(f"{quoted(output)} is an input file; choose another name for --output.")
    try:
        Path(output).write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {quoted(output)}: {error.strerror}.") from error


def tell(notices: Iterable[str]) -> None:
    for notice in filter(None, notices):
        print(notice, file=sys.stderr)


def progress_lines(shown: bool) -> Progress:
    def show(done: int, total: int) -> None:
        if shown:
            print(
                f"{done} of {total} done",
                end="\r" if sys.stderr.isatty() else "\n",
                file=sys.stderr,
            )

    return show
