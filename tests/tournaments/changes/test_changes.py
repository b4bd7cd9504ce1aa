from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from duellists.models.tombstones import Tombstone
from eventlog import codec
from eventlog.database import execute, is_postgresql
from eventlog.models import StoredEvent
from eventlog.projection import compared_columns
from eventlog.streams import KINDS
from eventlog.verifying import verify
from rules_engine.championship.programmes.programme import Phase, PlannedRound, Programme
from rules_engine.core.errors import Refused
from tests import support
from tests.tables import differences
from tests.tournaments.changes.conftest import CHANGES, OPENER, V1, correct, listed, ok, undo
from tests.tournaments.rulings.conftest import ruling
from tests.website.test_api import signed_in
from tournaments.championships.entries.operations import sign_up
from tournaments.championships.operations import create_championship
from tournaments.changes.change import changes_of
from tournaments.changes.club_log import ClubLog
from tournaments.changes.operations import undo_change
from tournaments.changes.words.registry import RECORDS, UNTOLD, WORDS
from tournaments.removals.entries import remove_entry
from tournaments.removals.operations import remove_thing, restore_thing

CLUB, SPRING = f"{V1}/clubs/tin-town/", f"{V1}/championships/spring/"
CUP = f"{V1}/championships/cup/"
PAGE = "/clubs/tin-town/changes/"


def send(method, path, **body):
    return lambda api: ok(getattr(api, method)(f"{V1}/{path}/", body))


def as_olive(operation, **arguments):
    def call(api):
        given = {key: value() if callable(value) else value for key, value in arguments.items()}
        operation(support.caller(support.Account.objects.get(username="olive")), **given)

    return call


def spring():
    return support.Championship.objects.get(slug="spring").id


# In order. Each is made, undone and made again by undoing that, so later ones can build on it.
SLIPS = {
    "corrected Opener: Cy's place from 3 to 2 and Bo's place from 2 to 3": lambda api: correct(
        api, "Ada", "Cy", "Bo"
    ),
    "corrected Opener: its date from 2036-03-01 to 2036-03-02": lambda api: correct(
        api, played_on="2036-03-02"
    ),
    "renamed the duel Opener to First": lambda api: correct(api, name="First"),
    "renamed Cy to Sigh": send("patch", "duellists/cy", name="Sigh"),
    "renamed Tin Town to Tinton and changed its town": send(
        "patch", "clubs/tin-town", name="Tinton", town="Ely"
    ),
    "turned the campaign game on": send("patch", "clubs/tin-town", campaign=True),
    "began to count mobility kills as kills": send(
        "patch", "clubs/tin-town", counts_mobility_kills=True
    ),
    "set the club's time zone to Europe/Oslo": send(
        "patch", "clubs/tin-town", time_zone="Europe/Oslo"
    ),
    "gave the referee's role to rex": send(
        "post", "clubs/tin-town/roles", username="rex", role="referee"
    ),
    "changed the description of Spring and changed the table rule of Spring": send(
        "patch", "championships/spring", about="Wet", rule={"places": ["9", "1"]}
    ),
    "changed the programme of Spring": send(
        "patch", "championships/spring", programme={"venue": "Hall"}
    ),
    "created the championship Fall": send("post", "championships", club="tin-town", name="Fall"),
    "moved Closer from Round 2 of Spring to Round 1 of Fall": send(
        "post", "duels/spring-2-closer/move", championship="fall", round="1"
    ),
    "removed the duel Closer": send("delete", "duels/spring-2-closer"),
    "added Di to the roster": send("post", "duellists", club="tin-town", name="Di"),
    "entered Di in Spring": send("post", "championships/spring/entries", names=["Di"]),
    "checked Di in at Spring": send("patch", "championships/spring/entries/di", checked_in=True),
    "withdrew Di from Spring": send("patch", "championships/spring/entries/di", status="withdrawn"),
    "removed Di's entry in Spring": as_olive(remove_entry, championship=spring, slug="di"),
    "added Adda to the roster": send("post", "duellists", club="tin-town", name="Adda"),
    "merged Adda into Ada": send("post", "duellists/adda/merge", into="ada"),
    "founded the circuit Tour": send("post", "circuits", club="tin-town", name="Tour"),
    "added Spring to Tour": send("post", "circuits/tour/legs", championship="spring"),
    "renamed Tour to Trip": send("patch", "circuits/tour", name="Trip"),
    "added the sponsor Acme": send("post", "sponsors", club="tin-town", name="Acme"),
    "changed the description of Acme": send("patch", "sponsors/acme", about="Anvils"),
    "removed the sponsor Acme": as_olive(remove_thing, kind="sponsor", slug="acme"),
}
# These remember what was undone.
MEMORIES = {
    "Tombstone",
    "RemovedDuel",
    "MovedDuel",
    "FormerSlug",
    "version",
    "former_names",
    "former_identities_json",
}


