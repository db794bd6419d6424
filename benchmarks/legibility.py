"""Finds what cannot be read on a page in the browser: overprinted labels, squeezed plots."""

from pathlib import Path

from playwright.sync_api import Frame, Page

_CHECK = Path(__file__).with_name("legibility.js")
_CONTRASTS = Path(__file__).with_name("contrasts.js")
PHONE = {"width": 390, "height": 844}


def faults(page: Page | Frame) -> list[str]:
    """One line for each fault of a settled page; none if it can be read."""
    return page.evaluate(_CHECK.read_text("utf-8"))


def contrasts(page: Page, selector: str) -> list[float]:
    """WCAG's contrast ratio of each such element's text against what lies behind it."""
    return page.eval_on_selector_all(selector, _CONTRASTS.read_text("utf-8"))
