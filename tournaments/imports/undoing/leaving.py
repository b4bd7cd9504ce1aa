"""Which of the things that an import made go with it, and why each of the rest stays."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from duellists.careers.projection import CHARACTER
from duellists.clubs.projection import CLUB
from duellists.roster.projection import DUELLIST
from eventlog import store
from rules_engine.careers.characters import TotalsOpened
from tournaments.championships.circuits.models import CircuitLeg
from tournaments.garages.projection import GARAGE
from tournaments.imports.undoing.footprints import Footprint
from tournaments.removals.dependents import Obstacle
from tournaments.removals.kinds import name_of
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.sponsors.models import Backing
from tournaments.sponsors.projection import SPONSOR


def taken_up(made: Sequence[Footprint[Any]]) -> dict[str, str]:
    """For each that someone has put work into since, which removing it would lose, the reason."""
    found = {one.of: one.fact for one in _with_records(made)}
    for footprint in made:
        if predicate := _put_to_use(footprint):
            found[footprint.history.id] = f"{name_of(footprint.history)} {predicate}."
    return found


def _put_to_use(footprint: Footprint[Any]) -> str:
    history, now = footprint.history, footprint.history.state
    if history.kind is CHAMPIONSHIP and CircuitLeg.objects.filter(championship=history.id).exists():
        return "is a leg of a circuit"
    if history.kind in (CHAMPIONSHIP, CLUB) and Backing.objects.filter(target=history.id).exists():
        return "has a sponsor"
    if not footprint.later:
        return ""
    then = footprint.after
    if history.kind is DUELLIST:
        if now.claims:
            return "has been claimed by a player"
        if now.hidden:
            return "has a hidden name, which must stay hidden"
        return "has joined another club" if now.club != then.club else ""
    if history.kind is SPONSOR:
        now, then = (replace(one, backings=set(one.backings)) for one in (now, then))
    if history.kind is CHAMPIONSHIP:
        now = replace(now, former_slugs=then.former_slugs)
    return "" if replace(now, slug=then.slug) == then else "has been changed since"


def _with_records(made: Sequence[Footprint[Any]]) -> Iterator[Obstacle]:
    newcomers = {one.history.id: one.history for one in made if one.history.kind is DUELLIST}
    for stream in store.heads(map(GARAGE.stream, newcomers)):
        id = stream.partition(":")[2]
        yield Obstacle(id, f"{name_of(newcomers[id])} has a garage.")
    for id, character in store.load_many(CHARACTER, newcomers).items():
        if not all(isinstance(entry.event, TotalsOpened) for entry in character.entries):
            yield Obstacle(id, f"{name_of(newcomers[id])} has a character's record.")
