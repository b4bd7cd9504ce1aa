"""Two duels scored play by play: one finished, and one still on."""

import random
from collections.abc import Iterator
from datetime import date

from eventlog.operations import OPERATOR
from rules_engine.duels import Heading
from rules_engine.plays.placing import Call
from rules_engine.plays.play import FIREPOWER, KILL, MOBILITY, Play
from rules_engine.plays.scoring import Switches
from rules_engine.scales.scale import shipped
from tournaments.championships.operations import create_championship
from tournaments.scoring.operations import close_duel, record_play, start_duel

_FIELD = ("Mona Overdrive", "Tex Halloran", "Kenji Redline", "Zofia Kruk", "Dutch Varga")
_MONA, _TEX, _KENJI, _ZOFIA, _DUTCH = _FIELD
_TURNING_POINTS = {
    3: [("pump_destroyed", _KENJI, "")],
    5: [(MOBILITY, _MONA, _TEX)],
    7: [("breach", _ZOFIA, "")],
    9: [(FIREPOWER, _KENJI, _TEX), ("driver_kill", _KENJI, _TEX)],
    12: [("breach", _ZOFIA, ""), (FIREPOWER, _DUTCH, _ZOFIA)],
    15: [(KILL, _MONA, _DUTCH)],
    18: [("exit", _ZOFIA, "")],
    21: [(KILL, _MONA, _KENJI)],
}
_LAST_TURN = {_TEX: 9, _ZOFIA: 12, _DUTCH: 15}


def club_night(dice: random.Random, club: str) -> None:
    about = "Scored at the table, on the Town Arena's scale."
    night = create_championship(OPERATOR, club=club, name="Main Street Night", about=about)
    for number, (name, turns) in enumerate((("Early Show", 21), ("Late Show", 13)), 1):
        duel = start_duel(
            OPERATOR,
            club=club,
            championship=night,
            heading=Heading(name, str(number), date(2036, 8, 16)),
            scale=shipped()["avro-town-duel"],
            switches=Switches(counts_shots=True),
            entrants=[(entrant, "") for entrant in _FIELD],
        )
        for play in _plays(dice, turns):
            record_play(OPERATOR, duel=duel, play=play)
        if number == 1:
            close_duel(OPERATOR, duel=duel, call=Call())


def _plays(dice: random.Random, turns: int) -> Iterator[Play]:
    for turn in range(2, turns + 1):
        firer, target = dice.sample([who for who in _FIELD if _LAST_TURN.get(who, turn) >= turn], 2)
        yield Play(dice.choice(("shot", "shot", "hit")), firer, target, turn=turn, phase=2)
        for kind, who, whom in _TURNING_POINTS.get(turn, ()):
            yield Play(kind, who, whom, turn=turn, phase=4)
