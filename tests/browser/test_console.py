"""Served over plain HTTP under a name that is not localhost, as a phone on a LAN meets it."""

import contextlib

from playwright.sync_api import Error, expect

from tests.browser.test_organizer import PHONE, create_administrator


def console(page, site):
    page.set_viewport_size(PHONE)
    page.goto(site.lan + site.api("live/final/passes/", {}, site.key)["page"])
    return page


def tap(page, *names):
    for name in names:
        cars = page.locator("#cars button", has_text=name)
        (
            cars if name in ("Ada", "Bo", "Cy") else page.locator("#pad button", has_text=name)
        ).click()


def stored(site):
    plays = site.api("live/final/plays/?page_size=500")["results"][3:]
    return [(play["duellist"], play["play"]) for play in plays]


def saved(page):
    expect(page.locator("#sync")).to_have_text("Saved")


def test_score_go_offline_score_ten_more_reload_and_come_back(page, site):
    url = console(page, site).url
    assert page.evaluate("() => [isSecureContext, typeof crypto.randomUUID]") == [
        False,
        "undefined",
    ]
    tap(page, "Ada", "Hit")
    saved(page)

    page.context.set_offline(True)
    tap(page, "Bo", *["Miss", "Hit"] * 4, "Cy", "Hit", "Kill", "Bo")
    expect(page.locator("#sync")).to_have_text("10 pending")
    expect(page.locator("#recent .pending")).to_have_count(10)
    with contextlib.suppress(Error):
        page.reload()
    assert len(stored(site)) == 1

    page.context.set_offline(False)
    page.wait_for_timeout(300)
    page.goto(url)
    saved(page)
    assert stored(site) == [
        ("ada", "hit"),
        *[("bo", "shot"), ("bo", "hit")] * 4,
        ("cy", "hit"),
        ("cy", "kill"),
    ]
    expect(page.locator("#cars strong")).to_have_text(["0", "0", "2"])


def test_a_tap_whose_answer_is_lost_is_stored_once(page, site):
    def lose_the_answer(route):
        site.api("live/final/taps/", route.request.post_data_json, site.key)
        route.abort()

    console(page, site).route("**/taps/", lose_the_answer, times=2)
    tap(page, "Ada", "Hit", "Miss")
    saved(page)
    assert stored(site) == [("ada", "hit"), ("ada", "shot")]


def test_two_browsers_score_together_while_a_third_watches(page, another_page, site):
    one, two, watcher = console(page, site), console(another_page(), site), another_page()
    watcher.goto(f"{site.lan}/duels/final/")
    tap(one, "Ada")
    tap(two, "Bo")
    for _ in range(8):
        tap(one, "Hit")
        tap(two, "Miss")
    two.context.set_offline(True)
    tap(two, "Mobility", "Cy", "Hit")
    tap(one, "Mobility", "Cy")
    saved(one)
    two.context.set_offline(False)
    expect(two.locator("#notice")).to_contain_text("went to the referee")
    saved(two)
    two.reload()
    expect(two.locator("#notice")).to_contain_text("went to the referee")

    expected = [*[("ada", "hit"), ("bo", "shot")] * 8, ("ada", "mobility_kill"), ("bo", "hit")]
    assert sorted(stored(site)) == sorted(expected)
    expect(watcher.get_by_text("Ada stops Cy's vehicle.")).to_be_visible()
    expect(one.locator("#recent li").first).to_contain_text("Bo hits")
    tap(one, "Undo last")
    expect(watcher.locator("#result .total")).to_have_text(["0", "0", "0"])


def test_an_organizer_starts_a_duel_edits_its_scale_and_scores_by_keyboard(page, new_site):
    site = new_site()
    create_administrator(page, site.serve("--demo"))
    page.goto(f"{site.url}/championships/ore-dock-cup/")
    page.get_by_role("link", name="Score live").click()
    page.get_by_label("Duel name").fill("Encore")
    page.get_by_label("Entrants").fill("Mako\nWalk-In")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="More").click()
    page.get_by_role("link", name="Scale").click()
    page.locator("[name=line_2_play]").fill("Flag")
    page.locator("[name=line_2_points]").fill("4.5")
    expect(page.locator("#example")).to_contain_text("Cedar +4.5")
    page.get_by_role("button", name="Save scale").click()
    page.get_by_role("link", name="Console").click()

    expect(page.locator("#cars button")).to_have_count(2)
    page.keyboard.type("tp2k1u1k2")
    page.get_by_role("button", name="Flag").click()
    expect(page.locator("#cars strong")).to_have_text(["6.5", "0"])
    expect(page.locator("#recent li").first).to_contain_text("T1.1 · Mako: Flag.")
    saved(page)
    page.get_by_role("button", name="End it").click()
    page.get_by_role("button", name="End duel").click()
    expect(page.get_by_text("on the last one running")).to_be_visible()


