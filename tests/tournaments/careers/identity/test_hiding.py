import io
import re
import zipfile
from itertools import product

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver
from msgspec import to_builtins
from msgspec.structs import replace

from duellists.models.careers import ResultLine
from duellists.roster.hiding import NameBlanker
from duellists.roster.name_book import NameBook
from eventlog.models import StoredEvent
from rules_engine.core.errors import Refused
from rules_engine.duel.scales.library import shipped
from tests import support
from tests.tournaments.careers.identity.conftest import ok
from tests.tournaments.championships.programmes.conftest import HEATS, Cup, refusal, sheet
from tests.tournaments.rulings.conftest import ruling
from tests.website.test_api import V1, signed_in
from tournaments.championships.archives.checking import check_archive
from tournaments.championships.circuits.models import Circuit
from tournaments.championships.entries.models import Application
from tournaments.championships.reports.models import Report
from tournaments.imports import jobs
from tournaments.imports.models import ImportJob
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.rulings.protests.models import Protest
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.models import Sponsor

NAME, FORMER, ALIAS = "Zébulon Quist", "Zeb Quist", "Quistling"
SLUG = "zeb-quist"
LEAK = re.compile("quist|bulon", re.IGNORECASE)
SHEET = support.SEASON.replace("Opener,Ada", f"Opener,{FORMER}").replace("Ada", ALIAS)
MEMORIAL = "zebulon-quist-memorial"
TYPED = f"Ask ZEBULON  quist, alias {ALIAS}."


@pytest.fixture
def planted(api, club, organizer):
    """The name is wherever a name can be put. Gives the player."""
    support.load(SHEET, rule=support.RULE)
    ok(api.patch(f"{V1}/duellists/{SLUG}/", {"name": NAME}))
    ok(api.post(f"{V1}/duellists/quistling/merge/", {"into": SLUG}))
    player = support.player(NAME)
    support.Account.objects.filter(pk=player.pk).update(username="player")
    live, entrants = f"{V1}/live/spring-final", [{"name": n} for n in (NAME, "Bo", "Cy")]
    body = {"championship": "spring", "name": "Final", "scale": "kills", "entrants": entrants}
    ok(api.post(f"{V1}/live/", body))
    play = {"play": "kill", "duellist": SLUG, "target": "bo", "note": TYPED}
    ok(api.post(f"{live}/plays/", play))
    for tap, what in enumerate(({"play": play | {"target": "cy"}}, {"undo": "tap-0000"})):
        ok(api.post(f"{live}/taps/", {"id": f"tap-000{tap}", **what}))
    ok(api.post(f"{live}/close/", {"winners": [SLUG], "reason": TYPED}))
    ok(api.post(f"{live}/taps/", {"id": "tap-late", "play": play | {"target": NAME}}))
    amended = {"duel": "spring-final", "entry": 6, "play": play | {"target": "cy"}}
    ok(ruling(api, "play_amended", reason=TYPED, **amended))
    ok(ruling(api, "warned", club="tin-town", duellist="bo", reason=TYPED))
    protest = {"duel": "spring-final", "duellist": SLUG, "grounds": TYPED}
    id = ok(signed_in(player).post(f"{V1}/protests/", protest))["id"]
    ok(api.post(f"{V1}/protests/{id}/dismiss/", {"reason": TYPED}))
    report = {"championship": "spring", "name": "R", "played_on": "2036-05-01", "note": TYPED}
    ok(signed_in(player).post(f"{V1}/reports/", report | {"sheet": sheet([NAME, "Bo"])}))
    upload = {"club": "tin-town", "championship": "Spring", "cells": SHEET}
    jobs.run_import(ok(api.post(f"{V1}/imports/", upload))["id"])
    ok(api.post(f"{V1}/championships/spring/close/"))
    cup = Cup(api, [FORMER, *"BCDEF"], HEATS, late_entry=True, approval=True)
    cup.play("Heats", [FORMER, *"BC"], "DEF")
    cup.ok(cup.post("stages/2/overrule", through=[SLUG, "b"], reason=TYPED))
    Application.objects.create(championship=cup.id, name=ALIAS, key=ALIAS.lower())
    ok(api.post(f"{V1}/circuits/", {"club": "tin-town", "name": "Tour"}))
    ok(api.post(f"{V1}/circuits/tour/legs/", {"championship": "spring"}))
    plant_in_names(api)
    return player


