"""The Rodeo, from its preset to a signed contract."""

from playwright.sync_api import expect

from tests.browser.test_organizer import column

EVENTS = {
    "Ball herding": [("Ada", "Goal")],
    "Banner scramble": [("Dot", "Banner"), ("Dot", "Banner"), ("Ada", "Banner")],
    "Trike wrangling": [("Cy", "Trike reached"), ("Dot", "Clown hit"), ("Cy", "Trike out")],
    "Barrel race": [("Cy", "Barrel missed"), ("Ada", "Circuit")],
}


def tap(page, who, play):
    page.locator("#cars button", has_text=who).click()
    page.locator(".console").get_by_role("button", name=play).first.click()
    if page.locator("#skip").is_visible():
        page.locator("#skip").click()
    expect(page.locator("#sync")).to_have_text("Saved")


def test_a_rodeo_from_the_preset_to_a_signed_contract(olive, page):
    page.on("dialog", lambda removal: removal.accept())
    olive.create("Autoduel Rodeo")
    olive.press("Ball herding")
    olive.enter(["Ada", "Cy", "Dot"])
    page.goto(f"{olive.cup}/rounds/1/")

    for number, (event, plays) in enumerate(EVENTS.items()):
        if number:
            olive.press(f"Next: {event}")
        expect(page.locator("#payday")).to_contain_text("when all 4 events have closed")
        expect(page.get_by_role("link", name="Sign or decline")).to_have_count(0)
        olive.press(f"Start {event}")
        expect(page.locator("#cars button")).to_have_count(2 if event == "Barrel race" else 3)
        for who, play in plays:
            tap(page, who, play)
        page.goto(page.url.replace("/console/", "/close/"))
        with page.expect_navigation():
            page.locator("main form .button.primary").click()

    olive.press("Totals and prizes")
    expect(column(page, "#standings", ".total").first).to_have_text("45")
    expect(page.locator("#payday li span")).to_contain_text(["may sign with"] * 2)
    expect(page.locator("#payday")).not_to_contain_text("Dot")
    olive.press("Sign or decline", page.locator("#payday li", has_text="Cy may sign with Kane"))
    with page.expect_navigation():
        page.locator("main form .button.primary").click()
    assert "/contracts/" in page.url
    expect(page.locator("main")).to_contain_text("Kane Motors")
