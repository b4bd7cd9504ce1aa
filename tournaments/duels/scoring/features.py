"""What is in a scenario's arena, as it is shown. An organizer typed its names."""

from typing import NamedTuple

from msgspec.structs import replace

from duellists.roster.hiding import BLANK, NameBlanker, everyone_hidden
from rules_engine.duel.outlook import Outlook
from rules_engine.duel.play import Play
from rules_engine.duel.scoring.scoreboard import Scoreboard
from tournaments.duels.scoring.answers import LiveOutlook


class ShownFeature(NamedTuple):
    """A play can give `key` as its thing. An id spells its name, so a hidden one has a number."""

    key: str
    name: str
    kind: str


def things_shown(scoreboard: Scoreboard) -> dict[str, ShownFeature]:
    return {
        one.id: ShownFeature(f"@{n}" if BLANK in one.name else one.id, one.name, one.kind)
        for n, one in enumerate(scoreboard.things(), 1)
    }


def among_things(play: Play, scoreboard: Scoreboard) -> Play:
    """A play as it was offered, with what a hidden name changed in it put back."""
    if "hidden" in play.kind and play.kind not in scoreboard.plays:
        everyone = NameBlanker.over(everyone_hidden())
        kinds = {everyone.field("play", kind): kind for kind in scoreboard.plays}
        play = replace(play, kind=kinds.get(play.kind, play.kind))
    if not play.thing.startswith("@"):
        return play
    ids = {f"@{n}": one.id for n, one in enumerate(scoreboard.things(), 1)}
    return replace(play, thing=ids.get(play.thing, play.thing))


def outlook_shown(outlook: Outlook) -> LiveOutlook:
    return {
        "reports": [
            {"name": one.name, "kind": one.kind, "state": one.state, "alert": one.alert}
            for one in outlook.reports
        ],
        "due": list(outlook.due),
    }
