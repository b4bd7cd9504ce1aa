"""A programme is data: where and when a championship is played, who may enter, and its rounds."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

from msgspec.structs import asdict, replace

from rules_engine.championship.draws.methods import Method
from rules_engine.championship.programmes.prizes import Prizes, clean_prizes
from rules_engine.core import limits
from rules_engine.core.dates import check_year
from rules_engine.core.declaring import Label, Longest, Name, Text, WallClock, as_input
from rules_engine.core.errors import Refused, in_row
from rules_engine.core.event import Value
from rules_engine.core.rounds import round_key, round_label, round_title
from rules_engine.core.text import clean_name, clean_text, counted, name_key
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.staging import Staging
from rules_engine.duel.variants.ruleset import Ruleset, clean_ruleset
from rules_engine.vehicles.car_limits import NO_LIMITS, CarLimits, clean_car_limits


class Phase(StrEnum):
    DRAFT = "draft"
    OPEN = "open"
    RUNNING = "running"
    CLOSED = "closed"


class WildBy(StrEnum):
    SCORE = "score"
    TABLE = "table"


@as_input("starts", "division", "arena", "scale", "ruleset", "house_rules", "sponsor")
class Setting(Value, frozen=True):
    """For the championship, a round or a heat. `starts` is on the venue's clock."""

    starts: Annotated[
        WallClock | None, "On the venue's clock.", Label("Starts", "On the venue's clock.")
    ] = None
    division: Annotated[Name, Label("Division")] = ""
    arena: Annotated[Name, Label("Arena")] = ""
    scale: Scale | None = None
    house_rules: Annotated[Text, Label("House rules")] = ""
    ruleset: Ruleset | None = None
    sponsor: Annotated[
        Name,
        "By name. Each duel's winner gets an option.",
        Label("Sponsor", "Backs each duel, and offers its winner a contract."),
    ] = ""

    @property
    def staging(self) -> Staging | None:
        return self.scale.staging if self.scale else None

    def within(self, wider: "Setting") -> "Setting":
        return replace(wider, **{name: given for name, given in asdict(self).items() if given})


@as_input()
class HeatSetting(Value, frozen=True):
    heat: Name
    setting: Setting


@as_input()
class PlannedRound(Value, frozen=True):
    """A round as planned. `advance` and `wild_cards` say who goes on from it; with neither, all."""

    name: Annotated[
        Name, "The `round` of its duels.", Label("Round", "A number, or a name such as Heats.")
    ]
    heat_size: Annotated[int, Label("Most in a heat")] = 8
    method: Method = Method.RANDOM
    advance: Annotated[int, "How many go on from each heat.", Label("Through from each heat")] = 0
    wild_cards: Annotated[int, Label("Wild cards")] = 0
    wild_by: WildBy = WildBy.SCORE
    re_entry: Annotated[bool, Label("Those knocked out may re-enter a later heat")] = False
    final: Annotated[bool, Label("This is the final: one duel, which decides the title")] = False
    setting: Setting = Setting()
    heats: tuple[HeatSetting, ...] = ()

    @property
    def key(self) -> str:
        return round_key(self.name)

    @property
    def title(self) -> str:
        return round_title(self.name)

    @property
    def cuts(self) -> bool:
        return bool(self.advance or self.wild_cards)

    def heat_setting(self, heat: str) -> Setting:
        own = (one.setting for one in self.heats if name_key(one.heat) == name_key(heat))
        return next(own, Setting())


@as_input(
    "venue",
    "time_zone",
    "cap",
    "approval",
    "late_entry",
    "check_in",
    "setting",
    "prizes",
    "car_limits",
    "stages",
)
class Programme(Value, frozen=True):
    venue: Annotated[Name, Label("Venue")] = ""
    time_zone: Annotated[
        Name,
        "If absent, the one that it has, or at first its club's.",
        Label("Time zone", "Such as America/Chicago or Europe/London."),
    ] = "UTC"
    cap: Annotated[
        int | None, Label("Most entrants", "Anyone after that joins a waiting list.")
    ] = None
    approval: Annotated[bool, Label("An organizer approves even signed-in players")] = False
    late_entry: Annotated[bool, Label("Sign-up stays open once it is running")] = False
    check_in: Annotated[bool, Label("Draw only those who have checked in")] = False
    setting: Setting = Setting()
    stages: Annotated[tuple[PlannedRound, ...], Longest(limits.ROUNDS)] = ()
    prizes: Prizes = Prizes()
    car_limits: CarLimits = NO_LIMITS

    @property
    def planned_starts(self) -> list[datetime]:
        """The championship's, each round's and each heat's."""
        settings = [self.setting, *(stage.setting for stage in self.stages)]
        settings += [heat.setting for stage in self.stages for heat in stage.heats]
        return [setting.starts for setting in settings if setting.starts]

    @property
    def starts(self) -> datetime | None:
        return (self.setting_of(self.stages[0]) if self.stages else self.setting).starts

    def setting_of(self, stage: PlannedRound, heat: str = "") -> Setting:
        """A later round does not start when the championship does, so it inherits no time."""
        widest = self.setting if stage == self.stages[0] else replace(self.setting, starts=None)
        return stage.heat_setting(heat).within(stage.setting.within(widest))

    def sponsors(self) -> set[str]:
        heats = (heat for stage in self.stages for heat in stage.heats)
        parts: list[Programme | PlannedRound | HeatSetting] = [self, *self.stages, *heats]
        return {part.setting.sponsor for part in parts} - {""}

    def after_cuts(self) -> list[PlannedRound]:
        """The rounds that a champion can be seeded into."""
        pairs = zip(self.stages, self.stages[1:], strict=False)
        return [stage for before, stage in pairs if before.cuts]

    def undated(self) -> "Programme":
        """For a copy: the next event is on another day."""

        def cleared(part: PlannedRound | HeatSetting | Programme) -> Setting:
            return replace(part.setting, starts=None)

        stages = (
            replace(
                s, setting=cleared(s), heats=(*(replace(h, setting=cleared(h)) for h in s.heats),)
            )
            for s in self.stages
        )
        return replace(self, setting=cleared(self), stages=tuple(stages))


