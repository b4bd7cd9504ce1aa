"""What is in a scenario's arena, as it is shown. An organizer typed its names."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from duellists.roster.veil import Veil
from rules_engine.plays import story
from rules_engine.plays.board import Board
from rules_engine.plays.play import Play
from rules_engine.scenarios.scenario import Outlook


class Shown(NamedTuple):
    """A play can give `key` as its thing. An id spells its name, so a veiled one has a number."""

    key: str
    name: str
    kind: str


def things_shown(board: Board, veil: Veil) -> dict[str, Shown]:
    return {
        one.id: Shown(one.id if (name := veil(one.name)) == one.name else f"@{n}", name, one.kind)
        for n, one in enumerate(board.things(), 1)
    }


def among_things(play: Play, board: Board) -> Play:
    if not play.thing.startswith("@"):
        return play
    ids = {f"@{n}": one.id for n, one in enumerate(board.things(), 1)}
    return replace(play, thing=ids.get(play.thing, play.thing))


def veiled_sentence(
    board: Board, play: Play, names: Mapping[str, str], veil: Veil, kill: bool = False
) -> str:
    return story.sentence(board, veil.play(play), names, kill, veil)


def outlook_shown(outlook: Outlook, veil: Veil) -> dict[str, list[Any]]:
    return {
        "reports": [
            {"name": veil(one.name), "kind": one.kind, "state": one.state, "alert": one.alert}
            for one in outlook.reports
        ],
        "due": list(map(veil, outlook.due)),
    }
