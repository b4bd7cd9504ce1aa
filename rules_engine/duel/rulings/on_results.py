"""Rulings on the result of a whole duel."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Self

from msgspec.structs import replace

from rules_engine.core.declaring import Label
from rules_engine.core.errors import Refused
from rules_engine.core.text import ordinal
from rules_engine.duel.docket.effects import Effect, MoveKill, Place, Rescore, SetPlaces, VoidDuel
from rules_engine.duel.docket.filed import DuellistId
from rules_engine.duel.rulings.case import Case, Level
from rules_engine.duel.rulings.ruling import Button, Ruling, Wording
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.sheets import SheetLine, sheet_problems


class KillMoved(Ruling, frozen=True):
    """Reassigns a vehicle kill on a sheet, which has tallies and no plays."""

    TYPE = "ruling.kill_moved"
    LEVELS = (Level.DUEL,)
    BUTTON = Button(
        "move-kill",
        "Reassign a kill",
        "Moves one vehicle kill on the sheet. Places and scores stay as they were written.",
        position=30,
    )

    taken_from: Annotated[DuellistId, Label("From")]
    duellist: Annotated[DuellistId, Label("To")] = ""
    with_combatant: Annotated[bool, Label("Move one combatant killed with it")] = False

    @property
    def subject(self) -> str:
        return self.duellist

    @classmethod
    def is_offered(cls, case: Case) -> bool:
        return not case.duel.played and any(line.kills for line in case.lines.values())

    def checked(self, case: Case) -> Self:
        if case.duel.played:
            raise Refused("This duel has plays. Reassign the kill on the play itself.", "kind")
        giver, taker = case.lines.get(self.taken_from), case.lines.get(self.duellist)
        if not (giver and giver.kills):
            raise Refused("That duellist has no vehicle kill in this duel.", "taken_from")
        if self.with_combatant and not giver.combatants_killed:
            raise Refused("That duellist killed no combatant in this duel.", "with_combatant")
        if giver is taker:
            raise Refused("That duellist already has the kill.", "duellist")
        if taker and (
            taker.kills is None or (self.with_combatant and taker.combatants_killed is None)
        ):
            raise Refused("That duellist's kills were not counted.", "duellist")
        return self

    def effects(self) -> Iterator[Effect]:
        yield MoveKill(self.taken_from, self.duellist, self.with_combatant)

    def in_words(self, wording: Wording) -> str:
        what = "A vehicle kill and a combatant go" if self.with_combatant else "A kill goes"
        taker = wording.names[self.duellist] if self.duellist else "nobody"
        return f"{what} from {wording.names[self.taken_from]} to {taker}"


class ResultSet(Ruling, frozen=True):
    TYPE = "ruling.result_set"
    LEVELS = (Level.DUEL,)
    BUTTON = Button(
        "set-result",
        "Set the result",
        "These places replace the duel's own. Equal numbers share a place; a blank is none.",
        position=60,
    )

    places: Annotated[tuple[Place, ...], Label("Places")]

    def also_named(self) -> Iterable[str]:
        return [one.duellist for one in self.places]

    def with_parties(self, respell: Callable[[str], str]) -> Self:
        places = tuple(Place(respell(one.duellist), one.place) for one in self.places)
        return replace(self, places=places)

    @classmethod
    def is_offered(cls, case: Case) -> bool:
        return not case.duel.is_open

    def checked(self, case: Case) -> Self:
        if case.duel.is_open:
            raise Refused("This duel is still on. End it first, with a referee's call if need be.")
        if sorted(one.duellist for one in self.places) != sorted(case.lines):
            raise Refused("A result must list everyone who fought, once each.", "places")
        if all(one.place is None for one in self.places):
            raise Refused("Give at least one place, or void the duel.", "places")
        for problem in sheet_problems([SheetLine(one.duellist, one.place) for one in self.places]):
            raise Refused(problem.message, "places")
        return self

    def effects(self) -> Iterator[Effect]:
        yield SetPlaces(self.places)

    def in_words(self, wording: Wording) -> str:
        placed = [(one.place, wording.names[one.duellist]) for one in self.places if one.place]
        placed.sort(key=lambda pair: pair[0])
        order = ", ".join(f"{ordinal(place)} {name}" for place, name in placed)
        return f"The result of {wording.scope} is set: {order}"


class Rescored(Ruling, frozen=True):
    TYPE = "ruling.rescored"
    LEVELS = (Level.DUEL,)
    BUTTON = Button(
        "rescore",
        "Score again",
        "Every play is scored again on the new scale. The earlier score stays in the history.",
        position=70,
    )

    scale: Annotated[Scale, Label("Scale")]

    @classmethod
    def is_offered(cls, case: Case) -> bool:
        return case.is_closed

    def checked(self, case: Case) -> Self:
        before, scale = case.played.scale, clean_scale(self.scale)
        if scale == before:
            raise Refused("That is the scale as it already stands.", "scale")
        return replace(self, scale=scale)

    def effects(self) -> Iterator[Effect]:
        yield Rescore(self.scale)

    def in_words(self, wording: Wording) -> str:
        return f"{wording.scope} is scored again, on the scale {self.scale.name}"


class DuelVoided(Ruling, frozen=True):
    TYPE = "ruling.duel_voided"
    LEVELS = (Level.DUEL,)
    BUTTON = Button(
        "void",
        "Void the duel",
        "The duel counts in no table and no career. It stays on view, marked void.",
        position=80,
    )

    def effects(self) -> Iterator[Effect]:
        yield VoidDuel()

    def in_words(self, wording: Wording) -> str:
        return f"{wording.scope} is void"