def plant_in_names(api):
    """Things that are named after the duellist, and so have the name in their addresses too."""
    named = {"club": "tin-town", "name": f"{NAME} Memorial", "about": TYPED}
    facts = f"{NAME} Cup,Team {NAME},{NAME} Bowl,{ALIAS} Special,{NAME} class,{NAME} Night"
    rows = "".join(f"{facts},{who},{place}\n" for place, who in enumerate((NAME, "Bo"), 1))
    support.load(f"duel,team,arena,vehicle,division,round,duellist,place\n{rows}", named["name"])
    ok(api.patch(f"{V1}/championships/{MEMORIAL}/", {"about": TYPED}))
    ok(ruling(api, "warned", duel=support.duel(f"{NAME} Cup").slug, duellist="bo", reason=TYPED))
    ok(api.post(f"{V1}/championships/{MEMORIAL}/close/"))
    ok(api.patch(f"{V1}/clubs/tin-town/", {"about": TYPED, "town": f"{ALIAS} Falls"}))
    ok(api.patch(f"{V1}/clubs/tin-town/", {"campaign": True}))
    ok(api.post(f"{V1}/circuits/", named))
    ok(api.post(f"{V1}/circuits/{MEMORIAL}/legs/", {"championship": MEMORIAL}))
    ok(api.post(f"{V1}/sponsors/", named))
    ok(api.post(f"{V1}/backings/", {"sponsor": MEMORIAL, "championship": MEMORIAL}))
    contract = ok(api.post(f"{V1}/contracts/", {"sponsor": MEMORIAL, "duellist": "bo"}))["id"]
    ok(api.post(f"{V1}/contracts/{contract}/accept/", {"starts": "2036-03-01"}))
    ok(api.post(f"{V1}/contracts/{contract}/trips/", {"day": "2036-09-02", "where": TYPED}))
    ok(api.put(f"{V1}/careers/bo/skills/", {"skills": {f"{ALIAS} Lore": 1}}))
    ok(api.patch(f"{V1}/careers/bo/", {"biography": TYPED}))
    scale = replace(shipped()["kills"], name=f"{NAME} scale")
    staged = {"club": "tin-town", "name": f"{NAME} Showdown", "scale": to_builtins(scale)}
    entrants = [{"name": "Bo", "team": f"Team {NAME}"}, {"name": "Cy"}]
    ok(api.post(f"{V1}/live/", staged | {"entrants": entrants}))


NAMED = {"championship": Championship, "duel": Duel, "circuit": Circuit, "sponsor": Sponsor}


def stand_ins(model):
    return [f"hidden-{row.id}" for row in model.objects.filter(slug__contains="quist")]


def addresses(hidden):
    """Every route that can be filled in from the planted scene, so a new one is crawled too."""
    rows = {"protest": Protest, "report": Report, "import": ImportJob, "ruling": Ruling}
    after = {kind: [*model.objects.values_list("pk", flat=True)] for kind, model in rows.items()}
    after |= {"duellist": [hidden], "club": ["tin-town"], "circuit": ["tour"], "entrie": [hidden]}
    after |= {"championship": ["spring", "cup"], "duel": ["spring-final", "spring-2-closer"]}
    after |= {"live": ["spring-final"], "round": [2], "stage": [2]}
    after |= {"career": [hidden, "bo"], "contract": [Contract.objects.get().id], "sponsor": []}
    after["duellist"].append("bo")
    for kind, model in NAMED.items():
        after[kind] += stand_ins(model)
    after["live"] += stand_ins(Duel)
    named = {"format": ["csv", "xlsx"], "what": ["standings", "lines", "results"]}
    named |= {"table": ["duellists"], "who": [hidden]}
    for _, route, *_ in extract_views_from_urlpatterns(get_resolver().url_patterns):
        path = simplify_regex(route).replace("\\", "")
        slots = re.findall(r"(\w*)/?\.?<(?:\w+:)?(\w+)>", path)
        values = [named.get(name) or after.get(word.removesuffix("s"), []) for word, name in slots]
        if not re.match("/(api/v1/(schema|docs)|admin/.*<|healthz)", path):
            yield from (re.sub("<[^>]+>", "{}", path).format(*one) for one in product(*values))
    final = support.duel("Final").id
    desk = [f"duel/{final}/change/", f"duel/{final}/amend/?entry=6", "ruling/1/change/"]
    desk.append(f"protest/{after['protest'][0]}/change/")
    yield from (f"/admin/tournaments/{page}" for page in desk)
    yield from (f"/duels/spring-final/replay/?version={version}" for version in (6, 7, 10))


def reasons(api):
    return [row["reason"] for row in ok(api.get(f"{V1}/rulings/"))["results"]]


