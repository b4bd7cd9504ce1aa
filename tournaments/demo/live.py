"""Two duels scored play by play: one finished, and one still on."""

import random
from collections.abc import Iterator
from datetime import date

from duellists.claims.operations import approve_claim, claim_duellist
from eventlog import store
from eventlog.operations import OPERATOR, Caller
from rules_engine.duel.play import FIREPOWER, KILL, MOBILITY, Play
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_plays import KillReassigned, PlayVoided
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.stream import Heading
from tournaments.championships.operations import create_championship
from tournaments.duels.scoring.operations import close_duel, record_play, start_duel
from tournaments.results.projections.duels import DUEL
from tournaments.rulings.hearing import Scope
from tournaments.rulings.operations import make_ruling
from tournaments.rulings.protests.operations import lodge_protest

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
            _disputes(duel)


def _disputes(duel: str) -> None:
    """Two rulings on plays, and a protest that is still open."""
    state = store.load(DUEL, duel).state
    assert state.played
    ids = dict(zip(_FIELD, state.entrants, strict=True))
    last = {slot.play.kind: slot.entry for slot in state.played.timeline()}
    for draft in (
        PlayVoided(last["breach"], reason="That wall was already down."),
        KillReassigned(last[MOBILITY], ids[_MONA], (ids[_DUTCH],), reason="Both hit that tire."),
    ):
        make_ruling(OPERATOR, scope=Scope(Level.DUEL, duel), draft=draft)
    player = Caller("demo-player")
    claim_duellist(player, duellist=ids[_KENJI])
    approve_claim(OPERATOR, duellist=ids[_KENJI], account=player.id)
    grounds = "Mona's laser had been knocked out the turn before, so that shot cannot stand."
    lodge_protest(player, duel=duel, duellist=ids[_KENJI], entry=last[KILL], grounds=grounds)


def _plays(dice: random.Random, turns: int) -> Iterator[Play]:
    for turn in range(2, turns + 1):
        firer, target = dice.sample([who for who in _FIELD if _LAST_TURN.get(who, turn) >= turn], 2)
        yield Play(dice.choice(("shot", "shot", "hit")), firer, target, turn=turn, phase=2)
        for kind, who, whom in _TURNING_POINTS.get(turn, ()):
            yield Play(kind, who, whom, turn=turn, phase=4)
