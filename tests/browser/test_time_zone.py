from playwright.sync_api import expect

from tests.browser.organizer import Organizer
from tests.browser.test_organizer import create_administrator


def test_a_club_takes_its_founders_clock_and_passes_it_on(another_page, new_site):
    site, page = new_site(), another_page(timezone_id="America/Chicago")
    create_administrator(page, site.serve())
    page.goto(site.url)
    Organizer(page, site).create("One duel")
    expect(page.locator("main")).to_contain_text("America/Chicago")
    abroad = another_page(timezone_id="Europe/London", storage_state=page.context.storage_state())
    abroad.goto(f"{site.url}/clubs/tin-town/edit/")
    expect(abroad.get_by_label("Time zone")).to_have_value("America/Chicago")
