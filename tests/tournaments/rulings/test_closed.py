"""A ruling on a closed championship reopens it, and closes it again."""

from datetime import date

import pytest

from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.people.sponsors import Backed
from tests import support
from tests.tournaments.rulings.conftest import V1, desk, ruling
from tests.tournaments.sponsors.conftest import acme  # noqa: F401
from tests.tournaments.sponsors.test_options import sign
from tests.website.test_api import signed_in
from tournaments.championships.archives.checking import check_archive
from tournaments.championships.closing import close_championship
from tournaments.results.models.championships import Championship
from tournaments.results.models.rulings import Ruling
from tournaments.results.models.standings import Standing
from tournaments.rulings import operations
from tournaments.rulings.protests.models import Protest
from tournaments.sponsors.operations import back

SPRING = f"{V1}/championships/spring"
PAGE = "/championships/spring/"
DISQUALIFY_BO = {"duel": "spring-2-closer", "duellist": "bo"}


@pytest.fixture
def closed(season):
    close_championship(OPERATOR, championship=season.id)
    support.table(season)
    return Championship.objects.get()


def champions():
    support.table(Championship.objects.get())
    return [row.name for row in Standing.titles()]


def register():
    return [row.decision for row in Ruling.listed().order_by("number")]


def moves(preview, table):
    changes = [change for change in preview["changes"] if change["table"] == table]
    return {c["name"]: (*c["before"].values(), *c["after"].values()) for c in changes}


def test_a_referee_upholds_a_protest_in_one_step(client, closed, referee):
    first = client.get(f"{PAGE}archive.jsonl").content
    protest = {"duel": "spring-2-closer", "duellist": "ada", "grounds": "Overweight"}
    id = signed_in(support.player("Ada")).post(f"{V1}/protests/", protest).json()["id"]
    closer = support.duel("Closer")
    address = desk(closer, "disqualify", f"?protest={id}")
    assert address in client.get(desk(closer, query=f"?protest={id}")).text

    done = support.rule_at_desk(client, address, duellist=support.duellist("Bo").id)
    assert "Spring is closed again." in done.text
    assert register() == ["Spring is reopened for ruling 2", "Bo is disqualified from Closer"]
    assert (Protest.objects.get().ruling, champions()) == (2, ["Ada"])
    archive = check_archive(client.get(f"{PAGE}archive.jsonl").content.splitlines())
    assert archive.fingerprint == Championship.objects.get().fingerprint != closed.fingerprint
    assert [row.name for row in archive.standings] == ["Ada", "Cy", "Bo"]
    assert client.get(f"{PAGE}archive.jsonl?before_ruling=2").content == first
    assert f"?as_of={support.position()}" in client.get("/rulings/2/").text
    assert verify().faults == []


def test_the_api_and_commands_reopen_only_when_told_to(club, closed):
    api = signed_in(support.official(club, "referee"))
    assert "frozen" in ruling(api, "disqualified", **DISQUALIFY_BO).text
    seen = ruling(api, "disqualified", "rulings/preview", **DISQUALIFY_BO).json()["seen"]
    assert ruling(api, "disqualified", seen=seen, **DISQUALIFY_BO).json()["number"] == 2
    assert "frozen" in api.post(f"{V1}/rulings/2/overturn/", {"reason": "Why"}).text
    api.post(f"{V1}/rulings/2/overturn/", {"reason": "Why", "reopen": True})
    assert champions() == ["Bo"]
    ask = ("--reason=Why", "--reopen")
    assert support.command("disqualify", "Bo", "--championship=Spring", *ask) == "6\n"
    assert champions() == ["Ada"]
    support.command("overturn", 6, *ask)
    assert (champions(), verify().faults) == (["Bo"], [])
    scorer = signed_in(support.official(club, "scorer"))
    assert ruling(scorer, "disqualified", reopen=True, **DISQUALIFY_BO).status_code == 403


def test_a_preview_from_before_the_closing_confirms_no_reopening(api, season):
    warning = {"duel": "spring-2-closer", "duellist": "bo"}
    seen = ruling(api, "warned", "rulings/preview", **warning).json()["seen"]
    close_championship(OPERATOR, championship=season.id)
    assert ruling(api, "warned", seen=seen, **warning).status_code == 409


