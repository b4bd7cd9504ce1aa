import pytest
from django.urls import reverse

from duellists.models.careers import ResultLine
from eventlog import summaries
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.championship.programmes.programme import PlannedRound, Setting
from rules_engine.core.errors import Invalid
from tests import support
from tests.website.test_api import DUEL, V1, signed_in
from tournaments.championships.programmes.operations import set_details, set_stage
from tournaments.imports.operations import import_results
from tournaments.imports.planning import DestinationNames
from tournaments.imports.sheets.plays import read_plays

SHEET = """\
round,duel,Div,arena,duellist,place
1,One,Division 15,AADA Dome,Ada,1
1,One,15,aada dome,Bo,2
2,Two,,,Ada,1
3,Three,,,Ada,1
"""


def grounds():
    lines = ResultLine.objects.filter(order=0).order_by("opened")
    return list(lines.values_list("division", "arena"))


def test_a_duels_own_ground_comes_before_its_rounds_and_its_championships(club, client):
    id = support.load(SHEET).id
    assert grounds() == [("15", "Aada Dome"), ("", ""), ("", "")]
    set_details(OPERATOR, championship=id, setting=Setting(division="Div 5", arena="the pit"))
    stage = PlannedRound("2", setting=Setting(division="UNLIMITED"))
    set_stage(OPERATOR, championship=id, number=None, stage=stage)
    assert grounds() == [("15", "Aada Dome"), ("Unlimited", "The Pit"), ("5", "The Pit")]
    summaries.catch_up()
    assert verify().faults == []
    assert "AADA Dome" in client.get("/duels/spring-1-one/").text
    assert "the pit" in client.get("/duels/spring-3-three/").text


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_download_imports_again_with_its_grounds(club, client, format):
    support.load(SHEET)
    before, data = grounds(), client.get(f"/championships/spring/results.{format}").content
    assert support.run_import(data).preview.unchanged_duels == 3
    support.run_import(data, "Copy")
    assert grounds() == before * 2


def test_a_file_changes_only_the_ground_that_it_gives(club):
    support.load(SHEET)
    support.run_import("round,duel,division,duellist,place\n1,One,20,Ada,1\n1,One,,Bo,2")
    assert grounds()[0] == ("20", "Aada Dome")
    with pytest.raises(Invalid, match="says 15, and this says 20"):
        support.run_import("duel,division,duellist\nX,15,Ada\nX,20,Bo")


def test_a_play_sheet_has_them_too(club):
    sheet = b"duel,scale,division,arena,duellist,play,target\nX,kills,10,Pit,Ada,enter,\n"
    sheet += b"X,,,,Bo,enter,\nX,,,,Ada,kill,Bo"
    import_results(OPERATOR, DestinationNames("Tin Town", "Spring", None), read_plays(sheet))
    assert grounds() == [("10", "Pit")]


def test_they_are_set_in_the_api_and_corrected_on_the_form(season, organizer, client):
    given = DUEL | {"division": "Div 30", "arena": "Pit"}
    made = signed_in(organizer).post(f"{V1}/duels/", given).json()
    assert (made["division"], made["results"][0]["arena"]) == ("30", "Pit")
    client.force_login(organizer)
    path = f"{made['page']}correct/"
    initial = client.get(path).context["form"].initial
    typed = {name: value for name, value in initial.items() if value} | {"division": "40"}
    assert "Division from 30 to 40" in client.post(path, typed, follow=True).text
    assert grounds()[-1] == ("40", "Pit")


def test_a_live_duel_is_started_and_amended_with_them(club, organizer, client):
    api = signed_in(organizer)
    given = {"club": "tin-town", "name": "Live", "scale": "kills", "division": "Div 5"}
    made = api.post(f"{V1}/live/", given | {"entrants": [{"name": "Ada"}, {"name": "Bo"}]}).json()
    assert api.patch(f"{V1}/live/live/", {"arena": "The Pit"}).status_code == 200
    assert (support.duel("Live").division, support.duel("Live").arena) == ("5", "The Pit")
    client.force_login(organizer)
    assert "The Pit" in client.get(made["page"]).text
    assert 'value="The Pit"' in client.get(reverse("duel_settings", args=["live"])).text