def test_a_refused_tap_is_shown_and_any_recent_entry_is_undone_in_one_tap(page, site):
    tap(console(page, site), "Ada", "Hit", "Kill", "Bo", "Kill", "Bo", "Miss")
    expect(page.locator("#notice")).to_contain_text("already lost its mobility and firepower")
    saved(page)
    page.locator("#recent li", has_text="Ada hits").get_by_role("button", name="Undo").click()
    saved(page)
    assert stored(site) == [("ada", "kill"), ("ada", "shot")]


def test_a_scenarios_things_counts_and_removals_are_tapped_offline(page, site):
    lines = [{"play": "breach", "points": 2}, {"play": "foul", "removes": "duel"}]
    scale = {"name": "Ours", "lines": lines, "staging": {"scenario": "town"}}
    duel = {"club": "tin-town", "name": "Town", "scale": scale}
    site.api("live/", duel | {"entrants": [{"name": "Ada"}, {"name": "Bo"}]}, site.key)
    page.set_viewport_size(PHONE)
    page.goto(site.lan + site.api("live/town/passes/", {}, site.key)["page"])
    page.context.set_offline(True)
    tap(page, "Ada", "+", "Breach", "Building 2", "Breach", "Skip")
    page.once("dialog", lambda asked: asked.dismiss())
    tap(page, "Foul", "Bo")
    page.once("dialog", lambda asked: asked.accept())
    tap(page, "Foul")
    page.context.set_offline(False)
    saved(page)
    expect(page.locator("#outlook li", has_text="Building 2")).to_contain_text("2 of 3 breaches")
    plays = site.api("live/town/plays/")["results"][2:]
    assert [(one["duellist"], one["play"], one["amount"], one["thing"]) for one in plays] == [
        ("ada", "breach", "2", "Building 2"),
        ("ada", "breach", "1", ""),
        ("bo", "foul", "1", ""),
    ]


def test_a_closed_duel_offers_no_clock(page, site):
    console(page, site).on("dialog", lambda dialog: dialog.accept())
    expect(page.locator("#turn")).to_be_visible()
    tap(page, "More")
    page.get_by_role("button", name="End duel").click()
    expect(page.locator("#closed")).to_be_visible()
    expect(page.locator("#turn")).to_be_hidden()


def test_a_link_is_copied_over_plain_http(page, site):
    site.api("championships/", {"club": "tin-town", "name": "Cup"}, site.key)
    page.goto(f"{site.lan}/championships/cup/share/")
    page.get_by_role("button", name="Copy").first.click()
    page.get_by_role("searchbox").press("ControlOrMeta+v")
    expect(page.get_by_role("searchbox")).to_have_value(page.get_by_label("Link").input_value())


def test_a_late_entrant_who_looks_like_a_member_is_asked_about(page, site):
    for name in ("Tex Halloran", "Zoë"):
        site.api("duellists/", {"club": "tin-town", "name": name}, site.key)
    console(page, site)
    for typed in ("Tex Haloran", "Zoe"):
        tap(page, "More")
        page.get_by_label("Name", exact=True).fill(typed)
        page.get_by_role("button", name="Enter", exact=True).click()
    expect(page.locator("#notice")).to_contain_text("(1 of 2) Is “Tex Haloran”")
    page.reload()
    for answer in ("Yes, Tex Halloran", "No, someone new"):
        page.get_by_role("button", name="Answer").click()
        page.get_by_role("button", name=answer).click()
    expect(page.locator("#cars button")).to_have_count(5)
    expect(page.locator("#notice-action")).to_be_hidden()
    assert stored(site) == [("tex-halloran", "enter"), ("zoe-2", "enter")]
