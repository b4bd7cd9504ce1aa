"""Rulings that undo something on the record: a closing, or another ruling."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules_engine.core.declaring import Label
from rules_engine.core.errors import Refused
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.docket.effects import Effect, Overturn, Reopen
from rules_engine.duel.rulings.case import Case, Level
from rules_engine.duel.rulings.ruling import Button, InputMark, Ruling, Wording
from rules_engine.duel.stream import DuelState


class Reopened(Ruling, frozen=True):
    TYPE = "ruling.reopened"
    LEVELS = (Level.DUEL, Level.CHAMPIONSHIP)
    BUTTON = Button(
        "reopen", "Reopen", "It takes changes again, until it is closed once more.", position=90
    )
    ALLOWED_ON_CLOSED_CHAMPIONSHIP = True

    # The ruling that was made in the same step, if a championship was reopened only for that.
    for_ruling: int | None = None

    @classmethod
    def is_offered(cls, case: Case) -> bool:
        return case.is_closed

    def checked(self, case: Case) -> Self:
        is_closed = case.played.closed if case.level is Level.DUEL else case.is_closed
        if not is_closed:
            raise Refused(f"This {case.level} is not closed.")
        return self

    def effects(self) -> Iterator[Effect]:
        yield Reopen()

    def in_words(self, wording: Wording) -> str:
        purpose = f" for ruling {self.for_ruling}" if self.for_ruling else ""
        return f"{wording.scope} is reopened{purpose}"


class Overturned(Ruling, frozen=True):
    TYPE = "ruling.overturned"
    LEVELS = (Level.DUEL, Level.CHAMPIONSHIP, Level.CLUB)
    BUTTON = Button(
        "overturn",
        "Overturn",
        "Every figure becomes what it would be without that ruling. Both stay on record.",
    )
    ALLOWED_ON_VOID_DUEL = True

    overturns: Annotated[int, Label("Ruling"), InputMark.RULING]

    def checked(self, case: Case) -> Self:
        docket, number = case.docket, self.overturns
        if number not in docket.rulings:
            raise Refused(f"Ruling {number} was not made here.", "overturns")
        if earlier := docket.overturned().get(number):
            raise Refused(f"Ruling {number} is already overturned, by ruling {earlier}.")
        if docket.rulings[number].has_effect(Reopen):
            raise Refused("A reopening changes no figure by itself. To reverse it, close again.")
        if case.level is Level.DUEL:
            _require_result_fits(case.duel, docket.after(self))
        return self

    def effects(self) -> Iterator[Effect]:
        yield Overturn(self.overturns)

    def in_words(self, wording: Wording) -> str:
        return f"Ruling {self.overturns} is overturned"


def _require_result_fits(duel: DuelState, after: Docket) -> None:
    """Places that were set for one field would collide with the places of another."""
    result, field = after.set_result(), _field(duel, after)
    if result is None or result.duellists == field:
        return
    if (result, field) != (duel.docket.set_result(), _field(duel, duel.docket)):
        raise Refused(
            f"The duel would then have other duellists than ruling {result.number} placed. "
            "With that ruling out of force, set the result afresh."
        )


def _field(duel: DuelState, docket: Docket) -> set[str]:
    """Who fought, under these rulings."""
    if not duel.played:
        return {line.duellist for line in duel.written if line.status.fought}
    slots = duel.played.timeline(docket)
    return {slot.play.duellist for slot in slots if slot.play.kind == "enter" and not slot.void}
