"""What a reader does beside reading: search, enlarge, save, follow a citation, print."""

from urllib.parse import quote

import pytest
import yaml
from PIL import Image
from playwright.sync_api import expect

from tools.browser import visit
from tools.pages import ROOT

pytestmark = pytest.mark.xdist_group("reading")

PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def phone(browser, url):
    with browser.new_page(viewport=PHONE, color_scheme="dark") as page:
        visit(page, f"{url}/book/06-fisher.html")
        yield page


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("K-L transform", "02-kl-transform"),
        ("karhunen-loeve transform", "02-kl-transform"),
        ("PCA", "02-kl-transform"),
        ("2DPCA", "05-2dpca"),
        ("(2D)²PCA", "05-2dpca"),
        ("(2D)2PCA", "05-2dpca"),
    ],
)
def test_a_term_finds_its_chapter_first(tab, url, query, page):
    tab.goto(f"{url}/search.html?q={quote(query)}")
    assert tab.locator("ul.search a").first.get_attribute("href") == f"book/{page}.html"


def test_excerpts_are_typeset_prose(tab, url):
    tab.goto(f"{url}/search.html?q=sum")  # also a command of TeX, and a name in folded code
    tab.wait_for_selector(".search-summary:has-text('finished')")
    tab.wait_for_load_state("networkidle")
    expect(tab.locator(".context .math:not(:has(mjx-container))")).to_have_count(0, timeout=30_000)
    assert tab.locator(".context mjx-container").count() > 0
    assert tab.locator(".context mjx-merror").count() == 0
    text = " ".join(tab.locator(".context").all_inner_texts())
    assert [raw for raw in ("\\", "plt.", "Show the code") if raw in text] == []


def test_a_figure_enlarges_on_a_phone(phone):
    picture = phone.locator(".fl-figure img").first
    picture.click()
    large = phone.locator("dialog img")
    assert large.bounding_box()["width"] > 1.7 * picture.bounding_box()["width"]
    phone.get_by_role("button", name="Close").click()
    expect(large).to_have_count(0)


def test_a_figure_is_saved_under_its_number_at_full_size(phone):
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Save as PNG").first.click()
    assert download.value.suggested_filename == "figure-6-1.png"
    width = phone.locator(".fl-figure img").first.evaluate("image => image.naturalWidth")
    with Image.open(download.value.path()) as saved:
        assert (saved.format, saved.width) == ("PNG", width)


def test_the_contents_drawer_closes_after_a_choice(phone):
    phone.locator(".secondary-toggle:visible").click()
    link = phone.locator("dialog a[href='#summary']")
    link.click()
    expect(link).not_to_be_in_viewport()
    expect(phone.locator("#summary h2")).to_be_in_viewport(timeout=30_000)


def test_the_dark_theme_prints_in_black_and_stays_dark(phone):
    ink = "getComputedStyle(document.querySelector('article section > p')).color"
    on_screen = phone.evaluate(ink)
    phone.evaluate(f"addEventListener('beforeprint', () => window.printedInk = {ink})")
    phone.pdf(page_ranges="1")
    red = int(phone.evaluate("printedInk").removeprefix("rgb(").split(",")[0])
    assert red < 60
    assert phone.evaluate(ink) == on_screen != phone.evaluate("printedInk")


def test_the_footer_says_how_to_cite_this_version(phone):
    version = yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))["version"]
    phone.get_by_text("How to cite this book").click()
    expect(phone.locator(".cite pre")).to_contain_text(f"Version {version}")


def test_a_citation_marks_its_entry(tab, url):
    tab.goto(f"{url}/book/06-fisher.html")
    tab.locator("article a[href$='#belhumeur1997']").first.click()
    entry = tab.locator("#belhumeur1997")
    expect(entry).to_be_in_viewport(timeout=30_000)
    expect(entry).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(tab.locator("#yang2004")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_a_comment_in_code_links_to_its_equation(tab, url):
    visit(tab, f"{url}/book/09-2dlpp-lda.html")
    tab.locator("pre a", has_text="equation (6.1)").first.click()
    expect(tab.locator("div.math:target .eqno")).to_contain_text("(6.1)")
