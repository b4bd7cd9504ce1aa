"""What only a browser's layout shows: words in pieces, a page too wide, and sheets of paper."""

import re

from tests import support
from tests.browser.test_organizer import PHONE

SPARE_WIDTH = "document.documentElement.clientWidth - document.documentElement.scrollWidth"
LARGE_TEXT = {"fontSizes": {"standard": 32}}
# The longest record sheet, and three that once ran on to a second page.
CARS = ("bodyguard", "mini-sherman", "naginata-spike", "stinger")


def test_pages_fit_a_desk_a_phone_with_large_text_and_paper(page, site, tmp_path):
    (results := tmp_path / "spring.csv").write_text(support.SEASON)
    site.run("import_results", results, "--club", "Tin Town", "--championship", "Spring")

    page.goto(f"{site.url}/duellists/ada/")
    heights = page.locator(".marks li").evaluate_all("all => all.map(one => one.offsetHeight)")
    assert len(heights) > 2
    assert max(heights) < 30

    for car in CARS:
        page.goto(f"{site.url}/vehicles/stock/{car}/")
        for paper in ("A4", "Letter"):
            sides = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
            assert (car, paper, sides) == (car, paper, 1)

    page.set_viewport_size(PHONE)
    page.context.new_cdp_session(page).send("Page.setFontSizes", LARGE_TEXT)
    spring = "/championships/spring/"
    for path in ("/", "/duellists/ada/", "/duels/final/", spring, f"{spring}programme/"):
        page.goto(site.url + path)
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
        assert (path, page.evaluate(SPARE_WIDTH)) == (path, 0)
