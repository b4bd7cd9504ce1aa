import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from rest_framework.test import APIClient

from duellists.models.accounts import Token
from eventlog import summaries
from tests import support
from tournaments.imports import jobs
from tournaments.results.models.duels import Duel

V1 = "/api/v1"
DUEL = {"championship": "spring", "name": "Extra", "sheet": [{"duellist": "cy", "place": 1}]}


def signed_in(account):
    api = APIClient()
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {Token.objects.create(account=account).secret}")
    return api


@pytest.fixture
def api(organizer):
    return signed_in(organizer)


def errors(response):
    return response.status_code, [(e["code"], e["attr"]) for e in response.json()["errors"]]


def test_a_season_can_be_run_through_the_api(api):
    api.post(f"{V1}/clubs/", {"name": "Tin Town"})
    rule = {"places": ["5", 2.5], "tiebreaks": ["wins"]}
    made = api.post(f"{V1}/championships/", {"club": "tin-town", "name": "Spring", "rule": rule})
    assert made.json()["rule"] == {
        "places": ["5", "2.5"],
        "tiebreaks": ["wins"],
        "by_field": [],
        "multipliers": [],
        **dict.fromkeys(("add_score", "best_per_round"), False),
        **dict.fromkeys(("best", "min_field", "min_duels", "monthly_cap", "rounds")),
        "lowest_wins": False,
        **dict.fromkeys(("per_rival", "participation", "bye"), "0"),
    }
    api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Ada"})
    sheet = [{"duellist": "ada", "place": 1, "kills": 1}, {"name": "Bo", "place": 2, "team": "B"}]
    api.post(f"{V1}/duels/", DUEL | {"sheet": sheet, "played_on": "2036-03-01"})
    ruling = api.post(
        f"{V1}/rulings/", {"duellist": "ada", "duel": "spring-extra", "reason": "Why"}
    )
    assert ruling.json()["decision"] == "Ada is disqualified from Extra"
    duel = api.get(f"{V1}/duels/spring-extra/").json()
    assert [line["place"] for line in duel["sheet"]] == [1, 2]
    assert [(r["duellist"], r["place"]) for r in duel["results"]] == [("bo", 1), ("ada", None)]

    api.post(f"{V1}/rulings/1/overturn/", {"reason": "Misread"})
    api.patch(f"{V1}/duellists/bo/", {"name": "Beau"})
    api.patch(f"{V1}/championships/spring/", {"about": "Division 5"})
    assert api.get(f"{V1}/championships/spring/standings/")["Duelmaster-Behind"] == "true"
    summaries.catch_up()
    table = api.get(f"{V1}/championships/spring/standings/")
    assert table["Duelmaster-Behind"] == "false"
    assert table.json()["results"][1] == {
        "prospect": None,
        "rank": 2,
        "duellist": "bo",
        "name": "Beau",
        "team": "B",
        "points": "2.5",
        "status": "",
        "tied": False,
        "decided_by": "points",
        "duels": 1,
        "wins": "0",
        "kills": None,
        "lines": [
            {
                "duel": "spring-extra",
                "place": 2,
                "status": "",
                "points": "2.5",
                "basis": "2nd place",
                "counted": True,
                "dropped": "",
                "ruling": None,
            }
        ],
    }
    team = api.get(f"{V1}/championships/spring/teams/").json()["results"][0]
    assert (team["name"], team["duellist"]) == ("B", None)
    assert api.get(f"{V1}/duellists/ada/").json()["handbook"]["cka"] == "1.000"


def test_a_duel_can_be_read_changed_and_put_back(api, season):
    path = f"{V1}/duels/spring-1-opener/"
    duel, before = api.get(path).json(), support.position()
    answer = api.put(path, duel).json()
    assert (answer, support.position()) == (duel | {"likenesses": [], "slips": []}, before)
    assert api.put(path, answer).json() == answer
    duel["sheet"][0]["points"] = "-0.5"
    assert api.put(path, duel).json()["results"][0]["score"] == "-0.5"
    assert errors(api.put(path, duel)) == (409, [("conflict", None)])
    assert (api.delete(path).status_code, api.get(path).status_code) == (204, 404)


