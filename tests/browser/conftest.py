from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.axe import QUIET
from tests.browser.organizer import Organizer
from tests.browser.test_organizer import create_administrator
from tests.conftest import program

# Resolves to loopback, but the browser treats it as any other plain-HTTP site.
LAN_NAME = "shop.test"
WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_EXPECTED = (
    "ERR_INTERNET_DISCONNECTED",
    "ERR_FAILED",
    "status of 400",
    "Cross-Origin-Opener",
)

expect.set_options(timeout=30_000)


@pytest.fixture
def new_site(new_site):
    return partial(new_site, migrated=True)


@pytest.fixture
def chromium():
    """The headless shell draws pages as the whole browser does, with a third less work."""
    return program("chromium-headless-shell", *WHOLE_BROWSERS)


@pytest.fixture
def another_page(chromium, new_site):
    """Opens pages in Chromium, each as a browser of its own. A script error fails the test.

    It takes `new_site` so that the pages close, and stop listening, before their servers do.
    """
    errors = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium,
            args=[*QUIET, f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"],
        )

        def open_page(expects="", **options):
            """`expects` is part of an error that this page's test will cause."""
            page = browser.new_page(**options)
            page.on("pageerror", lambda error: errors.append(str(error)))

            def note(said):
                if said.type == "error" and not (expects and expects in said.text):
                    errors.append(said.text)

            page.on("console", note)
            return page

        yield open_page
        browser.close()
    assert [error for error in errors if not any(part in error for part in _EXPECTED)] == []


@pytest.fixture
def page(another_page):
    return another_page()


@pytest.fixture
def olive(page, new_site):
    site = new_site()
    create_administrator(page, site.serve())
    page.goto(site.url)
    return Organizer(page, site)


@pytest.fixture
def site(new_site):
    """Its one duel, `final`, is open between Ada, Bo and Cy."""
    site = new_site(DUELMASTER_HOSTS=LAN_NAME)
    site.serve()
    site.key = site.token()
    site.lan = site.url.replace("127.0.0.1", LAN_NAME)
    site.api("clubs/", {"name": "Tin Town"}, site.key)
    entrants = [{"name": name} for name in ("Ada", "Bo", "Cy")]
    duel = {"club": "tin-town", "name": "Final", "scale": "kills", "counts_shots": True}
    site.api("live/", duel | {"entrants": entrants}, site.key)
    return site
