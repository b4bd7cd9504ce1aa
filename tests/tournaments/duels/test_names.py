"""Wherever a name is typed, a newcomer who looks like someone is asked about."""

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from duellists.models.roster import Duellist, Spelling
from duellists.roster.name_book import NameBook
from duellists.roster.operations import register_duellist
from duellists.roster.projection import DUELLIST
from duellists.roster.spellings import Spellings
from eventlog.operations import OPERATOR, operation
from eventlog.verifying import verify
from rules_engine.championship.programmes.programme import Phase, Programme
from tests import support
from tests.website.test_api import V1, signed_in
from tournaments.careers.identity.operations import hide_name
from tournaments.championships.circuits.operations import found_circuit, set_leg
from tournaments.championships.operations import create_championship
from tournaments.results.models.duels import Duel

TEX, TYPO = "Tex Halloran", "Tex Haloran"
YES, NO = f"Yes, {TEX}", "No, someone new"
SPRING, CUP = "/championships/spring/", "/championships/cup/"
SHEET = {"duel": "Gala", "kind": "arena", "date": "2036-05-01"}
SHEET |= {"duellist_0": "Cy", "place_0": "1", "duellist_1": TYPO, "place_1": "2"}
LIVE = {"duel": "Gala", "kind": "arena", "scale": "kills", "entrants": f"Cy\n{TYPO} / Reds"}
LIKE_TEX = [{"slug": "tex-halloran", "name": TEX, "club": "tin-town", "described": TEX}]


@pytest.fixture(autouse=True)
def tex(club, season):
    return register_duellist(OPERATOR, club=club.id, name=TEX)


def browser(account):
    client = Client()
    client.force_login(account)
    return client


@pytest.fixture
def boss(organizer):
    return browser(organizer)


def open_cup(club, **programme):
    create_championship(
        OPERATOR, club=club.id, name="Cup", programme=Programme(**programme), phase=Phase.OPEN
    )


def press(client, page, label):
    """Sends the form as the page now shows it, by the button with this label."""
    soup = BeautifulSoup(page.text, "html.parser")
    button = next(one for one in soup("button") if one.text == label)
    form, data = button.find_parent("form"), {}
    for field in form.select("input:not([type=checkbox], [type=file]), input[checked]"):
        data[field.get("name", "")] = field.get("value", "on" if field.has_attr("checked") else "")
    data |= {field["name"]: field.text.removeprefix("\n") for field in form("textarea")}
    data |= {one.find_parent("select")["name"]: one["value"] for one in form.select("[selected]")}
    data[button["name"]] = button["value"]
    return client.post(form.get("action") or page.request["PATH_INFO"], data)


def questions(page):
    return [one.text for one in BeautifulSoup(page.text, "html.parser").select("#questions b")]


def texes():
    return [one.name for one in Duellist.objects.filter(name__startswith="Tex")]


def entered(client, path):
    return [name for name in (TYPO, TEX) if name in client.get(path).text]


@pytest.mark.parametrize(("label", "meant"), [(YES, TEX), (NO, TYPO)])
@pytest.mark.parametrize(
    ("path", "typed", "shown_at"),
    [
        (f"{SPRING}duels/new/", SHEET, None),
        ("/clubs/tin-town/duels/new/", SHEET, None),
        ("/duels/spring-1-opener/correct/", SHEET, None),
        (f"{SPRING}duels/live/", LIVE, None),
        (f"{SPRING}entrants/add/", {"names": f"Cy\n{TYPO}"}, f"{SPRING}entrants/"),
        ("/clubs/tin-town/duellists/new/", {"name": TYPO}, ""),
    ],
)
def test_a_page_asks_first_and_one_tap_settles_it(boss, path, typed, shown_at, label, meant):
    before = support.position()
    page = boss.post(path, typed)
    assert (questions(page), support.position()) == (
        [f"Is “{TYPO}” the same duellist as {TEX}?"],
        before,
    )
    done = press(boss, page, label)
    assert done.status_code == 302
    assert set(texes()) == {TEX, meant}
    if shown_at != "":
        assert entered(boss, shown_at or done.url) == [meant]


