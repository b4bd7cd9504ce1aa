"""A championship's stream. Its duels have streams of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules_engine.championship.programmes import proceedings
from rules_engine.championship.programmes.proceedings import Proceedings
from rules_engine.championship.programmes.programme import Phase
from rules_engine.championship.tables.rule import TableRule, clean_rule
from rules_engine.core import limits
from rules_engine.core.addresses import Readdressable, Readdressed
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.core.removal import Removed, Restored
from rules_engine.core.text import clean_name, clean_text
from rules_engine.duel.docket.docket import Docket, with_merged
from rules_engine.duel.docket.effects import Reopen
from rules_engine.duel.docket.filed import FiledRuling, RulingUndone


class ChampionshipFrozen(Refused):
    def __init__(self) -> None:
        super().__init__("This championship is closed. It is frozen until a ruling reopens it.")


class ChampionshipCreated(Event, frozen=True):
    TYPE = "championship.created"
    club: str
    slug: str
    name: str
    rule: TableRule
    about: str = ""


class ChampionshipDescribed(Event, frozen=True):
    TYPE = "championship.described"
    name: str
    about: str = ""


class ChampionshipReaddressed(Readdressed, frozen=True):
    TYPE = "championship.readdressed"


class TableRuleRestated(Event, frozen=True):
    TYPE = "championship.table_rule_restated"
    rule: TableRule


class ChampionshipClosed(Event, frozen=True):
    """`heads` has the last hash of each duel's and entrant's stream, so its own vouches for all."""

    TYPE = "championship.closed"
    heads: dict[str, str]
    # The entrants who were merged at the close, and into whom. Later merges cannot move the table.
    aliases: dict[str, str] = {}  # noqa: RUF012
    # The club's rule at the close, which it keeps for the same reason.
    counts_mobility_kills: bool = False
    # The profiles that a strike reached through a merge.
    also_struck: tuple[str, ...] = ()


class ChampionshipRemoved(Removed, frozen=True):
    TYPE = "championship.removed"


class ChampionshipRestored(Restored, frozen=True):
    TYPE = "championship.restored"


# Besides its rulings.
EVENTS: tuple[type[Event], ...] = (
    ChampionshipCreated,
    ChampionshipDescribed,
    ChampionshipReaddressed,
    TableRuleRestated,
    ChampionshipClosed,
    ChampionshipRemoved,
    ChampionshipRestored,
    RulingUndone,
    *proceedings.EVENTS,
)


@dataclass
class ChampionshipState(Readdressable):
    club: str = ""
    name: str = ""
    about: str = ""
    rule: TableRule = field(default_factory=TableRule)
    docket: Docket = field(default_factory=Docket)
    closed: ChampionshipClosed | None = None
    proceedings: Proceedings = field(default_factory=Proceedings)

    @property
    def phase(self) -> Phase:
        return Phase.CLOSED if self.closed else self.proceedings.phase

    def struck(self, aliases: Mapping[str, str]) -> set[str]:
        """Every profile whose results are struck. Once it is closed, no merge changes that."""
        if self.closed:
            return self.docket.struck().union(self.closed.also_struck)
        return with_merged(self.docket.struck(), aliases)


def evolve(championship: ChampionshipState, event: Event) -> None:
    match event:
        case ChampionshipCreated():
            championship.club, championship.slug = event.club, event.slug
            championship.name, championship.about = event.name, event.about
            championship.rule = event.rule
        case ChampionshipDescribed():
            championship.name, championship.about = event.name, event.about
        case ChampionshipReaddressed():
            championship.readdress(event)
        case TableRuleRestated():
            championship.rule = event.rule
        case ChampionshipClosed():
            championship.closed = event
        case Removed() | Restored():
            championship.remove_or_restore(event)
        case RulingUndone():
            championship.docket.take_out(event.number)
        case FiledRuling():
            championship.docket.file(event)
            if event.has_effect(Reopen):
                championship.closed = None
        case _:
            championship.proceedings.evolve(event)


def create(*, club: str, slug: str, name: str, rule: TableRule, about: str = "") -> list[Event]:
    about = clean_text(about, "about", required=False)
    return [ChampionshipCreated(club, slug, clean_name(name), clean_rule(rule), about)]


def describe(
    championship: ChampionshipState, *, name: str | None, about: str | None
) -> list[Event]:
    """`None` leaves a field as it is. Neither bears on a table, so a closed one can be mended."""
    name = championship.name if name is None else clean_name(name)
    about = championship.about if about is None else clean_text(about, "about", required=False)
    if (name, about) == (championship.name, championship.about):
        return []
    return [ChampionshipDescribed(name, about)]


def restate(championship: ChampionshipState, rule: TableRule) -> list[Event]:
    if (rule := clean_rule(rule)) == championship.rule:
        return []
    require_unfrozen(championship)
    return [TableRuleRestated(rule)]


def close(
    championship: ChampionshipState,
    *,
    heads: dict[str, str],
    unfinished: Sequence[str],
    aliases: dict[str, str],
    counts_mobility_kills: bool = False,
) -> list[Event]:
    """`unfinished` names the duels that have no result yet."""
    if championship.closed:
        return []
    if unfinished:
        raise Refused(
            f"These must be played to their end, or removed, first: {', '.join(unfinished[:10])}."
        )
    if not heads:
        raise Refused("No duel has been played, so there is nothing to close.")
    also_struck = tuple(sorted(championship.struck(aliases) - championship.docket.struck()))
    return [ChampionshipClosed(heads, aliases, counts_mobility_kills, also_struck)]


def require_unfrozen(championship: ChampionshipState) -> None:
    if championship.closed:
        raise ChampionshipFrozen


def check_field(entrants: int) -> None:
    if entrants > limits.CHAMPIONSHIP_ENTRANTS:
        raise Refused(
            f"That makes {entrants:,} entrants in one championship; "
            f"the limit is {limits.CHAMPIONSHIP_ENTRANTS:,}."
        )


def require_public(championship: ChampionshipState) -> None:
    if championship.phase is Phase.DRAFT:
        raise Refused("This championship is a draft. Open or start it first.")
