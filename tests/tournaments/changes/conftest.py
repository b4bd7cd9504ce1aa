import pytest

from tests.website.test_api import signed_in

V1 = "/api/v1"
CHANGES = f"{V1}/clubs/tin-town/changes/"
OPENER = f"{V1}/duels/spring-1-opener/"


@pytest.fixture
def api(organizer, season):
    return signed_in(organizer)


def listed(api):
    return api.get(CHANGES).json()["results"]


def undo(api, change):
    return api.post(f"{CHANGES}{change['id']}/undo/")


def ok(response):
    assert response.status_code < 300, response.text
    return response


def correct(api, *places, **heading):
    """Writes the Opener's sheet again, as these names in this order."""
    duel = api.get(OPENER).json()
    lines = {line.pop("name"): line for line in duel["sheet"]}
    sheet = [
        lines.get(name, {"name": name}) | {"place": place} for place, name in enumerate(places, 1)
    ]
    return ok(api.put(OPENER, duel | heading | ({"sheet": sheet} if places else {})))