def test_answers_are_kept_and_can_be_changed_while_others_wait(boss, club):
    register_duellist(OPERATOR, club=club.id, name="Zoë")
    page = boss.post(f"{SPRING}entrants/add/", {"names": f"{TYPO}\nZoe"})
    page = press(boss, page, NO)
    assert questions(page) == ["Is “Zoe” the same duellist as Zoë?"]
    page = press(boss, press(boss, page, "Change"), YES)
    assert press(boss, page, "Yes, Zoë").status_code == 302
    assert Duellist.objects.count() == 5


def test_a_long_list_can_be_called_new_at_once(boss):
    boss.post(f"{SPRING}entrants/add/", {"names": "\n".join(f"Driver {n}" for n in range(25))})
    page = boss.post(
        f"{SPRING}entrants/add/", {"names": "\n".join(f"Drivr {n}" for n in range(25))}
    )
    assert (len(questions(page)), "5 more questions" in page.text) == (20, True)
    press(boss, page, "They are all new")
    assert Duellist.objects.count() == 54


def test_someone_on_the_same_sheet_is_not_offered(boss):
    assert boss.post(f"{SPRING}duels/new/", SHEET | {"duellist_0": TEX}).status_code == 302


def test_an_answer_that_was_not_offered_is_asked_again(boss):
    assert questions(boss.post(f"{SPRING}duels/new/", SHEET | {f"is:{TYPO}": "Ada"}))


def test_a_file_that_was_sent_with_the_form_survives_the_question(boss):
    own = SimpleUploadedFile("ours.toml", b'name = "Ours"\nlines = [{play = "kill", points = 7}]')
    press(boss, boss.post(f"{SPRING}duels/live/", LIVE | {"scale_file": own}), YES)
    assert Duel.objects.get(name="Gala").scale_name == "Ours"


def test_a_namesake_in_the_circuit_is_offered_with_their_club(boss, club, season):
    away = support.load("duel,duellist,place\nA,Mona Quill,1\nA,Rex,2", "Away", "Rust City")
    circuit = found_circuit(OPERATOR, club=club.id, name="Tour")
    set_leg(OPERATOR, circuit=circuit, championship=away.id)
    page = boss.post(f"{SPRING}duels/new/", SHEET | {"duellist_1": "Mona Quill"})
    press(boss, page, "Yes, Mona Quill of Rust City")
    assert support.duellist("Mona Quill").club.name == "Rust City"
    assert (4, "Mona Quill", "3") in support.table(season)


def test_a_player_is_asked_and_so_is_the_organizer_who_confirms(boss):
    player = browser(support.player("Cy"))
    report = press(player, player.post(f"{SPRING}report/", SHEET), NO).url
    assert player.post(report).status_code == 403
    assert questions(boss.post(f"{report}amend/", SHEET))
    press(boss, boss.post(report), YES)
    assert (texes(), entered(boss, support.duel("Gala").get_absolute_url())) == ([TEX], [TEX])


def test_a_visitor_who_signs_up_is_asked(client, boss, club):
    open_cup(club)
    press(client, client.post(f"{CUP}sign-up/", {"name": TYPO}), YES)
    press(boss, boss.get(f"{CUP}entrants/"), "Approve")
    assert entered(client, f"{CUP}entrants/") == [TEX]


def test_a_visitor_learns_nothing_of_a_hidden_name(client, club, tex):
    open_cup(club)
    hide_name(OPERATOR, duellist=tex)
    assert client.post(f"{CUP}sign-up/", {"name": TYPO}).status_code == 302


