"""The dashboard's speed in Chromium, against a bare Streamlit page with as many charts."""

import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks.browser import CAUTIOUS, chromium, s_slider, serve, settle, streamlit_command
from benchmarks.timing import friedman_file, medians, report

BARE = streamlit_command(Path(__file__).with_name("bare_page.py"))
CHART = ".js-plotly-plot .main-svg:visible"
WINDOWS: dict[str, ViewportSize] = {
    "1280 x 720": {"width": 1280, "height": 720},
    "every chart on screen": {"width": 1280, "height": 2900},
}
# From an event until the paint that shows its result. A live step is done when the p-box has
# changed and no view on screen is waiting. Anything else must also see Python's run end, which on
# Explore includes making the frames, and on the bare page means five new charts.
_STOPWATCH = """([event, isLive]) => {
    const charts = () => [...document.querySelectorAll('.js-plotly-plot')];
    const isOnScreen = view => view.getBoundingClientRect().top < innerHeight;
    const before = new Set(charts().map(chart => chart._fullData));
    const isNew = chart => chart._fullData && !before.has(chart._fullData);
    const isDrawn = () => document.querySelector('cautious-view')
        ? charts().some(isNew)
            && ![...document.querySelectorAll('cautious-view[aria-busy]')].some(isOnScreen)
        : charts().length === before.size && charts().every(isNew);
    const hasRun = () =>
        document.querySelector('[data-testid=stApp]').dataset.testScriptState === 'notRunning';
    window.took = new Promise((done, fail) => addEventListener(event, () => {
        setTimeout(() => fail(new Error('The charts were not redrawn.')), 60000);
        const start = performance.now();
        const afterPaint = then => requestAnimationFrame(() => setTimeout(then));
        const check = () => isDrawn() && (isLive || hasRun())
            ? done(performance.now() - start) : afterPaint(check);
        afterPaint(check);
    }, {once: true, capture: true}));
}"""


def timed_in(page: Page, event: str, act: Callable[[], None], is_live: bool = False) -> float:
    page.evaluate(_STOPWATCH, [event, is_live])
    act()
    return page.evaluate("window.took") / 1000


def mover(page: Page, is_live: bool) -> Callable[[], float]:
    """Each call drags s far away. The bare page is timed from the release, when it hears of it."""
    settle(page)
    track = page.get_by_test_id("stSlider").first.bounding_box()
    assert track is not None
    steps = cycle([2, 13, 3, 14, 4, 15, 5, 16, 6, 17, 7, 18, 8, 19, 9, 20, 10, 21, 11, 22])

    def move() -> float:
        thumb = s_slider(page).locator("../..").bounding_box()
        assert thumb is not None
        y = thumb["y"] + thumb["height"] / 2
        page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
        page.mouse.down()
        page.wait_for_timeout(100)
        drag = partial(page.mouse.move, track["x"] + track["width"] * next(steps) / 24, y)
        if is_live:
            seconds = timed_in(page, "pointermove", drag, is_live)
            page.mouse.up()
        else:
            drag()
            page.wait_for_timeout(100)
            seconds = timed_in(page, "pointerup", page.mouse.up)
        settle(page)
        return seconds

    return move


def next_row_time(page: Page) -> float:
    """A row that has not been shown, so that none of its work is cached."""
    seconds = timed_in(page, "pointerup", page.get_by_test_id("stNumberInputStepUp").first.click)
    settle(page)
    return seconds


def start_time(browser: Browser, command: Sequence[str]) -> float:
    """From the command to the first chart, in a browser with an empty cache."""
    with browser.new_context() as context:
        page, start = context.new_page(), time.perf_counter()
        with serve(command) as server:
            page.goto(server.url)
            page.wait_for_selector(CHART, timeout=120_000)
            return time.perf_counter() - start


def first_picture_time(page: Page, url: str) -> float:
    start = time.perf_counter()
    page.goto(url)
    page.wait_for_selector(CHART, timeout=300_000)
    return time.perf_counter() - start


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="friedman; default: a table like it")
    parser.add_argument("--repeats", type=int, default=19, help="of each move")
    parser.add_argument("--starts", type=int, default=5, help="of each server")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, ExitStack() as servers:
        if options.starts:
            starts = (partial(start_time, browser, command) for command in (BARE, CAUTIOUS))
            bare, ours = medians(options.starts, *starts)
            report("Start to first chart", ours, bare)
        file = str(friedman_file(options.file, folder))
        bare_url, sample_url, large_url = (
            servers.enter_context(serve(*command)).url
            for command in ((BARE,), (CAUTIOUS,), (CAUTIOUS, file))
        )
        pages = [browser.new_page() for _ in range(3)]
        for page, url in zip(pages, (bare_url, sample_url, large_url), strict=True):
            page.goto(url)
        for window, size in WINDOWS.items():
            for page in pages:
                page.set_viewport_size(size)
            bare, *times = medians(
                options.repeats,
                mover(pages[0], is_live=False),
                *(mover(page, is_live=True) for page in pages[1:]),
                *(partial(next_row_time, page) for page in pages[1:]),
            )
            names = [
                f"{work} on {data}, {window}"
                for work in ("A step of s", "Another row")
                for data in ("the sample", "friedman")
            ]
            for name, seconds in zip(names, times, strict=True):
                report(name, seconds, bare)
        for learner in ("additive", "calibrated"):
            seconds = first_picture_time(pages[1], f"{sample_url}/?learner={learner}")
            print(f"From a link to the first picture, {learner} learner: {seconds:.1f} s")
            settle(pages[1])


if __name__ == "__main__":
    main()
