import pytest

from tests import support
from tests.website.test_api import signed_in

DESK = "/admin/tournaments"
V1 = "/api/v1"
# Ada's kill on Bo is entry 6, and Cy's on Ada is entry 8.
KILL = 6


@pytest.fixture
def referee(client, club):
    client.force_login(referee := support.official(club, "referee"))
    return referee


@pytest.fixture
def api(organizer):
    return signed_in(organizer)


@pytest.fixture
def final(api, season):
    """A closed, played duel in which Ada and Cy are level."""
    entrants = [{"name": name} for name in ("Ada", "Bo", "Cy")]
    body = {"championship": "spring", "name": "Final", "scale": "kills", "entrants": entrants}
    api.post(f"{V1}/live/", body)
    for who, play, whom in (("ada", "kill", "bo"), ("cy", "hit", "ada"), ("cy", "kill", "ada")):
        api.post(f"{V1}/live/spring-final/plays/", {"duellist": who, "play": play, "target": whom})
    api.post(f"{V1}/live/spring-final/close/", {})
    support.table(season)
    return support.duel("Final")


def desk(row, verb="change", query=""):
    return f"{DESK}/{row._meta.model_name}/{row.pk}/{verb}/{query}"


def ruling(api, kind, path="rulings", **fields):
    return api.post(f"{V1}/{path}/", {"kind": kind, "reason": "Why", **fields})