@pytest.mark.parametrize(("label", "meant"), [(TEX, TEX), ("someone new", TYPO)])
def test_the_organizer_says_whom_a_sign_up_means(boss, organizer, club, label, meant):
    open_cup(club, approval=True)
    api = signed_in(organizer)
    api.post(f"{V1}{CUP}entries/sign-up/", {"name": TYPO})
    assert api.get(f"{V1}{CUP}applications/").json()["results"][0]["like"] == LIKE_TEX
    press(boss, boss.get(f"{CUP}entrants/"), f"Approve as {label}")
    assert entered(boss, f"{CUP}entrants/") == [meant]


LINES = [{"duellist": "cy", "place": 1}, {"name": TYPO, "place": 2}]
GALA = {"championship": "spring", "name": "Gala", "played_on": "2036-05-01"}
ENTER = {"play": "enter", "duellist": TYPO}


@pytest.fixture
def api(organizer):
    api = signed_in(organizer)
    duel = {"club": "tin-town", "name": "Now", "scale": "kills", "entrants": [{"name": "Ada"}]}
    api.post(f"{V1}/live/", duel)
    return api


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("post", "/duellists/", {"club": "tin-town", "name": TYPO}),
        ("post", "/duels/", GALA | {"sheet": LINES}),
        ("put", "/duels/spring-1-opener/", GALA | {"sheet": LINES}),
        ("post", "/live/", GALA | {"scale": "kills", "entrants": [{"name": TYPO}]}),
        ("post", "/live/now/plays/", ENTER),
        ("post", "/live/now/taps/", {"id": "tap-00001", "play": ENTER}),
        ("post", f"{CUP}entries/", {"names": [TYPO]}),
        ("post", f"{CUP}entries/sign-up/", {"name": TYPO}),
    ],
)
def test_the_api_makes_the_newcomer_and_reports_the_likeness(api, club, method, route, body):
    open_cup(club)
    answer = getattr(api, method)(V1 + route, body).json()
    assert answer["likenesses"] == [{"name": TYPO, "like": LIKE_TEX}]
    assert texes() == [TEX, TYPO]


def test_a_report_by_the_api_tells_both_the_player_and_the_organizer(api):
    sent = signed_in(support.player("Cy")).post(f"{V1}/reports/", GALA | {"sheet": LINES}).json()
    confirmed = api.post(f"{V1}/reports/{sent['id']}/confirm/", {}).json()
    assert sent["likenesses"] == confirmed["likenesses"] == [{"name": TYPO, "like": LIKE_TEX}]


def test_a_tap_that_asks_stores_nothing_until_it_is_answered(api):
    tap = {"id": "tap-00001", "ask": True, "play": ENTER}
    assert api.post(f"{V1}/live/now/taps/", tap).json()["outcome"] == "asked"
    assert texes() == [TEX]
    api.post(f"{V1}/live/now/plays/", {"play": "enter", "duellist": TEX})
    assert api.post(f"{V1}/live/now/taps/", tap).json()["outcome"] == "stored"


@operation
def remember(writer, club, name, duellist):
    writer.lock(DUELLIST.stream(duellist))
    name_book = NameBook(club, None)
    Spellings(name_book).remember(name, duellist)
    writer.save(*name_book.respelt)
    return duellist


def test_a_remembered_spelling_is_listed_and_can_be_forgotten(boss, api, club, tex):
    for name in (TYPO, "Texx"):
        remember(OPERATOR, club.id, name, tex)
    press(boss, boss.get("/clubs/tin-town/spellings/"), "Forget")
    left = api.get(f"{V1}/clubs/tin-town/spellings/").json()["results"]
    assert left == [{"name": "Texx", "duellist": "tex-halloran"}]
    api.post(f"{V1}/clubs/tin-town/spellings/forget/", left[0])
    assert (Spelling.objects.count(), verify().faults) == (0, [])


def test_a_hidden_duellists_spellings_are_not_listed(boss, club, tex):
    remember(OPERATOR, club.id, TYPO, tex)
    hide_name(OPERATOR, duellist=tex)
    assert TYPO not in boss.get("/clubs/tin-town/spellings/").text