def test_an_idempotency_key_makes_a_retry_harmless(api, season):
    first, again = (api.post(f"{V1}/duels/", DUEL, HTTP_IDEMPOTENCY_KEY="k") for _ in range(2))
    assert (again.status_code, again.json(), Duel.objects.count()) == (201, first.json(), 3)
    other = api.post(f"{V1}/duels/", DUEL | {"name": "Other"}, HTTP_IDEMPOTENCY_KEY="k")
    assert errors(other) == (409, [("conflict", None)])
    path = f"{V1}/duels/spring-extra/"
    assert [api.delete(path, HTTP_IDEMPOTENCY_KEY="d").status_code for _ in range(2)] == [204, 204]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (
            {"sheet": [{"name": "A"}, {"name": "B", "shots": 1, "hits": 2}]},
            ("refused", "sheet.1.hits"),
        ),
        ({"sheet": [{"duellist": "nobody"}]}, ("refused", "sheet.0.duellist")),
        ({"sheet": [{"name": "A", "plcae": 1}]}, ("invalid", "sheet.0.plcae")),
        ({"sheet": [{"name": "A", "points": "NaN"}]}, ("invalid", "sheet.0.points")),
        ({"sheet": [{"name": "A", "kills": 10**30}]}, ("refused", "sheet.0.kills")),
        ({"championship": "nowhere"}, ("does_not_exist", "championship")),
        ({"name": "a\0"}, ("null_characters_not_allowed", "name")),
        ({"name": "Opener", "round": "1"}, ("refused", "name")),
        ({"played_on": "0001-01-01"}, ("refused", "played_on")),
    ],
)
def test_a_refusal_names_its_field(api, season, change, error):
    assert errors(api.post(f"{V1}/duels/", DUEL | change)) == (400, [error])


def test_every_error_has_one_shape(api, season, settings):
    anonymous = APIClient()
    broken = api.post(f"{V1}/clubs/", "{", content_type="application/json")
    assert errors(broken) == (400, [("parse_error", None)])
    assert errors(anonymous.post(f"{V1}/clubs/")) == (401, [("not_authenticated", None)])
    stranger = signed_in(support.account("stranger"))
    assert errors(stranger.post(f"{V1}/duels/", DUEL)) == (403, [("permission_denied", None)])
    assert errors(api.get(f"{V1}/duels/nowhere/")) == (404, [("not_found", None)])
    assert errors(api.get(f"{V1}/no/such/route/")) == (404, [("not_found", None)])
    assert errors(api.delete(f"{V1}/clubs/")) == (405, [("method_not_allowed", None)])


def test_callers_are_throttled_whatever_address_they_claim(api, season, settings):
    settings.API_RATES = {"anonymous": "2/hour", "account": "9/hour"}
    answers = [
        APIClient(REMOTE_ADDR="192.0.2.1").get(f"{V1}/clubs/", HTTP_X_FORWARDED_FOR=f"10.0.0.{n}")
        for n in range(3)
    ]
    assert errors(answers[2]) == (429, [("throttled", None)])
    assert "Retry-After" in answers[2]
    assert api.get(f"{V1}/clubs/").status_code == 200


@pytest.mark.parametrize(
    ("path", "key", "found"),
    [
        ("duellists/?page_size=2&page=2", "slug", ["cy"]),
        ("duellists/?q=B&club=tin-town", "slug", ["bo"]),
        ("duels/?played_after=2036-04-01&championship=spring", "name", ["Closer"]),
        ("results/?duellist=ada", "place", [3, 1]),
        ("results/?duel=spring-1-opener", "name", ["Ada", "Bo", "Cy"]),
        ("handbook/?sort=sp&page_size=1", "name", ["Cy"]),
        ("championships/spring/standings/?after_round=1", "points", ["5", "3", "1"]),
        ("championships/spring/rounds/", "title", ["Round 1", "Round 2"]),
        ("rulings/?in_force=true", "number", []),
    ],
)
def test_lists_are_public_paged_and_filtered(season, path, key, found):
    assert [row[key] for row in APIClient().get(f"{V1}/{path}").json()["results"]] == found


