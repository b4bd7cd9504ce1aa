"""What stands in the way of removing and of restoring, and what a removed thing refuses."""

from datetime import date

import pytest

from duellists.accounts.deletion import delete_account
from duellists.clubs import operations as clubs
from duellists.models.clubs import Club, ClubRole, Invitation
from duellists.models.roster import Duellist
from duellists.models.tombstones import Tombstone
from duellists.roster.hiding import NameBlanker
from duellists.roster.operations import register_duellist, rename_duellist, transfer_duellist
from eventlog.errors import NotFound
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.careers.characters import IncidentRecorded
from rules_engine.championship.programmes.programme import Phase
from rules_engine.core.errors import Refused
from rules_engine.duel.rulings.on_duellists import Warned
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from rules_engine.people.clubs import Role
from rules_engine.people.sponsors import Backed
from tests import support
from tournaments.careers.characters import record_incident
from tournaments.careers.identity.operations import hide_name, merge_duellists
from tournaments.championships.circuits.operations import found_circuit, set_leg
from tournaments.championships.closing import close_championship
from tournaments.championships.entries.models import Application
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship, edit_championship
from tournaments.championships.programmes.operations import draw_round, take_step
from tournaments.duels.operations import record_duel, remove_duel
from tournaments.duels.scoring.operations import start_duel
from tournaments.removals.entries import remove_entry
from tournaments.removals.operations import remove_thing, restore_thing
from tournaments.results.models.duels import Duel
from tournaments.rulings import operations as rulings
from tournaments.rulings.hearing import Scope
from tournaments.sponsors.contracts import operations as contracts
from tournaments.sponsors.operations import back, register_sponsor

DAY = date(2036, 3, 1)


def remove(kind, slug):
    return remove_thing(OPERATOR, kind=kind, slug=slug)


def refused(kind, slug, words):
    position = support.position()
    with pytest.raises(Refused, match=words):
        remove(kind, slug)
    assert support.position() == position


def not_restored(id, words):
    with pytest.raises(Refused, match=words):
        restore_thing(OPERATOR, id=id)


def duel(club, championship, *names, name="Opener", round="1", day=None):
    lines = [SheetLine(who, place) for place, who in enumerate(names, 1)]
    heading = Heading(name, round, day)
    return record_duel(OPERATOR, club=club, championship=championship, heading=heading, lines=lines)


def take_out(id):
    return remove_duel(OPERATOR, slug=Duel.objects.get(id=id).slug)


def test_results_keep_everything_that_holds_them(club, season):
    circuit = found_circuit(OPERATOR, club=club.id, name="Tour")
    set_leg(OPERATOR, circuit=circuit, championship=season.id)
    refused("club", "tin-town", "Tin Town has duels, such as “Closer”. Remove them first.")
    refused("championship", "spring", "Spring has duels")
    refused("circuit", "tour", "Tour has results from Spring. Drop the legs")
    refused("duellist", "ada", "Ada is in the duel")


def test_a_duellist_stays_for_whatever_else_is_real(club, cup):
    ids = {name: register_duellist(OPERATOR, club=club.id, name=name) for name in "ABCDEFG"}
    refused("duellist", "di", "Di is entered in Cup. Remove that entry first.")
    start_duel(
        OPERATOR,
        club=club.id,
        championship=None,
        heading=Heading("Live"),
        scale=shipped()["kills"],
        switches=Switches(),
        entrants=[("A", ""), ("B", "")],
    )
    refused("duellist", "a", "A is in the duel “Live”")
    merge_duellists(OPERATOR, duellist=ids["C"], into=ids["D"])
    refused("duellist", "c", "Undo the merge first")
    refused("duellist", "d", "Undo the merge first")
    record_incident(OPERATOR, duellist=ids["E"], incident=IncidentRecorded("Ambush", DAY, 1))
    refused("duellist", "e", "opening totals or incidents")
    rulings.make_ruling(OPERATOR, scope=Scope.of(club), draft=Warned(ids["F"], reason="Rude"))
    refused("duellist", "f", "has been ruled on")


def test_a_contract_holds_both_sides_unless_it_never_ran(club):
    ada = register_duellist(OPERATOR, club=club.id, name="Ada")
    acme = register_sponsor(OPERATOR, club=club.id, name="Acme")
    offer = contracts.offer_contract(OPERATOR, sponsor=acme, duellist=ada, starts=date(2036, 2, 1))
    refused("sponsor", "acme", "open offer of a contract with Ada")
    contracts.answer_offer(OPERATOR, contract=offer, accept=True)
    refused("duellist", "ada", "has a contract with Acme")
    contracts.end_contract(OPERATOR, contract=offer, day=date(2036, 1, 31))
    remove("duellist", "ada")
    with pytest.raises(NotFound):
        contracts.reinstate_contract(OPERATOR, contract=offer)


