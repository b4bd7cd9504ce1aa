import pytest
from django.template.loader import render_to_string
from django.test import Client

from eventlog import summaries
from eventlog.operations import OPERATOR
from rules_engine.vehicles.fighting import fighting
from rules_engine.vehicles.stock import stock
from tests import support
from tests.tournaments.championships.programmes.conftest import CUP, Cup, refusal
from tests.website.test_api import V1, signed_in
from tournaments.garages.choices import choices

SECRET = "Zephyr - compact, medium plant, 4 HD tires, RL front. F20, R9, L9, B9, T0, U0."
HORN = SECRET + " Klaxon ($50, 5 lb, 0 spaces)."
STAGES = [
    {"name": "Heats", "setting": {"division": "Div. 10"}},
    {"name": "Final", "setting": {"division": "5"}},
]
CARS = "/championships/cup/entrants/ada/cars/"


@pytest.fixture
def cup(club, organizer):
    return Cup(signed_in(organizer), ["Ada", "Bo"], STAGES)


@pytest.fixture
def ada(cup):
    return support.player("Ada")


def browser(account):
    client = Client()
    client.force_login(account)
    return client


def keep(api, text=SECRET, duellist="ada"):
    return api.post(f"{V1}/designs/", {"duellist": duellist, "text": text})


def submit(api, division="10", **body):
    return api.post(f"{CUP}/cars/", {"duellist": "ada", "division": division} | body)


def judge(cup, division="10", **body):
    return cup.post("cars/verdict", duellist="ada", division=division, **body)


def mark(cup):
    return cup.get("entries")["results"][0]["car"]


def test_stock_cars_and_trying_a_design_need_no_account_and_store_nothing(client, db):
    assert "Katana 2036" in client.get("/vehicles/").text
    assert "printed $6,334" in client.get("/vehicles/stock/imp/").text
    assert client.get(f"{V1}/stock-cars/imp/").json()["design"]["cost"] == 5734
    tried = client.post("/vehicles/try/", {"text": SECRET, "division": "2", "step": "save"})
    assert "too much for Division 2" in tried.text
    assert "No body is given" in client.post("/vehicles/try/", {"text": "blimp"}).text
    assert support.position() == 0


def test_a_design_can_be_built_from_lists(client, db):
    builder = client.get("/vehicles/try/").context["form"].builder
    data = {f.html_name: f.initial or getattr(f.field, "choices", [[""]])[0][0] for f in builder}
    data |= {"build-weapon0": "machine gun", "build-count0": "2 linked", "step": "build"}
    data |= {"build-extras": ["ram plate"], "build-treatments": ["radial"]}
    report = client.post("/vehicles/try/", data).context["form"].shown.report
    assert "4 heavy-duty radial tires, driver, 2 linked MGs front. Armor: F10 (ram" in report.text
    assert (report.problems, report.unknown, report.notes) == ([], [], [])


def test_a_player_sees_the_figures_then_saves_changes_and_scraps(ada):
    client, new = browser(ada), "/duellists/ada/garage/new/"
    assert 'value="save"' not in client.get(new).text
    before, typed = support.position(), {"text": SECRET + " Klaxon."}
    form = client.post(new, typed | {"step": "check"}).context["form"]
    assert support.position() == before
    typed |= {field.name: "2" for field in form.unfigured["Klaxon"]} | {"step": "save"}
    page = client.post(new, typed).url
    assert "[Klaxon] ($2, 2 lb, 2 spaces)" in client.get(page).text
    change = {"text": SECRET.replace("Zephyr", "Gale"), "step": "save", "version": 1}
    assert [client.post(f"{page}edit/", change).status_code for _ in range(2)] == [302, 409]
    assert "Gale" in client.get("/duellists/ada/garage/").text
    assert "Room for a car" in client.post(f"{page}scrap/", follow=True).text


def test_a_garage_is_closed_to_rivals_and_referees(club, cup, ada):
    id = keep(signed_in(ada)).json()["id"]
    assert len(cup.ok(cup.api.get(f"{V1}/designs/?duellist=ada"))["results"]) == 1
    for account in (support.player("Bo"), support.official(club, "referee")):
        api, path = signed_in(account), f"{V1}/designs/{id}/"
        tries = api.get(path), api.put(path, {"text": HORN}), api.delete(path)
        assert [answer.status_code for answer in tries] == [404] * 3
        assert (keep(api).status_code, api.get(f"{V1}/designs/?duellist=ada").status_code) == (
            403,
            403,
        )
        assert "Zephyr" not in browser(account).get("/duellists/ada/garage/").text


