from datetime import timedelta
from functools import partial

import pytest
from django.db import transaction
from django.utils import timezone
from rest_framework.test import APIClient

from duellists.clubs.operations import revoke_role
from duellists.models.roster import Duellist
from eventlog.models import StaleMark
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.duel.play import Play
from rules_engine.people.clubs import Role
from tests import support
from tests.website.scoring.conftest import LIVE, play, scores, tap
from tests.website.test_api import errors, signed_in
from tournaments.duels.scoring.models import ScoringPass
from tournaments.duels.scoring.operations import record_play, send_tap
from tournaments.duels.scoring.taps import Tap


def test_a_duel_joins_the_tables_when_it_ends_and_leaves_them_when_reopened(api, final, season):
    made = api.post(f"{LIVE}/plays/", play("cy", "Kill", "ADA", turn=3)).json()
    assert (made["entry"], made["text"]) == (6, "Cy destroys Ada's vehicle.")
    assert not StaleMark.objects.exists()
    assert api.post(f"{LIVE}/close/", {}).json()["ending"] == "referee"
    assert support.table(season) == [(1, "Bo", "10"), (2, "Cy", "9"), (3, "Ada", "8")]
    assert verify().faults == []
    api.post(f"{LIVE}/reopen/", {"reason": "Why"})
    assert support.table(season) == support.SEASON_TABLE
    assert api.delete(f"{LIVE}/plays/6/").status_code == 204
    assert [row["play"] for row in api.get(f"{LIVE}/plays/").json()["results"]] == ["enter"] * 3


@pytest.mark.parametrize(
    "body",
    [play("ada", "kill", "ada"), play("ada", "kill", "nobody"), play("Walk-In", "enter", "bo")],
)
def test_an_impossible_play_stores_nothing(api, final, body):
    before = support.position()
    assert errors(api.post(f"{LIVE}/plays/", body)) == (400, [("refused", "target")])
    assert errors(api.post(f"{LIVE}/taps/", {"id": "tap-0001", "play": body}))[0] == 400
    assert (support.position(), Duellist.objects.count()) == (before, 3)


def test_a_play_in_a_closed_duel_is_refused(api, final):
    api.post(f"{LIVE}/close/", {})
    assert "has closed" in api.post(f"{LIVE}/plays/", play("ada", "hit")).text
    assert api.get(f"{LIVE}/held/").json()["count"] == 0


def test_a_tap_is_heard_once_whoever_sends_it_again_even_after_its_undo(api, final, club):
    other = signed_in(support.official(club, "scorer"))
    for sender in (api, api, other):
        assert tap(sender, 1, "ada", "mobility_kill", "bo").json()["outcome"] == "stored"
    assert scores(api)["Ada"] == "1"
    for _ in range(2):
        assert tap(api, 2, undo="tap-0001").status_code == 200
    tap(api, 1, "ada", "mobility_kill", "bo")
    assert (scores(api)["Ada"], api.get(f"{LIVE}/").json()["version"]) == ("0", 7)


def test_a_late_tap_gets_a_flag_and_never_a_conflict(api, client, final, organizer):
    tap(api, 1, "ada", "mobility_kill", "bo", device="one", seen=5)
    live = tap(api, 2, "cy", "kill", "bo", device="two", seen=5).json()["live"]
    assert "Check who has the kill" in live["recent"][0]["doubt"]
    assert "Plays to check" not in client.get(final.get_absolute_url()).text
    client.force_login(organizer)
    assert "Plays to check" in client.get(final.get_absolute_url()).text


def test_taps_after_the_close_are_kept_for_the_referee_and_added_once(api, final):
    api.post(f"{LIVE}/close/", {})
    for _ in range(2):
        assert tap(api, 1, "ada", "kill", "bo").json()["outcome"] == "held"
    tap(api, 2, "Walk-In", "enter")
    held = api.get(f"{LIVE}/held/").json()["results"]
    assert [row["text"] for row in held] == ["Ada destroys Bo's vehicle.", "Walk-In enters."]
    assert "has closed" in api.post(f"{LIVE}/held/", {"tap": "tap-0001", "add": True}).text

    api.post(f"{LIVE}/reopen/", {"reason": "Why"})
    api.post(f"{LIVE}/held/", {"tap": "tap-0001", "add": True})
    api.post(f"{LIVE}/held/", {"tap": "tap-0002", "add": False})
    tap(api, 1, "ada", "kill", "bo")
    tap(api, 2, "Walk-In", "enter")
    assert scores(api) == {"Ada": "2", "Bo": "0", "Cy": "0"}
    assert api.get(f"{LIVE}/held/").json()["count"] == 0


