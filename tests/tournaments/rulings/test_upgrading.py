from importlib import import_module

from django.apps import apps

from duellists.models.careers import ResultLine
from eventlog.models import StaleMark
from eventlog.verifying import verify
from tests import support
from tests.tournaments.rulings.conftest import V1, ruling
from tests.website.test_api import signed_in
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.rulings.protests.models import Protest

MIGRATION = import_module("tournaments.migrations.0006_overturned_protests")
RULESET = '{"name":"Ours","crash":"full"}'
AS_A_FORM_WROTE_IT = '{"name":"Ours","dice":"classic","crash":"full"}'


def test_an_upgrade_mends_the_rows_that_the_last_release_wrote(api, season):
    ruleset = {"name": "Ours", "crash": "full"}
    api.patch(f"{V1}/championships/spring/", {"programme": {"setting": {"ruleset": ruleset}}})
    live = {"club": "tin-town", "name": "Live", "scale": "kills", "ruleset": ruleset}
    api.post(f"{V1}/live/", live | {"entrants": [{"name": "Ada"}]})
    support.load("duel,duellist,place\nLevel,Ada,1\nLevel,Bo,2\nLevel,Cy,2", "Summer")
    ruling(api, "disqualified", duel="summer-level", duellist="ada")
    ruling(api, "disqualified", championship="spring", duellist="ada", struck=True)
    protest = {"duel": "spring-1-opener", "duellist": "bo", "grounds": "Why"}
    id = signed_in(support.player("Bo")).post(f"{V1}/protests/", protest).json()["id"]
    ruling(api, "warned", duel="spring-1-opener", duellist="ada", protest=id)
    ruling(api, "overturned", overturns=3)

    written = Championship.objects.get(slug="spring").programme_json
    programme = written.replace(RULESET, AS_A_FORM_WROTE_IT)
    Championship.objects.filter(slug="spring").update(programme_json=programme)
    Duel.objects.filter(name="Live").update(ruleset_json=AS_A_FORM_WROTE_IT)
    Duel.objects.filter(name="Level").update(tied=False)
    ResultLine.objects.filter(duel=support.duel("Opener").id, status="dq").update(place=1)
    Protest.objects.update(status="upheld", overturned_by=None)
    assert len([fault for fault in verify().faults if "replay" in fault]) == 5

    MIGRATION.mark_streams(apps, None)
    support.command("migrate")
    assert verify().faults == []
    assert not StaleMark.objects.filter(summary="projection").exists()
