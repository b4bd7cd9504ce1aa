"""What follows from an action's one record."""

from decimal import Decimal
from typing import Annotated, Literal, get_args

import pytest
from django import forms
from msgspec import Meta

from rules_engine.duel.arena import registry
from rules_engine.duel.arena.actions import Action, Index, Party, Person, ThingId, Who
from rules_engine.duel.arena.declaring import ActionKind, Input
from rules_engine.duel.arena.events import ActionTaken
from rules_engine.duel.arena.situation import Situation
from rules_engine.vehicles.vehicle import Face
from tests.rules_engine.duel.arena.table import Table
from tournaments.duels.arena.parties import renamed
from tournaments.duels.arena.secrecy import OFFICIAL, VehicleAccess
from website.arena.prompts import HAND_WRITTEN, fields_of, groups_for

KINDS = {kind.inputs: kind for game in registry.GAMES.values() for kind in game.values()}


class Taunt(Action, frozen=True, tag="taunt"):
    who: Who
    victim: Who
    seconds: Annotated[int, Meta(ge=1, le=9)]
    crew: Index = 0
    range: Decimal = Decimal(2)
    loudly: bool = True
    manner: Literal["sly", "rude"] = "rude"
    face: Face | None = None
    note: str = ""
    onlookers: tuple[Person, ...] = ()
    behind: ThingId = ""


TAUNT = ActionKind(
    Taunt,
    rule=lambda scene, action: None,
    says="{who} taunts {victim}.",
    label="Taunt",
    asks=[
        Input("victim", "Whom", Situation.rivals),
        *(Input(name, name) for name in ("seconds", "crew", "range", "loudly", "manner", "face")),
        Input("note", "Words", heading="More", help="Be brief."),
    ],
)


def test_every_action_that_is_defined_is_registered():
    defined = {one for one in Action.__subclasses__() if one.__module__.startswith("rules_engine")}
    assert defined == set(get_args(registry.AnyAction))


@pytest.mark.parametrize("kind", KINDS.values(), ids=lambda kind: kind.tag)
def test_an_action_asks_for_its_own_fields_in_one_way(kind):
    assert {asked.field for asked in kind.asks} <= set(kind.inputs.__struct_fields__)
    assert not (kind.asks and kind.inputs in HAND_WRITTEN)


def test_a_form_follows_from_the_types_of_its_inputs():
    groups = groups_for(TAUNT, Table().situation("a"))
    assert groups["More"]["note"].help_text == "Be brief."
    form = type("Form", (forms.Form,), groups[""] | groups["More"])
    initial = {name: field.initial for name, field in groups[""].items()}
    assert initial == {
        "victim": "b",
        "seconds": None,
        "crew": None,
        "range": 2,
        "loudly": True,
        "manner": "rude",
        "face": "",
    }
    assert list(form({}).errors) == ["seconds"]
    assert list(form({"seconds": 10, "crew": 100, "manner": "kind"}).errors) == [
        "seconds",
        "crew",
        "manner",
    ]
    sent = form({"seconds": 9, "range": "1.5", "face": "top", "note": "Boo"})
    assert sent.is_valid()
    assert fields_of(sent.cleaned_data) == {
        "victim": "b",
        "seconds": 9,
        "range": Decimal("1.5"),
        "loudly": False,
        "manner": "rude",
        "face": Face.TOP,
        "note": "Boo",
    }


def test_parties_are_found_by_their_types():
    renames = {
        Party.VEHICLE: lambda id, field: f"vehicle {id} in {field}",
        Party.THING: lambda id, field: f"thing {id} in {field}",
    }
    taunt = Taunt("a", "b", 1, note="a", onlookers=(Person("c"),), behind="_shed")
    assert renamed(taunt, renames) == Taunt(
        "vehicle a in who",
        "vehicle b in victim",
        1,
        note="a",
        onlookers=(Person("vehicle c in onlookers"),),
        behind="thing _shed in behind",
    )


def test_an_action_is_secret_unless_it_says_otherwise(monkeypatch):
    monkeypatch.setitem(registry.GAMES["map"], TAUNT.tag, TAUNT)
    rules, taunt = Table().duel.fight.arena.rules, Taunt("a", "b", 1, note="Boo")
    viewers = [VehicleAccess(), *(VehicleAccess(own=frozenset(who)) for who in "ba"), OFFICIAL]
    assert [one.sees_action(ActionTaken(taunt), rules) for one in viewers] == [
        False,
        False,
        True,
        True,
    ]
    assert [one.sees_typed_note(taunt, rules) for one in viewers] == [False, False, True, True]


@pytest.mark.parametrize("tag", ["automatic", "reload", "take_wheel"])
def test_what_happens_inside_a_vehicle_is_secret(tag):
    assert not registry.GAMES["map"][tag].public
