from playwright.sync_api import expect

from tests.browser.axe import findings, grave

ODD = """\
Tin Town league 2036;;;;;
Sija;Kuski;Auto;Old Quarry;The Mall;Dome
1;Mona Quill;Hotshot;1;2;1
2;Dutch Varga;Stinger;2;1;DNF
3;Zoë Spätzle;Killer Kart;3;;2
"""


def test_a_wide_sheet_with_odd_headings_becomes_public_standings(olive, another_page, tmp_path):
    page = olive.page
    page.set_viewport_size({"width": 360, "height": 740})
    olive.press("Found a club")
    page.get_by_label("Club name").fill("Tin Town")
    page.get_by_label("Club name").press("Enter")
    page.get_by_role("link", name="Upload a spreadsheet").click()
    (tmp_path / "league.csv").write_text(ODD, "utf-8-sig")
    page.get_by_label("Championship", exact=True).fill("Cup")
    page.get_by_label("Spreadsheet").set_input_files(tmp_path / "league.csv")
    olive.press("Preview")

    expect(page.get_by_role("heading", name="One question first")).to_be_visible()
    assert grave(findings(page)) == []
    page.get_by_role("radio", name="“Kuski”").check()
    page.get_by_label("What Auto holds").select_option(label="Vehicle")
    olive.press("Continue")

    expect(page.get_by_label("What The Mall holds")).to_have_value("duel_places")
    expect(page.locator("#outcome .total")).to_have_text(["7", "5", "3"])
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    assert grave(findings(page)) == []
    page.get_by_text("Does your club give its own points").click()
    page.get_by_label("Points for 1st").fill("10, 6, 4")
    page.get_by_label("Points for 1st").press("Enter")
    expect(page.locator("#outcome .total")).to_have_text(["26", "16", "10"])
    olive.press("Import")
    expect(page.get_by_role("link", name="See the standings")).to_be_visible()

    visitor = another_page()
    visitor.goto(f"{olive.cup}/")
    rows = visitor.locator("#standings tbody tr")
    expect(rows.locator("th")).to_contain_text(["Mona Quill", "Dutch Varga", "Zoë Spätzle"])
    expect(rows.locator(".total")).to_have_text(["26", "16", "10"])
    visitor.goto(f"{olive.cup.removesuffix('championships/cup')}duels/cup-dome/")
    expect(visitor.get_by_text("Killer Kart")).to_be_visible()
