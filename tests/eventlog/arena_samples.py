"""What the stored samples of a duel at full depth mean: each action with defaults, and without."""

from decimal import Decimal

from rules_engine.duel.arena import actions, events
from rules_engine.duel.arena.limpets import PlaceLimpet
from rules_engine.duel.arena.outcomes import Change, Hit, Note
from rules_engine.duel.dice import Answer, Ask, Roll, Source
from rules_engine.duel.play import Play
from rules_engine.vehicles.vehicle import (
    Carried,
    Crew,
    Face,
    GamebookFigures,
    Half,
    Item,
    Mount,
    Scores,
    Tire,
    Trailer,
    Vehicle,
    VehicleKind,
)
from rules_engine.vehicles.weapons import Weapon

_PLAIN = Weapon(
    "MG", None, 0, 0, 0, None, 0, None, *[False] * 5, fire=0, burns=0, drops="", on_vehicles="full"
)
_FULL = Weapon(
    "FT", 6, 1, 2, 3, 10, 2, 5, *[True] * 5, fire=4, burns=3, drops="oil", on_vehicles="half"
)
_WALKER = actions.Person("d2", 1)
_ACTIONS = [
    actions.Start("d1", 0),
    actions.Start("d1", 20),
    actions.NextPhase(),
    actions.SetConditions("dry", "clear", False),
    actions.SetConditions("ice", "fog", True),
    actions.ChangeSpeed("d1", 5, False, ""),
    actions.ChangeSpeed("d1", 5, True, "oil"),
    actions.Maneuver("d1", "drift", 15, 0, ""),
    actions.Maneuver("d1", "bend", 45, 2, "oil"),
    actions.Hazard("d1", "curb", "", False, 0, 1, ""),
    actions.Hazard("d1", "mines", "d2", True, 30, 2, "ice"),
    actions.Fire(
        "d1",
        (),
        None,
        0,
        "",
        Face.FRONT,
        "face",
        0,
        Decimal(1),
        None,
        None,
        False,
        Decimal(0),
        (),
        0,
        "",
        (),
    ),
    actions.Fire(
        "d1",
        (0, 1),
        0,
        1,
        "d2",
        Face.LEFT,
        "tire",
        2,
        Decimal("2.5"),
        "side",
        "back",
        True,
        Decimal("0.5"),
        ("braced",),
        -1,
        "oil",
        (_WALKER, actions.Person("d3", 0)),
    ),
    actions.Automatic("d1", 0, True, 0),
    actions.Automatic("d1", 1, False, 1),
    actions.Reload("d1", 0, 0),
    actions.Reload("d1", 1, 2),
    actions.Blast("", "grenade", {}, ()),
    actions.Blast("d1", "explosion", {"d2": Face.TOP}, (_WALKER,)),
    actions.Collide("d1", "d2", "head-on", "left", "right", False),
    actions.Collide("d1", "d2", "sideswipe", "right", "left", True),
    actions.HitObject("d1", 80, None, 2000),
    actions.HitObject("d1", 5, "left", 300),
    actions.RunDown("d1", None),
    actions.RunDown("d1", _WALKER),
    actions.BailOut("d1", 0),
    actions.BailOut("d1", 1),
    actions.TakeWheel("d1", 1),
    actions.TakeWheel("d1", 2),
    actions.Board("d1", "d2", "Aboard", 0),
    actions.Board("d1", "d2", "Fell", 1),
    actions.Leave("d1", False, ""),
    actions.Leave("d1", True, "d2"),
    actions.State("d1", {"plant": 1}, "", ""),
    actions.State("d1", {"plant": 0}, "Why", "d2"),
]
_ROLLS = (
    Roll(Ask("d1", "damage", "Why", 1, 6, None, None, (), False, 0), Answer(3, (), Source.TYPED)),
    Roll(Ask("d1", "to hit", "Why", 2, 3, 4, 5, ("a",), True, 9), Answer(3, (1, 2), Source.SERVER)),
    Roll(Ask("d1", "control", "Why", needed=2), Answer(1, source=Source.STATED)),
)
ARENA_MEANINGS = [
    events.VehicleFielded(
        "d1",
        Vehicle(
            "Box",
            2000,
            5,
            90,
            2,
            8,
            {},
            (Tire("front", 4, 0, False),),
            (Crew("driver", 0, 0, None, 0, 0, ()),),
            (),
            VehicleKind.CAR,
            0,
            -1,
            *[False] * 5,
            0,
            *[False] * 3,
            ("plant", "crew", "cargo"),
        ),
    ),
    events.VehicleFielded(
        "d1",
        Vehicle(
            "Brick",
            900,
            10,
            100,
            3,
            4,
            {Face.FRONT: 9},
            (Tire("back", 12, 2, True),),
            (Crew("gunner", None, 2, 1, 1, 3, (Carried(_PLAIN, 0), Carried(_FULL, 2))),),
            (Mount(_PLAIN, Face.FRONT, 0, 0), Mount(_FULL, Face.TOP, 1, 2)),
            VehicleKind.TRIKE,
            -2,
            -3,
            *[True] * 5,
            3,
            *[True] * 3,
            ("crew", "plant"),
        ),
    ),
    events.ActionPending(None, ()),
    events.ActionPending(actions.NextPhase(), _ROLLS),
    *(events.ActionTaken(action, (), (), (), (), (), None, ()) for action in _ACTIONS),
    events.ActionTaken(
        actions.NextPhase(),
        _ROLLS,
        (Change("d1", "plant", 0, None, 0), Change("d1", "speed", -2, 5, 9)),
        (
            Hit(9, "d1", "d2", _PLAIN, 3, Face.FRONT, "face", 0, (), ""),
            Hit(9, "d1", "d2", _FULL, 3, Face.TOP, "tire", 1, (1, 2), "on_foot"),
        ),
        (Play("hit", "d1", "d2", turn=1, phase=5),),
        (Note("d1", "It skids.", False, 0), Note("d1", "It hurts.", True, 9)),
        (2, 1),
        (("d2", "life"),),
    ),
    events.DepthDropped(),
]

