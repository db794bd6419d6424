"""What a first visitor sees, the playground, and links that open a view."""

import re

from driver import expect

from benchmarks.browser import s_slider, settle
from benchmarks.legibility import PHONE, faults
from tests.browser.test_live import hold_thumb_at

WORDS_IN_VIEW = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    for (let node; node = walker.nextNode();) {
        const range = document.createRange();
        range.selectNode(node);
        const {width, top, bottom} = range.getBoundingClientRect();
        const isIcon = node.parentElement.closest("[data-testid=stIconMaterial]");
        const isSeen = node.parentElement.checkVisibility({opacityProperty: true});
        if (width && top < innerHeight && bottom > 0 && isSeen && !isIcon) texts.push(node.data);
    }
    const boxes = [...document.querySelectorAll("input[role=combobox], input[type=number]")];
    return [...texts, ...boxes.map(box => box.value)].join(" ");
}"""


def is_whole(chart):
    box = chart.bounding_box()
    return box["y"] + box["height"] <= 720


def test_the_pictures_lead_on_a_projector(visit):
    visitor = visit("")
    text = visitor.page.evaluate(WORDS_IN_VIEW)
    assert "IDM" in text and len([word for word in text.split() if re.search(r"\w", word)]) <= 150
    assert is_whole(visitor.chart("p-box")) and is_whole(visitor.chart("dominance-graph"))
    assert visitor.page.get_by_test_id("stMainBlockContainer").bounding_box()["height"] <= 1600
    visitor.go("Evaluate")
    assert is_whole(visitor.chart("u65-versus-s"))
    visitor.tick("What would help?")
    visitor.click("Draw the learning curve")
    visitor.sees("to 927 training rows took the u65")
    visitor.tick("Which features matter")
    visit(visitor.page.url.split("/")[-1]).sees("Each feature in turn is shuffled")


def test_a_slow_rule_s_old_answer_is_dimmed_while_s_moves(visit):
    page = visit("?rule=e_admissibility&data=maternal_health&folds=2").page
    hold_thumb_at(page, 0.9)
    expect(page.locator(".st-key-headline cautious-view")).to_have_css("opacity", "0.3")
    page.mouse.up()
    expect(s_slider(page)).not_to_have_attribute("aria-valuetext", "2")
    expect(page.locator(".st-key-headline cautious-view")).to_have_css("opacity", "1")


def test_the_playground_takes_quick_taps_on_a_phone_and_its_link_keeps_them(browser, visit):
    url = visit("learn?lesson=playground&points=-&tool=high").page.url
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.goto(url)
        settle(page)
        area = page.locator(".st-key-map-of-sets .nsewdrag")
        area.scroll_into_view_if_needed()
        box = area.bounding_box()
        for step in range(4):
            page.touchscreen.tap(box["x"] + 100 + 12 * step, box["y"] + 100)
            page.wait_for_timeout(60)
        four_points = re.compile(r"points=(\w\w2){4}(&|$)")
        page.wait_for_url(four_points)
        page.wait_for_timeout(500)
        settle(page)
        assert four_points.search(page.url)
        page.reload()
        expect(page.locator(".st-key-probability-triangle")).to_contain_text("✓ high")
        expect(page.locator(".st-key-probability-triangle")).not_to_contain_text("✓ low")
        settle(page)
        assert faults(page) == []
        page.get_by_test_id("stExpandSidebarButton").tap()
        page.get_by_test_id("stSidebar").get_by_role("link", name="Pruning lab").tap()
        expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_links_open_the_lab_s_choices_and_compare_s_methods(visit):
    lab = visit("pruning_lab?problem=square&n=200&h=0.5&alpha=0.2&shown=Plateau")
    lab.sees("With your n = 200 and alpha = 0.2")
    expect(lab.page.get_by_role("radio", name="Plateau")).to_be_checked()
    assert all(part in lab.page.url for part in ("problem=square", "h=0.5", "shown=Plateau"))
    compared = visit("compare?data=maternal_health&folds=2&methods=C/F,Add/F")
    expect(compared.main.locator("tbody tr")).to_have_count(2)


def test_a_screen_reader_hears_no_escapes(visit, tmp_path):
    rows = "".join(f"{k},{k // 10}\n" for k in range(30))
    (file := tmp_path / "t.csv").write_text(f"dose_mg [a*b],grade\n{rows}")
    visitor = visit("data")
    visitor.upload(file)
    visitor.go("What if")
    expect(visitor.page.get_by_role("textbox", name="dose_mg [a*b]", exact=True)).to_be_visible()
