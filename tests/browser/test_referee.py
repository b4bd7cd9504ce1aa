from playwright.sync_api import expect

from tests import support
from tests.browser.axe import findings, grave
from tests.browser.test_organizer import PHONE, column, create_administrator


def rule(page, reason):
    page.get_by_label("Reason").fill(reason)
    page.get_by_role("button", name="Preview").click()


def test_protest_preview_disqualify_and_overturn(another_page, new_site, tmp_path):
    site, referee, player = new_site(), another_page(), another_page()
    (tmp_path / "s.csv").write_text(support.SEASON)
    (tmp_path / "r.toml").write_text("[table]\nplaces = [5, 3, 1]")
    site.run(
        "import_results",
        tmp_path / "s.csv",
        "--championship=Spring",
        f"--rules={tmp_path / 'r.toml'}",
    )
    create_administrator(referee, site.serve())

    def figures(names, wins):
        player.goto(f"{site.url}/championships/spring/")
        expect(column(player, "#standings", "th a")).to_have_text(names)
        for slug, won in wins.items():
            player.goto(f"{site.url}/duellists/{slug}/")
            expect(player.locator(".figures dd").nth(2)).to_have_text(won)

    player.set_viewport_size(PHONE)
    player.goto(f"{site.url}/account/sign-up/")
    player.get_by_label("Username").fill("cyril")
    player.get_by_label("Password", exact=True).fill(support.PASSWORD)
    player.get_by_label("Password confirmation").fill(support.PASSWORD)
    player.get_by_role("button", name="Create account").click()
    figures(["Bo", "Ada", "Cy"], {"bo": "1", "cy": "0"})
    player.get_by_role("link", name="This is me").click()
    player.get_by_role("button", name="Claim").click()
    referee.goto(f"{site.url}/clubs/independents/")
    referee.get_by_role("link", name="Officials · 1 claim").click()
    referee.get_by_role("button", name="Approve").click()
    expect(referee.get_by_role("button", name="End claim")).to_be_visible()

    player.get_by_role("link", name="Closer", exact=True).click()
    player.get_by_role("link", name="Protest").click()
    player.get_by_label("Grounds").fill("Bo's car was over budget.")
    player.get_by_role("button", name="Send protest").click()
    expect(player.get_by_text("It awaits a referee.")).to_be_visible()

    referee.goto(f"{site.url}/admin/")
    referee.locator("#attention").get_by_role("link", name="Protest by Cy").click()
    referee.get_by_role("link", name="Uphold with a ruling").click()
    referee.get_by_role("link", name="Disqualify").click()
    referee.get_by_label("Duellist").select_option(label="Bo")
    rule(referee, "$900 over.")
    expect(referee.locator("#preview")).to_contain_text("Rank 1 → 3")
    expect(referee.locator("#preview")).to_contain_text("WP .000 → .500")
    figures(["Bo", "Ada", "Cy"], {"bo": "1"})
    referee.get_by_role("button", name="Confirm ruling").click()
    expect(referee.get_by_text("Ruling 1: Bo is disqualified from Closer.")).to_be_visible()
    figures(["Ada", "Cy", "Bo"], {"bo": "0", "cy": "1"})

    player.goto(f"{site.url}/protests/")
    player.get_by_role("link", name="ruling 1").click()
    player.get_by_role("link", name="just before this ruling").click()
    expect(column(player, "#standings", "th a")).to_have_text(["Bo", "Ada", "Cy"])
    player.goto(f"{site.url}/duels/spring-2-closer/replay/")
    expect(column(player, "#result", "th a")).to_have_text(["Cy", "Ada", "Bo"])
    player.get_by_role("slider").press("ArrowLeft")
    expect(column(player, "#result", "th a")).to_have_text(["Bo", "Cy", "Ada"])

    referee.get_by_role("link", name="Overturn").click()
    rule(referee, "The armor was priced twice.")
    referee.get_by_role("button", name="Confirm ruling").click()
    expect(referee.get_by_text("Overturned by 2")).to_be_visible()
    figures(["Bo", "Ada", "Cy"], {"bo": "1", "cy": "0"})


def test_the_desk_is_accessible_once_a_play_is_ruled_on(page, new_site, tmp_path):
    site = new_site()
    plays = "duel,scale,duellist,play,target\nFinal,kills,Bo,ram,\nFinal,kills,Ada,kill,Bo"
    (tmp_path / "p.csv").write_text(plays)
    site.run("import_plays", tmp_path / "p.csv", "--championship=Cup")
    create_administrator(page, site.serve())
    page.goto(f"{site.url}/duels/cup-final/")
    page.get_by_role("link", name="Rule", exact=True).click()
    play = page.locator(".timeline li", has_text="Ada destroys")
    play.locator("summary").click()
    play.get_by_role("link", name="Void").click()
    rule(page, "Out of arc.")
    page.get_by_role("button", name="Confirm ruling").click()
    expect(play).to_contain_text("Ruling 1")
    assert grave(findings(page)) == []
