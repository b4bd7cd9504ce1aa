"""A scenario's own moves. What every one of them needs checked is checked here."""

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Special
from rules_engine.duel.arena.declaring import ActionKind, Telling, never
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.state import Arena


def things_of_kind(arena: Arena, kind: str) -> dict[str, str]:
    """The names of things and extras, by id."""
    features = [one.feature for one in arena.things.values()]
    features += [car.extra for car in arena.present() if car.extra]
    return {one.id: one.name for one in features if one.kind == kind}


def make(scene: Scene, action: Special) -> None:
    moves = scene.scenario.moves
    if not (move := moves.get(action.move)):
        raise Refused(f"This duel's own moves are: {', '.join(moves) or 'none'}.", "move")
    if move.by_duellist != bool(action.who) or (action.who and scene.fielded(action.who).extra):
        raise Refused(f"That is done by {'a' if move.by_duellist else 'no'} duellist.", "who")
    fitting = things_of_kind(scene.arena, move.on)
    if action.thing not in (fitting if move.on else ("",)):
        raise Refused(f"That can be done to: {', '.join(fitting) or 'nothing'}.", "thing")
    if not action.given.keys() <= move.asks.keys():
        raise Refused(f"That takes: {', '.join(move.asks) or 'no numbers'}.", "given")
    given = {key: one.checked(action.given.get(key), "given") for key, one in move.asks.items()}
    move.rule(scene, replace(action, given=given))


def _tell(action: Special, telling: Telling) -> str:
    if move := telling.moves.get(action.move):
        return move.says.format(**telling.parties(action))
    return "One of the scenario's own moves is made."


# Each move has its own button.
SPECIAL = ActionKind(
    Special, rule=make, says=_tell, label="A scenario's move", offered=never, public=True
)
