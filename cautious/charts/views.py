"""What a browser needs to show figures and text: the script of `<cautious-view>`, and its JSON."""

import base64
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from cautious.charts.style import (
    CONFIG,
    IN_SET,
    INK_CSS,
    INK_RGB,
    OUTRANKED,
    SET_MARK,
    TRUTH,
    TRUTH_MARK,
    Spec,
    tint,
)

_ASSETS = Path(__file__).with_name("assets")


@cache
def script() -> str:
    shared = {"CONFIG": CONFIG, "INK_RGB": INK_RGB, "SET_MARK": SET_MARK, "TRUTH_MARK": TRUTH_MARK}
    constants = [f"const {name} = {to_json(value).decode()};" for name, value in shared.items()]
    parts = [(_ASSETS / f"{name}.js").read_text("utf-8") for name in ("labels", "fit", "view")]
    return "\n".join([*constants, *parts])


@cache
def stylesheet() -> str:
    colours = {
        "in-set": IN_SET,
        "truth": TRUTH,
        "truth-tint": tint(TRUTH, 0.14),
        "outranked-tint": tint(OUTRANKED, 0.24),
    }
    names = " ".join(f"--{name}: {colour};" for name, colour in colours.items())
    return f":root {{ {names} }}\n{INK_CSS}\n{(_ASSETS / 'view.css').read_text('utf-8')}"


def to_json(value: Any) -> bytes:
    """NumPy's and pandas' values become plain ones, and NaN becomes null."""
    return msgspec.json.encode(value, enc_hook=lambda each: each.tolist())


def packed(frames: dict[str, Spec]) -> str:
    """A view's content by the label of s. The frames are much alike, so they compress well."""
    return base64.b64encode(zlib.compress(to_json(frames), 1)).decode()
