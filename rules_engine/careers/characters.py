"""A character's record: all of a career that no duel holds. An entry is known by its version."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, TypeVar

from rules_engine.careers.handbook import CareerRecord
from rules_engine.core.declaring import Amount, Label, Text, as_input
from rules_engine.core.event import Event, UnknownEvent, Value

E = TypeVar("E", bound=Event)


class Death(StrEnum):
    HEROIC = "heroic"
    COMBAT = "combat"
    MUNDANE = "mundane"
    COWARDLY = "cowardly"


# The opening totals that only a club that plays the campaign game has.
CAMPAIGN_TOTALS = ("prestige", "cash", "skill_points")


@as_input()
class OpeningTotals(Value, frozen=True):
    """A career before the site. `None` was not counted. `deaths` were all in Duels."""

    first_year: Annotated[
        int | None, "The real year, without the site's offset.", Label("First year", least=0)
    ] = None
    duels: Annotated[int, Label("Duels", least=0)] = 0
    wins: Annotated[Decimal, Label("Wins")] = Decimal(0)
    deaths: Annotated[int | None, Label("Deaths in Duels", least=0)] = None
    shots: Annotated[int | None, Label("Shots", least=0)] = None
    hits: Annotated[int | None, Label("Hits", least=0)] = None
    combatants_killed: Annotated[int | None, Label("People killed", least=0)] = None
    vehicle_kills: Annotated[int, Label("Vehicle kills", least=0)] = 0
    prestige: Annotated[Amount, Label("Prestige")] = Decimal(0)
    cash: Annotated[Amount, Label("Cash")] = Decimal(0)
    skill_points: Annotated[
        int,
        "Earned so far, beyond the starting 30, whether spent or not.",
        Label("Skill points earned", least=0),
    ] = 0

    @property
    def record(self) -> CareerRecord:
        def over(tally: int | None) -> int:
            return 0 if tally is None else self.duels

        return CareerRecord(
            self.first_year,
            self.duels,
            int(2 * self.wins),
            self.deaths or 0,
            self.vehicle_kills,
            self.deaths or 0,
            over(self.deaths),
            self.shots or 0,
            self.hits or 0,
            over(self.shots),
            self.combatants_killed or 0,
            over(self.combatants_killed),
        )


class BiographyWritten(Event, frozen=True):
    TYPE = "character.biography_written"
    biography: str


class RetirementSet(Event, frozen=True):
    """With no day, a comeback."""

    TYPE = "character.retirement_set"
    day: date | None


class CharacterCreated(Event, frozen=True):
    """A later one replaces it. The cost is stored, like every cost, as it was then."""

    TYPE = "character.created"
    skills: dict[str, int]
    cost: int


class SkillRaised(Event, frozen=True):
    TYPE = "character.skill_raised"
    skill: str
    level: int
    day: date
    from_skill: Decimal = Decimal(0)
    from_general: Decimal = Decimal(0)
    tuition: int = 0


class TotalsOpened(Event, frozen=True):
    """A later one replaces it."""

    TYPE = "character.totals_opened"
    totals: OpeningTotals
    # It takes back an import's.
    undoes: bool = False


class LineAdded(Event, frozen=True):
    TYPE = "character.line_added"
    account: str
    amount: Decimal
    reason: str
    day: date


@as_input("story", "kills", "confirmed", "death")
class IncidentRecorded(Event, frozen=True):
    """Kills or a death outside the arena, with no sheet."""

    TYPE = "character.incident_recorded"
    story: Annotated[Text, Label("What happened", "This is public.")]
    day: date
    kills: Annotated[int, Label("Vehicle kills", least=0)] = 0
    confirmed: Annotated[bool, Label("The kills are confirmed (on the road, 2 in 6 are)")] = True
    death: Death | None = None

    @property
    def record(self) -> CareerRecord:
        return CareerRecord(
            deaths=int(bool(self.death)), vehicle_kills=self.kills if self.confirmed else 0
        )


class CareerEntryStruck(Event, frozen=True):
    TYPE = "character.entry_struck"
    entry: int


EVENTS: tuple[type[Event], ...] = (
    BiographyWritten,
    RetirementSet,
    CharacterCreated,
    SkillRaised,
    TotalsOpened,
    LineAdded,
    IncidentRecorded,
    CareerEntryStruck,
)


@dataclass
class Character:
    biography: str = ""
    retired_on: date | None = None
    created: CharacterCreated | None = None
    totals: OpeningTotals = field(default_factory=OpeningTotals)
    entries: dict[int, SkillRaised | LineAdded | IncidentRecorded] = field(default_factory=dict)
    version: int = 0

    def standing(self, kind: type[E]) -> dict[int, E]:
        return {at: entry for at, entry in self.entries.items() if isinstance(entry, kind)}

    @property
    def last_dated(self) -> date | None:
        days = [self.retired_on, *(entry.day for entry in self.entries.values())]
        return max(filter(None, days), default=None)

    @property
    def has_raised(self) -> bool:
        return bool(self.standing(SkillRaised))

    @property
    def skills(self) -> dict[str, int]:
        raised = {one.skill: one.level for one in self.standing(SkillRaised).values()}
        return (self.created.skills if self.created else {}) | raised

    @property
    def carried(self) -> CareerRecord:
        """What this record adds to the Handbook line."""
        incidents = self.standing(IncidentRecorded).values()
        return sum((incident.record for incident in incidents), self.totals.record)


def evolve(character: Character, event: Event) -> None:
    character.version += 1
    match event:
        case BiographyWritten():
            character.biography = event.biography
        case RetirementSet():
            character.retired_on = event.day
        case CharacterCreated():
            character.created = event
        case TotalsOpened():
            character.totals = event.totals
        case SkillRaised() | LineAdded() | IncidentRecorded():
            character.entries[character.version] = event
        case CareerEntryStruck():
            character.entries.pop(event.entry, None)
        case _:
            raise UnknownEvent(event.TYPE)
