"""python -m benchmarks.generator CLUBS: fills the empty site that the environment names.

A club has 100 duellists, and 10 championships of 20 duels. Each is decided and stored by the
ordinary write path, so 100 clubs come to 20,000 duels and a little over 1,000,000 events.
"""

import sys
from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

import benchmarks.django_site  # noqa: F401
from duellists.clubs.operations import found_club
from eventlog import summaries, tasks
from eventlog.operations import OPERATOR, Writer, operation
from rules_engine.championship.tables.rule import TableRule
from rules_engine.duel.deciding import plays as deciding
from rules_engine.duel.play import Play
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.stream import Heading
from rules_engine.people.sponsors import Backed
from tournaments.championships.circuits.operations import found_circuit, set_leg
from tournaments.championships.closing import close_championship
from tournaments.championships.operations import new_championship
from tournaments.duels.scoring.operations import scoring_of
from tournaments.duels.sheet_decider import SheetDecider
from tournaments.results.models.duels import Duel
from tournaments.rulings.operations import disqualify_from_duel
from tournaments.sponsors.operations import back, register_sponsor

DUELLISTS, CHAMPIONSHIPS, DUELS, ENTRANTS, EVENTS = 100, 10, 20, 8, 50
SCALE = "nova"
_FIRST = ("Ada", "Bo", "Cass", "Dex", "Eve", "Finn", "Gus", "Hal", "Ida", "Jo")
_LAST = ("Axle", "Burn", "Clutch", "Drift", "Ember", "Flint", "Gauge", "Hex", "Iron", "Jolt")


def plays(dice: Random, names: list[str], count: int) -> Iterator[Play]:
    """The entries, and then gunfire and checkpoints, with a kill now and then."""
    yield from (Play("enter", name) for name in names)
    running = list(names)
    for n in range(count - len(names)):
        who, target = dice.sample(running, 2)
        turn = n // 3 + 1
        if n % 7 == 6 and len(running) > 3:
            running.remove(target)
            yield Play("kill", who, target, turn=turn)
        elif n % 9 == 8:
            yield Play("checkpoint", who, turn=turn)
        else:
            yield Play(dice.choice(("shot", "hit")), who, target, turn=turn)


@operation
def _season(writer: Writer, club: str, number: int, season: int) -> str:
    writer.lock(register=True)
    dice, rule = Random(number * CHAMPIONSHIPS + season), TableRule()
    championship = new_championship(club=club, name=f"League {number}-{season}", rule=rule)
    decider = SheetDecider(club, championship)
    roster = [f"{first} {last} {number}" for first in _FIRST for last in _LAST]
    # Everyone on the roster fights, and a season has a field of 40.
    field = (roster * 2)[season * 10 :][:40]
    for n in range(DUELS):
        if not n % 5:
            dice.shuffle(field)
        day = date(2030 + season // 2, 1 + 6 * (season % 2), 1) + timedelta(
            number % 7 + 30 * (n // 5)
        )
        heading = Heading(f"Heat {n % 5 + 1}", str(n // 5 + 1), day, division=str(10 + n % 3 * 5))
        duel = decider.begin(heading, shipped()[SCALE], Switches(counts_shots=True))
        decider.play(duel, [*plays(dice, field[n % 5 * ENTRANTS :][:ENTRANTS], EVENTS - 3)])
        duel.add(deciding.close(scoring_of(duel), Call(), duel.state.fight))
    writer.save(championship, *decider.finish())
    return championship.id


def _club(number: int) -> None:
    club = found_club(OPERATOR, name=f"Club {number}")
    sponsor = register_sponsor(OPERATOR, club=club, name=f"Garage {number}")
    circuit = found_circuit(OPERATOR, club=club, name=f"Circuit {number}")
    for season in range(CHAMPIONSHIPS):
        championship = _season(OPERATOR, club, number, season)
        duel = Duel.objects.filter(championship=championship).exclude(winner=None)[0]
        disqualify_from_duel(
            OPERATOR, duel=duel.id, duellist=str(duel.winner_id), reason="Overweight"
        )
        set_leg(OPERATOR, circuit=circuit, championship=championship)
        back(OPERATOR, sponsor=sponsor, kind=Backed.CHAMPIONSHIP, target=championship, option=True)
        if season < CHAMPIONSHIPS - 1:
            close_championship(OPERATOR, championship=championship)


def main() -> None:
    # Tables and careers are worked out once, at the end.
    tasks.EAGER_SECONDS = 0
    for number in range(int(sys.argv[1])):
        _club(number)
    summaries.catch_up()


if __name__ == "__main__":
    main()