_VARIANT_ACTIONS = [
    actions.Maneuver("d1", "drift", direction="right"),
    actions.Hazard("d1", "flame cloud", damage=4, face=Face.TOP),
    actions.Fire("d1", aim="fifth wheel", section="aft"),
    actions.Collide(
        "d1", "d2", "t-bone", "left", "right", False, "rear", Decimal("0.5"), 45, "fore"
    ),
    actions.BreakOff("d1"),
    actions.Hitch("d1", False, True),
    actions.SkillRoll("d1", "Gunner", 0, 0, None, None),
    actions.SkillRoll("d1", "Gunner", 1, -1, 2, actions.Attempt("d2", "Driver", 1, 2, 3)),
    PlaceLimpet("d1", 3, 0, 0, "", Face.FRONT, "", None),
    PlaceLimpet("d1", 3, 1, 2, "d2", Face.LEFT, "aft", 0),
    actions.Attack("d1", "d2", 0, "car", 0, 0),
    actions.Attack("d1", "d2", 1, "item", 2, -1),
    actions.Repair("d1", 0),
    actions.Repair("d1", 1),
]
_ITEMS = (Item("Seat", 1, 0, None, 0, 0, 0), Item("Gun", 2, 1, 7, 1, 2, 1))
VARIANT_MEANINGS = [
    *(events.ActionTaken(action) for action in _VARIANT_ACTIONS),
    events.VehicleFielded(
        "d1",
        Vehicle(
            "Rig",
            9000,
            5,
            90,
            1,
            20,
            {},
            (Tire("trailer left", 12, on_trailer=True),),
            (Crew(skills={"Mechanic": 1}, section="fore"),),
            (Mount(Weapon("LM", sticks=True), Face.TOP, section="aft"),),
            VehicleKind.TRACTOR,
            halves={"fore": Half({Face.TOP: 3}, ("cargo",)), "aft": Half({}, ("crew",))},
            trailer=Trailer(9000, 5, True),
            fifth_wheel=8,
        ),
    ),
    events.VehicleFielded(
        "d1",
        Vehicle(
            "Book",
            0,
            0,
            0,
            0,
            0,
            {},
            (),
            gamebook=GamebookFigures(8, 9, Scores(1, 2, 3, 2, 2), _ITEMS),
        ),
    ),
    events.ActionTaken(
        actions.NextPhase(),
        hits=(Hit(9, "d1", "d2", _PLAIN, 3, section="aft"),),
        notes=(Note("d1", "It goes off.", flag="Blast"),),
    ),
]
