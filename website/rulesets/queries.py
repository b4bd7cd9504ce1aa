"""What the pages and the API both show."""

from typing import Annotated, NamedTuple, TypedDict

from eventlog import store
from eventlog.errors import NotFound
from eventlog.operations import Caller
from rules_engine.core.declaring import as_answer
from rules_engine.duel.arena.luck import Luck, luck_in
from rules_engine.duel.variants.ruleset import CLASSIC
from tournaments.duels.arena.secrecy import vehicle_access
from tournaments.duels.rulesets import RulesetScope, parts_of
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.rulesets.words import Stated, stated

OwnText = Annotated[str, "The organizer's own text."]


@as_answer("house_rules", "settled")
class DuelRules(TypedDict):
    stated: Stated
    house_rules: OwnText
    settled: Annotated[bool, "A vehicle is fielded, or the duel has ended."]


@as_answer("house_rules")
class Override(TypedDict):
    part: RulesetScope
    stated: Stated | None
    house_rules: OwnText


@as_answer("house_rules", "overrides")
class ChampionshipRules(TypedDict):
    stated: Stated
    house_rules: OwnText
    overrides: list[Override]


@as_answer()
class DuellistLuck(NamedTuple):
    duellist: str
    name: str
    luck: Annotated[Luck | None, "Null while it is secret from you."]


def duel_rules(duel: Duel) -> DuelRules:
    require_played(duel)
    history = store.load(DUEL, duel.id)
    fielded = history.state.fight is not None
    return {
        "stated": stated(duel.ruleset),
        "house_rules": duel.house_rules,
        "settled": fielded or not duel.is_open,
    }


def championship_rules(championship: Championship) -> ChampionshipRules:
    whole, *parts = parts_of(championship.programme)
    return {
        "stated": stated(whole.setting.ruleset or CLASSIC),
        "house_rules": whole.setting.house_rules,
        "overrides": [
            {
                "part": part,
                "stated": stated(own.ruleset) if own.ruleset else None,
                "house_rules": own.house_rules,
            }
            for part in parts
            if (own := part.setting).ruleset or own.house_rules
        ],
    }


def duel_luck(caller: Caller, view: DuelView) -> list[DuellistLuck]:
    """A shot's odds tell of the firer's weapon, computer and skill, so they are as secret."""
    duel = view.history.state
    if not (lucks := luck_in(duel.fight) if duel.fight else {}):
        return []
    access = vehicle_access(caller, view.history)
    return [
        DuellistLuck(
            view.duellists[who].slug, view.names[who], lucks[who] if who in access else None
        )
        for who in duel.entrants
        if who in lucks
    ]


def require_played(duel: Duel) -> None:
    if not duel.scale_name:
        raise NotFound("This duel was recorded as a sheet, so it has no ruleset.")
