from playwright.sync_api import expect

from tests import support
from tests.browser.axe import findings, grave

PHONE = {"width": 360, "height": 740}
LAST_SEASON = """\
Tin Town league;;;;;;
;;;;;;
Date;Event;Driver;Pos;Shots;Hits;Kills
17.03.2035;Opener;Zoë Spätzle;1st;10;5;2
17.03.2035;Opener;Bo;2nd;8;2;
17.03.2035;Opener;Cy;DNF;4;1;
05.04.2035;Closer;zoë  spätzle;1st;6;1;1
05.04.2035;Closer;Bo;2nd;5;0;
"""


def create_administrator(page, link):
    page.goto(link)
    page.get_by_label("Username").fill("olive")
    page.get_by_label("Password", exact=True).fill(support.PASSWORD)
    page.get_by_label("Password confirmation").fill(support.PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.wait_for_url("**/clubs/new/")


def column(page, table, selector):
    return page.locator(f"{table} tbody {selector}")


def test_from_one_command_to_public_standings_and_profiles(page, new_site, tmp_path):
    site = new_site(migrated=False)
    create_administrator(page, site.serve())
    page.get_by_label("Club name").fill("Tin Town")
    page.get_by_role("button", name="Found club").click()

    (tmp_path / "2035.csv").write_text(LAST_SEASON, "cp1252", newline="\r\n")
    page.get_by_role("link", name="Upload a spreadsheet").click()
    page.get_by_label("Championship").fill("League 2035")
    page.get_by_label("Spreadsheet").set_input_files(tmp_path / "2035.csv")
    page.get_by_role("button", name="Preview").click()
    expect(column(page, "#outcome", "th")).to_have_text(["Zoë Spätzle", "Bo", "Cy"])
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See the standings").click()
    page.wait_for_url("**/championships/league-2035/")

    page.context.clear_cookies()
    page.reload()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    expect(column(page, "#standings", "th a")).to_have_text(["Zoë Spätzle", "Bo", "Cy"])
    expect(column(page, "#standings", ".total")).to_have_text(["5", "3", "1"])
    profiles = {
        "Zoë Spätzle": "2035 2 2 1.000 O – .375 1.500 –",
        "Bo": "2035 2 0 .000 O – .154 .000 –",
        "Cy": "2035 1 0 .000 O – .250 .000 –",
    }
    for name, figures in profiles.items():
        page.locator("#standings").get_by_role("link", name=name).click()
        expect(page.locator(".figures dd")).to_have_text(figures.split())
        page.go_back()


def test_a_sheet_is_typed_on_a_phone_by_keyboard(page, new_site):
    site = new_site()
    page.set_viewport_size(PHONE)
    create_administrator(page, site.serve("--demo"))
    page.goto(f"{site.url}/championships/ore-dock-cup/")
    page.get_by_role("link", name="Record a duel").click()
    page.get_by_label("Duel name").fill("Grudge Match")
    page.get_by_label("Duellist, line 1", exact=True).focus()
    for place in range(1, 9):
        for cell in (f"Walk-In {place}", str(place)):
            page.keyboard.type(cell)
            page.keyboard.press("Tab")
    page.get_by_role("button", name="Scores, shots and kills").click()
    page.get_by_label("Shots, line 2", exact=True).fill("1")
    page.get_by_label("Hits, line 2", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_text("more hits (2) than shots (1)")).to_be_visible()
    expect(page.get_by_label("Hits, line 2", exact=True)).to_be_focused()
    page.get_by_label("Shots, line 2", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(column(page, "#result", "tr")).to_have_count(8)


def test_public_pages_fit_a_phone_and_work_in_the_dark(page, new_site):
    site = new_site()
    site.serve("--demo")
    page.set_viewport_size(PHONE)
    league = "rust-belt-league-2036"
    by_axe = (
        "",
        "clubs/",
        f"championships/{league}/",
        f"duels/{league}-2-quarry-scramble/",
        "duellists/mako/",
        "rulings/1/",
        "account/sign-up/",
    )
    for path in (
        *by_axe,
        "clubs/dockside-duellists/",
        "championships/",
        "rulings/",
        "search/?q=a",
        "handbook/",
        f"championships/{league}/duellists/tex-halloran/",
        "duels/main-street-night-1-early-show/replay/",
    ):
        assert page.goto(f"{site.url}/{path}").ok
        assert page.evaluate("() => document.documentElement.scrollWidth") == 360, path
        if path in by_axe:
            assert grave(findings(page)) == [], path

    page.goto(f"{site.url}/duellists/mona-overdrive/")
    spill = "all => all.map(table => table.offsetWidth > table.parentNode.clientWidth + 1)"
    assert page.locator(".splits").evaluate_all(spill) == [False] * 4
    expect(page.locator(".panel .ladder")).to_have_css("padding-left", "0px")

    page.goto(f"{site.url}/handbook/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_focused()
    page.get_by_role("button", name="Switch between light and dark").press("Enter")
    page.get_by_role("link", name="WP", exact=True).press("Enter")
    expect(page.locator("th[aria-sort=descending]")).to_have_text("WP")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 22, 26)")
    page.get_by_role("link", name="Toolbox").click()
    page.get_by_label("Toolbox").get_by_role("link", name="Rulesets").click()
    page.wait_for_url("**/rulesets/")
    assert grave(findings(page)) == []

    page.goto(f"{site.url}/api/v1/docs/")
    # A long list is drawn only as it is scrolled to.
    expect(page.get_by_text("/api/v1/backings/").first).to_be_visible()
    page.wait_for_function(
        "() => (scrollBy(0, 300), document.body.innerText.includes('/api/v1/handbook/'))",
        polling=100,
    )
