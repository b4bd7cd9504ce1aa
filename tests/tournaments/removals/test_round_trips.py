"""Whatever is removed, in whatever order, restoring it gives back every table."""

import random
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import partial

import pytest
from django.apps import apps

from duellists.clubs.operations import describe_club
from duellists.models.roster import Duellist
from duellists.models.tombstones import Tombstone
from duellists.roster.operations import register_duellist, transfer_duellist
from eventlog import store
from eventlog.operations import OPERATOR
from eventlog.rebuilding import rebuild
from eventlog.verifying import verify
from rules_engine.championship.programmes.programme import Phase, Programme, Setting
from rules_engine.core.errors import Refused
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from rules_engine.people.sponsors import Backed
from rules_engine.vehicles.stock import stock_design
from tests import support
from tests.tables import differences, every_table
from tournaments.careers.characters import create_character
from tournaments.careers.identity.operations import hide_name, merge_duellists
from tournaments.championships.circuits.operations import found_circuit, set_leg
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship
from tournaments.duels.operations import record_duel, remove_duel
from tournaments.garages.operations import add_design, submit_design
from tournaments.removals.entries import remove_entry
from tournaments.removals.kinds import REMOVABLE
from tournaments.removals.operations import remove_thing, restore_thing
from tournaments.results.models.championships import Championship
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.sponsors.contracts.operations import answer_offer, offer_contract
from tournaments.sponsors.operations import back, register_sponsor


def a_club(dice, name):
    """With one of everything that can name a club, a championship or a duellist."""
    club = support.found_club(support.caller(support.account(name)), name=name)
    describe_club(OPERATOR, club=club, campaign=True)
    names = [f"{name}{letter}" for letter in "abcdef"]
    people = [register_duellist(OPERATOR, club=club, name=one) for one in names]
    support.player(dice.choice(names))
    played = create_championship(OPERATOR, club=club, name="League", rule=support.RULE)
    for number in (1, 2):
        lines = [SheetLine(who, place) for place, who in enumerate(dice.sample(names[:4], 3), 1)]
        heading = Heading("Heat", str(number), date(2036, number, 1))
        record_duel(OPERATOR, club=club, championship=played, heading=heading, lines=lines)
    programme = Programme(setting=Setting(division="15"))
    empty = create_championship(
        OPERATOR, club=club, name="Open", programme=programme, phase=Phase.OPEN
    )
    enter_duellists(OPERATOR, championship=empty, names=names[3:5])
    car = stock_design("stinger")
    submit_design(OPERATOR, championship=empty, duellist=people[4], design=car)
    add_design(OPERATOR, duellist=dice.choice(people), design=car)
    create_character(OPERATOR, duellist=dice.choice(people), skills={"Driver": 0})
    circuit = found_circuit(OPERATOR, club=club, name="Tour")
    for leg in (played, empty):
        set_leg(OPERATOR, circuit=circuit, championship=leg)
    sponsor = register_sponsor(OPERATOR, club=club, name="Acme")
    for kind, target in (("club", club), ("championship", empty), ("duellist", people[5])):
        back(OPERATOR, sponsor=sponsor, kind=Backed(kind), target=target)
    offer = offer_contract(OPERATOR, sponsor=sponsor, duellist=dice.choice(people))
    answer_offer(OPERATOR, contract=offer, accept=dice.random() < 0.5)
    hide_name(OPERATOR, duellist=dice.choice(people))
    twins = [register_duellist(OPERATOR, club=club, name=f"{name} {n}") for n in (1, 2)]
    merge_duellists(OPERATOR, duellist=twins[0], into=twins[1])
    return club, people


def possible_removals():
    for kind, removable in REMOVABLE.items():
        remove = remove_duel if kind == "duel" else partial(remove_thing, kind=kind)
        for row in removable.model.objects.all():
            # A neutral slug is made from a random id, so the choices cannot be sorted by it.
            label = row.hidden_name.slug if getattr(row, "hidden", False) else row.slug
            yield (kind, label), partial(remove, OPERATOR, slug=row.slug)
    for id, slug in Championship.objects.values_list("id", "slug"):
        entered = store.load(CHAMPIONSHIP, id).state.proceedings.entries
        for place, who in enumerate(entered):
            entrant = Duellist.objects.get(id=who).slug
            yield (
                ("entry", f"{slug} {place}"),
                partial(remove_entry, OPERATOR, championship=id, slug=entrant),
            )


def links_to_the_removed():
    removed = Tombstone.objects.exclude(kind="duel").values("id")
    # A character's empty row, and the name that is to stay hidden, are left on purpose.
    kept = ("CharacterRow", "HiddenName")
    return [
        (model.__name__, field.name)
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.related_model in [kind.model for kind in REMOVABLE.values()]
        and model.__name__ not in kept
        and model._base_manager.filter(**{f"{field.attname}__in": removed}).exists()
    ]


@pytest.mark.parametrize("seed", range(2))
def test_removing_and_restoring_anything_restores_every_table(db, seed):
    dice = random.Random(seed)
    (_, people), (other, _) = a_club(dice, "Tin"), a_club(dice, "Rust")
    transfer_duellist(OPERATOR, duellist=people[5], club=other, day=date(2036, 5, 1))
    steps, kinds = [], Counter()
    while choices := sorted(possible_removals(), key=lambda choice: choice[0]):
        before = every_table()
        for (kind, _), remove in dice.sample(choices, len(choices)):
            with suppress(Refused):
                steps.append((before, remove()))
                kinds[kind] += 1
                break
        else:
            break
        assert differences(before, every_table())
        assert links_to_the_removed() == []
        if len(steps) == 10:
            assert verify().faults == []
    assert kinds["club"] == 2
    assert len(kinds) >= 5
    emptied = every_table()
    rebuild()
    assert differences(emptied, every_table()) == {}
    for before, id in reversed(steps):
        restore_thing(OPERATOR, id=id)
        assert differences(before, every_table()) == {}
    assert verify().faults == []
