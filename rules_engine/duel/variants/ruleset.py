"""A ruleset is data: for each option, the name of the rule that is in force."""

from functools import cache
from importlib.resources import files
from typing import Literal

from msgspec.structs import replace

from rules_engine.core.declaring import as_answer
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, Value
from rules_engine.core.text import clean_name
from rules_engine.core.toml import read_toml
from rules_engine.duel.play import code

System = Literal["classic", "advanced", "gamebook"]
HazardRule = Literal["classic", "burke", "per_five"]
CrashRule = Literal["classic", "full"]
ManeuverRule = Literal["single", "free", "multiplied", "escalating", "continuous"]
# Where a source's worked example and its text disagree.
Reading = Literal["example", "text"]


class Ruleset(Value, frozen=True):
    """options.toml says what each choice means."""

    name: str = "Classic"
    dice: System = "classic"
    critical_hits: Literal["off", "on"] = "off"
    injury: Literal["core", "levels", "levels_but_crashes"] = "core"
    reflex: Literal["rolled", "fixed"] = "rolled"
    entry: Literal["open", "sanctioned"] = "open"
    hazard: HazardRule = "classic"
    crash: CrashRule = "classic"
    maneuvers: ManeuverRule = "single"
    t_bone: Literal["classic", "realistic"] = "classic"
    hardest_control: Reading = "example"
    recovery: Reading = "example"
    spin: Reading = "example"
    defense: Literal["greater", "equal"] = "greater"


CLASSIC = Ruleset()


class RulesetChosen(Event, frozen=True):
    """Without one, a duel is played by the classic rules."""

    TYPE = "duel.ruleset_chosen"
    ruleset: Ruleset


@as_answer()
class RuleChoice(Value, frozen=True):
    label: str
    words: str
    source: str


class RuleOption(Value, frozen=True):
    """It has an effect only while each option in `needs` is one of the choices listed."""

    title: str
    choices: dict[str, RuleChoice]
    needs: dict[str, list[str]] = {}  # noqa: RUF012 (msgspec copies it)

    def applies(self, ruleset: Ruleset) -> bool:
        return all(getattr(ruleset, other) in wanted for other, wanted in self.needs.items())


@cache
def options() -> dict[str, RuleOption]:
    """By the ruleset's field."""
    return read_toml(_text("options.toml"), dict[str, RuleOption], "")


@cache
def shipped() -> dict[str, Ruleset]:
    return read_toml(_text("presets.toml"), dict[str, Ruleset], "")


def preset(name: str) -> Ruleset:
    if code(name) not in shipped():
        raise Refused(f"The preset rulesets are: {', '.join(shipped())}.", "ruleset")
    return shipped()[code(name)]


def in_force(ruleset: Ruleset) -> list[tuple[str, RuleOption, RuleChoice]]:
    """Each option that has an effect: its field, itself, and what was chosen."""
    return [
        (field, option, option.choices[getattr(ruleset, field)])
        for field, option in options().items()
        if option.applies(ruleset)
    ]


def clean_ruleset(ruleset: Ruleset) -> Ruleset:
    """An idle option goes back to its default, and a preset's name means that preset alone."""
    for field, option in options().items():
        if getattr(ruleset, field) not in option.choices:
            raise Refused(f"Choose one of: {', '.join(option.choices)}.", field)
        if not option.applies(ruleset):
            ruleset = replace(ruleset, **{field: getattr(CLASSIC, field)})
    name = clean_name(ruleset.name, required=False)
    if name and code(name) not in shipped():
        return replace(ruleset, name=name)
    same = (one for one in shipped().values() if one == replace(ruleset, name=one.name))
    return next(same, replace(ruleset, name="House rules"))


def _text(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