def clean_programme(programme: Programme) -> Programme:
    """A problem's row is its round's position."""
    if programme.cap is not None and not 1 <= programme.cap <= limits.CHAMPIONSHIP_ENTRANTS:
        raise Refused(f"The cap must be from 1 to {limits.CHAMPIONSHIP_ENTRANTS:,}.", "cap")
    if len(programme.stages) > limits.ROUNDS:
        raise Refused(f"A programme can have {limits.ROUNDS} rounds.", "stages")
    stages: dict[str, PlannedRound] = {}
    for row, given in enumerate(programme.stages, 1):
        with in_row(row):
            stage = _clean_stage(given, last=row == len(programme.stages))
            if stages.setdefault(stage.key, stage) is not stage:
                raise Refused(f"Two rounds are called {stage.title}.", "name")
    return replace(
        programme,
        venue=clean_name(programme.venue, "venue", required=False),
        setting=_clean_setting(programme.setting),
        stages=tuple(stages.values()),
        prizes=clean_prizes(programme.prizes),
        car_limits=clean_car_limits(programme.car_limits),
    )


def _clean_stage(stage: PlannedRound, last: bool) -> PlannedRound:
    if not 2 <= stage.heat_size <= limits.DUEL_ENTRANTS:
        raise Refused(f"A heat holds 2 to {limits.DUEL_ENTRANTS} duellists.", "heat_size")
    if not 0 <= stage.advance < stage.heat_size:
        raise Refused(f"From 0 to {stage.heat_size - 1} can go through from a heat.", "advance")
    if not 0 <= stage.wild_cards <= limits.CHAMPIONSHIP_ENTRANTS:
        raise Refused(f"Wild cards are 0 to {limits.CHAMPIONSHIP_ENTRANTS:,}.", "wild_cards")
    if stage.final and not last:
        raise Refused("The final must be the last round.", "final")
    if stage.final and stage.cuts:
        raise Refused("Nobody goes through from a final.", "advance")
    if stage.re_entry and not stage.cuts:
        raise Refused("Nobody is knocked out in this round, so nobody can re-enter.", "re_entry")
    if len(stage.heats) > limits.CHAMPIONSHIP_ENTRANTS:
        raise Refused("More heats have settings than a round can hold.", "heats")
    heats = {
        name_key(one.heat): HeatSetting(clean_name(one.heat, "heat"), _clean_setting(one.setting))
        for one in stage.heats
    }
    return replace(
        stage,
        name=round_label(clean_name(stage.name)),
        setting=_clean_setting(stage.setting),
        heats=tuple(one for one in heats.values() if one.setting != Setting()),
    )


def _clean_setting(setting: Setting) -> Setting:
    if setting.starts and setting.starts.tzinfo:
        raise Refused("Give the time on the venue's clock, with no offset.", "starts")
    check_year(setting.starts, "starts")
    return replace(
        setting,
        division=clean_name(setting.division, "division", required=False),
        arena=clean_name(setting.arena, "arena", required=False),
        scale=setting.scale and clean_scale(setting.scale),
        ruleset=setting.ruleset and clean_ruleset(setting.ruleset),
        sponsor=clean_name(setting.sponsor, "sponsor", required=False),
        house_rules=clean_text(setting.house_rules, "house_rules", required=False),
    )


def in_words(stage: PlannedRound) -> str:
    if stage.final:
        return "One duel, which decides the title."
    how = {
        Method.RANDOM: "drawn at random",
        Method.SEEDED: "seeded",
        Method.STANDING: "by standing",
    }
    through = [f"the top {stage.advance} of each heat"] if stage.advance else []
    if stage.wild_cards:
        measure = "score" if stage.wild_by is WildBy.SCORE else "the table"
        through.append(f"{counted(stage.wild_cards, 'wild card')} by {measure}")
    sentences = [f"Heats of up to {stage.heat_size}, {how[stage.method]}."]
    if stage.cuts:
        sentences.append(f"Through: {', and '.join(through)}.")
    if stage.re_entry:
        sentences.append("Those knocked out may re-enter.")
    return " ".join(sentences)
