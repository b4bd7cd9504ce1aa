"""Pages that follow their streams, over plain HTTP."""

from playwright.sync_api import expect

from tests.browser.test_console import saved
from tests.browser.test_organizer import PHONE

_SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def score(site, slug, duellist, play, target=""):
    body = {"play": play, "duellist": duellist, "target": target}
    site.api(f"live/{slug}/plays/", body, site.key)


def requests_of(page):
    """The addresses that it asks for from now on, other than its streams."""
    asked = []
    page.on("request", lambda one: one.resource_type != "eventsource" and asked.append(one.url))
    return asked


def test_pages_are_pushed_to_sleep_wake_and_outlive_a_restart(another_page, site):
    site.api("championships/", {"club": "tin-town", "name": "Cup"}, site.key)
    entrants = [{"name": name} for name in ("Ada", "Bo", "Cy")]
    start = {"championship": "cup", "name": "Heat", "scale": "kills", "entrants": entrants}
    site.api("live/", start | {"counts_shots": True, "another": True}, site.key)
    page, projector, standings, scorer = (
        another_page(expects="ERR_CONNECTION_REFUSED") for _ in range(4)
    )
    page.goto(f"{site.lan}/duels/cup-heat/")
    projector.goto(f"{site.lan}/duels/cup-heat/projector/")
    standings.goto(f"{site.lan}/championships/cup/")
    scorer.goto(site.lan + site.api("live/cup-heat/passes/", {}, site.key)["page"])
    page.get_by_text("More", exact=True).click()

    fetched = [requests_of(one) for one in (page, projector, scorer)]
    score(site, "cup-heat", "ada", "kill", "bo")
    for one in (page, projector, scorer):
        expect(one.get_by_text("Ada destroys Bo").first).to_be_visible()
    expect(page.locator("#duel-chart polyline")).to_have_count(3)
    assert [[url for url in asked if "/static/" not in url] for asked in fetched] == [[]] * 3

    page.evaluate(_SET_HIDDEN, True)
    score(site, "cup-heat", "cy", "hit", "ada")
    expect(projector.get_by_text("Cy hits Ada")).to_be_visible()
    expect(page.get_by_text("Cy hits Ada")).to_have_count(0)
    page.evaluate(_SET_HIDDEN, False)
    expect(page.get_by_text("Cy hits Ada")).to_be_visible()

    site.web.terminate()
    site.web.wait()
    expect(scorer.locator("#sync")).to_have_text("Offline")
    expect(projector.get_by_text("No connection.")).to_be_visible()
    site.serve(port=int(site.url.rpartition(":")[2]))
    score(site, "cup-heat", "ada", "kill", "cy")
    saved(scorer)
    standings.get_by_label("as it was known at").fill("2036-03-01T10:00")
    site.api("live/cup-heat/close/", {}, site.key)
    expect(projector.get_by_text("Ada wins.")).to_be_visible()
    expect(page.get_by_role("heading", name="Box score")).to_be_visible()
    expect(page.get_by_role("link", name="Paper sheet")).to_be_visible()
    expect(standings.locator("tbody tr").first).to_contain_text("Ada")
    expect(standings.get_by_label("as it was known at")).to_have_value("2036-03-01T10:00")
    expect(projector.get_by_text("No connection.")).to_be_hidden()


def test_hidden_tabs_leave_the_browser_its_connections(page, site):
    tabs = page.context.browser.new_context()
    for _ in range(7):
        tab = tabs.new_page()
        with tab.expect_response("**/events/"):
            tab.goto(f"{site.lan}/duels/final/")
        tab.evaluate(_SET_HIDDEN, True)
    assert tabs.new_page().goto(f"{site.lan}/clubs/").ok


def test_a_second_referee_and_the_stands_follow_each_action(another_page, site):
    page = another_page(expects="status of 403")
    site.python(
        "from duellists.models.accounts import Account; "
        "boss = Account.objects.get(); boss.set_password('ten-wheels'); boss.save()"
    )
    site.key = site.python(
        "from duellists.models.accounts import Account, Token; "
        "print(Token.objects.create(account=Account.objects.get(), name='more').secret)"
    )
    for who in ("ada", "bo"):
        site.api("fights/final/vehicles/", {"duellist": who, "choice": "stock:stinger"}, site.key)
    page.goto(f"{site.lan}/duels/final/referee/")
    page.get_by_label("Username").fill("boss")
    page.get_by_label("Password").fill("ten-wheels")
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("#referee")).to_be_visible()
    stands = another_page()
    stands.goto(f"{site.lan}/duels/final/arena/")

    start = {"action": {"do": "start", "who": "ada", "speed": 35}, "roll_rest": True}
    site.api("fights/final/actions/", start, site.key)
    for one in (page, stands):
        expect(one.locator(".fight-log").first).to_contain_text("35 mph")
    assert ("Stinger" in page.content(), "Stinger" in stands.content()) == (True, False)

    page.set_viewport_size(PHONE)
    menu = page.locator('[data-duellist="ada"] details')
    menu.locator("summary").click()
    scrolled = page.evaluate("scrollY")
    site.api("duellists/bo/hide/", {}, site.key)
    expect(page.locator(".cars h3", has_text="Bo")).to_have_count(0)
    expect(menu.locator("summary")).to_be_focused()
    assert (menu.get_attribute("open"), page.evaluate("scrollY")) == ("", scrolled)

    scorer = page.context.browser.new_context(storage_state=page.context.storage_state()).new_page()
    scorer.goto(f"{site.lan}/duels/final/console/")
    site.python(
        "from django.contrib.sessions.models import Session; Session.objects.all().delete()"
    )
    expect(scorer.locator("#sync")).to_have_text("Stopped")
    expect(page.get_by_label("Username")).to_be_visible()