def test_search(season):
    assert APIClient().get(f"{V1}/search/?q=spr").json()["championships"][0]["slug"] == "spring"


def test_a_sheet_is_uploaded_previewed_and_confirmed(api, club):
    body = {"club": "tin-town", "championship": "Spring", "rules": "[table]\nplaces = [5, 3, 1]"}
    file = SimpleUploadedFile("spring.csv", support.SEASON.encode())
    job = api.post(f"{V1}/imports/", body | {"file": file}, format="multipart").json()["id"]
    assert errors(api.post(f"{V1}/imports/{job}/confirm/")) == (409, [("conflict", None)])
    jobs.sweep_imports()
    assert api.get(f"{V1}/imports/{job}/").json()["preview"]["new_duels"] == 2
    api.post(f"{V1}/imports/{job}/confirm/")
    jobs.sweep_imports()
    done = api.get(f"{V1}/imports/{job}/").json()
    assert (done["state"], done["championship"]) == ("done", "spring")


def test_roles_and_invitations(api, club):
    guest, path = support.account("guest"), f"{V1}/clubs/tin-town"
    token = api.post(f"{path}/invitations/", {"role": "referee"}).json()["token"]
    assert signed_in(guest).get(f"{path}/invitations/").status_code == 403
    signed_in(guest).post(f"{V1}/invitations/accept/", {"token": token})
    api.post(f"{path}/roles/", {"username": "GUEST", "role": "scorer"})
    assert [r["role"] for r in signed_in(guest).get(f"{V1}/me/").json()["roles"]] == [
        "referee",
        "scorer",
    ]
    api.delete(f"{path}/roles/{guest.pk}/referee/")
    held = [(row["username"], row["role"]) for row in api.get(f"{path}/roles/").json()["results"]]
    assert held == [("olive", "organizer"), ("guest", "scorer")]


def test_a_token_works_until_it_is_revoked(api):
    made = api.post(f"{V1}/tokens/", {"name": "Laptop"}).json()
    bearer = {"HTTP_AUTHORIZATION": f"Bearer {made['secret']}"}
    assert APIClient().get(f"{V1}/me/", **bearer).json()["username"] == "olive"
    assert made["secret"] not in api.get(f"{V1}/tokens/").text
    assert (
        signed_in(support.account("thief")).delete(f"{V1}/tokens/{made['id']}/").status_code == 404
    )
    api.delete(f"{V1}/tokens/{made['id']}/")
    assert errors(APIClient().get(f"{V1}/me/", **bearer)) == (
        401,
        [("authentication_failed", None)],
    )


def test_the_openapi_document_is_valid_and_served(client, db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    paths = client.get(f"{V1}/schema/?format=json").json()["paths"]
    # These need no key: two store nothing, and a backup that is asked for twice is made once.
    keyless = "calc|preview|backups"
    storing = [path for route, path in paths.items() if not re.search(keyless, route)]
    writes = [op for path in storing for verb, op in path.items() if verb != "get"]
    assert len(writes) > 15
    assert all("Idempotency-Key" in [p["name"] for p in op["parameters"]] for op in writes)


def test_the_openapi_document_says_null_as_version_3_1_does(client, db):
    document = client.get(f"{V1}/schema/?format=json")
    assert document.json()["openapi"] == "3.1.0"
    assert b'"nullable"' not in document.content


@pytest.mark.parametrize("path", ["clubs/tin-town", "duellists/ada", "championships/spring"])
def test_what_was_read_can_be_sent_back(api, season, path):
    read = api.get(f"{V1}/{path}/").json()
    assert api.patch(f"{V1}/{path}/", read).json() == read


def test_json_nested_too_deeply_is_refused(api):
    answer = api.post(f"{V1}/clubs/", "[" * 100_000, content_type="application/json")
    assert errors(answer) == (400, [("parse_error", None)])