def test_a_club_stays_for_its_dealings_with_another(club, cup):
    founder = support.caller(support.account("rex"))
    other = support.found_club(founder, name="Rust")
    visitor = register_duellist(OPERATOR, club=other, name="Vi")
    transfer_duellist(founder, duellist=visitor, club=club.id, day=date(2036, 1, 1))
    refused("club", "tin-town", "asked to take Vi. Decline that transfer first.")
    enter_duellists(OPERATOR, championship=cup.id, names=["[vi]"])
    refused("club", "rust", "Vi is entered in Cup")
    remove_entry(OPERATOR, championship=cup.id, slug="vi")
    assert Duellist.objects.filter(name="Vi").exists()


def test_nothing_can_be_done_to_a_removed_thing_or_with_it(club, cup):
    other = support.found_club(OPERATOR, name="Rust")
    sponsor = register_sponsor(OPERATOR, club=other, name="Acme")
    circuit, di = found_circuit(OPERATOR, club=other, name="Tour"), support.duellist("Di").id
    admin = support.caller(support.account("root", is_superuser=True))
    link = Invitation.objects.get(id=clubs.invite(admin, club=club.id, role=Role.SCORER)).secret
    remove("club", "tin-town")
    position = support.position()
    for attempt in (
        lambda: clubs.describe_club(OPERATOR, club=club.id, name="Again"),
        lambda: clubs.valid_invitation(link),
        lambda: register_duellist(OPERATOR, club=club.id, name="New"),
        lambda: create_championship(OPERATOR, club=club.id, name="New"),
        lambda: rename_duellist(OPERATOR, duellist=di, name="Dee"),
        lambda: record_incident(OPERATOR, duellist=di, incident=IncidentRecorded("Ow", DAY, 1)),
        lambda: enter_duellists(OPERATOR, championship=cup.id, names=["New"]),
        lambda: duel(club.id, None, "A", "B"),
        lambda: duel(other, None, "[di]", "B"),
        lambda: set_leg(OPERATOR, circuit=circuit, championship=cup.id),
        lambda: back(OPERATOR, sponsor=sponsor, kind=Backed.DUELLIST, target=di),
        lambda: contracts.offer_contract(OPERATOR, sponsor=sponsor, duellist=di),
        lambda: support.run_import(support.SEASON, club=club.id),
        lambda: support.run_import(support.SEASON, club=other, championship=cup.id),
        lambda: restore_thing(OPERATOR, id=di),
        lambda: remove("club", "tin-town"),
    ):
        with pytest.raises(Refused):
            attempt()
    assert support.position() == position


def test_a_name_that_was_given_again_must_be_freed_and_a_slug_need_not(club):
    first = create_championship(OPERATOR, club=club.id, name="Cup")
    ada = register_duellist(OPERATOR, club=club.id, name="Ada")
    remove("championship", "cup")
    remove("duellist", "ada")
    second = create_championship(OPERATOR, club=club.id, name="Cup")
    newer = register_duellist(OPERATOR, club=club.id, name="Ada")
    not_restored(first, "another championship called Cup")
    not_restored(ada, "another duellist called Ada")
    edit_championship(OPERATOR, championship=second, name="Plate")
    rename_duellist(OPERATOR, duellist=newer, name="Adele")
    for id in (first, ada):
        restore_thing(OPERATOR, id=id)
    assert dict(club.championships.values_list("name", "slug")) == {"Plate": "cup", "Cup": "cup-2"}
    assert support.duellist("Ada").slug == "ada-2"
    assert verify().faults == []


def test_a_duel_comes_back_with_its_duellists_if_it_still_has_a_place(club, season):
    extra = take_out(duel(club.id, season.id, "Ada", "Zed", name="Extra"))
    remove("duellist", "zed")
    again = duel(club.id, season.id, "Bo", "Cy", name="Extra")
    not_restored(extra, "another duel called “Extra”")
    take_out(again)
    restore_thing(OPERATOR, id=extra)
    assert ("Zed", "3") in [(name, points) for _, name, points in support.table(season)]
    close_championship(OPERATOR, championship=season.id)
    not_restored(again, "closed")