def test_a_tap_that_is_undone_before_it_arrives_is_never_heard(api, final):
    assert tap(api, 2, undo="tap-0001").json()["outcome"] == "stored"
    tap(api, 1, "ada", "kill", "bo")
    assert (scores(api)["Ada"], api.get(f"{LIVE}/held/").json()["count"]) == ("0", 0)
    assert errors(tap(api, 3, undo="99"))[0] == errors(tap(api, 4, undo=""))[0] == 400


def test_a_held_tap_is_withdrawn_by_its_own_console_alone(api, final):
    api.post(f"{LIVE}/close/", {})
    tap(api, 1, "ada", "kill", "bo", device="one")
    assert errors(tap(api, 2, undo="tap-0001", device="two")) == (400, [("refused", "undo")])
    assert api.get(f"{LIVE}/held/").json()["count"] == 1
    tap(api, 3, undo="tap-0001", device="one")
    assert api.get(f"{LIVE}/held/").json()["count"] == 0


def test_undoing_a_move_of_the_clock_that_another_scorer_made_first_leaves_it(api, final):
    for number in (1, 2):
        tap(api, number, clock={"turn": 2})
    turns = [
        tap(api, 2 + n, clock={"turn": 1, "back": True, "reverses": f"tap-000{n}"}).json()["live"]
        for n in (2, 1)
    ]
    assert [live["turn"] for live in turns] == [2, 1]


def test_the_ending_says_which_held_taps_would_change_the_winner(api, final):
    tap(api, 1, "ada", "kill", "bo", device="one", seen=5)
    tap(api, 2, "cy", "kill", "bo", device="two", seen=5)
    api.post(f"{LIVE}/close/", {})
    tap(api, 3, "cy", "hit")
    tap(api, 4, "Walk-In", "enter")
    tap(api, 5, undo="tap-0001")
    api.post(f"{LIVE}/reopen/", {"reason": "Why"})
    before, ending = support.position(), api.get(f"{LIVE}/ending/").json()
    assert (ending["who_wins"], [one["if_counted"] for one in ending["held"]]) == (
        "Ada wins.",
        ["Cy wins.", "", "", "Ada, Bo and Cy share first place."],
    )
    assert (support.position(), scores(api)["Ada"]) == (before, "2")


def test_held_taps_may_change_the_winner_only_together(api, final):
    api.post(f"{LIVE}/plays/", play("ada", "award", amount=3))
    api.post(f"{LIVE}/close/", {})
    for number in (1, 2):
        tap(api, number, play=play("cy", "award", amount=2))
    api.post(f"{LIVE}/reopen/", {"reason": "Why"})
    assert api.get(f"{LIVE}/ending/").json()["if_all_counted"] == "Cy wins."


def test_a_follower_hears_nothing_until_the_duel_moves(api, final):
    assert APIClient().get(f"{LIVE}/?since=5").status_code == 204
    tap(api, 1, clock={"turn": 4, "phase": 2})
    live = APIClient().get(f"{LIVE}/?since=5").json()
    assert (live["turn"], live["phase"]) == (4, 2)


def test_only_a_referee_overrules_or_reopens_and_only_an_organizer_restates_a_result(final, club):
    scorer, referee = (signed_in(support.official(club, role)) for role in ("scorer", "referee"))
    call, nova = {"winners": ["cy"], "reason": "Took the prize"}, {"scale": "nova"}
    assert errors(tap(APIClient(), 1, "ada", "hit"))[0] == 401
    assert errors(tap(signed_in(support.account("player")), 1, "ada", "hit"))[0] == 403
    assert scorer.put(f"{LIVE}/scale/", nova).status_code == 200
    assert scorer.post(f"{LIVE}/close/", call).status_code == 403
    assert referee.post(f"{LIVE}/close/", call | {"version": 5}).status_code == 409
    assert referee.post(f"{LIVE}/close/", call).json()["entrants"][0]["name"] == "Cy"
    assert scorer.post(f"{LIVE}/reopen/", {"reason": "Why"}).status_code == 403
    assert referee.put(f"{LIVE}/scale/", {"scale": "kills"}).status_code == 403


