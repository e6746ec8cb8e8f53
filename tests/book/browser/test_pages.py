"""Every page, as a reader without a network sees it."""

import io
import re
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from tools.browser import unfold_solutions, visit
from tools.pages import page_names

DESKTOP = {"width": 1440, "height": 900}
LAPTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 844}
PAGES = [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in page_names()]

# The article's text, without the elements that a selector names.
TEXT = """(article, without) => {
    const copy = article.cloneNode(true);
    copy.querySelectorAll('script, mjx-container, ' + without).forEach(node => node.remove());
    return copy.textContent;
}"""
# Elements that pass the right edge of the screen, and that the reader cannot scroll into view.
OVERFLOWING = """article => [...article.querySelectorAll('*')].filter(node => {
    if (node.getBoundingClientRect().right <= innerWidth + 1) return false;
    if (node.closest('mjx-assistive-mml') || !node.checkVisibility()) return false;
    for (let box = node.parentElement; box !== article; box = box.parentElement)
        if (getComputedStyle(box).overflowX === 'auto') return false;
    return true;
}).map(node => node.outerHTML.slice(0, 120))"""

# Code aside, whatever scrolls must say so, and an inline formula that fits must not scroll.
SCROLLING_WITHOUT_A_CUE = """article =>
    [...article.querySelectorAll(':not(pre, mjx-container *)')]
    .filter(box => box.scrollWidth > box.clientWidth + 1
        && getComputedStyle(box).overflowX === 'auto'
        ? !box.matches('.scrolls, .highlight, .cell_output:has(pre), .sig')
        : box.matches('.scrolls'))
    .map(box => box.className + ': ' + box.textContent.slice(0, 80))"""
TOO_WIDE = "all => all.filter(box => box.scrollWidth > box.clientWidth).map(box => box.textContent)"
SETTLED = "async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame) }"


@pytest.fixture(scope="module", params=PAGES)
def loaded(request, browser, url):
    with browser.new_page(viewport=DESKTOP) as page:
        faults = []
        page.on("request", lambda r: r.url.startswith(url) or faults.append(f"outside: {r.url}"))
        page.on("requestfailed", lambda r: faults.append(f"failed: {r.url}"))
        page.on("response", lambda r: r.status < 400 or faults.append(f"{r.status}: {r.url}"))
        page.on("pageerror", lambda error: faults.append(f"script: {error}"))
        visit(page, f"{url}/{request.param}.html")
        yield SimpleNamespace(name=request.param, page=page, faults=faults)


@pytest.fixture
def page(loaded):
    loaded.page.set_viewport_size(DESKTOP)
    return loaded.page


@pytest.fixture
def article(page):
    return page.locator("article.bd-article")


def grey(element):
    return np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("L"))


def test_it_loads_without_a_fault(loaded):
    assert loaded.faults == []


def test_it_is_under_three_megabytes(loaded, site, article):
    page = site / f"{loaded.name}.html"
    sources = article.locator("img:not([src^='data:'])").evaluate_all(
        "images => images.map(image => image.getAttribute('src'))"
    )
    assert sum(path.stat().st_size for path in [page, *map(page.parent.joinpath, sources)]) < 3e6


def test_all_maths_is_typeset(article):
    assert article.locator(".math:not(:has(mjx-container))").all_text_contents() == []
    # MathJax boxes a syntax error, and prints an unknown command in red.
    assert article.locator("mjx-merror, mjx-mtext[style*='red']").all_text_contents() == []
    prose = article.evaluate(TEXT, "pre, code, .sig")
    assert re.findall(r".{0,30}(?:\$\S[^$\n]*\$|\\[a-zA-Z(\[]).{0,30}", prose) == []


def test_no_equation_needs_scrolling_on_a_desktop(article):
    assert article.locator("div.math > mjx-container").evaluate_all(TOO_WIDE) == []


def test_no_code_is_cut_off_on_a_laptop(page, article):
    page.set_viewport_size(LAPTOP)
    assert article.locator("pre").evaluate_all(TOO_WIDE) == []


