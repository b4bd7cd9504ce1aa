"""What a ruling can do. Results, timelines, scores and tables ask the docket for these.

None of them knows the kinds of ruling, so a new kind with these effects needs no change there.
Effects are never stored: a ruling gives them again on each replay.
"""

from collections.abc import Callable
from datetime import date
from decimal import Decimal

import msgspec

from rules_engine.core.event import Value
from rules_engine.duel.play import Play
from rules_engine.duel.scale import Scale


class Effect(msgspec.Struct, frozen=True, kw_only=True):
    # The number of its ruling. The docket fills it in.
    number: int = 0


class AddPoints(Effect, frozen=True):
    """To a score in a duel, or to a total in a championship's table."""

    duellist: str
    points: Decimal


class Disqualify(Effect, frozen=True):
    """From a duel or a championship. `struck` disqualifies from each of its duels as well."""

    duellist: str
    struck: bool = False


class MoveKill(Effect, frozen=True):
    """Between the tallies of a sheet. With no duellist, it becomes nobody's kill."""

    taken_from: str
    duellist: str = ""
    with_combatant: bool = False

    @property
    def tallies(self) -> tuple[str, ...]:
        return ("kills", "combatants_killed") if self.with_combatant else ("kills",)


class Place(Value, frozen=True):
    duellist: str
    place: int | None = None


class SetPlaces(Effect, frozen=True):
    """Replaces a duel's places. It lists everyone who fought."""

    places: tuple[Place, ...]

    @property
    def duellists(self) -> set[str]:
        return {one.duellist for one in self.places}


class Rescore(Effect, frozen=True):
    """Scores a duel's plays on another scale."""

    scale: Scale


class VoidDuel(Effect, frozen=True):
    """The duel counts in no table and no career."""


class ChangePlay(Effect, frozen=True):
    """Clears the flag of the play at `entry`, and does whatever else is set here."""

    entry: int
    # Given the play as the earlier rulings that are in force leave it.
    rewrite: Callable[[Play], Play] | None = None
    voids: bool = False
    # The play stands with no flag, even though it is impossible.
    excuses: bool = False


class InsertPlay(Effect, frozen=True):
    """The new play is known by its ruling's entry in the stream, so a ruling can insert one."""

    after: int
    play: Play


class Suspend(Effect, frozen=True):
    """From the club's duels that are played on these days and those between."""

    duellist: str
    since: date
    until: date


class Reopen(Effect, frozen=True):
    """A closed duel or championship takes changes again. An overturn cannot take this back."""


class Overturn(Effect, frozen=True):
    """Sets aside another ruling of the same docket, with all of its effects."""

    overturns: int
