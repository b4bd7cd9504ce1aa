from playwright.sync_api import expect

from rules_engine.duel.arena import actions
from tests.browser.test_organizer import PHONE, column, create_administrator
from tests.website.arena.conftest import CARS, WORKED

IS_UNCOVERED = """heading => {
    const { left, top } = heading.getBoundingClientRect();
    return document.elementFromPoint(left + 10, top + 10) === heading;
}"""


def tap(page, within, text=""):
    """Each tap redraws the console."""
    drawn = page.locator("#referee").element_handle()
    scope = page.locator(within)
    (scope.get_by_text(text, exact=True) if text else scope).click()
    drawn.wait_for_element_state("hidden")
    expect(page.locator(".htmx-settling")).to_have_count(0)


def fill_in(page, action):
    def choose(step, *options):
        tap(page, f'[data-duellist="{action.who}"]', step)
        for option in options:
            page.get_by_role("radio", name=option, exact=True).check()

    match action:
        case actions.Start():
            choose("Enter the arena")
            page.get_by_label("Entering at").select_option(f"{action.speed} mph")
        case actions.ChangeSpeed():
            choose("Speed", str(action.to))
        case actions.Maneuver():
            choose("Maneuver", action.kind.capitalize(), f"{action.degrees}°")
        case actions.Fire():
            choose("Fire", action.face.capitalize())
            page.get_by_label("Target", exact=True).select_option(label=action.target.capitalize())
            page.get_by_label("Range in inches").fill(str(action.range))


def test_the_worked_duel_is_fought_at_the_console_on_a_phone(page, new_site):
    site = new_site()
    # Shorter than a form, as a phone is with its browser's bars showing.
    page.set_viewport_size(PHONE | {"height": 560})
    create_administrator(page, site.serve())
    page.get_by_label("Club name").fill("Tin Town")
    page.locator("main form .button.primary").click()
    page.wait_for_url("**/clubs/tin-town/")
    page.goto(f"{site.url}/clubs/tin-town/duels/live/")
    page.locator("[name=duel]").fill("Worked")
    page.locator("[name=scale]").select_option("kills")
    page.get_by_label("Entrants").fill("Ada\nBo")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="More").click()
    page.get_by_role("link", name="Full depth").click()
    for who, key in CARS.items():
        tap(page, f'[data-duellist="{who}"]', "Field a vehicle")
        page.get_by_label("Vehicle", exact=True).select_option(f"stock:{key}")
        tap(page, "#stage", "Field it")

    tap(page, '[data-duellist="ada"]', "Enter the arena")
    page.go_back()
    expect(page.locator(".step")).to_have_count(0)
    expect(page.locator(".just-now")).to_be_visible()

    asked, visited = [], page.evaluate("history.length")
    for action, totals in WORKED:
        if isinstance(action, actions.NextPhase):
            tap(page, ".race-clock button")
        else:
            fill_in(page, action)
            assert page.locator(".step h2").evaluate(IS_UNCOVERED)
            tap(page, "#stage", "Go")
        for total in totals:
            asked.append(page.locator(".wanted").inner_text())
            tap(page, f'.keypad button[value="{total}"]')

    assert page.evaluate("history.length") == visited
    assert "Needs 11: machine gun 7, range -1, target's size -1, target's speed -2" in asked[5]
    assert "8% on 2d" in asked[5]
    expect(page.locator("#stage")).to_contain_text("The driver is dead.")
    expect(page.locator('#sheet-ada [data-key="armor.left"]').last).to_contain_text("0/3")
    expect(page.locator('#sheet-bo [data-key="ammo.0"]')).to_contain_text("18/20")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_role("link", name="End it").click()
    page.get_by_role("button", name="End duel").click()
    expect(column(page, "#result", "th a")).to_have_text(["Bo", "Ada"])
    page.get_by_role("link", name="The arena").click()
    expect(page.locator("#log")).to_contain_text("Ada makes a 90° bend.")
