"""The part of a championship's stream that runs it: programme, entries, draws and decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from rules_engine.championship.draws.methods import Method
from rules_engine.championship.programmes.programme import Phase, Programme
from rules_engine.core.declaring import Name, as_answer, as_input
from rules_engine.core.event import Event, UnknownEvent, Value


class CarCheck(StrEnum):
    UNCHECKED = ""
    PASSED = "passed"
    AMENDED = "amended"
    STOCK = "stock"


@as_input()
class Seats(Value, frozen=True):
    """One heat, in gate order. A heat of one is a bye."""

    name: Name
    seats: tuple[str, ...]


class ProgrammeSet(Event, frozen=True):
    TYPE = "championship.programme_set"
    programme: Programme


class PhaseSet(Event, frozen=True):
    TYPE = "championship.phase_set"
    phase: Phase


class EntryEvent(Event, frozen=True):
    duellist: str


class Entered(EntryEvent, frozen=True):
    """Also an admission from the waiting list, and the undoing of a withdrawal."""

    TYPE = "championship.entered"
    waiting: bool = False


class Withdrew(EntryEvent, frozen=True):
    TYPE = "championship.withdrew"
    no_show: bool = False


class CheckedIn(EntryEvent, frozen=True):
    TYPE = "championship.checked_in"
    present: bool = True


class CarChecked(EntryEvent, frozen=True):
    TYPE = "championship.car_checked"
    car: CarCheck


class Seeded(EntryEvent, frozen=True):
    TYPE = "championship.seeded"
    seed: int | None = None
    joins: str = ""


class EntryRemoved(EntryEvent, frozen=True):
    """It should never have been made. Unlike a withdrawal, it is listed nowhere."""

    TYPE = "championship.entry_removed"
    # Whether its name can no longer sign up. An organizer's own mistake bars nobody.
    bars: bool = True


class EntryRestored(EntryEvent, frozen=True):
    TYPE = "championship.entry_restored"


class EntryUndone(EntryEvent, frozen=True):
    """It came with an import, and goes with it. Unlike a removal, it leaves no tombstone."""

    TYPE = "championship.entry_undone"


class RoundEvent(Event, frozen=True):
    """`round` is a stage's key."""

    round: str


class RoundDrawn(RoundEvent, frozen=True):
    TYPE = "championship.round_drawn"
    seed: int
    method: Method
    heats: tuple[Seats, ...]


class SeatsChanged(RoundEvent, frozen=True):
    TYPE = "championship.seats_changed"
    heats: tuple[Seats, ...]


class DrawPublished(RoundEvent, frozen=True):
    TYPE = "championship.draw_published"
    published: bool = True


class DrawDiscarded(RoundEvent, frozen=True):
    TYPE = "championship.draw_discarded"


class TieBroken(RoundEvent, frozen=True):
    """At the cut into `round`. If more are `ahead` than there were `places`, all of them go."""

    TYPE = "championship.tie_broken"
    among: tuple[str, ...]
    places: int
    ahead: tuple[str, ...]
    reason: str


class ListOverruled(RoundEvent, frozen=True):
    """Replaces any earlier one. It also settles the ties among `tied`."""

    TYPE = "championship.list_overruled"
    added: tuple[str, ...]
    dropped: tuple[str, ...]
    reason: str
    tied: tuple[str, ...] = ()


EVENTS: tuple[type[Event], ...] = (
    ProgrammeSet,
    PhaseSet,
    Entered,
    Withdrew,
    CheckedIn,
    CarChecked,
    Seeded,
    EntryRemoved,
    EntryRestored,
    EntryUndone,
    RoundDrawn,
    SeatsChanged,
    DrawPublished,
    DrawDiscarded,
    TieBroken,
    ListOverruled,
)


@dataclass
class ChampionshipEntry:
    waiting: bool = False
    withdrawn: bool = False
    no_show: bool = False
    checked_in: bool = False
    car: CarCheck = CarCheck.UNCHECKED
    seed: int | None = None
    joins: str = ""

    @property
    def status(self) -> str:
        if self.withdrawn:
            return "no-show" if self.no_show else "withdrawn"
        return "waiting" if self.waiting else "entered"

    @property
    def holds_place(self) -> bool:
        return not (self.waiting or self.withdrawn)


