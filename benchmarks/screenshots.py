"""Renew the pictures in docs/."""

from pathlib import Path

from benchmarks.browser import chromium, serve, settle

DOCS = Path(__file__).parents[1] / "docs"


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1400, "height": 1050})
        page.goto(server.url)
        settle(page)
        page.screenshot(path=DOCS / "explore.png")

        page.set_viewport_size({"width": 1400, "height": 760})
        page.goto(f"{server.url}/what_if?data=maternal_health")
        settle(page)
        sugar = page.get_by_role("textbox", name="sugar")
        sugar.fill("15")
        sugar.press("Enter")
        settle(page)
        sugar.blur()
        page.screenshot(path=DOCS / "what-if.png")


if __name__ == "__main__":
    main()
