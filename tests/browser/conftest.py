import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import program

expect.set_options(timeout=30_000)


@pytest.fixture
def page():
    """A page in the system's Chromium. A script error or a blocked resource fails the test."""
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium,
            args=["--disable-background-networking", "--disable-component-update"],
        )
        page, errors = browser.new_page(), []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        yield page
        browser.close()
    assert errors == []
