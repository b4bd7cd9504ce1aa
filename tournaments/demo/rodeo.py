"""A Rodeo played to its end, with one expulsion and one option taken up."""

from datetime import datetime

from msgspec.structs import replace

from duellists.models.roster import Duellist
from eventlog.operations import OPERATOR
from eventlog.summaries import draft, publish
from rules_engine.championship.programmes.presets import preset
from rules_engine.duel.play import Play
from rules_engine.duel.scoring.placing import Call
from tournaments.championships.closing import close_championship
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship
from tournaments.championships.programmes.single_heat import start_round
from tournaments.duels.scoring.operations import close_duel, record_play
from tournaments.results.standings.summary import STANDINGS
from tournaments.sponsors.contracts.operations import answer_option
from tournaments.sponsors.models import Sponsor

_FIELD = ("Calamity June", "Buck Shott", "Lasso Lupe", "Dusty Rhoades")
_JUNE, _BUCK, _LUPE, _DUSTY = _FIELD
_EVENTS = (
    (("ball_destroyed", _DUSTY), ("goal", _JUNE)),
    (("banner", _BUCK), ("kart_damaged", _DUSTY), ("banner", _JUNE), ("banner", _BUCK)),
    (("trike_reached", _LUPE), ("clown_hit", _DUSTY), ("trike_out", _LUPE)),
    (("barrel_missed", _BUCK), ("barrel_missed", _JUNE), ("circuit", _JUNE)),
)


def rodeo(club: str) -> None:
    start = preset("autoduel-rodeo")
    stages = (
        replace(one, setting=replace(one.setting, starts=datetime(2036, 7, 4, 12 + 2 * n)))
        for n, one in enumerate(start.programme.stages)
    )
    programme = replace(start.programme, stages=tuple(stages))
    id = create_championship(
        OPERATOR, club=club, name="Independence Day Rodeo", rule=start.table, programme=programme
    )
    enter_duellists(OPERATOR, championship=id, names=_FIELD)
    duels = []
    for number, plays in enumerate(_EVENTS, 1):
        duels.append(duel := start_round(OPERATOR, championship=id, number=number))
        for turn, (kind, who) in enumerate(plays, 2):
            record_play(OPERATOR, duel=duel, play=Play(kind, who, turn=4 * turn))
        close_duel(OPERATOR, duel=duel, call=Call())
    close_championship(OPERATOR, championship=id)
    sponsor = Sponsor.objects.get(club=club, name=programme.stages[0].setting.sponsor)
    winner = Duellist.objects.get(club=club, name=_JUNE)
    # The demo is one transaction, so no worker has yet seen that the Rodeo is decided.
    publish(draft(STANDINGS, [id]))
    answer_option(OPERATOR, sponsor=sponsor.id, source=duels[0], duellist=winner.id, accept=True)
