"""An official who competes sees no rival's design or damage, unless they unseal it in public."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from duellists.claims.operations import approve_claim, claim_duellist, end_claim
from duellists.clubs.operations import grant_role
from duellists.models.claims import FormerPlayer
from duellists.models.clubs import Club
from eventlog import summaries
from eventlog.backups import making
from eventlog.models import StoredEvent
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.duel.arena import actions
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.stream import Heading
from rules_engine.people.clubs import Role
from rules_engine.vehicles.notation.reader import read_design
from tests import support
from tests.tournaments.championships.programmes.conftest import CUP, Cup
from tests.tournaments.garages.test_garages import SECRET, browser
from tests.website.arena.conftest import CONSOLE, FIGHT, LIVE, PAGE, begin, body, field
from tests.website.arena.test_secrecy import ADAS, BOS, seen
from tests.website.test_api import V1, signed_in
from tournaments.championships.operations import create_championship
from tournaments.demo.arena import _HAULER
from tournaments.duels.arena import operations
from tournaments.duels.scoring.operations import start_duel
from tournaments.garages.operations import add_design, submit_design
from tournaments.results.models.championships import Championship

WHY = {"reason": "Nobody else can"}
NOTE = "The official who plays <b>Ada</b>"
BOS_CARS = "/championships/cup/entrants/bo/cars/"


def plays(name, account):
    who = support.duellist(name).id
    claim_duellist(support.caller(account), duellist=who)
    approve_claim(OPERATOR, duellist=who, account=account.pk)
    return account


def official(club, role):
    if role == "administrator":
        return support.account("root", is_superuser=True)
    return support.official(club, role)


def heat(club, championship, name, *entrants):
    start_duel(
        OPERATOR,
        club=club.id,
        championship=championship,
        heading=Heading(name),
        scale=shipped()["kills"],
        switches=Switches(),
        entrants=[(one, "") for one in entrants],
    )
    return support.duel(name)


def page(client, path):
    summaries.catch_up()
    return support.markup(client.get(path).text)


@pytest.fixture
def cup(club, organizer):
    """Bo has a design in his garage, and has submitted it."""
    cup = Cup(signed_in(organizer), ["Ada", "Bo"], [{"name": "Final"}])
    cup.id, bo = Championship.objects.get().id, support.duellist("Bo").id
    cup.design = add_design(OPERATOR, duellist=bo, design=read_design(SECRET))
    submit_design(OPERATOR, championship=cup.id, duellist=bo, design=read_design(SECRET))
    return cup


def showing_bos_design(account, cup):
    paths = [
        "/championships/cup/entrants/",
        BOS_CARS,
        f"{CUP}/cars/",
        *(f"{BOS_CARS}{step}/" for step in ("submit", "check", "amend")),
        "/duellists/bo/garage/",
        "/duellists/bo/garage/new/",
        f"{V1}/designs/?duellist=bo",
        f"/designs/{cup.design}/",
        f"/designs/{cup.design}/edit/",
        f"{V1}/designs/{cup.design}/",
    ]
    client = browser(account)
    return [path for path in paths if "Zephyr" in page(client, path)]


@pytest.mark.parametrize("role", ["scorer", "referee", "organizer", "administrator"])
def test_an_official_in_the_duel_sees_only_their_own_vehicle_until_they_unseal(club, fought, role):
    ada = plays("Ada", official(club, role))
    client, api = browser(ada), signed_in(ada)
    own = seen(client)
    assert "Killer Kart" in own
    assert own <= set(ADAS)
    inside = [f"{CONSOLE}/", f"{PAGE}/audit/", f"{FIGHT}/audit/", f"{FIGHT}/vehicles/bo/"]
    assert [client.get(path).status_code for path in inside] == [403] * 4
    assert [row.luck is None for row in client.get(f"{PAGE}/").context["luck"]] == [False, True]

    assert api.post(f"{V1}/duels/spring-final/unseal/", WHY).json()["sealed_from_you"] is False
    assert seen(client) == own | set(BOS)
    assert [client.get(path).status_code for path in inside] == [200] * 4

    again = api.post(f"{V1}/duels/spring-final/seal/").json()
    [record] = again["unsealings"]
    assert (again["sealed_from_you"], seen(client)) == (True, own)
    assert (record["duellist"]["slug"], record["duel"]) == ("ada", "spring-final")
    assert record["sealed_at"] >= record["unsealed_at"]
    assert verify().faults == []


def test_a_sealed_scorer_can_record_plays_but_no_action(club, running):
    api, before = signed_in(plays("Ada", official(club, "scorer"))), support.position()
    refused = [
        api.post(f"{FIGHT}/actions/", body(actions.NextPhase())),
        api.post(f"{FIGHT}/vehicles/", {"duellist": "bo", "design": SECRET}),
        *(api.post(f"{FIGHT}/{route}/", {}) for route in ("rolls", "drop-action")),
    ]
    assert [one.status_code for one in refused] == [403] * 4
    assert "/duels/spring-final/seal/" in refused[0].json()["errors"][0]["detail"]
    assert support.position() == before
    assert api.post(f"{LIVE}/close/", {}).status_code == 200


def test_the_console_leads_to_unsealing_and_back_and_everyone_is_told(club, running):
    ada, public = browser(plays("Ada", official(club, "scorer"))), Client()
    told = [
        f"{PAGE}/",
        f"{PAGE}/arena/",
        "/championships/spring/",
        "/championships/spring/entrants/",
    ]
    assert [path for path in told if NOTE in page(public, path)] == []
    unseal = f"{PAGE}/seal/?next={CONSOLE}/"
    assert f'href="{unseal}"' in ada.get(f"{CONSOLE}/").text
    assert ada.post(unseal, {"reason": " "}).context["form"].errors
    assert "Sargasso" in ada.post(unseal, WHY, follow=True).text
    assert [path for path in told if f"{NOTE} has unsealed" in page(public, path)] == told
    assert "Seal again" not in page(public, f"{PAGE}/seal/")
    assert f'action="{PAGE}/seal/again/"' in page(ada, "/championships/spring/seal/")

    ada.post(f"{PAGE}/seal/again/")
    assert ada.get(f"{CONSOLE}/").status_code == 403
    assert [path for path in told if "and sealed them again" in page(public, path)] == told
    assert WHY["reason"] in page(public, "/championships/spring/seal/")
    assert ada.post(f"{PAGE}/seal/?next=//example.test/", WHY).url == f"{PAGE}/seal/"


def test_another_heat_is_sealed_too_and_unsealing_one_opens_no_other(club, final):
    other = heat(club, final.championship_id, "Other", "Cy", "Di")
    elsewhere = heat(
        club, create_championship(OPERATOR, club=club.id, name="Fall"), "Far", "Bo", "Cy"
    )
    ada = plays("Ada", official(club, "referee"))

    def open_consoles():
        consoles = {
            one.name: f"{one.get_absolute_url()}referee/" for one in (final, other, elsewhere)
        }
        return [
            name for name, path in consoles.items() if browser(ada).get(path).status_code == 200
        ]

    assert open_consoles() == ["Far"]
    signed_in(ada).post(f"{V1}/duels/{other.slug}/unseal/", WHY)
    assert open_consoles() == ["Other", "Far"]
    signed_in(ada).post(f"{V1}/championships/spring/unseal/", WHY)
    assert open_consoles() == ["Final", "Other", "Far"]


def test_a_finished_heat_keeps_the_seal_until_the_championship_closes(api, club, fought):
    ada = browser(plays("Ada", official(club, "referee")))
    api.post(f"{LIVE}/close/", {})
    assert "Sargasso" not in page(ada, f"{PAGE}/arena/")
    assert api.post(f"{V1}/championships/spring/close/", {}).status_code == 200
    assert "Sargasso" in page(ada, f"{PAGE}/arena/")
    assert ada.get(f"{PAGE}/audit/").status_code == 200


def test_a_lone_duel_is_sealed_until_it_ends(api, club):
    duel = field(begin(club.id, None))
    ada, arena = browser(plays("Ada", official(club, "scorer"))), f"{duel.get_absolute_url()}arena/"
    assert "Sargasso" not in page(ada, arena)
    api.post(f"{V1}/live/{duel.slug}/close/", {})
    assert "Sargasso" in page(ada, arena)


def test_a_rig_from_a_sealed_duel_is_not_offered_in_another(api, club, final):
    operations.field_vehicle(OPERATOR, duel=final.id, duellist="bo", design=_HAULER)
    offers = f"{V1}/fights/{heat(club, None, 'Side', 'Bo', 'Cy').slug}/vehicles/bo/"
    ada = signed_in(plays("Ada", official(club, "scorer")))
    assert "Long Haul" in api.get(offers).text
    assert "Killer Kart" in ada.get(offers).text
    assert "Long Haul" not in ada.get(offers).text


@pytest.mark.parametrize("role", ["organizer", "administrator"])
def test_check_in_and_garages_are_sealed_until_the_championship_is_unsealed(club, cup, role):
    ada = official(club, role)
    everywhere = showing_bos_design(ada, cup)
    assert len(everywhere) == 12
    api, before = signed_in(plays("Ada", ada)), support.position()
    assert showing_bos_design(ada, cup) == []
    refused = [
        api.post(f"{CUP}/cars/verdict/", {"duellist": "bo"}),
        api.post(f"{CUP}/cars/", {"duellist": "bo", "text": SECRET}),
        api.post(f"{V1}/designs/", {"duellist": "bo", "text": SECRET}),
        api.put(f"{V1}/designs/{cup.design}/", {"text": SECRET}),
        api.delete(f"{V1}/designs/{cup.design}/"),
    ]
    assert ([one.status_code for one in refused], support.position()) == ([403] * 5, before)
    assert api.post(f"{CUP}/cars/", {"duellist": "ada", "choice": "stock:imp"}).status_code == 201
    assert api.post(f"{V1}/designs/", {"duellist": "ada", "text": SECRET}).status_code == 201

    before = support.position()
    assert [api.post(f"{CUP}/unseal/", WHY).status_code for _ in range(2)] == [200, 200]
    assert support.position() == before + 1
    assert showing_bos_design(ada, cup) == everywhere
    assert api.post(f"{CUP}/cars/verdict/", {"duellist": "bo"}).status_code == 200


def test_the_garage_of_someone_who_is_no_rival_stays_open(club, cup, organizer):
    heat(club, None, "Side", "Cy", "Di")
    api = signed_in(plays("Ada", organizer))
    assert api.post(f"{V1}/designs/", {"duellist": "cy", "text": SECRET}).status_code == 201


def test_one_official_unseals_for_nobody_else(club, cup, organizer):
    cup.post("entries", names=["Cy"])
    ada, cy = plays("Ada", organizer), plays("Cy", official(club, "referee"))
    signed_in(ada).post(f"{CUP}/unseal/", WHY)
    signed_in(cy).post(f"{CUP}/seal/")
    assert (bool(showing_bos_design(ada, cup)), showing_bos_design(cy, cup)) == (True, [])


def test_only_an_official_who_competes_can_unseal(cup):
    player = signed_in(support.player("Ada"))
    before = support.position()
    assert [one.post(f"{CUP}/unseal/", WHY).status_code for one in (player, cup.api)] == [403, 400]
    assert support.position() == before


def test_an_organizer_who_competes_at_another_club_unseals_there_to_open_a_garage(cup, organizer):
    away = Club.objects.get(id=support.found_club(OPERATOR, name="Away"))
    heat(away, None, "Home", "Cy", "Di")
    open_ = create_championship(OPERATOR, club=support.duellist("Ada").club_id, name="Open")
    duel = heat(support.duellist("Ada").club, open_, "Visit", "[cy]", "[di]")
    cy = plays("Cy", support.account("cy"))
    grant_role(OPERATOR, club=away.id, username="cy", role=Role.ORGANIZER)
    api, garage = signed_in(cy), f"{V1}/designs/?duellist=di"
    api.post(f"{V1}/live/{support.duel('Home').slug}/close/", {})
    assert api.get(garage).status_code == 403
    assert api.post(f"{V1}/championships/open/unseal/", WHY).status_code == 200
    assert api.get(garage).status_code == 200
    assert api.get(f"{V1}/fights/{duel.slug}/audit/").status_code == 403


def test_withdrawing_or_giving_up_the_duellist_lifts_no_seal(club, cup, organizer):
    ada, who = plays("Ada", organizer), support.duellist("Ada").id
    browser(ada).post("/championships/cup/entrants/act/", {"do": f"withdraw {who}"})
    assert "withdrawn" in cup.api.get(f"{CUP}/entries/").text
    assert showing_bos_design(ada, cup) == []
    end_claim(support.caller(ada), duellist=who, account=ada.pk)
    assert showing_bos_design(ada, cup) == []
    later = heat(club, None, "Later", "Ada", "Bo")
    assert browser(ada).get(f"{later.get_absolute_url()}referee/").status_code == 200

    FormerPlayer.objects.all().delete()
    import_module("duellists.migrations.0009_former_players").find_former_players(apps, None)
    assert verify().faults == []


def test_a_claim_that_awaits_approval_seals_too(club, cup):
    ada = official(club, "referee")
    claim_duellist(support.caller(ada), duellist=support.duellist("Ada").id)
    assert showing_bos_design(ada, cup) == []


def test_the_admin_sites_log_withholds_what_is_sealed(club, cup, fought):
    root, events = official(club, "administrator"), "/admin/eventlog/storedevent/"
    client = browser(root)

    def shown(word):
        holding = StoredEvent.objects.filter(payload__contains=word)
        read = [word in client.get(f"{events}{one.pk}/change/").text for one in holding]
        found = client.get(events, {"q": word}).context["cl"].result_count
        return sum(read), found, word in client.get(events, {"all": ""}).text

    before = [shown("Zephyr"), shown("Sargasso")]
    assert [one[:2] for one in before] == [(2, 2), (1, 1)]
    plays("Ada", root)
    assert [shown("Zephyr"), shown("Sargasso")] == [(0, 0, False)] * 2
    for slug in ("cup", "spring"):
        signed_in(root).post(f"{V1}/championships/{slug}/unseal/", WHY)
    assert [shown("Zephyr"), shown("Sargasso")] == before


def test_a_backup_that_holds_sealed_designs_is_not_downloaded(committing, club, final):
    root = plays("Ada", official(club, "administrator"))
    name = making.on_request().name

    def statuses():
        answers = [browser(root).get(f"{base}/backups/{name}/") for base in ("", V1)]
        for one in answers:
            one.getvalue()
        return [one.status_code for one in answers]

    assert statuses() == [200, 200]
    field(final)
    assert statuses() == [403, 403]
    signed_in(root).post(f"{V1}/championships/spring/unseal/", WHY)
    assert statuses() == [200, 200]


@pytest.mark.parametrize("gives_up_own", [False, True])
def test_an_organizer_who_claims_a_rival_too_must_still_unseal(
    club, cup, fought, organizer, gives_up_own
):
    ada = plays("Ada", organizer)
    if gives_up_own:
        end_claim(support.caller(ada), duellist=support.duellist("Ada").id, account=ada.pk)
    claim_duellist(support.caller(ada), duellist=support.duellist("Bo").id)
    assert showing_bos_design(ada, cup) == []
    assert seen(browser(ada)) <= set(ADAS)
    [record] = signed_in(ada).post(f"{CUP}/unseal/", WHY).json()["unsealings"]
    assert record["duellist"]["slug"] == ("bo" if gives_up_own else "ada")
    assert BOS_CARS in showing_bos_design(ada, cup)


def test_a_referee_sees_both_duellists_that_an_organizer_approved(club, cup):
    referee = plays("Bo", plays("Ada", official(club, "referee")))
    assert BOS_CARS in showing_bos_design(referee, cup)
