"""What a quiet correction replaced is for officials."""

import pytest

from tests import support
from tests.tournaments.changes.conftest import OPENER, V1, correct, ok
from tests.website.test_api import signed_in

DUEL, SPRING = "/duels/spring-1-opener/", "/championships/spring/"
WRONG = ("Wrongun", "Misnamed")


@pytest.fixture
def slip(api):
    """The position at which the Opener had a wrong name, and a wrong winner."""
    ok(api.post(f"{V1}/circuits/", {"club": "tin-town", "name": "Tour"}))
    ok(api.post(f"{V1}/circuits/tour/legs/", {"championship": "spring"}))
    correct(api, "Wrongun", "Bo", "Cy", name="Misnamed")
    position = support.position()
    correct(api, "Ada", "Bo", "Cy", name="Opener")
    return position


def wrong_in(response):
    return [word for word in WRONG if word.lower() in response.text.lower()]


def test_the_public_sees_only_that_there_were_some(client, slip):
    assert "This duel has had 4 corrections." in client.get(DUEL).text
    past = f"?as_of={slip}"
    paths = [
        DUEL,
        OPENER,
        *(f"{path}?version={n}" for path in (f"{DUEL}replay/", f"{OPENER}replay/") for n in (2, 4)),
        *(f"{SPRING}{page}{past}" for page in ("", "standings.csv", "lines.csv")),
        f"{V1}/championships/spring/standings/{past}",
        f"{SPRING}duellists/corrected-1/{past}",
        f"/circuits/tour/{past}",
        f"{V1}/search/?q=Misnam",
    ]
    answers = {path: client.get(path) for path in paths}
    assert {path: (a.status_code, wrong_in(a)) for path, a in answers.items()} == dict.fromkeys(
        paths, (200, [])
    )
    assert client.get(f"{OPENER}replay/?version=4").json()["corrected"] is True
    for path in (f"{DUEL}sheet.csv", f"{SPRING}results.csv"):
        assert client.get(f"{path}{past}").status_code == 403
        assert client.get(f"{path}?as_of={support.position()}").status_code == 200


def test_a_past_circuit_does_without_a_wrong_name_that_has_been_removed(client, api, slip):
    ok(api.delete(f"{V1}/duellists/wrongun/"))
    page = client.get(f"/circuits/tour/?as_of={slip}")
    assert (page.status_code, wrong_in(page)) == (200, [])


def test_a_scorer_sees_what_they_changed(client, club, slip):
    client.force_login(scorer := support.official(club, "scorer"))
    assert wrong_in(client.get(DUEL)) == list(WRONG)
    assert wrong_in(signed_in(scorer).get(f"{OPENER}replay/?version=4")) == ["Wrongun"]
    for path in (f"{DUEL}sheet.csv", f"{SPRING}results.csv"):
        assert wrong_in(client.get(f"{path}?as_of={slip}")) == list(WRONG)


def test_an_undone_play_is_left_out_of_the_public_replay(client, api):
    live = f"{V1}/live/spring-live/"
    body = {"championship": "spring", "name": "Live", "scale": "kills"}
    ok(api.post(f"{V1}/live/", body | {"entrants": [{"name": "Ada"}, {"name": "Bo"}]}))
    ok(api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Wrongun"}))
    ok(api.post(f"{live}plays/", {"duellist": "wrongun", "play": "enter"}))
    ok(api.delete(f"{live}plays/5/"))
    step = f"{V1}/duels/spring-live/replay/?version=5"
    assert client.get(step).json()["happened"] == "A play is recorded, which was later undone."
    assert wrong_in(client.get(step)) == wrong_in(client.get("/duels/spring-live/")) == []
    assert wrong_in(api.get(step)) == ["Wrongun"]
