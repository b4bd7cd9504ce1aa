"""A duel's stream: what it is, its sheet or its plays, and the rulings on it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Annotated

from msgspec.structs import replace

from rules_engine.core.addresses import Readdressable, Readdressed
from rules_engine.core.dates import check_year
from rules_engine.core.declaring import Name, as_input
from rules_engine.core.divisions import division_label
from rules_engine.core.errors import Invalid, Refused
from rules_engine.core.event import Event, UnknownEvent, Value
from rules_engine.core.removal import Removed, Restored
from rules_engine.core.rounds import round_key, round_label
from rules_engine.core.text import clean_name, name_key
from rules_engine.duel.arena import events as records
from rules_engine.duel.arena.fight import Fight
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.docket.corrections import require_rulings_hold
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.docket.filed import FiledRuling, RulingUndone
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.scoring import events as scoring
from rules_engine.duel.scoring.story import ScoredPlay
from rules_engine.duel.sheets import SheetLine, sheet_problems, tidied
from rules_engine.duel.variants.rules import rules_of
from rules_engine.duel.variants.ruleset import CLASSIC, Ruleset, RulesetChosen, clean_ruleset


class DuelKind(StrEnum):
    """Only an arena fight is a Duel in the Handbook."""

    ARENA = "arena"
    HIGHWAY = "highway"
    FOOT = "foot"
    SPONTANEOUS = "spontaneous"


@as_input()
class Heading(Value, frozen=True):
    """The top of a duel's sheet."""

    name: Name
    round: Name = ""
    played_on: date | None = None
    kind: DuelKind = DuelKind.ARENA
    # Empty leaves these to the championship's programme.
    division: Annotated[Name, "If empty, results take the programme's."] = ""
    arena: Annotated[Name, "If empty, results take the programme's."] = ""


class DuelOpened(Event, frozen=True):
    TYPE = "duel.opened"
    club: str
    slug: str
    heading: Heading
    championship: str | None = None


class HeadingCorrected(Event, frozen=True):
    TYPE = "duel.heading_corrected"
    heading: Heading
    by_import: bool = False
    # The version that was downloaded, if the import was of an edited download.
    downloaded: int | None = None
    # It takes back an import's correction, and the two then count for nothing.
    undoes: bool = False


class SheetRecorded(Event, frozen=True):
    TYPE = "duel.sheet_recorded"
    lines: tuple[SheetLine, ...]


class SheetCorrected(Event, frozen=True):
    TYPE = "duel.sheet_corrected"
    lines: tuple[SheetLine, ...]
    by_import: bool = False
    # The version that was downloaded, if the import was of an edited download.
    downloaded: int | None = None
    # It takes back an import's correction, and the two then count for nothing.
    undoes: bool = False


class DuelMoved(Event, frozen=True):
    """Into this championship, or none. Any new round or name follows, as a corrected heading."""

    TYPE = "duel.moved"
    championship: str | None = None


class DuelReaddressed(Readdressed, frozen=True):
    TYPE = "duel.readdressed"


class DuelRemoved(Removed, frozen=True):
    TYPE = "duel.removed"


class DuelRestored(Restored, frozen=True):
    TYPE = "duel.restored"


# Besides its rulings.
EVENTS: tuple[type[Event], ...] = (
    DuelOpened,
    HeadingCorrected,
    SheetRecorded,
    SheetCorrected,
    DuelMoved,
    DuelReaddressed,
    RulingUndone,
    DuelRemoved,
    DuelRestored,
    *scoring.EVENTS,
    *records.EVENTS,
    RulesetChosen,
)


@dataclass
class DuelState(Readdressable):
    club: str = ""
    championship: str | None = None
    # Each that it has been moved out of.
    former_championships: frozenset[str] = frozenset()
    heading: Heading = field(default_factory=lambda: Heading(""))
    former_headings: list[Heading] = field(default_factory=list)
    written: tuple[SheetLine, ...] = ()
    played: scoring.Scoring | None = None
    ruleset: Ruleset = CLASSIC
    # Set once a vehicle is fielded.
    fight: Fight | None = None
    docket: Docket = field(default_factory=Docket)
    entries: int = 0

    @property
    def lines(self) -> tuple[SheetLine, ...]:
        """The result sheet, whether it was written down or comes from the plays."""
        if not self.played:
            return self.written
        return self.played.sheet() if self.played.closed else ()

    @property
    def is_open(self) -> bool:
        return bool(self.played and not self.played.closed and not self.docket.voided_by())

    @property
    def entrants(self) -> list[str]:
        return (
            [*self.played.scoreboard.entrants]
            if self.played
            else [e.duellist for e in self.written]
        )

    @property
    def parties(self) -> set[str]:
        """Its entrants, and those in a play that a ruling changed: that can be overturned."""
        slots = self.played.timeline() if self.played else ()
        return {*self.entrants, *(who for slot in slots for who in slot.original.parties)}

    @property
    def told(self) -> list[ScoredPlay]:
        """Each play that stands. At full depth, one is flagged if its action no longer makes it."""
        if not self.played:
            return []
        return self.played.told(self.fight.doubted_plays() if self.fight else None)

    def copy(self) -> "DuelState":
        """The two can evolve apart. Whatever is worked out on demand is worked out first."""
        twin = copy(self)
        twin.former_headings, twin.docket = self.former_headings.copy(), self.docket.copy()
        if self.played:
            twin.played = self.played.copy(twin.docket)
            twin.fight = self.fight.copy(twin.played) if self.fight else None
        return twin

    def new_fight(self, played: scoring.Scoring) -> Fight:
        return Fight(played, scenario_of, Arena(rules=rules_of(self.ruleset)))


