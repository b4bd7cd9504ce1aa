import io

from django.test import Client
from msgspec.structs import replace
from rest_framework.test import APIClient

from eventlog import store, summaries
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.duel.arena import actions
from rules_engine.duel.dice import Answer
from rules_engine.vehicles.stock import stock_design
from tests import support
from tests.website.arena.conftest import FIGHT, LIVE, PAGE, WORKED, begin, field, first_hit, play
from tests.website.test_api import V1, signed_in
from tournaments.championships.archives.checking import check_archive
from tournaments.duels.arena import operations
from tournaments.results.projections.duels import DUEL

ADAS = ("Killer Kart", "left armor takes", "driver being hit", "Table custom", "machine gun: shots")
BOS = ("Sargasso", "sustained fire", "The reflex roll: 1d → <b>5")
PATHS = [
    *(f"{PAGE}/{page}" for page in ("", "arena/", "plays/", "replay/", "projector/", "paper/")),
    *(f"{LIVE}/{route}" for route in ("", "plays/", "timeline/")),
    f"{FIGHT}/",
    f"{FIGHT}/actions/",
    f"{V1}/duels/spring-final/",
    "/championships/spring/",
]


def seen(client, paths=PATHS):
    summaries.catch_up()
    pages = [client.get(path) for path in paths]
    assert {page.status_code for page in pages} == {200}
    text = "".join(page.content.decode() for page in pages)
    return {secret for secret in (*ADAS, *BOS, "Ram damage") if secret in text}


def test_each_viewer_sees_only_their_own_until_the_championship_closes(api, referee, told):
    public, ada = Client(), Client()
    ada.force_login(support.player("Ada"))
    assert (seen(public), seen(ada)) == (set(), {*ADAS})
    assert seen(referee) == {*ADAS, *BOS, "Ram damage"}
    [kart, _] = sorted(public.get(f"{FIGHT}/").json()["vehicles"], key=lambda car: car["name"])
    assert [kart[f] for f in ("speed", "handling", "vehicle", "figures", "may")] == [
        45,
        -3,
        *[None] * 3,
    ]
    assert b"The machine gun hits for 3." in public.get(f"{PAGE}/arena/").content

    api.post(f"{FIGHT}/drop-action/")
    assert api.post(f"{LIVE}/close/", {}).status_code == 200
    downloads = [f"{PAGE}/sheet.csv", "/championships/spring/results.csv", "/duellists/ada/"]
    assert seen(public, PATHS + downloads) == set()
    assert public.get(f"{V1}/championships/spring/archive/").status_code == 404

    summaries.catch_up()
    assert api.post(f"{V1}/championships/spring/close/", {}).status_code == 200
    assert seen(public, [f"{PAGE}/arena/"]) == {*ADAS, *BOS}
    archive = public.get(f"{V1}/championships/spring/archive/").content
    assert [row.name for row in check_archive(io.BytesIO(archive)).standings] == ["Bo", "Ada"]
    assert verify().faults == []


def test_a_lone_duel_is_revealed_when_it_ends_and_hidden_if_it_is_reopened(api, client, club):
    duel = play(field(begin(club.id, None)), WORKED[:2])
    page, live = [f"{duel.get_absolute_url()}arena/"], f"{V1}/live/{duel.slug}"
    assert seen(client, page) == set()
    api.post(f"{live}/close/", {})
    assert "Sargasso" in seen(client, page)
    api.post(f"{live}/reopen/", {"reason": "Too soon"})
    assert seen(client, page) == set()


def test_every_step_replays_and_a_flag_gives_no_reason_away(api, client, told):
    ruling = {"kind": "play_voided", "duel": told.slug, "entry": first_hit(told), "reason": "Why"}
    api.post(f"{V1}/rulings/", ruling)
    operations.drop_depth(OPERATOR, duel=told.id)
    steps = range(1, store.version(DUEL, told.id) + 1)
    assert seen(client, [f"{V1}/duels/spring-final/replay/?version={n}" for n in steps]) == set()
    doubts = {one["doubt"] for one in client.get(f"{LIVE}/timeline/").json()["results"]}
    flag = "This no longer makes sense. The action that made it would now go differently."
    assert doubts == {"", flag}
    assert not any(one["doubt"] for one in client.get(f"{FIGHT}/actions/").json()["results"])


def test_a_player_can_protest_and_learns_nothing_by_it(api, client, fought):
    api.post(f"{LIVE}/close/", {})
    client.force_login(player := support.player("Ada"))
    assert seen(client, [f"{PAGE}/protest/"]) == set()
    protest = {"duel": fought.slug, "duellist": "ada", "entry": first_hit(fought), "grounds": "No"}
    assert signed_in(player).post(f"{V1}/protests/", protest).status_code == 201


def test_a_hidden_name_is_blanked_in_notes_and_in_a_vehicles_name(api, referee, fielded):
    design = replace(stock_design("imp"), model="Ada Special")
    operations.field_vehicle(OPERATOR, duel=fielded.id, duellist="bo", design=design)
    operations.act(OPERATOR, duel=fielded.id, action=actions.Start("bo"), rolls=[Answer(1)])
    operations.act(OPERATOR, duel=fielded.id, action=actions.State("bo", {"plant": 1}, "Ada asked"))
    api.post(f"{V1}/duellists/ada/hide/", {})
    shown = [referee.get(f"{PAGE}/{page}/").content for page in ("referee", "arena")]
    api.post(f"{LIVE}/close/", {})
    summaries.catch_up()
    api.post(f"{V1}/championships/spring/close/", {})
    for path in (f"{FIGHT}/actions/", f"{V1}/championships/spring/archive/"):
        shown.append(APIClient().get(path).content)
    for text in shown:
        assert b"[hidden] Special" in text
        assert b"[hidden] asked" in text
        assert b"Ada" not in text
