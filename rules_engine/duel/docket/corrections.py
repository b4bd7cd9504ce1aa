"""Whether a quiet correction of a sheet leaves each ruling on it meaning what it did."""

from collections.abc import Iterator, Sequence

from rules_engine.core.errors import Refused
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.docket.effects import AddPoints, MoveKill, SetPlaces
from rules_engine.duel.sheets import SheetLine, Status

# What is wrong, and the field to blame.
Clash = tuple[str, str]
Fought = dict[str, SheetLine]


def require_rulings_hold(
    docket: Docket, old: Sequence[SheetLine], new: Sequence[SheetLine]
) -> None:
    # An overturn can leave a later ruling with nothing to act on. That is no correction's fault.
    known = set(_clashes(docket, old, old))
    for clash in _clashes(docket, old, new):
        if clash not in known:
            raise Refused(f"{clash[0]}, or have the ruling overturned first.", clash[1])


def _clashes(docket: Docket, old: Sequence[SheetLine], new: Sequence[SheetLine]) -> Iterator[Clash]:
    fought = {line.duellist: line for line in new if line.status.fought}
    for ruling in docket.in_force():
        it = f"ruling {ruling.number}"
        if not fought.keys() >= set(ruling.parties()):
            yield f"This leaves out a duellist whom {it} names. Keep them in the duel", "duellist"
            continue
        for effect in ruling.effects():
            match effect:
                case AddPoints() if fought[effect.duellist].points is None:
                    yield f"This leaves no score for {it} to adjust. Keep the score", "points"
                case SetPlaces() if fought.keys() - effect.duellists:
                    message = f"This adds an entrant whom {it} did not place. Leave them out"
                    yield message, "duellist"
                case SetPlaces() if _disqualified(old) != _disqualified(new):
                    yield f"This changes the places that {it} set. Keep each DQ as it was", "status"
    yield from _in_tally(docket, fought, "kills")
    yield from _in_tally(docket, fought, "combatants_killed")


def _in_tally(docket: Docket, fought: Fought, tally: str) -> Iterator[Clash]:
    """In order, since one ruling may pass on the kill that another gave."""
    counts = {who: n for who, line in fought.items() if (n := getattr(line, tally)) is not None}
    for move in docket.effects(MoveKill):
        if tally not in move.tallies:
            continue
        if not counts.get(move.taken_from):
            yield f"This takes away the kill that ruling {move.number} moves. Keep it", tally
        elif move.duellist and move.duellist not in counts:
            yield f"This blanks the tally that ruling {move.number} adds to. Keep it", tally
        else:
            counts[move.taken_from] -= 1
            if move.duellist:
                counts[move.duellist] += 1


def _disqualified(lines: Sequence[SheetLine]) -> set[str]:
    return {line.duellist for line in lines if line.status is Status.DQ}