def evolve(duel: DuelState, event: Event) -> None:
    duel.entries += 1
    # Most events are plays, so they are not tried against every other kind first.
    if duel.played and isinstance(event, scoring.PlayRecorded):
        duel.played.add(duel.entries, event)
    else:
        _evolve_other(duel, event)


def _evolve_other(duel: DuelState, event: Event) -> None:  # noqa: C901 (one case each)
    match event:
        case DuelOpened():
            duel.club, duel.championship = event.club, event.championship
            duel.slug, duel.heading = event.slug, event.heading
        case HeadingCorrected(undoes=True):
            del duel.former_headings[-1:]
            duel.heading = event.heading
        case HeadingCorrected():
            duel.former_headings.append(duel.heading)
            duel.heading = event.heading
        case SheetRecorded() | SheetCorrected():
            duel.written = event.lines
        case DuelMoved():
            ever = duel.former_championships.union(filter(None, [duel.championship]))
            duel.championship = event.championship
            duel.former_championships = ever - {event.championship}
        case DuelReaddressed():
            duel.readdress(event)
        case RulesetChosen():
            duel.ruleset = event.ruleset
        case DuelRemoved() | DuelRestored():
            duel.remove_or_restore(event)
        case FiledRuling():
            duel.docket.file(event, duel.entries)
            if duel.played:
                _evolve_played(duel, duel.played, event)
        case RulingUndone():
            duel.docket.take_out(event.number)
            if duel.played:
                duel.played.apply_rulings()
        case scoring.ScoringBegan():
            duel.played = scoring.Scoring(event.scale, event.switches, scenario_of, duel.docket)
        case _ if duel.played:
            _evolve_played(duel, duel.played, event)
        case _:
            raise UnknownEvent(event.TYPE)


def _evolve_played(duel: DuelState, played: scoring.Scoring, event: Event) -> None:
    if isinstance(event, records.EVENTS):
        if not duel.fight:
            duel.fight = duel.new_fight(played)
        duel.fight.evolve(duel.entries, event)
        return
    played.evolve(duel.entries, event)
    if duel.fight and isinstance(event, scoring.PlayUndone | FiledRuling):
        duel.fight.revise(duel.entries)


def identity(heading: Heading) -> str:
    """Within a championship a duel is known by its round and name, and then by its date."""
    return f"{round_key(heading.round)}\n{name_key(heading.name)}"


def on_other_days(one: Heading, other: Heading) -> bool:
    """A date tells two duels of one name apart only if both have one."""
    return bool(one.played_on and other.played_on and one.played_on != other.played_on)


def record(
    *, club: str, championship: str | None, slug: str, heading: Heading, lines: Sequence[SheetLine]
) -> list[Event]:
    opened = DuelOpened(club, slug, clean_heading(heading), championship)
    return [opened, SheetRecorded(_clean_lines(lines))]


def begin(
    *,
    club: str,
    championship: str | None,
    slug: str,
    heading: Heading,
    scale: Scale,
    switches: scoring.Switches,
    ruleset: Ruleset = CLASSIC,
) -> list[Event]:
    opened = DuelOpened(club, slug, clean_heading(heading), championship)
    ruleset = clean_ruleset(ruleset)
    chosen = [] if ruleset == CLASSIC else [RulesetChosen(ruleset)]
    return [opened, scoring.ScoringBegan(clean_scale(scale), switches), *chosen]


def correct_heading(duel: DuelState, heading: Heading) -> list[Event]:
    heading = clean_heading(heading)
    if duel.played and duel.played.closed and heading.kind is not duel.heading.kind:
        raise Refused("This duel has closed, and its kind counts in careers. Reopen it.", "kind")
    return [] if heading == duel.heading else [HeadingCorrected(heading)]


def correct(duel: DuelState, heading: Heading, lines: Sequence[SheetLine]) -> list[Event]:
    """The quiet corrections that make a duel read as given. None if it already does."""
    events, sheet = correct_heading(duel, heading), _clean_lines(lines)
    if set(sheet) == set(duel.lines):
        return events
    if duel.played:
        raise Refused(
            "This duel was scored play by play, so its sheet cannot be rewritten. "
            "A referee can rule on its plays.",
            "duel",
        )
    require_rulings_hold(duel.docket, duel.lines, sheet)
    return [*events, SheetCorrected(sheet)]


def move(duel: DuelState, championship: str | None, heading: Heading) -> list[Event]:
    corrected = correct_heading(duel, heading)
    if championship == duel.championship and not corrected:
        return []
    return [DuelMoved(championship), *corrected]


def remove(duel: DuelState) -> list[Event]:
    if duel.docket.rulings:
        raise Refused("This duel has been ruled on, so it stays in the public record.")
    if duel.played and duel.played.closed:
        raise Refused("This duel was played to its close, so only a referee's ruling can void it.")
    return [DuelRemoved()]


def clean_heading(heading: Heading) -> Heading:
    check_year(heading.played_on, "date")
    label = round_label(clean_name(heading.round, "round", required=False))
    return replace(
        heading,
        name=clean_name(heading.name, "duel"),
        round=label,
        division=division_label(clean_name(heading.division, "division", required=False)),
        arena=clean_name(heading.arena, "arena", required=False),
    )


def _clean_lines(lines: Sequence[SheetLine]) -> tuple[SheetLine, ...]:
    if problems := list(sheet_problems(lines)):
        raise Invalid(problems)
    return tuple(map(tidied, lines))
