"""Each ruling lives in the stream of its scope: a duel, a championship or a club's docket."""

from datetime import date
from decimal import Decimal

from rules_engine.core.event import Event, Value
from rules_engine.duel.play import Play
from rules_engine.duel.scale import Scale


class Ruling(Event, frozen=True, kw_only=True):
    """With no number, it is a draft that has yet to be decided."""

    number: int = 0
    reason: str = ""
    by_entrant: bool = False
    upholds_protest: bool = False

    @classmethod
    def kind(cls) -> str:
        return cls.TYPE.removeprefix("ruling.")


class OnPlay(Ruling, frozen=True):
    entry: int


class PlayVoided(OnPlay, frozen=True):
    """In this and the like, `was` is the play as it then stood. Deciding fills it in."""

    TYPE = "ruling.play_voided"
    was: Play | None = None


class PlayAmended(OnPlay, frozen=True):
    TYPE = "ruling.play_amended"
    play: Play
    was: Play | None = None


class PlayInserted(OnPlay, frozen=True):
    """It goes straight after `entry`, and is itself known by this event's version."""

    TYPE = "ruling.play_inserted"
    play: Play
    was: Play | None = None


class KillReassigned(OnPlay, frozen=True):
    """With no duellist, it is nobody's kill."""

    TYPE = "ruling.kill_reassigned"
    duellist: str = ""
    shared_with: tuple[str, ...] = ()
    was: Play | None = None


class PlayLetStand(OnPlay, frozen=True):
    """Clears a flag. `senseless` if it was flagged as impossible, and stands all the same.

    It `pardons` a play that was flagged as grounds for disqualification.
    """

    TYPE = "ruling.play_let_stand"
    senseless: bool = False
    was: Play | None = None
    pardons: bool = False


class RemovalOverturned(OnPlay, frozen=True):
    """The play stands, but no longer disqualifies its duellist or costs prestige."""

    TYPE = "ruling.removal_overturned"
    was: Play | None = None


class KillMoved(Ruling, frozen=True):
    """Reassigns a vehicle kill on a sheet, which has tallies and no plays."""

    TYPE = "ruling.kill_moved"
    taken_from: str
    duellist: str = ""
    with_combatant: bool = False


class PointsAdjusted(Ruling, frozen=True):
    """A duel's score, or a total in a championship's table."""

    TYPE = "ruling.points_adjusted"
    duellist: str
    points: Decimal


class Place(Value, frozen=True):
    duellist: str
    place: int | None = None


class ResultSet(Ruling, frozen=True):
    TYPE = "ruling.result_set"
    places: tuple[Place, ...]


class Rescored(Ruling, frozen=True):
    TYPE = "ruling.rescored"
    scale: Scale


class DuelVoided(Ruling, frozen=True):
    TYPE = "ruling.duel_voided"


class Warned(Ruling, frozen=True):
    TYPE = "ruling.warned"
    duellist: str


class Disqualified(Ruling, frozen=True):
    """From a championship, `struck` disqualifies from each of its duels as well."""

    TYPE = "ruling.disqualified"
    duellist: str
    struck: bool = False


class Suspended(Ruling, frozen=True):
    """From the club's duels played on these days and those between."""

    TYPE = "ruling.suspended"
    duellist: str
    since: date
    until: date


class Reopened(Ruling, frozen=True):
    """A closed duel or championship takes changes again."""

    TYPE = "ruling.reopened"


class Overturned(Ruling, frozen=True):
    TYPE = "ruling.overturned"
    overturns: int


ON_DUELS: tuple[type[Ruling], ...] = (
    PlayVoided,
    PlayAmended,
    PlayInserted,
    KillReassigned,
    PlayLetStand,
    KillMoved,
    PointsAdjusted,
    ResultSet,
    Rescored,
    DuelVoided,
    Warned,
    Disqualified,
    Reopened,
    Overturned,
    RemovalOverturned,
)
ON_CHAMPIONSHIPS: tuple[type[Ruling], ...] = (
    PointsAdjusted,
    Warned,
    Disqualified,
    Reopened,
    Overturned,
)
IN_CLUBS: tuple[type[Ruling], ...] = (Warned, Suspended, Overturned)
KINDS = {ruling.kind(): ruling for ruling in (*ON_DUELS, *ON_CHAMPIONSHIPS, *IN_CLUBS)}


def parties(ruling: Ruling) -> list[str]:
    """Every duellist whom a ruling names."""
    named = [getattr(ruling, "duellist", ""), getattr(ruling, "taken_from", "")]
    named += getattr(ruling, "shared_with", ())
    named += [place.duellist for place in getattr(ruling, "places", ())]
    for play in (getattr(ruling, "play", None), getattr(ruling, "was", None)):
        named += play.parties if play else ()
    return [duellist for duellist in dict.fromkeys(named) if duellist]