@as_answer("seed", "method", "changed", "published")
@dataclass
class Draw:
    seed: int
    method: Method
    heats: tuple[Seats, ...]
    changed: Annotated[bool, "Seats have been changed since it was drawn."] = False
    published: bool = False
    # For each who has lost a seat, that heat with everyone who has sat in it, in gate order.
    vacated: dict[str, Seats] = field(default_factory=dict)

    def reseat(self, heats: tuple[Seats, ...]) -> None:
        seated = {who for heat in heats for who in heat.seats}
        for heat in self.heats:
            gates = heat.seats
            for who, left in self.vacated.items():
                if left.name == heat.name and who not in gates:
                    gates = tuple(given_back(gates, who, left.seats))
            leavers = (who for who in heat.seats if who not in seated)
            self.vacated.update(dict.fromkeys(leavers, Seats(heat.name, gates)))
        self.vacated = {who: left for who, left in self.vacated.items() if who not in seated}
        self.heats, self.changed = heats, True


def given_back(seats: Sequence[str], duellist: str, former: Sequence[str]) -> list[str]:
    """The seats with this duellist again behind those who were ahead before."""
    ahead = former[: former.index(duellist)]
    gate = sum(who in ahead for who in seats)
    return [*seats[:gate], duellist, *seats[gate:]]


@dataclass
class Proceedings:
    programme: Programme = field(default_factory=Programme)
    phase: Phase = Phase.RUNNING
    # In the order of entry, which is the waiting list's order too.
    entries: dict[str, ChampionshipEntry] = field(default_factory=dict)
    removed_entries: dict[str, ChampionshipEntry] = field(default_factory=dict)
    # Those of the removed entries that cannot sign up again.
    barred: set[str] = field(default_factory=set)
    draws: dict[str, Draw] = field(default_factory=dict)
    ties: list[TieBroken] = field(default_factory=list)
    overrules: dict[str, ListOverruled] = field(default_factory=dict)

    def evolve(self, event: Event) -> None:
        match event:
            case ProgrammeSet():
                self.programme = event.programme
            case PhaseSet():
                self.phase = event.phase
            case EntryRemoved():
                self.removed_entries[event.duellist] = self.entries.pop(event.duellist)
                if event.bars:
                    self.barred.add(event.duellist)
            case EntryRestored():
                self.barred.discard(event.duellist)
                self.entries[event.duellist] = self.removed_entries.pop(event.duellist)
            case EntryUndone():
                del self.entries[event.duellist]
            case EntryEvent():
                self._entry(event)
            case RoundEvent():
                self._round(event)
            case _:
                raise UnknownEvent(event.TYPE)

    def fixed_rounds(self) -> set[str]:
        """The keys of the drawn rounds and the final. A heat of these is one duel, on any date."""
        return {*self.draws, *(stage.key for stage in self.programme.stages if stage.final)}

    def named(self) -> set[str]:
        return {*self.entries, *self.named_in_rounds()}

    def named_in_rounds(self) -> set[str]:
        """Whoever has a seat, or is in one of the organizer's decisions on a cut."""
        seated = (who for draw in self.draws.values() for heat in draw.heats for who in heat.seats)
        tied = (who for tie in self.ties for who in tie.among)
        moved = (who for one in self.overrules.values() for who in one.added + one.dropped)
        return {*seated, *tied, *moved}

    def withdrawn(self) -> set[str]:
        return {who for who, entry in self.entries.items() if entry.withdrawn}

    def placed(self) -> list[str]:
        return [who for who, entry in self.entries.items() if entry.holds_place]

    def waiting(self) -> list[str]:
        return [who for who, entry in self.entries.items() if entry.status == "waiting"]

    def _entry(self, event: EntryEvent) -> None:
        # To be entered afresh is to be forgiven.
        self.removed_entries.pop(event.duellist, None)
        self.barred.discard(event.duellist)
        entry = self.entries.setdefault(event.duellist, ChampionshipEntry())
        match event:
            case Entered():
                entry.waiting, entry.withdrawn, entry.no_show = event.waiting, False, False
                if event.waiting:
                    self.entries[event.duellist] = self.entries.pop(event.duellist)
            case Withdrew():
                entry.withdrawn, entry.no_show = True, event.no_show
            case CheckedIn():
                entry.checked_in = event.present
            case CarChecked():
                entry.car = event.car
            case Seeded():
                entry.seed, entry.joins = event.seed, event.joins

    def _round(self, event: RoundEvent) -> None:
        match event:
            case RoundDrawn():
                self.draws[event.round] = Draw(event.seed, event.method, event.heats)
            case SeatsChanged():
                self.draws[event.round].reseat(event.heats)
            case DrawPublished():
                self.draws[event.round].published = event.published
            case DrawDiscarded():
                del self.draws[event.round]
            case TieBroken():
                self.ties.append(event)
            case ListOverruled():
                self.overrules[event.round] = event
