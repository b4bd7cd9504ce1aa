"""Rulings about one duellist."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Annotated, Self

from rules_engine.core.dates import check_year
from rules_engine.core.declaring import Label
from rules_engine.core.errors import Refused
from rules_engine.core.figures import signed
from rules_engine.duel.docket.effects import AddPoints, Disqualify, Effect, Suspend
from rules_engine.duel.rulings.case import Case, Level
from rules_engine.duel.rulings.ruling import Button, InputMark, OnDuellist, OnlyOn, Wording


class Warned(OnDuellist, frozen=True):
    TYPE = "ruling.warned"
    LEVELS = (Level.DUEL, Level.CHAMPIONSHIP, Level.CLUB)
    BUTTON = Button(
        "warn", "Warn", "A warning goes on the public record. It changes no figure.", position=10
    )
    ALLOWED_ON_VOID_DUEL = True

    def in_words(self, wording: Wording) -> str:
        return f"{wording.names[self.duellist]} is warned in {wording.scope}"


class PointsAdjusted(OnDuellist, frozen=True):
    TYPE = "ruling.points_adjusted"
    LEVELS = (Level.DUEL, Level.CHAMPIONSHIP)
    BUTTON = Button(
        "adjust",
        "Adjust points",
        "Adds to one duellist's points. A duel that is placed by score is placed again.",
        position=20,
    )

    points: Annotated[Decimal, Label("Points"), InputMark.ADJUSTMENT]

    def checked(self, case: Case) -> Self:
        if not self.points:
            raise Refused("An adjustment of 0 changes nothing.", "points")
        return self

    def effects(self) -> Iterator[Effect]:
        yield AddPoints(self.duellist, self.points)

    def in_words(self, wording: Wording) -> str:
        name = wording.names[self.duellist]
        return f"{name}'s points in {wording.scope} are adjusted by {signed(self.points)}"


class Disqualified(OnDuellist, frozen=True):
    TYPE = "ruling.disqualified"
    LEVELS = (Level.DUEL, Level.CHAMPIONSHIP)
    BUTTON = Button(
        "disqualify",
        "Disqualify",
        "The duellist loses their place and points in this duel, and those behind move up one. "
        "Everyone keeps their shots, kills and deaths.",
        position=40,
    )

    struck: Annotated[
        bool,
        Label("Strike their results: disqualify them from each duel as well"),
        OnlyOn(Level.CHAMPIONSHIP),
    ] = False

    @classmethod
    def button(cls, level: Level) -> Button:
        if level is Level.DUEL:
            return cls.BUTTON
        return cls.BUTTON._replace(
            explanation="The duellist loses their rank. "
            "Each duel's result stands, unless you strike them."
        )

    def checked(self, case: Case) -> Self:
        for earlier in case.docket.effects(Disqualify):
            # One whose results were left standing can still have them struck.
            if earlier.duellist == self.duellist and (earlier.struck or not self.struck):
                message = f"That duellist is already disqualified, by ruling {earlier.number}."
                raise Refused(message, "duellist")
        return self

    def effects(self) -> Iterator[Effect]:
        yield Disqualify(self.duellist, self.struck)

    def in_words(self, wording: Wording) -> str:
        struck = ", with results struck" if self.struck else ""
        return f"{wording.names[self.duellist]} is disqualified from {wording.scope}{struck}"


class Suspended(OnDuellist, frozen=True):
    TYPE = "ruling.suspended"
    LEVELS = (Level.CLUB,)
    BUTTON = Button(
        "suspend",
        "Suspend",
        "The duellist cannot enter this club's duels on these days. Recorded results stand.",
        position=50,
    )

    since: Annotated[date, Label("First day"), InputMark.TODAY]
    until: Annotated[date, Label("Last day")]

    def checked(self, case: Case) -> Self:
        check_year(self.since, "since")
        check_year(self.until, "until")
        if self.until < self.since:
            raise Refused("The suspension would end before it began.", "until")
        return self

    def effects(self) -> Iterator[Effect]:
        yield Suspend(self.duellist, self.since, self.until)

    def in_words(self, wording: Wording) -> str:
        days = f"{self.since.day} {self.since:%b %Y} to {self.until.day} {self.until:%b %Y}"
        return f"{wording.names[self.duellist]} is suspended from {wording.scope}, {days}"
