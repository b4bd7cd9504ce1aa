"""Two real formats, from the empty club to the trophy."""

from playwright.sync_api import expect

from tests.browser.test_organizer import PHONE, column


def test_28_players_in_four_heats_of_8_with_re_entries_a_no_show_and_an_alternate(
    olive, page, another_page
):
    olive.set_up([f"Driver {n:02}" for n in range(27)], {}, tick="may re-enter")
    player = another_page()
    player.set_viewport_size(PHONE)
    player.goto(f"{olive.cup}/")
    player.get_by_role("link", name="Sign up").click()
    player.get_by_label("Your duellist's name").fill("Walk-in")
    player.get_by_role("button", name="Sign up").click()
    page.goto(f"{olive.cup}/entrants/")
    olive.press("Approve")
    player.reload()
    expect(player.get_by_text("28 entered")).to_be_visible()

    olive.draw(1, "Heats")
    assert [len(olive.seated(f"Heat {mark}")) for mark in "ABCD"] == [7] * 4
    for mark in "ABC":
        olive.tick("Heat D", olive.seated("Heat D")[:1])
        page.get_by_label("Move the ticked to").select_option(f"Heat {mark}")
        olive.press("Move")
    olive.press("Publish")
    heats = {mark: olive.seated(f"Heat {mark}") for mark in "ABCD"}
    mark = next(mark for mark in heats if "Walk-in" in heats[mark])
    player.get_by_role("link", name="Where am I?").click()
    expect(player.get_by_role("row", name="Walk-in")).to_contain_text(f"Heat {mark}")

    for mark in "ABC":
        olive.type_sheet(f"Heat {mark}", "Place", range(1, 9))
    olive.tick("May re-enter", again := heats["A"][-2:] + heats["B"][-2:])
    olive.press("Move")
    last = olive.seated("Heat D")
    assert sorted(last) == sorted(heats["D"] + again)
    olive.type_sheet("Heat D", "Place", range(8, 0, -1))
    through = [name for mark in "ABC" for name in heats[mark][:2]] + last[-2:]

    olive.draw(2, "Final")
    olive.press("Publish")
    assert sorted(olive.seated("Final")) == sorted(through)
    olive.tick("Final", [absent := heats["C"][0]])
    olive.press("No-show")
    final = olive.seated("Final")
    assert set(final) == {*through, heats["C"][2]} - {absent}
    expect(page.locator("#due")).to_contain_text("Alternate from Heat C")
    olive.type_sheet("Final", "Place", range(1, 9))
    olive.close()
    ranked = column(page, "#standings", "th a")
    expect(ranked).to_have_count(28)
    assert ranked.all_inner_texts()[:8] == final
    expect(page.get_by_role("row", name=absent).first).to_contain_text("Withdrawn")
    olive.press(final[0])
    expect(page.locator("#honours")).to_contain_text("Champion")


def test_13_players_in_uneven_heats_with_wild_cards(olive, page):
    fields = {"Most in a heat": "5", "Through from each heat": "1", "Wild cards": "2"}
    olive.set_up([f"Driver {n:02}" for n in range(13)], fields)
    olive.draw(1, "Heats")
    one, other = olive.seated("Heat A")[0], olive.seated("Heat B")[0]
    olive.tick("Heat A", [one])
    olive.tick("Heat B", [other])
    olive.press("Swap two")
    olive.press("Publish")
    a, b, c = (olive.seated(f"Heat {mark}") for mark in "ABC")
    assert (len(a), len(b), len(c), a[0], b[0]) == (5, 4, 4, other, one)

    olive.type_sheet("Heat A", "Score", [9, 8, 5, 0, -1])
    olive.type_sheet("Heat B", "Score", [6, 5, 1, 0])
    olive.press("Final →")
    expect(page.locator("#due h2")).to_contain_text("Provisional")
    olive.press("← Heats")
    olive.type_sheet("Heat C", "Score", [2, 1, 0, 0])
    expect(page.locator(".seats li:has(.tag:text-is('Tied')) a")).to_have_text([a[2], b[1]])
    olive.press("Decide the tie")
    page.get_by_label(b[1]).check()
    page.get_by_label("Reason").fill("The earlier kill.")
    olive.press("Decide")
    expect(page.locator("#due li a")).to_have_text([a[0], b[0], c[0], a[1], b[1]])

    olive.press("Draw Final")
    olive.press("Publish")
    final = olive.seated("Final")
    olive.type_sheet("Final", "Score", [0, 1, 2, 3, 4])
    olive.close()
    expect(column(page, "#standings", "th a").nth(0)).to_have_text(final[-1])
    assert column(page, "#standings", "th a").all_inner_texts()[:6] == [*final[::-1], a[2]]
    olive.press("Programme")
    expect(page.locator(".flow path")).to_have_count(5)
