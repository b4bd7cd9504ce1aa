"""A scorer's slips on a phone. The tests share one server, and each has a duel of its own."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.test_console import saved, tap
from tests.processes import Site

PORTRAIT = {"width": 390, "height": 844}
SMALL = {"width": 320, "height": 568}
LANDSCAPE = {"width": 844, "height": 390}
NAMES = [
    "Ada",
    "Bo",
    "Cy",
    "Maximiliana Featherstonehaugh",
    *(f"Racer {n}" for n in "DEFGHIJKLMNO"),
]

BOXES = """() => Object.fromEntries(
  [...document.querySelectorAll(".car, .clock button, #keys button, #recent li:first-child button")]
    .map((one, at) => [one.id || one.textContent, one.getBoundingClientRect().toJSON()]))"""
OUT_OF_REACH = """() => [...document.querySelectorAll(".car, .clock button, #keys button")]
  .filter((one) => one.checkVisibility())
  .filter((one) => {
    const { left, top, right, bottom, height } = one.getBoundingClientRect();
    const corners = [[left + 4, top + 4], [right - 4, bottom - 4]];
    return height < 44 || corners.some((at) => !one.contains(document.elementFromPoint(...at)));
  }).map((one) => one.textContent)"""


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("slips") / "site")
    site.serve()
    site.key = site.token()
    site.api("clubs/", {"name": "Tin Town"}, site.key)
    yield site
    site.close()


class Table:
    """A duel with this page as its console, and another scorer who uses the API."""

    def __init__(self, page, site, entrants=3, scale="kills"):
        self.page, self.site, self.slug = page, site, f"d{secrets.token_hex(4)}"
        duel = {"club": "tin-town", "name": self.slug, "scale": scale, "counts_shots": True}
        duel |= {"another": True, "entrants": [{"name": name} for name in NAMES[:entrants]]}
        site.api("live/", duel, site.key)
        page.set_viewport_size(PORTRAIT)
        page.goto(site.url + self.api("passes/", {})["page"])
        saved(page)

    def api(self, path="", body=None):
        return self.site.api(f"live/{self.slug}/{path}", body, self.site.key)

    def other_scores(self, duellist, play, **more):
        self.api("plays/", {"duellist": duellist, "play": play, **more})

    def plays(self):
        saved(self.page)
        plays = self.api("plays/?page_size=500")["results"]
        return [one["text"] for one in plays if one["play"] != "enter"]

    def held(self):
        saved(self.page)
        return [one["text"] for one in self.api("held/")["results"]]

    def lose_a_race_for_bo(self):
        self.page.context.set_offline(True)
        tap(self.page, "Ada", "Kill", "Bo")
        self.other_scores("cy", "kill", target="bo")
        self.page.context.set_offline(False)
        expect(self.page.locator("#notice")).to_contain_text("went to the referee")


@pytest.fixture
def table(page, shared):
    return Table(page, shared)


@pytest.mark.parametrize(("entrants", "size"), [(8, PORTRAIT), (16, LANDSCAPE)])
def test_every_button_is_in_reach_and_none_moves_under_the_thumb(page, shared, entrants, size):
    table = Table(page, shared, entrants)
    for screen in (SMALL, size):
        page.set_viewport_size(screen)
        page.evaluate("() => new Promise(requestAnimationFrame)")
        assert page.evaluate(OUT_OF_REACH) == []
    page.evaluate("() => document.fonts.ready")
    before = page.evaluate(BOXES)

    def still(where, text):
        expect(page.locator(where).first).to_contain_text(text)
        now = page.evaluate(BOXES)
        assert {name: now.get(name, box) for name, box in before.items()} == before, text

    page.context.set_offline(True)
    still("#notice", "No connection")
    tap(page, "Ada", "Kill")
    still("#prompt", "Tap the target")
    tap(page, "Bo", "Hit", "Miss")
    page.locator("#phase").click()
    still("#sync", "4 pending")
    table.other_scores("cy", "kill", target="bo")
    page.context.set_offline(False)
    still("#notice", "went to the referee")
    tap(page, "Kill", "Bo")
    still("#notice", "1 of 2")
    table.other_scores("ada", "award", amount="-1234.5", note="A long note. " * 7)
    still("#cars", "-1234.5")
    table.other_scores("Latecomer", "enter")
    table.other_scores("cy", "kill", target="ada")
    still("#recent", "Cy destroys Ada")
    table.api("close/", {})
    still("#closed:visible", "has closed")


def test_a_cancelled_split_is_not_given_to_the_next_kill(page, table):
    def split():
        tap(page, "More")
        page.get_by_label("Split credit with").select_option(label="Bo")

    tap(page, "Ada")
    for give_up in ("Cancel", "Ada", "Undo last"):
        split()
        page.locator("#others .play-kill").click()
        expect(page.locator("#prompt")).to_contain_text("credit split with Bo")
        tap(page, give_up)
        expect(page.locator("#shared")).to_have_value("")
    split()
    page.keyboard.press("Escape")
    tap(page, "Mobility", "Cy")
    split()
    page.get_by_role("button", name="Keep for next play").click()
    table.other_scores("Latecomer", "enter")
    expect(page.locator(".car")).to_have_count(4)
    tap(page, "Kill", "Cy")
    assert table.plays() == [
        "Ada stops Cy's vehicle.",
        "Ada destroys Cy's vehicle, sharing the credit with Bo.",
    ]


def test_undo_last_takes_back_the_clock_and_leaves_the_kill(page, table):
    for button in ("#turn", "#phase", "#phase"):
        page.locator(button).click()
    tap(page, "Ada", "Kill", "Bo")
    saved(page)
    page.context.set_offline(True)
    page.locator("#turn").click()
    expect(page.locator("#sync")).to_have_text("1 pending")
    tap(page, "Undo last")
    expect(page.locator("#turn, #phase")).to_have_text(["Turn 1", "Phase 2"])
    page.context.set_offline(False)
    assert table.plays() == ["Ada destroys Bo's vehicle."]
    assert (table.api()["turn"], table.api()["phase"]) == (1, 2)
    tap(page, *["Undo last"] * 4)
    assert (table.plays(), table.api()["turn"]) == ([], None)


def test_a_kill_undone_offline_neither_counts_nor_reaches_the_referee(page, shared):
    for first_sending in ("stored", "held", "late"):
        undo_a_kill_offline(page, Table(page, shared), first_sending)


def undo_a_kill_offline(page, table, first_sending):
    sent = []
    page.route("**/taps/", lambda route: (sent.append(route.request.post_data_json), route.abort()))
    with page.expect_event("requestfailed"):
        tap(page, "Ada", "Kill", "Bo")
    tap(page, "Undo last")
    if first_sending == "stored":
        table.api("taps/", sent[0])
    else:
        table.other_scores("cy", "kill", target="bo")
    if first_sending == "held":
        assert table.api("taps/", sent[0])["outcome"] == "contested"
    page.unroute("**/taps/")
    saved(page)
    if first_sending == "late":
        assert table.held() == []
        table.api("taps/", sent[0])
    kills = [] if first_sending == "stored" else ["Cy destroys Bo's vehicle."]
    assert (table.plays(), table.held()) == (kills, []), first_sending


def test_ending_tells_of_a_held_tap_that_decides_first_place_until_it_is_withdrawn(page, table):
    def question():
        asked = []
        page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
        tap(page, "More")
        with page.expect_event("dialog"):
            page.get_by_role("button", name="End duel").click()
        return asked[0]

    table.lose_a_race_for_bo()
    assert "Bo's vehicle. This decides first place. If it counts: Ada wins." in question()
    tap(page, "Undo last")
    assert (table.held(), question()) == ([], "End the duel as it stands? Cy wins.")


def test_a_play_is_undone_however_old(page, table):
    table.other_scores("bo", "mobility_kill", target="cy")
    tap(page, "Ada", "Kill", "Bo")
    saved(page)
    for _ in range(31):
        table.other_scores("cy", "hit")
    page.reload()
    expect(page.locator("#recent")).not_to_contain_text("destroys")
    tap(page, "Undo last")
    page.get_by_role("button", name="All plays").click()
    page.locator("#all-plays li", has_text="Bo stops Cy").get_by_role("button").click()
    assert table.plays() == ["Cy hits."] * 31


def test_an_undo_that_another_scorers_play_has_just_slid_under_is_not_taken(page, table):
    table.other_scores("ada", "hit")
    expect(page.locator("#recent li").first).to_contain_text("Ada hits")
    page.evaluate("""() => new MutationObserver((_, watcher) => {
      watcher.disconnect();
      recent.querySelector("button").click();
    }).observe(recent, { childList: true })""")
    table.other_scores("bo", "hit")
    expect(page.locator("#prompt")).to_contain_text("Nothing was undone")
    assert table.plays() == ["Ada hits.", "Bo hits."]


def test_a_line_for_a_method_is_one_tap_and_a_new_name_shows_at_once(page, shared):
    lines = [{"play": "flag", "points": 1}]
    lines.append({"play": "flag", "method": "on_foot", "points": 3, "label": "Snatch"})
    table = Table(page, shared, scale={"name": "Ours", "lines": lines})
    tap(page, "Ada", "Snatch")
    expect(page.locator("#cars strong")).to_have_text(["3", "0", "0"])
    page.request.patch(
        f"{shared.url}/api/v1/live/{table.slug}/",
        data={"name": "Grand Final"},
        headers={"Authorization": f"Bearer {shared.key}"},
    )
    expect(page.get_by_role("heading", level=1)).to_have_text("Grand Final")
    expect(page).to_have_title("Scoring Grand Final · Duelmaster")