@pytest.fixture
def holder(api, final):
    holder = APIClient()
    secret = api.post(f"{LIVE}/passes/", {"hours": 2}).json()["secret"]
    holder.credentials(HTTP_AUTHORIZATION=f"Pass {secret}")
    return holder


def test_a_pass_scores_its_own_duel_and_does_nothing_else(api, holder):
    other = {"club": "tin-town", "name": "Other", "scale": "kills", "entrants": [{"name": "Ada"}]}
    api.post("/api/v1/live/", other)
    assert tap(holder, 1, "Walk-In", "enter").status_code == 200
    refused = [
        holder.post("/api/v1/live/other/plays/", play("ada", "hit")),
        holder.post("/api/v1/live/", other),
        holder.post("/api/v1/clubs/", {"name": "Mine"}),
        holder.post(f"{LIVE}/passes/", {}),
        holder.get(f"{LIVE}/passes/"),
        holder.put(f"{LIVE}/scale/", {"scale": "nova"}),
        holder.post(f"{LIVE}/close/", {"winners": [], "reason": "No"}),
    ]
    assert {response.status_code for response in refused} == {401, 403}
    assert holder.post(f"{LIVE}/close/", {}).json()["closed"]


@pytest.mark.parametrize("cause", ["expired", "revoked", "issuer removed"])
def test_a_pass_lapses(api, client, holder, club, organizer, cause):
    issued = ScoringPass.objects.get()
    assert client.get(issued.get_absolute_url()).status_code == 200
    if cause == "expired":
        ScoringPass.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif cause == "revoked":
        api.delete(f"{LIVE}/passes/{issued.id}/")
    else:
        support.official(club, "organizer")
        revoke_role(OPERATOR, club=club.id, account=organizer.pk, role=Role.ORGANIZER)
    assert "expired or was revoked" in tap(holder, 1, "ada", "hit").text
    assert client.get(issued.get_absolute_url()).status_code == 403


def test_a_remembered_replay_does_not_outlive_a_rollback(api, final):
    with transaction.atomic():
        record_play(OPERATOR, duel=final.id, play=Play("kill", "ada", "bo"))
        transaction.set_rollback(True)
    record_play(OPERATOR, duel=final.id, play=Play("kill", "cy", "bo"))
    assert scores(api) == {"Cy": "2", "Ada": "0", "Bo": "0"}


@pytest.mark.postgresql
@pytest.mark.usefixtures("committing")
def test_of_scorers_who_tap_at_once_every_shot_counts_and_one_gets_the_kill(api, final):
    def send(id, *what):
        return partial(send_tap, OPERATOR, duel=final.id, tap=Tap(id, play=Play(*what)))

    shots = [send(f"shot-{n // 2}", "hit", "ada") for n in range(8)]
    outcomes = support.together(
        *shots, send("k1", "kill", "ada", "bo"), send("k2", "kill", "cy", "bo")
    )
    assert outcomes.count("stored") == 9
    entrants = api.get(f"{LIVE}/").json()["entrants"]
    assert [sum(row[figure] for row in entrants) for figure in ("hits", "kills")] == [4, 1]


def test_a_late_or_repeated_clock_tap_never_rewinds_the_table(api, final):
    taps = [(1, 8, False), (2, 2, False), (3, 2, True), (4, 7, True), (1, 8, False), (4, 7, True)]
    answers = [tap(api, id, clock={"turn": turn, "back": back}) for id, turn, back in taps]
    assert [answer.json()["live"]["turn"] for answer in answers] == [8, 8, 8, 7, 7, 7]


def test_a_rival_claim_to_the_same_half_goes_to_the_referee(api, final):
    tap(api, 1, "ada", "mobility_kill", "bo", device="one", seen=5)
    assert tap(api, 2, "ada", "mobility_kill", "bo", device="two", seen=5).status_code == 400
    assert (
        tap(api, 3, "cy", "mobility_kill", "bo", device="two", seen=5).json()["outcome"]
        == "contested"
    )
    api.delete(f"{LIVE}/plays/6/")
    api.post(f"{LIVE}/held/", {"tap": "tap-0003", "add": True})
    assert scores(api) == {"Cy": "1", "Ada": "0", "Bo": "0"}