def test_nothing_is_kept_if_any_part_fails(api, closed, monkeypatch):
    before = support.position()
    refused = ruling(api, "points_adjusted", reopen=True, points="0", **DISQUALIFY_BO)
    monkeypatch.setattr(operations, "closing_of", lambda played: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ruling(api, "disqualified", reopen=True, **DISQUALIFY_BO)
    assert (refused.status_code, support.position(), champions()) == (400, before, ["Bo"])


def test_the_preview_has_the_title_purse_options_and_contracts(api, season, acme):  # noqa: F811
    programme = {"prizes": {"purse": ["900", "300"]}}
    assert api.patch(f"{SPRING}/", {"programme": programme}).status_code == 200
    back(OPERATOR, sponsor=acme.id, kind=Backed.CHAMPIONSHIP, target=season.id, option=True)
    close_championship(OPERATOR, championship=season.id)
    champions()
    sign(acme, "Bo", season, starts=date(2036, 5, 1))

    preview = ruling(api, "disqualified", "rulings/preview", **DISQUALIFY_BO).json()
    assert (preview["reopens"], preview["closes"], preview["obstacles"]) == (True, True, [])
    assert moves(preview, "title") == {"Ada": ("none", "champion"), "Bo": ("champion", "none")}
    purse = {"Ada": ("$300", "$900"), "Cy": ("none", "$300"), "Bo": ("$900", "none")}
    assert moves(preview, "purse") == purse
    assert moves(preview, "options") == {"Ada": ("Acme", "Acme, Acme")}
    assert moves(preview, "contracts") == {"Bo": ("none", "Acme")}
    ruling(api, "disqualified", seen=preview["seen"], **DISQUALIFY_BO)
    champions()
    assert [row.purse for row in Standing.objects.exclude(duellist=None).order_by("rank")] == [
        "900",
        "300",
        "0",
    ]
    assert len(api.get(f"{V1}/desk/").json()["contracts"]) == 1


def test_a_new_tie_for_first_waits_for_an_organizer_or_the_next_ruling(
    client, api, season, organizer
):
    api.patch(f"{SPRING}/", {"rule": {"places": ["5", "3", "1"], "tiebreaks": []}})
    close_championship(OPERATOR, championship=season.id)
    level = {"championship": "spring", "duellist": "ada", "points": "2"}
    preview = ruling(api, "points_adjusted", "rulings/preview", **level).json()
    assert preview["obstacles"] == ["First place is level, so the title would be shared."]
    assert moves(preview, "title") == {"Bo": ("champion", "none")}
    ruling(api, "points_adjusted", seen=preview["seen"], **level)
    assert champions() == []
    assert api.get(f"{V1}/desk/").json()["reopened"] == [{"slug": "spring", "name": "Spring"}]
    client.force_login(organizer)
    assert "close it again" in client.get(PAGE).text

    api.post(f"{V1}/rulings/2/overturn/", {"reason": "Why", "reopen": True})
    assert (champions(), api.get(f"{V1}/desk/").json()["reopened"]) == (["Bo"], [])

    ruling(api, "points_adjusted", reopen=True, **level)
    api.post(f"{SPRING}/close/")
    ruling(api, "warned", reopen=True, championship="spring", duellist="cy")
    assert sorted(champions()) == ["Ada", "Bo"]


def test_a_reopened_duel_keeps_its_championship_open(api, final):
    api.post(f"{SPRING}/close/")
    preview = ruling(api, "reopened", "rulings/preview", duel=final.slug).json()
    assert (preview["closes"], preview["obstacles"]) == (False, ["Final has no result."])
    ruling(api, "reopened", duel=final.slug, seen=preview["seen"])
    assert (champions(), verify().faults) == ([], [])


def test_a_championship_that_was_reopened_by_itself_stays_open(api, closed):
    ruling(api, "reopened", championship="spring", reopen=True)
    ruling(api, "disqualified", reopen=True, **DISQUALIFY_BO)
    assert (register()[0], champions()) == ("Spring is reopened", [])
