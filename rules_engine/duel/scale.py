"""A scale's data, and its checks. Nothing in a scale is ever evaluated."""

from decimal import Decimal
from enum import StrEnum
from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from rules_engine.core import limits
from rules_engine.core.errors import Invalid, Problem, Refused, in_row
from rules_engine.core.event import Value
from rules_engine.core.figures import check_points
from rules_engine.core.text import clean_name, clean_text
from rules_engine.core.toml import read_toml
from rules_engine.duel.play import (
    COMMON,
    LEFT_ON_EXIT,
    PlayKind,
    Target,
    code,
    common_name,
    spelt_out,
)
from rules_engine.duel.scenarios.registry import shipped_files
from rules_engine.duel.scenarios.setting_up import clean_staging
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


def from_toml(text: str) -> Scale:
    return clean_scale(read_toml(text, Scale, "scale"))


@cache
def shipped() -> dict[str, Scale]:
    """By key, the two plain ones first."""
    found = [*(files("rules_engine.duel.scales") / "shipped").iterdir(), *shipped_files("scales")]
    by_key = {file.name.removesuffix(".toml"): file for file in found}
    ordered = dict.fromkeys(["kills", "last-car-standing", *sorted(by_key)])
    return {key: from_toml(by_key[key].read_text("utf-8")) for key in ordered}


def staged(scale: Scale, staging: Staging | None) -> Scale:
    """A scale in a scenario. Any of the scenario's plays that it lacks is added, worth nothing."""
    key, known = staging and staging.scenario, {*scale.plays(), *LEFT_ON_EXIT.values()}
    models = (one for one in shipped().values() if one.staging and one.staging.scenario == key)
    lacking = {e.play: e for one in models for e in one.lines if e.play not in known}
    added = (replace(line, points=Decimal(0), victim=Decimal(0)) for line in lacking.values())
    return clean_scale(replace(scale, staging=staging, lines=(*scale.lines, *added)))


def clean_scale(scale: Scale) -> Scale:
    if len(scale.lines) + len(scale.multipliers) > limits.SCALE_LINES:
        raise Refused(f"A scale can have {limits.SCALE_LINES} lines and multipliers.")
    if len(scale.places) > limits.DUEL_ENTRANTS:
        raise Refused(f"At most {limits.DUEL_ENTRANTS} places can score.", "places")
    for points in scale.places:
        check_points(points, "places")
    if scale.target_score is not None:
        check_points(scale.target_score, "target_score")
    _check_count(scale.turn_limit, "turn_limit")
    lines = []
    for row, line in enumerate(scale.lines, 1):
        with in_row(row):
            lines.append(_clean_line(line))
    recordable = replace(scale, lines=tuple(lines)).plays()
    for row, line in enumerate(lines, 1):
        for field in ("until", "cancels"):
            if (other := getattr(line, field)) and (other not in recordable or other == line.play):
                raise Invalid([Problem("Name another of this scale's plays.", field, row)])
    return replace(
        scale,
        staging=scale.staging and clean_staging(scale.staging),
        name=clean_name(scale.name),
        about=clean_text(scale.about, "about", required=False),
        lines=tuple(lines),
        multipliers=tuple(map(_clean_multiplier, scale.multipliers)),
        tiebreaks=tuple(dict.fromkeys(scale.tiebreaks)),
    )


def _clean_line(line: ScaleLine) -> ScaleLine:
    for field in ("points", "victim", "raises"):
        check_points(getattr(line, field), field)
    for field in ("limit", "limit_in_duel", "nth"):
        _check_count(getattr(line, field), field)
    _check_window(line)
    if (play := clean_name(common_name(line.play), "play")) == "award":
        raise Refused("An award is worth what the referee says, so it has no line.", "play")
    if line.victim and play in ("enter", "exit", *LEFT_ON_EXIT.values()):
        raise Refused("This play has no victim. Give the duellist negative points.", "victim")
    if line.wins and play in LEFT_ON_EXIT.values():
        raise Refused("Nobody records this play, so it cannot win. Use “exit”.", "wins")
    label = clean_name(line.label, "label", required=False)
    if abs(line.prestige) > 100:
        raise Refused("Prestige can change by at most 100.", "prestige")
    others = {field: common_name(getattr(line, field)) for field in ("until", "cancels")}
    return replace(line, play=play, label=label, method=_method(line.method), **others)


def _clean_multiplier(multiplier: Multiplier) -> Multiplier:
    check_points(multiplier.factor, "factor")
    _check_window(multiplier)
    return replace(multiplier, method=_method(multiplier.method))


def _method(words: str) -> str:
    return clean_name(code(words), "method", required=False)


def _check_window(rule: ScaleLine | Multiplier) -> None:
    _check_count(rule.from_turn, "from_turn")
    _check_count(rule.to_turn, "to_turn")
    if rule.from_turn and rule.to_turn and rule.to_turn < rule.from_turn:
        raise Refused("The last turn is before the first.", "to_turn")


def _check_count(count: int | None, field: str) -> None:
    if count is not None and not 1 <= count <= limits.TALLY:
        raise Refused(f"The {spelt_out(field)} must be from 1 to {limits.TALLY:,}.", field)