def test_no_markup_shows(article):
    prose = article.evaluate(TEXT, "pre, code, .sig")
    markup = r":::|`|\{(?:eq|prf:\w+|exercise|solution)\}|:(?:label|class|math):|\]\(|\+\+\+"
    assert re.findall(rf".{{0,30}}(?:{markup}).{{0,30}}", prose) == []
    assert article.locator(".problematic, .system-message").count() == 0


def test_no_output_is_raw_or_a_complaint(article):
    outputs = "\n".join(article.locator(".output:not(:has(.fl-source))").all_text_contents())
    raw = (
        r"np\.(?:float|int|str_|True_|False_)|Traceback|Warning:|<Figure|<Axes| at 0x|it/s|\bnan\b"
    )
    assert re.findall(rf".{{0,30}}(?:{raw}).{{0,30}}", outputs) == []
    assert article.locator(".output.stderr, .output.traceback").count() == 0
    assert article.locator(".tag_check .output", has_text="Correct.").count() == 0


def test_every_picture_has_a_caption_and_alt_text(loaded, article):
    assert article.locator(".cell_output img:not(.fl-figure img)").count() == 0
    assert article.locator("img").evaluate_all("all => all.every(i => i.alt && i.naturalWidth)")
    if chapter := re.match(r"book/(\d+)", loaded.name):
        numbers = article.locator(".fl-figure .fl-number").all_text_contents()
        assert numbers == [f"Figure {int(chapter[1])}.{i + 1}" for i in range(len(numbers))]
        assert len(numbers) >= 3


def test_solutions_are_folded_and_open_on_a_click(article):
    assert article.locator(".tag_solution:not(.solution .tag_solution)").count() == 0
    assert article.locator(".solution:not(.toggle-hidden)").count() == 0
    for solution in article.locator(".solution").all()[:1]:
        folded = solution.bounding_box()["height"]
        solution.locator("> .admonition-title").click()
        solution.page.wait_for_function(
            "([box, folded]) => box.offsetHeight > folded + 15",
            arg=[solution.element_handle(), folded],
        )


def test_each_slider_changes_its_picture_by_mouse_and_by_keyboard(page, article):
    unfold_solutions(page)
    for slider in article.locator(".fl-slider").all():
        control, picture = slider.locator("input"), slider.locator("img:visible")
        box = control.bounding_box()
        control.click(position={"x": 2, "y": box["height"] / 2})
        first, first_label = picture.get_attribute("src"), slider.locator("output").inner_text()
        control.click(position={"x": box["width"] - 2, "y": box["height"] / 2})
        assert picture.get_attribute("src") != first
        assert slider.locator("output").inner_text() != first_label
        control.press("Home")
        assert picture.get_attribute("src") == first
        control.press("ArrowRight")
        assert picture.get_attribute("src") != first
        sizes = slider.locator("img").evaluate_all("all => all.map(i => i.getAttribute('height'))")
        assert len(set(sizes)) == 1, "frames of different heights make the page jump"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_figures_and_tables_are_legible(page, article, theme):
    page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
    for selector in (
        ".fl-figure img",
        "figcaption",
        ".fl-scroll",
        ".fl-source",
        ".fl-slider label",
    ):
        for element in article.locator(f"{selector}:visible").all()[:1]:
            pixels = grey(element)
            assert np.ptp(pixels) > 120, f"{selector} lacks contrast"
            if "img" not in selector:
                assert (np.median(pixels) < 128) == (theme == "dark"), (
                    f"{selector} ignores the theme"
                )


def test_on_a_phone_nothing_is_cut_without_a_cue(page, article):
    page.set_viewport_size(PHONE)
    unfold_solutions(page)
    page.evaluate(SETTLED)
    assert article.evaluate(OVERFLOWING) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert article.evaluate(SCROLLING_WITHOUT_A_CUE) == []
    assert article.locator(".scroll-cue").count() == article.locator(".scrolls").count()
    # A scrolled table keeps its row names in view, and they leave room for the rest.
    for table in article.locator(".fl-scroll.scrolls").all():
        table.evaluate("box => box.scrollLeft = box.scrollWidth")
        name, box = table.locator("tbody tr > *").first.bounding_box(), table.bounding_box()
        assert abs(name["x"] - box["x"]) < 2
        assert name["width"] < 0.55 * box["width"]