def text_of(response):
    if not response.content.startswith(b"PK"):
        return response.content.decode(errors="ignore")
    book = zipfile.ZipFile(io.BytesIO(response.content))
    return b"".join(map(book.read, book.namelist())).decode()


@pytest.mark.usefixtures("feeds_that_end")
def test_a_hidden_name_is_on_no_page_download_or_api_reply(client, planted, organizer):
    assert NAME in client.get("/duels/spring-final/").text
    hidden = ok(signed_in(planted).post(f"{V1}/duellists/{SLUG}/hide/"))["slug"]
    assert not LEAK.search(client.get("/duels/spring-final/").text)
    # An administrator is shown all that anyone is.
    support.Account.objects.filter(pk=organizer.pk).update(is_superuser=True)
    client.force_login(organizer)
    support.summaries.catch_up()
    pages = {path: client.get(path) for path in addresses(hidden)}
    assert sum(page.status_code == 200 for page in pages.values()) > 150
    assert [path for path, page in pages.items() if LEAK.search(text_of(page))] == []
    assert [path for path, page in pages.items() if LEAK.search(str(page.headers))] == []
    for kind, model in NAMED.items():
        assert {pages[f"/{kind}s/{slug}/"].status_code for slug in stand_ins(model)} == {200}
        for row in model.objects.filter(slug__contains="quist"):
            for old in (f"/{kind}s/{row.slug}/", f"{V1}/{kind}s/{row.slug}/"):
                assert client.get(old).status_code == 404
    [memorial] = stand_ins(Championship)
    assert "Team [hidden]" in pages[f"/championships/{memorial}/"].text
    its_archive = pages[f"/championships/{memorial}/archive.jsonl"].content.splitlines()
    title = check_archive(its_archive, trust_blanked=True).name
    assert re.fullmatch(r"\[hidden] Memorial #[0-9a-f]{4}", title)
    assert not LEAK.search(support.command("standings", f"{NAME} Memorial", "--teams"))
    assert not LEAK.search(support.command("career", "Bo"))
    assert "Ask [hidden], alias [hidden]." in pages["/rulings/1/"].text

    assert (
        "[hidden]"
        in pages[f"/admin/tournaments/duel/{support.duel('Final').id}/amend/?entry=6"].text
    )
    events = "/admin/eventlog/storedevent/"
    assert client.get(f"{events}?q=uis").context["cl"].result_count == 0
    assert client.get("/admin/tournaments/ruling/?q=quistling").context["cl"].result_count == 0
    for event in StoredEvent.objects.filter(payload__icontains="quist")[:5]:
        assert not re.search(
            f"(?i)quist|{event.salt}", client.get(f"{events}{event.pk}/change/").text
        )
    assert not LEAK.search(support.command("handbook") + support.command("standings", "Spring"))
    assert not any(ok(client.get(f"{V1}/search/?q=quist")).values())
    assert ok(client.get(f"{V1}/search/?q=memorial"))["championships"]
    assert client.get("/admin/tournaments/duel/?q=uis").context["cl"].result_count == 0
    for path in (f"/duellists/{SLUG}/", f"{V1}/duellists/{SLUG}/", "/duellists/quistling/"):
        assert client.get(path).status_code == 404

    archive = pages["/championships/spring/archive.jsonl"].content.splitlines()
    with pytest.raises(Refused, match="--trust-blanked"):
        check_archive(archive)
    checked = check_archive(archive, trust_blanked=True)
    table = support.table(support.Championship.objects.get(slug="spring"))
    assert [(r.rank, r.points) for r in checked.standings] == [(r, p) for r, _, p in table]
    assert (checked.nameless, len(checked.blanked)) == (1, 4)
    support.command("verify")


