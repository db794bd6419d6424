"""The dashboard's speed in Chromium, against a bare Streamlit page."""

import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.browser import CAUTIOUS, chromium, s_slider, serve, settle, streamlit_command
from benchmarks.timing import friedman_file, medians, report

BARE = streamlit_command(Path(__file__).with_name("bare_page.py"))
CHART = ".js-plotly-plot .main-svg"
# From the release of the mouse until the run has ended and every chart has been painted anew.
# Explore's strip shows all values of s at once, so a move leaves it as it is.
_STOPWATCH = """() => {
    const charts = () => [...document.querySelectorAll('.js-plotly-plot')];
    const before = new Set(charts().map(chart => chart._fullData));
    window.moved = new Promise((done, fail) => addEventListener('pointerup', () => {
        setTimeout(() => fail(new Error('Not every chart was redrawn.')), 20000);
        const start = performance.now();
        const check = () => {
            const app = document.querySelector('[data-testid=stApp]'), now = charts();
            const finished = app.dataset.testScriptState === 'notRunning'
                && now.length === before.size
                && now.every(chart => chart._fullData
                    && (!before.has(chart._fullData) || chart.layout.meta === 'set along s'));
            requestAnimationFrame(finished ? () => done(performance.now() - start) : check);
        };
        check();
    }, {once: true, capture: true}));
    return before.size;
}"""


def mover(page: Page) -> Callable[[], float]:
    """Each call drags s to a value that it has not had, so that no result is already cached."""
    settle(page)
    track = page.get_by_test_id("stSlider").first.bounding_box()
    assert track is not None
    steps = cycle([2, 13, 3, 14, 4, 15, 5, 16, 6, 17, 7, 18, 8, 19, 9, 20, 10, 21, 11, 22])

    def move() -> float:
        thumb = s_slider(page).locator("../..").bounding_box()
        assert thumb is not None
        assert page.evaluate(_STOPWATCH) == 5, "Explore and the bare page must have as many charts."
        y = thumb["y"] + thumb["height"] / 2
        page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
        page.mouse.down()
        page.mouse.move(track["x"] + track["width"] * next(steps) / 24, y)
        page.wait_for_timeout(100)
        page.mouse.up()
        seconds = page.evaluate("window.moved") / 1000
        settle(page)
        return seconds

    return move


def start_time(browser: Browser, command: Sequence[str]) -> float:
    """From the command to the first chart, in a browser with an empty cache."""
    with browser.new_context() as context:
        page, start = context.new_page(), time.perf_counter()
        with serve(command) as server:
            page.goto(server.url)
            page.wait_for_selector(CHART)
            return time.perf_counter() - start


def slow_learner_time(page: Page) -> float:
    """From choosing the calibrated learner on the sample to its first p-box."""
    page.get_by_text("More settings").click()
    settle(page)
    page.get_by_role("combobox", name="Learner").scroll_into_view_if_needed()
    settle(page)
    page.get_by_role("combobox", name="Learner").click()
    page.evaluate("window.old = document.querySelector('.js-plotly-plot')._fullData; 0")
    page.get_by_role("option", name="Calibrated blend").click()
    start = time.perf_counter()
    page.wait_for_function("(document.querySelector('.js-plotly-plot')?._fullData ?? old) !== old")
    return time.perf_counter() - start


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="friedman; default: a table like it")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, ExitStack() as servers:
        bare, ours = medians(
            5, partial(start_time, browser, BARE), partial(start_time, browser, CAUTIOUS)
        )
        report("Start to first chart, against the bare page", ours, bare)
        pages = []
        for command in (
            (BARE,),
            (CAUTIOUS,),
            (CAUTIOUS, str(friedman_file(parser.parse_args().file, folder))),
        ):
            pages.append(browser.new_page())
            pages[-1].goto(servers.enter_context(serve(*command)).url)
        bare, sample, large = medians(19, *map(mover, pages))
        report("Moving s on friedman, against the bare page", large, bare)
        report("Moving s on friedman, against the sample", large, sample)
        print(f"First picture with the calibrated learner: {slow_learner_time(pages[1]):.1f} s")


if __name__ == "__main__":
    main()
