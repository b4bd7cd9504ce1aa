import pytest

from tests import support
from tests.website.test_api import signed_in

LIVE = "/api/v1/live/spring-final"


@pytest.fixture
def api(organizer):
    return signed_in(organizer)


@pytest.fixture
def final(api, season):
    """An open duel between Ada, Bo and Cy. Its next entry is number 6."""
    body = {"championship": "spring", "name": "Final", "scale": "kills", "counts_shots": True}
    api.post("/api/v1/live/", body | {"entrants": [{"name": n} for n in ("Ada", "Bo", "Cy")]})
    support.table(season)
    return support.duel("Final")


def play(duellist, kind, target="", **more):
    return {"play": kind, "duellist": duellist, "target": target, **more}


def tap(api, id, *what, **more):
    body = {"id": f"tap-{id:04}", **({"play": play(*what)} if what else {}), **more}
    return api.post(f"{LIVE}/taps/", body)


def scores(api):
    return {row["name"]: row["score"] for row in api.get(f"{LIVE}/").json()["entrants"]}
