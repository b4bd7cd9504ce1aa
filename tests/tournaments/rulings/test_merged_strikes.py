"""A strike reaches every profile of its duellist. Adah is Ada, misspelt, and each won a duel."""

import pytest

from eventlog.verifying import verify
from tests import support
from tests.tournaments.careers.identity.conftest import ok
from tests.tournaments.championships.programmes.conftest import sheet
from tests.tournaments.rulings.conftest import V1, ruling
from tournaments.championships.archives.checking import check_archive
from website.desk.pages import desk_url
from website.programmes.forms import ChoosingForm

SHEET = "duel,duellist,place\nOpener,Ada,1\nOpener,Bo,2\nCloser,Adah,1\nCloser,Bo,2"
SPRING = f"{V1}/championships/spring"


@pytest.fixture
def split(club):
    return support.load(SHEET, rule=support.RULE)


def merge(api):
    ok(api.post(f"{V1}/duellists/adah/merge/", {"into": "ada"}))


def unmerge(api):
    ok(api.post(f"{V1}/duellists/adah/unmerge/"))


def strike(api, who="ada"):
    ok(ruling(api, "disqualified", championship="spring", duellist=who, struck=True))


def winners():
    assert verify().faults == []
    return [support.duel(name).winner.name for name in ("Opener", "Closer")]


@pytest.mark.parametrize("named", ["ada", "adah"])
@pytest.mark.parametrize("merged_first", [True, False])
def test_it_reaches_both_in_either_order_until_it_is_overturned(api, split, named, merged_first):
    if merged_first:
        merge(api)
    strike(api, named)
    if not merged_first:
        merge(api)
    assert winners() == ["Bo", "Bo"]
    table = support.table(split)
    assert table == support.table(split, as_of=support.position())
    assert table[0] == (1, "Bo", "10")
    ok(ruling(api, "overturned", overturns=1))
    assert winners() == ["Ada", "Adah"]


def test_undoing_the_merge_gives_the_other_profile_its_win_back(api, split):
    merge(api)
    strike(api)
    unmerge(api)
    assert winners() == ["Bo", "Adah"]


def test_it_reaches_a_result_that_is_recorded_later(api, split):
    strike(api, "adah")
    merge(api)
    body = {"championship": "spring", "name": "Late", "sheet": sheet(["Ada", "Cy"])}
    ok(api.post(f"{V1}/duels/", body))
    assert support.duel("Late").winner.name == "Cy"


def test_the_other_profiles_duel_shows_the_ruling(client, api, split):
    merge(api)
    strike(api)
    page = support.duel("Closer").get_absolute_url()
    assert all('href="/rulings/1/"' in client.get(path).text for path in (page, f"{page}replay/"))
    assert "disqualified by ruling 1" in client.get(f"{page}sheet.csv").text


def test_its_download_changes_nothing_at_home_and_ranks_alike_elsewhere(client, api, split):
    merge(api)
    strike(api)
    table = support.table(split)
    download = client.get("/championships/spring/results.csv").content
    assert not support.run_import(download).preview.changes_anything
    assert support.table(support.load(download, "Copy", "Far Town")) == table


@pytest.mark.parametrize("merged_at_close", [True, False])
def test_a_closed_championship_keeps_what_it_closed_with_until_it_reopens(
    api, split, merged_at_close
):
    strike(api)
    if merged_at_close:
        merge(api)
    ok(api.post(f"{SPRING}/close/"))
    closed, table = winners(), support.table(split)
    assert closed == ["Bo", "Bo" if merged_at_close else "Adah"]
    (unmerge if merged_at_close else merge)(api)
    checked = check_archive(api.get(f"{SPRING}/archive/").content.splitlines())
    assert [(row.rank, row.name, row.points) for row in checked.standings] == table
    assert (winners(), support.table(split)) == (closed, table)
    ok(ruling(api, "reopened", championship="spring"))
    assert winners() == ["Bo", "Adah" if merged_at_close else "Bo"]


def test_the_survivor_can_be_struck_where_only_the_other_profile_fought(api, split):
    autumn = support.load("duel,duellist,place\nLate,Adah,1\nLate,Bo,2", "Autumn")
    merge(api)
    assert support.table(autumn)[0][:2] == (1, "Ada")
    ok(ruling(api, "disqualified", championship="autumn", duellist="ada", struck=True))
    assert [row[:2] for row in support.table(autumn)] == [(1, "Bo"), (None, "Ada")]
    unmerge(api)
    assert support.duel("Late").winner.name == "Bo"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("disqualified", {"duellist": "ada"}),
        (
            "result_set",
            {"places": [{"duellist": "bo", "place": 1}, {"duellist": "ada", "place": 2}]},
        ),
    ],
)
def test_a_ruling_on_a_duel_can_name_the_survivor(api, split, kind, fields):
    merge(api)
    ok(ruling(api, kind, duel=support.duel("Closer").slug, **fields))
    assert winners() == ["Ada", "Bo"]


def test_a_kill_can_be_moved_from_and_to_the_survivor(api, split):
    support.load("duel,duellist,place,kills\nLate,Adah,1,1\nLate,Bo,2,0", "Autumn")
    merge(api)
    late = support.duel("Late").slug
    for giver, taker, kills in (("ada", "bo", [0, 1]), ("bo", "ada", [1, 0])):
        ok(ruling(api, "kill_moved", duel=late, taken_from=giver, duellist=taker))
        assert [one["kills"] for one in api.get(f"{V1}/duels/{late}/").json()["results"]] == kills


def test_forms_offer_a_merged_duellist_once(client, api, split, organizer):
    adah, ada = support.duellist("Adah").id, support.duellist("Ada").id
    player = support.player("Ada")
    merge(api)
    client.force_login(organizer)
    address = desk_url(support.Championship.objects.get(), "disqualify")
    form = client.get(address, {"duellist": adah}).context["form"]
    assert [name for _, name in form.fields["duellist"].choices] == ["Choose…", "Ada", "Bo"]
    assert form["duellist"].value() == ada
    client.force_login(player)
    form = client.get(f"/duels/{support.duel('Closer').slug}/protest/").context["form"]
    assert form.fields["duellist"].choices == [(ada, "Ada")]


def test_two_entries_of_one_duellist_are_told_apart(api, split):
    ids = [support.duellist(name).id for name in ("Ada", "Adah")]
    merge(api)
    form = ChoosingForm([support.Duellist.objects.get(id=id) for id in ids])
    labels = [label for _, label in form.fields["chosen"].choices]
    assert labels[0] == "Ada"
    assert labels[1].endswith(" (merged entry)")
