"""An organizer makes every kind of mistake, and mends it, and a visitor then finds no trace."""

import re

from playwright.sync_api import expect

from tests import support
from tests.browser.organizer import Organizer
from tests.browser.visitor import Visitor
from tests.processes import eventually
from tests.security.crawling import told

# Each word is in one mistake, and nowhere else on the site.
MISTAKES = {
    "the wrong import's championship": "Bowling",
    "the wrong import's duel": "Skittles",
    "the wrong import's newcomer": "Kingpin",
    "the test club": "Sandbox",
    "the test circuit": "Lorem",
    "the test championship": "Ipsum",
    "the test sponsor": "Foobar",
    "the test duellist": "Testerson",
    "the junk entry": "PILLS",
    "the second club's town": "Twinsburg",
    "the second club's address": "tin-town-2",
    "the wrong championship": "Misfiled",
    "the wrong round": "Quarterfinal",
    "the misspelt championship": "Sprnig",
    "the misspelt duplicate": "Haloran",
    "the other club's duplicate": "Overdrve",
}
# A search repeats what was asked, so each word is asked for without its last letter.
SEARCHES = [word[:-1] for word in MISTAKES.values()]
ARCHIVE = re.compile(r"/championships/spring-cup/archive")

SPRING = """\
date,round,duel,duellist,place
2036-03-01,1,Opener,Tex Halloran,2
2036-03-01,1,Opener,Mona Overdrive,1
2036-03-08,2,Closer,Tex Haloran,1
2036-03-08,2,Closer,Mona Overdrive,2
"""
BOWLING = """\
date,duel,duellist,place
2036-04-01,Skittles,Kingpin Kate,1
2036-04-01,Skittles,Tex Halloran,2
"""


class Clicker(Organizer):
    """After the first page, it goes only where a link or a button leads."""

    def menu(self, name):
        self.press(name, self.page.get_by_role("banner"))

    def open(self, name):
        """A club, by a link on this page or else from Clubs."""
        if self.page.get_by_role("heading", name=name, exact=True, level=1).count():
            return
        if not self.page.locator("main").get_by_role("link", name=name, exact=True).count():
            self.menu("Clubs")
        self.press(name)

    def follow(self, text):
        """For a card, whose link says more than its name."""
        with self.page.expect_navigation():
            self.page.locator("main").get_by_role("link", name=text).first.click()

    def visit(self, name, club="Tin Town"):
        self.open(club)
        self.follow(name)

    def fill(self, fields):
        for label, value in fields.items():
            self.page.get_by_label(label, exact=True).fill(value)

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def found(self, name, town=""):
        self.menu("Clubs")
        self.press("Found a club")
        self.fill({"Club name": name, "Town": town})
        self.press("Found club")

    def add(self, link, fields, button):
        self.open("Tin Town")
        self.press(link)
        self.fill(fields)
        self.press(button)

    def upload(self, championship, text):
        self.open("Tin Town")
        self.press("Import results")
        self.fill({"Championship": championship})
        sheet = {"name": "results.csv", "mimeType": "text/csv", "buffer": text.encode()}
        self.page.get_by_label("Spreadsheet").set_input_files(sheet)
        self.press("Preview")

    def record(self, heading, names):
        self.fill(heading)
        for place, name in enumerate(names, 1):
            self.fill({f"Duellist, line {place}": name, f"Place, line {place}": str(place)})
        self.press("Save sheet")

    def edit_duellist(self, name, choice):
        self.visit(name)
        self.page.locator("summary", has_text="Edit").click()
        self.press(choice)

    def remove(self, kind):
        self.press("Edit")
        self.press("Remove it")
        self.press(f"Remove {kind}")