def test_a_duel_needs_its_championship_its_seats_and_two_duellists(club, cup):
    edit_championship(OPERATOR, championship=cup.id, phase=Phase.RUNNING)
    draw_round(OPERATOR, championship=cup.id, number=1, seed=1)
    take_step(OPERATOR, championship=cup.id, number=1, step="publish")
    heat = duel(club.id, cup.id, "Di", "Ed", "BUY CHEAP PILLS", name="Heat A")
    with pytest.raises(Refused, match="is in a duel of this championship"):
        remove_entry(OPERATOR, championship=cup.id, slug="di")
    take_out(heat)
    entry = remove_entry(OPERATOR, championship=cup.id, slug="buy-cheap-pills")
    not_restored(heat, "not the 2 duellists seated in Heat A")
    restore_thing(OPERATOR, id=entry)
    remove("championship", "cup")
    not_restored(heat, "needs the championship Cup")
    restore_thing(OPERATOR, id=cup.id)
    restore_thing(OPERATOR, id=heat)
    take_out(heat)
    merge_duellists(OPERATOR, duellist=support.duellist("Di").id, into=support.duellist("Ed").id)
    not_restored(heat, "have been merged")


def test_only_its_organizers_restore_a_club_and_a_deleted_account_stays_gone(club, olive):
    scorer = support.caller(support.official(club, "scorer"))
    remove_thing(olive, kind="club", slug=club.slug)
    with pytest.raises(NotFound):
        restore_thing(scorer, id=club.id)
    delete_account(scorer)
    restore_thing(olive, id=club.id)
    assert Club.objects.get().slug == "tin-town"
    assert [role.account for role in ClubRole.objects.all()] == [olive.id]
    assert not Tombstone.objects.exists()


def test_a_hidden_duellist_whose_neutral_address_was_taken_gets_another(club):
    id = hide_name(OPERATOR, duellist=register_duellist(OPERATOR, club=club.id, name="Zoe"))
    was = Duellist.objects.get()
    remove("duellist", was.slug)
    register_duellist(OPERATOR, club=support.found_club(OPERATOR, name="Rust"), name=was.name)
    restore_thing(OPERATOR, id=id)
    assert Duellist.objects.get(id=id, hidden=True).slug == f"{was.slug}-2"


@pytest.mark.parametrize("kind", ["duel", "championship", "sponsor"])
def test_a_name_is_hidden_in_another_clubs_things_that_are_removed_at_the_time(club, kind):
    ada, name = register_duellist(OPERATOR, club=club.id, name="Ada King"), "Ada King Benefit"
    host = support.found_club(OPERATOR, name="Rust")
    if kind == "duel":
        id = take_out(duel(host, None, "[ada-king]", "Ida", name=name))
    elif kind == "championship":
        id = create_championship(OPERATOR, club=host, name=name)
        enter_duellists(OPERATOR, championship=id, names=["[ada-king]"])
        Application.objects.create(championship=id, key="[ada-king]", name="[ada-king]")
    else:
        id = register_sponsor(OPERATOR, club=host, name=name)
        back(OPERATOR, sponsor=id, kind=Backed.DUELLIST, target=ada)
    if kind != "duel":
        remove(kind, "ada-king-benefit")
    hide_name(OPERATOR, duellist=ada)
    restore_thing(OPERATOR, id=id)
    assert NameBlanker.in_club(host)(name) == "[hidden] Benefit"
    assert not Application.objects.filter(name__icontains="king")


def test_a_duel_that_was_recorded_again_elsewhere_is_not_counted_twice(club, season):
    wrong = take_out(duel(club.id, season.id, "Ada", "Bo", name="Extra", day=DAY))
    right = duel(club.id, None, "Ada", "Bo", name="Extra", day=DAY)
    not_restored(wrong, "on the site twice")
    take_out(right)
    restore_thing(OPERATOR, id=wrong)
    not_restored(right, "on the site twice")


def test_two_duels_that_stood_together_both_come_back_however_alike(club):
    support.load(
        "date,duel,duellist,place\n"
        + "".join(f"{DAY},{name},Ada,1\n{DAY},{name},Bo,2\n" for name in "AB")
    )
    for id in [take_out(support.duel(name).id) for name in "AB"]:
        restore_thing(OPERATOR, id=id)
    assert Duel.objects.count() == 2


def test_what_an_administrator_removed_over_a_clubs_head_is_theirs_to_restore(club, olive):
    boss = support.account("boss")
    boss.is_superuser = True
    boss.save()
    remove_thing(boss := support.caller(boss), kind="club", slug=club.slug)
    with pytest.raises(Refused, match="only an administrator"):
        restore_thing(olive, id=club.id)
    restore_thing(boss, id=club.id)
    clubs.grant_role(olive, club=club.id, username="boss", role=Role.ORGANIZER)
    restore_thing(olive, id=remove_thing(boss, kind="club", slug=club.slug))
