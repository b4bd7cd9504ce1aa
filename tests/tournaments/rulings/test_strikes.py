import pytest

from tests import support
from tests.tournaments.rulings.conftest import V1, desk, ruling

LINK = 'href="/rulings/1/"'


def strike(api, duellist="bo", struck=True):
    ruling(api, "disqualified", championship="spring", duellist=duellist, struck=struck)


@pytest.mark.parametrize("name", ["Opener", "Final"])
def test_a_struck_result_links_to_its_ruling_wherever_the_duel_is_shown(
    client, api, final, referee, name
):
    duel = support.duel(name)
    page = duel.get_absolute_url()
    strike(api)
    strike(api, "ada", struck=False)
    assert all(LINK in client.get(path).text for path in (page, f"{page}replay/", desk(duel)))
    sheet = support.csv_rows(client.get(f"{page}sheet.csv").content)
    assert [row[-3] for row in sheet if row[-3]] == ["ruling", "disqualified by ruling 1"]

    ruling(api, "overturned", overturns=1)
    assert [one.number for one in client.get(page).context["rulings"]] == [3, 1]
    assert LINK not in client.get(f"{page}replay/").text


def test_a_strike_is_not_shown_on_a_duel_that_the_duellist_did_not_fight(client, api, season):
    support.load("round,duel,duellist,place,status\n3,Late,Ada,1,\n3,Late,Bo,,dns")
    strike(api)
    assert LINK not in client.get("/duels/spring-3-late/").text


def test_the_last_step_is_the_duel_as_it_stands_and_earlier_ones_are_as_they_were(api, final):
    def step(query=""):
        answer = api.get(f"{V1}/duels/{final.slug}/replay/{query}").json()
        return answer["struck_by"], [line["name"] for line in answer["lines"] if line["status"]]

    strike(api)
    assert (step("?version=8"), step()) == (([], []), ([1], ["Bo"]))
    ruling(api, "warned", duel=final.slug, duellist="ada")
    ruling(api, "overturned", overturns=1)
    assert (step("?version=9"), step()) == (([], []), ([], []))