def test_every_mistake_is_mended_by_clicking_and_leaves_no_trace(olive, another_page):
    site, visitor = olive.site, Visitor(olive.site)
    olive, rex, spammer = (
        Clicker(one, site) for one in (olive.page, another_page(), another_page())
    )
    for stranger in (rex, spammer):
        stranger.page.goto(site.url)
    olive.found("Tin Town")

    misspell_a_closed_championship_and_a_winner(olive)
    import_the_wrong_file(olive)
    try_things_out(olive)
    let_in_a_junk_entry(olive, spammer)
    record_a_duel_in_the_wrong_place(olive)
    register_a_duellist_in_another_club(olive, rex)
    found_the_club_again(olive)
    shared = [
        f"/duels/{slug}/" for slug in ("misfiled-cup-quarterfinal-grudge", "sprnig-cup-1-opener")
    ]
    shared += ["/championships/sprnig-cup/", "/duellists/tex-haloran/"]
    archive = visitor.get("/championships/sprnig-cup/archive.jsonl").content
    assert unseen_mistakes(site, visitor) == set()

    remove_the_second_club(olive)
    undo_the_import(olive)
    remove_what_was_tried_out(olive)
    remove_the_junk_entry(olive, spammer)
    move_the_duel(olive)
    mend_the_closed_championship(olive)
    merge_the_duplicate(olive)
    ask_the_other_club_to_merge(olive, rex)

    eventually(lambda: not site.stale())
    found = dict(faults(visitor))
    assert not found, told(found)
    # Its fingerprint vouches for every byte, so it keeps the names that it closed with.
    assert visitor.get("/championships/spring-cup/archive.jsonl").content == archive
    assert [visitor.get(path).status_code for path in shared] == [200, 200, 200, 302]
    site.run("verify")


def unseen_mistakes(site, visitor):
    """Before the mending, the same crawl must find each one."""
    eventually(lambda: not site.stale())
    unseen = set(MISTAKES)
    for path, _, _, text in visitor.crawl(SEARCHES):
        unseen -= traces(f"{path} {text}").keys()
        if not unseen:
            break
    return unseen


def faults(visitor):
    read = []
    for path, source, status, text in visitor.crawl(SEARCHES):
        if status >= (400 if source else 500):
            yield path, f"{status}, linked from {source}"
        elif not ARCHIVE.search(path) and (found := traces(f"{path} {text}")):
            yield path, found
        if status == 200 and "Halloran" in text:
            read.append(path)
    for part in ("/duels/", "/api/v1/results/", "/search/", ".csv", ".xlsx", "as_of=", "/replay/"):
        assert any(part in path for path in read), f"The crawl read no name at {part}"


def traces(text):
    found = {what: re.search(rf"\b{word}", text, re.IGNORECASE) for what, word in MISTAKES.items()}
    return {what: text[max(0, at.start() - 60) : at.end() + 20] for what, at in found.items() if at}


def misspell_a_closed_championship_and_a_winner(olive):
    olive.upload("Sprnig Cup", SPRING)
    olive.page.get_by_role("radio", name="No, someone new").check()
    olive.press("Continue")
    olive.press("Import")
    olive.press("See the standings")
    olive.close()


def mend_the_closed_championship(olive):
    olive.visit("Sprnig Cup")
    olive.press("Edit")
    olive.fill({"Championship name": "Spring Cup"})
    olive.press("Save")
    expect(olive.page).to_have_url(re.compile("/championships/spring-cup/$"))
    olive.sees("Final standings")


def merge_the_duplicate(olive):
    olive.edit_duellist("Tex Halloran", "Merge or hide")
    olive.fill({"The other profile": "Tex Haloran"})
    olive.press("Merge the two")
    olive.visit("Spring Cup")
    rows = olive.page.locator("#standings tbody th", has_text="Tex Halloran")
    expect(rows).to_contain_text(["merged after the close"] * 2)


def import_the_wrong_file(olive):
    olive.upload("Bowling League", BOWLING)
    olive.press("Import")
    olive.sees("Bowling League is up to date")


def undo_the_import(olive):
    olive.visit("Bowling League")
    olive.press("Undo an import")
    olive.press("Undo")
    olive.sees("Kingpin Kate")
    olive.press("Undo import")


