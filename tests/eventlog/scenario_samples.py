"""What the stored samples of a duel in a scenario, or with a ruleset, mean."""

from decimal import Decimal

from rules_engine.duel.arena import actions, events
from rules_engine.duel.arena.cars import Extra
from rules_engine.duel.play import Play
from rules_engine.duel.rulings.on_plays import RemovalOverturned
from rules_engine.duel.scale import Removal, Scale, ScaleLine, Winner
from rules_engine.duel.scoring.events import ScaleRestated
from rules_engine.duel.staging import Feature, Staging
from rules_engine.duel.variants.ruleset import Ruleset, RulesetChosen
from rules_engine.vehicles.vehicle import Vehicle

_MALL = Feature("building", "Mall", 6, 3, 2_000)
_TOWN = Staging("town", "Dockside", {"pits_close": 20}, (_MALL,))
_KART = Extra(
    Feature("kart", "Kart 1"), Vehicle("Kart", 2_300, 10, 135, 4, 8, {}, ()), {"speed": 30}
)
_SCOPES = (Removal.NONE, Removal.DUEL, Removal.CHAMPIONSHIP, Removal.REFEREE)
_WAYS = (Winner.FIRST, Winner.POSITIVE_SCORE, Winner.LAST_DRIVER, Winner.NOBODY)
_LINES = (
    ScaleLine("shot", until="trike_reached"),
    ScaleLine("barrel_redone", cancels="barrel_missed"),
    ScaleLine("trike_out", wins=True),
    *(ScaleLine("clown_hit", removes=scope, prestige=-5) for scope in _SCOPES),
)

SCENARIO_MEANINGS = [
    events.StageSet(Staging("", "", {}, ()), (), ()),
    events.StageSet(_TOWN, (_MALL,), (_KART,)),
    events.ActionTaken(actions.Special("launch", "", "", {})),
    events.ActionTaken(
        actions.Special("grab", "d1", "_kart_1", {"close": 1}),
        plays=(Play("banner", "d1", thing="_kart_1"),),
    ),
    events.ActionTaken(
        actions.Fire(
            "d1",
            (0,),
            aim="thing",
            thing="_pump",
            through=(actions.Wall("_mall", Decimal(1)),),
            beyond=actions.Wall("_bank", Decimal("4.5")),
        )
    ),
    events.ActionTaken(actions.HitObject("d1", thing="_mall")),
    RemovalOverturned(7),
    RemovalOverturned(7, was=Play("shortcut", "d1"), number=2, reason="Forced wide"),
    *(ScaleRestated(Scale("Staged", lines=_LINES, winner=way, staging=_TOWN)) for way in _WAYS),
    RulesetChosen(Ruleset("House", "advanced", reflex="fixed")),
]