def test_an_old_sheet_finds_the_duellist_and_showing_brings_all_back(client, api, season):
    client.force_login(support.player("Ada"))
    ok(ruling(api, "warned", club="tin-town", duellist="bo", reason="Rammed Ada, in Canada."))
    page = client.post("/duellists/ada/identity/hide/", follow=True)
    hidden = page.context["duellist"]
    assert reasons(api) == ["Rammed [hidden], in Canada."]
    downloaded = client.get("/championships/spring/results.csv").content
    roundless = re.sub("(?m)^[^,]*,", "", support.SEASON)
    for again in (
        support.SEASON,
        support.SEASON.replace("Ada", "Ada [ada]"),
        downloaded,
        roundless,
    ):
        preview = support.run_import(again).preview
        assert not preview.changes_anything
        assert "Ada" not in repr(preview)
    assert "hidden" in refusal(api.patch(f"{V1}/duellists/{hidden.slug}/", {"name": "Ida"}))
    assert "namesake" in refusal(api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Ada"}))
    support.load("duel,duellist\nA,Ada", "Away", "Iron City")
    assert support.duellist("Ada").slug == "ada-2"
    ok(
        ruling(
            signed_in(support.account("boss", is_superuser=True)),
            "warned",
            club="iron-city",
            duellist="ada-2",
            reason="Ada",
        )
    )
    assert reasons(api) == ["Ada", "Rammed [hidden], in Canada."]

    assert client.post(f"/duellists/{hidden.slug}/identity/show/").url == "/duellists/ada/identity/"
    assert support.table(season) == support.SEASON_TABLE
    assert reasons(api)[-1] == "Rammed Ada, in Canada."
    assert not support.run_import(downloaded).preview.changes_anything


def test_only_the_player_or_an_organizer_has_a_say(client, season, club):
    for stranger in (support.player("Bo"), support.official(club, "referee")):
        client.force_login(stranger)
        assert client.get("/duellists/ada/identity/").status_code == 403
        for verb in ("hide", "show", "unmerge"):
            assert client.post(f"/duellists/ada/identity/{verb}/").status_code == 403


def test_no_sign_up_or_merge_puts_a_name_to_a_hidden_duellist(client, api, club):
    Cup(api, ["Ada", "Adah"], HEATS, phase="open")
    hidden = ok(api.post(f"{V1}/duellists/ada/hide/"))["slug"]
    page = client.post("/championships/cup/sign-up/", {"name": "Ada"})
    assert "cannot be entered" in page.text
    merge = f"{V1}/duellists/{{}}/merge/".format
    assert "other way round" in refusal(api.post(merge(hidden), {"into": "adah"}))
    ok(api.post(merge("adah"), {"into": hidden}))
    assert not support.Duellist.objects.filter(hidden=False)


def test_a_hidden_duellist_is_not_offered_as_one_of_two_namesakes(client, api, club):
    Cup(api, ["Bo"], HEATS, phase="open")
    for _ in range(2):
        ok(api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Ada", "namesake": True}))
    hidden = ok(api.post(f"{V1}/duellists/ada/hide/"))["slug"]
    page = client.post("/championships/cup/sign-up/", {"name": "Ada"}).text
    assert (hidden in page, "cannot be entered" in page) == (False, True)
    assert client.post("/championships/cup/sign-up/", {"name": "Ada [ada-2]"}).status_code == 302


@pytest.mark.parametrize(
    ("name", "typed", "shown"),
    [
        ("Zoë", "ZOE, Zoe\u0308's and Zoey", "[hidden], [hidden]'s and Zoey"),
        ("Jo O'Hara", "Straße: jo\no\u2019hara!", "Straße: [hidden]!"),
        ("山田", "これは山田です", "これは[hidden]です"),
        ("A+ (x)", "AA (x) a+ (x)", "AA (x) [hidden]"),
        ("Hidden", "[hidden] hidden", "[hidden] [hidden]"),
    ],
)
def test_a_whole_name_is_blanked_however_it_is_typed(name, typed, shown):
    assert NameBlanker(lambda: name)(typed) == shown


@pytest.fixture
def memorial(api, club):
    """Its address, once Jane's name is hidden."""
    sheet = "duel,duellist,team,place\nCup,Jane Realname,Team Jane Realname,1\nCup,Bo,Reds,2"
    id = support.load(sheet, "Jane Realname Memorial").id
    about = {"about": "For Jane Realname."}
    ok(api.patch(f"{V1}/championships/jane-realname-memorial/", about))
    ok(api.post(f"{V1}/duellists/jane-realname/hide/"))
    return f"championships/hidden-{id}"


def test_what_comes_back_with_a_blank_keeps_the_name_behind_it(api, client, memorial):
    shown = ok(api.get(f"{V1}/{memorial}/"))
    assert (shown["name"], shown["about"]) == ("[hidden] Memorial", "For [hidden].")
    ok(api.patch(f"{V1}/{memorial}/", {"name": shown["name"], "about": "To [hidden], with love."}))
    stored = Championship.objects.get()
    assert stored.name == "Jane Realname Memorial"
    assert stored.about == "To Jane Realname, with love."
    downloaded = client.get(f"/{memorial}/results.csv").content
    assert b"Team [hidden]" in downloaded
    assert not support.run_import(downloaded, stored.id).preview.changes_anything


def test_two_teams_that_are_named_after_hidden_duellists_stay_two(api, client, club):
    rows = ["Ada,Team Ada,1", "Cy,Team Ada,1", "Bo,Team Bo,2", "Di,Team Bo,2"]
    sheet = "duel,duellist,team,place\n" + "\n".join(f"Cup,{row}" for row in rows)
    spring = support.load(sheet, "Spring")
    for slug in ("ada", "bo"):
        ok(api.post(f"{V1}/duellists/{slug}/hide/"))
    now, then = (
        support.csv_rows(client.get(f"/championships/spring/teams.csv{query}").content)
        for query in ("", f"?as_of={support.position()}")
    )
    assert (len(now), then) == (3, now)
    assert not re.search("Ada|Bo", str(now))
    downloaded = client.get("/championships/spring/results.csv").content
    assert not support.run_import(downloaded, spring.id).preview.changes_anything
    winners = next(cell for cell in now[1] if "[hidden]" in cell)
    support.load(f"duel,duellist,team,place\nBowl,Cy,{winners},1\nBowl,Di,,2", "Spring")
    assert set(ResultLine.objects.values_list("team", flat=True)) == {"", "Team Ada", "Team Bo"}
    ok(api.post(f"{V1}/duellists/cy/hide/"))
    assert not support.run_import(downloaded, spring.id).preview.changes_anything


def test_an_address_that_was_cut_in_the_middle_of_the_name_moves_too(api, client, club):
    support.load(
        "duel,duellist\nCup,Jane Realname\nCup,Bo", "The Eleventh Annual Big Jane Realname"
    )
    duel = support.duel("Cup")
    assert duel.slug == "the-eleventh-annual-big-jane-realna-cup"
    ok(api.post(f"{V1}/duellists/jane-realname/hide/"))
    assert "realna" not in client.get(f"{V1}/duels/").text
    assert client.get(f"/duels/{duel.slug}/").status_code == 404
    assert "realna" not in client.get(f"/duels/hidden-{duel.id}/").text
    assert ok(client.get(f"{V1}/duels/hidden-{duel.id}/"))["name"] == "Cup"


def test_a_blank_cannot_be_made_to_give_up_its_name(api, memorial):
    for guess in ("For J[hidden].", "x[hidden]x"):
        assert ok(api.patch(f"{V1}/{memorial}/", {"about": guess}))["about"] == guess


def test_a_refusal_does_not_quote_a_hidden_name(api, memorial):
    ok(api.post(f"{V1}/{memorial}/close/"))
    duel = {"championship": memorial.partition("/")[2], "name": "Late"}
    said = refusal(api.post(f"{V1}/duels/", duel | {"sheet": sheet(["Bo", "Cy"])}))
    assert ("closed" in said, "Realname" in said) == (True, False)


def test_a_strangers_guess_is_neither_blanked_nor_found(client, memorial):
    assert "Jane Realname" in client.get("/search/?q=Jane Realname").text
    assert "Memorial" not in client.get("/search/?q=Jane Realname").text
    hidden = support.Duellist.objects.get(hidden=True)
    away = support.load(f"duel,duellist\nA,[{hidden.slug}]\nA,Cy", "Away", "Iron City")
    with pytest.raises(Refused, match="No duellist has the slug"):
        support.load("duel,duellist\nB,[jane-realname]", "Away", "Iron City")
    name_book = NameBook(away.club_id, away.id)
    guesses = ["Jane Realname", "Jane Realname [jane-realname]"]
    assert name_book.ids_of(guesses) == set()
    support.load("duel,duellist,team\nC,Jane Realname,Team Jane Realname", "Away", "Iron City")
    assert "Team Jane Realname" in client.get("/championships/away/").text


@pytest.mark.parametrize("name", ["Kills", "Kill", "a", "Car", "1"])
def test_our_own_words_are_left_alone(client, api, club, name):
    entrants = [{"name": one} for one in (name, "Bo", "Cy")]
    duel = {"club": "tin-town", "name": "Final", "scale": "kills", "entrants": entrants}
    slug = ok(api.post(f"{V1}/live/", duel))["slug"]
    ok(api.post(f"{V1}/live/{slug}/plays/", {"play": "kill", "duellist": "bo", "target": "cy"}))
    ok(ruling(api, "warned", duel=slug, duellist="bo", reason="Rude."))
    pages = [f"/duels/{slug}/", f"{V1}/live/{slug}/", "/rulings/1/", "/handbook/"]
    ok(api.post(f"{V1}/duellists/{support.duellist(name).slug}/hide/"))
    for page in map(client.get, pages):
        assert (page.status_code, "[hidden]" in page.text) == (200, False)