def try_things_out(olive):
    olive.found("Sandbox")
    olive.add("New circuit", {"Circuit name": "Lorem Tour"}, "Found circuit")
    olive.add("New championship", {"Championship name": "Ipsum Cup"}, "Create championship")
    olive.add("New sponsor", {"Sponsor's name": "Foobar Arms"}, "Add sponsor")
    olive.add("Add a duellist", {"Name": "Testy Testerson"}, "Add")


def remove_what_was_tried_out(olive):
    olive.open("Sandbox")
    olive.remove("club")
    for kind, name in {"circuit": "Lorem", "championship": "Ipsum", "sponsor": "Foobar"}.items():
        olive.visit(name)
        olive.remove(kind)
    olive.edit_duellist("Testy Testerson", "Remove")
    olive.press("Remove duellist")


def sign_up(spammer, name):
    spammer.visit("Summer League")
    spammer.press("Sign up")
    spammer.page.locator("main input[name=name]").fill(name)
    spammer.press("Sign up")


def let_in_a_junk_entry(olive, spammer):
    olive.open("Tin Town")
    olive.press("New championship")
    olive.follow("Season league")
    olive.fill({"Championship name": "Summer League"})
    olive.press("Create championship")
    olive.press("Open sign-up")
    sign_up(spammer, "BUY CHEAP PILLS")
    olive.press("Entrants")
    olive.press("Approve")


def remove_the_junk_entry(olive, spammer):
    olive.visit("Summer League")
    olive.press("Entrants")
    olive.page.get_by_label("Tick BUY CHEAP PILLS").check()
    olive.page.get_by_label("For the ticked").select_option(label="Withdraw")
    olive.press("Apply")
    olive.press("Remove BUY CHEAP PILLS")
    olive.press("Remove entry")
    sign_up(spammer, "Buy cheap pills!")
    spammer.sees("That name cannot be entered here")


def record_a_duel_in_the_wrong_place(olive):
    olive.add("New championship", {"Championship name": "Misfiled Cup"}, "Create championship")
    olive.press("Record a duel")
    heading = {"Duel name": "Grudge", "Round": "Quarterfinal"}
    olive.record(heading, ["Tex Haloran", "Mona Overdrive"])


def move_the_duel(olive):
    olive.visit("Misfiled Cup")
    olive.press("Grudge")
    olive.press("Move")
    olive.page.get_by_label("Championship").select_option(label="Summer League")
    olive.fill({"Round": "1"})
    olive.press("Move duel")
    expect(olive.page).to_have_url(re.compile("/duels/summer-league-1-grudge/$"))
    olive.visit("Misfiled Cup")
    olive.remove("championship")


def found_the_club_again(olive):
    olive.found("Tin Town", "Twinsburg")
    olive.sees("already")
    olive.page.get_by_label("This is a different club with the same name").check()
    olive.press("Found club")


def remove_the_second_club(olive):
    olive.menu("Clubs")
    olive.press("Tin Town", olive.page.locator("main tr", has_text="Twinsburg"))
    olive.remove("club")


def register_a_duellist_in_another_club(olive, rex):
    rex.menu("Sign in")
    rex.press("Create an account")
    rex.fill({"Username": "rex"})
    rex.fill(dict.fromkeys(("Password", "Password confirmation"), support.PASSWORD))
    rex.press("Create account")
    rex.found("Iron City")
    olive.menu("Clubs")
    olive.press("Approve")
    rex.press("Record one")
    rex.record({"Duel name": "Away Day"}, ["Mona Overdrve", "Dutch Varga"])


def ask_the_other_club_to_merge(olive, rex):
    """Rex asks, since Olive is an administrator, and needs nobody's leave."""
    rex.visit("Mona Overdrve", club="Iron City")
    rex.page.locator("summary", has_text="Edit").click()
    rex.press("Merge or hide")
    rex.fill({"The other profile": "Mona Overdrive"})
    rex.page.get_by_label("Keep the other profile's name").check()
    rex.press("Merge the two")
    rex.sees("Tin Town has been asked to agree")
    olive.menu("Duelmaster")
    olive.follow("Answer")
    olive.press("Agree and merge")
    olive.sees("The profiles are merged")