def test_a_referee_passes_amends_or_swaps(cup, ada):
    api = signed_in(ada)
    assert "Division 10, Division 5" in refusal(submit(api, "15", text=SECRET))
    assert submit(signed_in(support.player("Bo")), text=SECRET).status_code == 403
    submit(api, choice="garage:" + keep(api, HORN).json()["id"])
    assert api.post(f"{CUP}/cars/verdict/", {"duellist": "ada"}).status_code == 403
    assert refusal(judge(cup)) == "Either allow or strike “Klaxon”."
    assert judge(cup, allowed=["Klaxon"], version=0).status_code == 409
    assert (judge(cup, allowed=["Klaxon"]).json()["car"], mark(cup)) == ("passed", "passed")
    struck = judge(cup, struck=["Klaxon"]).json()
    assert (struck["car"], struck["design"]["unknown"]) == ("amended", [])
    assert "Klaxon" in struck["replaced"]
    submit(api, "5", choice="stock:spitfire")
    assert mark(cup) == "amended"
    assert "too much for Division 5" in refusal(judge(cup, "5"))
    assert judge(cup, "5", note="By agreement").json()["car"] == "passed"
    assert (judge(cup, "5", stock="killer-kart").json()["car"], mark(cup)) == ("stock", "stock")
    assert (submit(api, "5", text=SECRET).json()["car"], mark(cup)) == ("", "")
    support.command("verify")


def test_check_in_on_the_pages(club, cup, ada, organizer):
    player, referee = browser(ada), browser(support.official(club, "referee"))
    browser(organizer).post("/championships/cup/car-limits/", {"banned": ["RL"]})
    assert "Banned: rocket launcher" in player.get("/championships/cup/programme/").text
    sent = player.post(f"{CARS}submit/?division=10", {"text": HORN, "step": "save"}, follow=True)
    assert "This event bans the rocket launcher" in sent.text
    assert "To check" in referee.get("/championships/cup/entrants/").text
    check = f"{CARS}check/?division=10"
    assert player.get(check).status_code == 403
    assert "say why in the note" in referee.post(check, {"version": 1, "part0": "allowed"}).text
    amended = {"text": SECRET.replace("RL", "MG"), "step": "save", "version": 1}
    referee.post(f"{CARS}amend/?division=10", amended)
    assert mark(cup) == "amended"
    referee.post(f"{CARS}check/?division=5", {"version": 0, "stock": "killer-kart", "swap": 1})
    assert "Killer Kart" in player.get(CARS).text


def test_designs_are_hidden_until_the_championship_closes(club, cup, ada):
    keep(signed_in(ada), SECRET.replace("Zephyr", "Unsent"))
    submit(cup.api, text=HORN)
    judge(cup, struck=["Klaxon"], note="Whisper")
    sheet = [{"name": "Ada", "place": 1}, {"name": "Bo", "place": 2}]
    cup.ok(cup.record("Heats", "Heat A", "", sheet=sheet))
    viewers = Client(), browser(support.player("Bo")), browser(support.official(club, "scorer"))
    paths = [CARS, "/championships/cup/entrants/", f"{CUP}/cars/", "/duellists/ada/garage/"]

    def seen():
        summaries.catch_up()
        assert "Zephyr" in browser(ada).get(CARS).text
        return [viewer.get(path).text for viewer in viewers for path in paths]

    assert "Zephyr" not in "".join(seen())
    cup.ok(cup.post("close"))
    pages = seen()
    assert ["Zephyr" in page for page in pages] == [True, True, True, False] * 3
    pages.append(Client().get("/championships/cup/archive.jsonl").getvalue().decode())
    assert not any(word in "".join(pages) for word in ("Unsent", "Klaxon", "Whisper"))
    assert "closed" in refusal(submit(cup.api, text=SECRET))


def test_the_console_is_offered_what_its_caller_may_see(club, cup, ada):
    keep(cup.api, SECRET.replace("Zephyr", "Spare"))
    submit(cup.api, text=SECRET), judge(cup), submit(cup.api, "5", choice="stock:imp")
    cup.ok(cup.record("Heats", "Heat A", "", sheet=[{"name": "Ada", "place": 1}]))

    def offered(caller):
        return [c.label for c in choices(support.duel("Heat A"), support.duellist("Ada"), caller)]

    first = "Naginata Spike (stock)"
    assert offered(OPERATOR)[:3] == ["Zephyr (checked in)", "Spare (garage)", first]
    scorer = support.official(club, "scorer")
    assert offered(support.caller(scorer))[:2] == ["Zephyr (checked in)", first]
    assert offered(support.caller(support.player("Bo")))[0] == first


def test_a_garage_follows_a_merge_and_blanks_a_hidden_name(cup):
    cup.ok(cup.api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Addie"}))
    keep(cup.api, "Ada Special - van, Ada horn", "addie")
    submit(cup.api, text="Ada Special - van, Ada horn")
    cup.ok(cup.api.post(f"{V1}/duellists/addie/merge/", {"into": "ada"}))
    slug = cup.ok(cup.api.post(f"{V1}/duellists/ada/hide/"))["slug"]
    for path in (f"{V1}/designs/?duellist={slug}", f"{CUP}/cars/"):
        answer = cup.api.get(path)
        assert answer.json()["results"][0]["design"]["name"] == "[hidden] Special"
        assert "Ada" not in answer.text


def test_a_record_sheet_shows_what_is_left():
    left = {"armor.front": 0, "ammo.0": 7}
    context = {"vehicle": fighting(stock().designs["killer-kart"]), "left": left}
    sheet = support.markup(render_to_string("garages/_record_sheet.html", context))
    assert "front 0;" in sheet
    assert 'data-key="ammo.0"><span>Shots <b>7</b>/20' in sheet
    assert sheet.count('class="lost"') == 5 + 13