def projected():
    models = {model for kind in KINDS.values() for model in kind.tables}
    return {
        model.__name__: Counter(model.objects.values_list(*sorted(columns - MEMORIES)))
        for model in models
        if model.__name__ not in MEMORIES and (columns := set(compared_columns(model)))
    }


def test_every_type_of_event_has_words_or_is_left_out_on_purpose():
    assert sorted([*WORDS, *UNTOLD]) == sorted(codec.TYPES)
    assert len(WORDS) == sum(hasattr(record, "says") for record in RECORDS)


def test_each_slip_is_one_sentence_and_can_be_undone_and_redone(api, club, organizer):
    def latest():
        return changes_of(club.id)[:1][0]

    support.account("rex")
    ok(api.patch(SPRING, {"programme": {"venue": "Shed"}}))
    olive, count = support.caller(organizer), len(changes_of(club.id))
    for sentence, make in SLIPS.items():
        before = projected()
        make(api)
        after = projected()
        assert latest().sentence == f"Olive {sentence}."
        for wanted, verb in ((before, "undid"), (after, "redid")):
            undo_change(olive, club=club.id, change=latest().id)
            assert differences(wanted, projected()) == {}, sentence
            assert latest().sentence.startswith(f"Olive {verb} “Olive {sentence.split()[0]} ")
    assert len(changes_of(club.id)) == count + 3 * len(SLIPS)


