"""A scale: data that says what each play is worth. Nothing in it is ever evaluated."""

from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from rules_engine.core.event import Value
from rules_engine.duel.play import (
    COMMON,
    LEFT_ON_EXIT,
    PlayKind,
    Target,
    spelt_out,
)
from rules_engine.duel.staging import Staging


class Removal(StrEnum):
    """What a play disqualifies its duellist from. `REFEREE` only sends it to the desk."""

    NONE = ""
    DUEL = "duel"
    CHAMPIONSHIP = "championship"
    REFEREE = "referee"


class Winner(StrEnum):
    """Who wins if nobody has made a play that `wins`."""

    FIRST = "first"
    POSITIVE_SCORE = "positive_score"
    LAST_DRIVER = "last_driver"
    NOBODY = "nobody"


class ScaleLine(Value, frozen=True):
    """What one play is worth. docs/rules/scales.md explains each field."""

    play: str
    points: Decimal = Decimal(0)
    victim: Decimal = Decimal(0)
    label: str = ""
    method: str = ""
    from_turn: int | None = None
    to_turn: int | None = None
    limit: int | None = None
    limit_in_duel: int | None = None
    nth: int | None = None
    raises: Decimal = Decimal(0)
    once_per_level: bool = False
    reduces_kill: bool = False
    finishes: bool = False
    until: str = ""
    cancels: str = ""
    wins: bool = False
    removes: Removal = Removal.NONE
    prestige: int = 0

    @property
    def is_decisive(self) -> bool:
        return bool(self.finishes or self.wins or self.removes)


class Multiplier(Value, frozen=True):
    """Scales gains made by some method, or in some turns."""

    factor: Decimal
    method: str = ""
    from_turn: int | None = None
    to_turn: int | None = None


class Order(StrEnum):
    SCORE = "score"
    SURVIVAL = "survival"
    SURVIVORS_THEN_SCORE = "survivors_then_score"


class Tiebreak(StrEnum):
    EARLIEST_KILL = "earliest_kill"
    LAST_OUT = "last_out"
    MOST_KILLS = "most_kills"


class MethodButton(NamedTuple):
    """A play and a method in one tap. It is `named` if the scale gives it a label of its own."""

    method: str
    label: str
    target: Target
    named: bool


class Scale(Value, frozen=True):
    name: str
    about: str = ""
    partial: bool = False
    lines: tuple[ScaleLine, ...] = ()
    multipliers: tuple[Multiplier, ...] = ()
    places: tuple[Decimal, ...] = ()
    order: Order = Order.SCORE
    tiebreaks: tuple[Tiebreak, ...] = ()
    target_score: Decimal | None = None
    turn_limit: int | None = None
    out_when_immobile: bool = False
    scores_when_out: bool = True
    winner: Winner = Winner.FIRST
    staging: Staging | None = None

    @property
    def needs_turn(self) -> bool:
        timed: tuple[ScaleLine | Multiplier, ...] = (*self.lines, *self.multipliers)
        return any(rule.from_turn is not None or rule.to_turn is not None for rule in timed)

    @property
    def methods(self) -> list[str]:
        rules: tuple[ScaleLine | Multiplier, ...] = (*self.lines, *self.multipliers)
        return list(dict.fromkeys(rule.method for rule in rules if rule.method))

    def plays(self) -> dict[str, PlayKind]:
        """Every play that can be recorded on this scale: the common ones, then the club's own."""
        own: dict[str, PlayKind] = {}
        for line in self.lines:
            if line.play not in COMMON and line.play not in LEFT_ON_EXIT.values():
                target = Target.REQUIRED if line.victim or line.reduces_kill else Target.OPTIONAL
                label = line.label or spelt_out(line.play).capitalize()
                own.setdefault(line.play, PlayKind(label, target, repeats=not line.is_decisive))
        return COMMON | own

    def method_buttons(self, play: str, kind: PlayKind) -> list[MethodButton]:
        """One for each method that a line of this play pays for, or labels."""
        lines = [line for line in self.lines if line.play == play]
        usual = {"", kind.label, *(line.label for line in lines if not line.method)}
        buttons: dict[str, MethodButton] = {}
        for line in lines:
            named = line.label not in usual
            if line.method and (named or line.points or line.victim or line.is_decisive):
                how = "on foot" if line.method == "on_foot" else f"by {spelt_out(line.method)}"
                label = line.label if named else f"{kind.label} {how}"
                aimed = line.victim and kind.target is Target.OPTIONAL and not kind.is_mishap
                target = Target.REQUIRED if aimed else kind.target
                buttons.setdefault(line.method, MethodButton(line.method, label, target, named))
        return list(buttons.values())