def test_undoing_entries_takes_only_their_newcomers_off_the_roster(api):
    ok(api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Di"}))
    ok(api.post(f"{SPRING}entries/", {"names": ["Di", "Junk"], "checked_in": True}))
    assert listed(api)[0]["sentence"] == "Olive entered 2 duellists in Spring."
    ok(undo(api, listed(api)[0]))
    assert listed(api)[0]["sentence"] == "Olive undid “Olive entered 2 duellists in Spring”."
    assert [one.name for one in support.Duellist.objects.all()] == ["Ada", "Bo", "Cy", "Di"]
    assert verify().faults == []


def test_an_import_is_one_change_and_is_undone_whole(client, api, organizer):
    support.load(support.SEASON.replace("Ada,Reds,1,10", "Ada,Reds,1,11") + "3,,Late,Di,,1,,,,")
    change, what = listed(api)[0], "1 duel and 1 corrected duel into Spring."
    assert change["sentence"] == f"The site's operator imported {what}"
    client.force_login(organizer)
    assert client.get(f"{PAGE}{change['id']}/undo/").url.startswith("/imports/")
    ok(undo(api, change))
    undone, change, *_ = listed(api)
    assert (undone["sentence"], change["instead"]) == (
        f"Olive undid the import of {what}",
        "Undone.",
    )
    assert not support.Duel.objects.filter(name="Late")
    ok(undo(api, undone))
    assert listed(api)[0]["sentence"] == f"Olive restored the import of {what}"
    assert support.duel("Late")
    assert undo(api, change).status_code == 409
    ok(api.post(f"{SPRING}close/"))
    assert listed(api)[1]["instead"] == "Spring is closed. A ruling must reopen it first."


def test_what_has_changed_since_is_refused_until_that_is_undone(api):
    correct(api, "Bo", "Ada", "Cy")
    correct(api, "Cy", "Ada", "Bo")
    correct(api, name="First")
    _, second, first, *_ = listed(api)
    assert (first["can_undo"], first["instead"]) == (False, "It has been changed since.")
    assert undo(api, first).status_code == 409
    ok(undo(api, second))
    ok(undo(api, first))
    duel = api.get(OPENER).json()
    assert (duel["name"], [line["name"] for line in duel["sheet"]]) == (
        "First",
        ["Ada", "Bo", "Cy"],
    )


GIVE = send("post", "clubs/tin-town/roles", username="rex", role="referee")
RENAME = send("patch", "duellists/cy", name="Sigh")


def revoke(api):
    rex = support.Account.objects.get(username="rex")
    ok(api.delete(f"{CLUB}roles/{rex.pk}/referee/"))


@pytest.mark.parametrize(
    ("make", "change", "change_back"),
    [
        (GIVE, revoke, GIVE),
        (RENAME, send("patch", "duellists/cy", name="Si"), RENAME),
        (
            send("post", "sponsors", club="tin-town", name="Acme"),
            as_olive(remove_thing, kind="sponsor", slug="acme"),
            as_olive(restore_thing, id=lambda: Tombstone.objects.get().id),
        ),
    ],
)
def test_what_was_changed_and_changed_back_by_hand_has_no_undo(api, make, change, change_back):
    support.account("rex")
    made = []
    for step in (make, change, change_back):
        step(api)
        made.append(listed(api)[0])
    assert undo(api, made[0]).status_code == 409
    for one in reversed(made):
        ok(undo(api, one))


def test_an_import_that_was_undone_does_not_stand_in_the_way(api):
    correct(api, "Bo", "Ada", "Cy")
    corrected = listed(api)[0]
    correct(api, "Ada", "Bo", "Cy")
    back = listed(api)[0]
    support.load(support.SEASON.replace("Ada,Reds,1,10", "Ada,Reds,1,11"))
    assert undo(api, back).status_code == 409
    for one in (listed(api)[0], back, corrected):
        ok(undo(api, one))


def test_an_undo_is_all_or_nothing_and_a_retry_does_it_once(api):
    ok(api.patch(SPRING, {"name": "Fall", "rule": {"places": ["9"]}}))
    change = listed(api)[0]
    ok(api.post(f"{V1}/championships/", {"club": "tin-town", "name": "Spring"}))
    before = support.position()
    assert "already has a championship of that name" in undo(api, change).text
    assert support.position() == before
    ok(undo(api, listed(api)[0]))
    address, key = f"{CHANGES}{change['id']}/undo/", {"Idempotency-Key": "once"}
    assert [api.post(address, headers=key).status_code for _ in range(2)] == [204, 204]
    assert support.position() == before + 3


def test_what_has_no_undo_says_where_to_go(api):
    correct(api, "Bo", "Ada", "Cy")
    ok(api.post(f"{SPRING}close/"))
    ok(ruling(api, "warned", championship="spring", duellist="bo", reopen=True))
    ruled, _, corrected, *_ = listed(api)
    assert (ruled["sentence"], ruled["instead"], ruled["instead_url"]) == (
        "Olive made ruling 2: Bo is warned in Spring.",
        "A ruling is overturned at the desk.",
        "/admin/tournaments/ruling/2/change/",
    )
    assert "closed, so only a ruling" in corrected["instead"]
    assert "overturned at the desk" in undo(api, ruled).text
    assert undo(api, {"id": 10**9}).status_code == 404


def test_plays_are_left_out_and_never_read(api, club):
    body = {"championship": "spring", "name": "Live", "scale": "kills"}
    ok(api.post(f"{V1}/live/", body | {"entrants": [{"name": "Ada"}, {"name": "Bo"}]}))
    ok(
        api.post(
            f"{V1}/live/spring-live/plays/", {"duellist": "ada", "play": "hit", "target": "bo"}
        )
    )
    assert listed(api)[0]["sentence"] == "Olive began scoring Live in Spring."
    if not is_postgresql():
        with CaptureQueriesContext(connection) as queries:
            ClubLog(club.id).commands()
        plan = str(execute(f"EXPLAIN QUERY PLAN {queries[0]['sql']}"))
        assert "eventlog_event USING COVERING INDEX events_but_plays (stream=?)" in plan


def test_a_hidden_duellist_is_not_given_away(api):
    ok(api.patch(f"{V1}/duellists/cy/", {"name": "Cyrus"}))
    correct(api, name="Cyrus's night")
    player = signed_in(support.player("Cyrus"))
    ok(player.patch(f"{V1}/careers/cy/", {"biography": "Born in Ely"}))
    ok(player.post(f"{V1}/duellists/cy/hide/"))
    shown = api.get(CHANGES).text
    assert "a player's claim" in shown
    assert [word for word in ("Cy", "cy", "Ely") if word in shown] == []
    correct(api, name="Opener")
    ok(undo(api, listed(api)[0]))
    assert StoredEvent.objects.latest("position").payload.count("Cyrus's night") == 1


def test_a_club_sees_only_its_own_time_with_a_duellist(api, organizer):
    support.found_club(support.caller(organizer), name="Iron City")
    ok(api.patch(f"{V1}/duellists/cy/", {"name": "Before"}))
    ok(api.post(f"{V1}/careers/cy/transfer/", {"club": "iron-city", "day": "2036-06-01"}))
    ok(api.patch(f"{V1}/duellists/cy/", {"name": "After"}))
    theirs = api.get(f"{V1}/clubs/iron-city/changes/").json()["results"]
    moved = "Olive transferred After to Iron City."
    assert [one["sentence"] for one in theirs] == [
        "Olive renamed Before to After.",
        moved,
        "Olive founded Iron City.",
    ]
    assert [one["sentence"] for one in listed(api)[:2]] == [moved, "Olive renamed Cy to Before."]
    assert undo(api, theirs[0]).status_code == 404


@pytest.mark.parametrize("role", ["scorer", "referee"])
def test_other_officials_can_neither_read_nor_undo(api, club, role):
    other = signed_in(support.official(club, role))
    assert (other.get(CHANGES).status_code, undo(other, listed(api)[0]).status_code) == (403, 403)


def test_the_page_asks_first_and_shows_a_refusal(client, api, organizer):
    client.force_login(organizer)
    assert PAGE in client.get("/clubs/tin-town/").text
    ok(api.patch(CLUB, {"town": "Ely"}))
    address = f"{PAGE}{listed(api)[0]['id']}/undo/"
    assert address in client.get(PAGE).text
    assert "Undo this?" in client.get(address).text
    assert "Undone: Olive changed the town of Tin Town." in client.post(address, follow=True).text
    assert "already been undone" in client.post(address).text


def rival():
    account = support.account("rival")
    support.found_club(support.caller(account), name="Iron City")
    return signed_in(account)


def sentences(api, club="tin-town"):
    return [one["sentence"] for one in api.get(f"{V1}/clubs/{club}/changes/").json()["results"]]


@pytest.fixture
def cup(club, organizer):
    """Open for sign-up, with room for two."""
    programme = Programme(cap=2, stages=(PlannedRound("1"),))
    olive = support.caller(organizer)
    return create_championship(
        olive, club=club.id, name="Cup", programme=programme, phase=Phase.OPEN
    )


def test_the_player_of_a_hidden_duellist_is_not_named_after_its_removal(api):
    ok(api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Zed"}))
    player = support.player("Zed")
    ok(signed_in(player).post(f"{V1}/duellists/zed/hide/"))
    ok(api.delete(f"{V1}/duellists/{support.Duellist.objects.get(hidden=True).slug}/"))
    told = " ".join(sentences(api)).lower()
    assert "a player's claim" in told
    assert player.username not in told


def test_undoing_an_entry_bars_nobody_but_redoing_a_removal_does(api, cup):
    ada = support.caller(support.player("Ada"))
    ok(api.post(f"{CUP}entries/", {"names": ["Ada"]}))
    ok(undo(api, listed(api)[0]))
    assert sign_up(ada, championship=cup, name="Ada").status == "entered"
    ok(api.delete(f"{CUP}entries/ada/"))
    for _ in range(2):
        ok(undo(api, listed(api)[0]))
    with pytest.raises(Refused, match="cannot be entered here"):
        sign_up(ada, championship=cup, name="Ada")


@pytest.mark.parametrize(
    "free_a_place",
    [
        send("patch", "championships/cup/entries/ada", status="withdrawn"),
        send("delete", "championships/cup/entries/ada"),
        send("patch", "championships/cup", programme={"cap": 3, "stages": [{"name": "1"}]}),
    ],
)
def test_a_change_is_not_undone_while_someone_it_admitted_holds_the_place(api, cup, free_a_place):
    ok(api.post(f"{CUP}entries/", {"names": ["Ada", "Bo", "Cy"]}))
    free_a_place(api)
    change = listed(api)[0]
    assert "It let Cy in from the waiting list." in undo(api, change).text
    ok(api.patch(f"{CUP}entries/cy/", {"status": "withdrawn"}))
    ok(undo(api, change))


def test_merging_again_across_clubs_is_not_an_undo(api):
    ok((theirs := rival()).post(f"{V1}/duellists/", {"club": "iron-city", "name": "Ida"}))
    asked = theirs.post(f"{V1}/duellists/ida/merge/", {"into": "ada"}).json()
    ok(api.post(f"{V1}/merge-requests/{asked['id']}/accept/"))
    ok(theirs.post(f"{V1}/duellists/ida/unmerge/"))
    change = theirs.get(f"{V1}/clubs/iron-city/changes/").json()["results"][0]
    assert change["instead"] == "To merge them again, the other club must agree."
    assert change["instead_url"] == "/duellists/ida/identity/"


def test_a_removed_duellists_changes_stay_with_the_club_of_their_time(api, organizer):
    support.found_club(support.caller(organizer), name="Iron City")
    ok(api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Zed"}))
    ok(api.patch(f"{V1}/duellists/zed/", {"name": "Zack"}))
    ok(api.post(f"{V1}/careers/zed/transfer/", {"club": "iron-city", "day": "2036-06-01"}))
    old, new = [one["id"] for one in listed(api)], sentences(api, "iron-city")
    ok(api.delete(f"{V1}/duellists/zed/"))
    assert [one["id"] for one in listed(api)] == old
    assert sentences(api, "iron-city") == ["Olive removed the duellist Zack.", *new]


def test_undoing_a_duel_takes_the_newcomers_whom_nothing_else_names(api):
    def roster():
        return [one.name for one in support.Duellist.objects.all()]

    sheet = [{"name": name, "place": at} for at, name in enumerate(["Junk", "Ada", "Di"], 1)]
    ok(api.post(f"{V1}/duels/", {"club": "tin-town", "name": "Oops", "sheet": sheet}))
    recorded = listed(api)[0]
    ok(api.post(f"{SPRING}entries/", {"names": ["Di"]}))
    ok(undo(api, recorded))
    assert listed(api)[0]["sentence"] == "Olive undid “Olive recorded the stand-alone duel Oops”."
    for extra in (["Junk"], []):
        ok(undo(api, listed(api)[0]))
        assert roster() == ["Ada", "Bo", "Cy", "Di", *extra]
    assert verify().faults == []
