"""Reading tables. Pages, downloads, the API and the command all start from `table_of`."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Model, Q, QuerySet

from duellists.models.aliases import Aliases
from duellists.models.naming import fold
from duellists.models.roster import Duellist
from duellists.output.tables import FormattedFigure, Table
from eventlog import counters, lanes, showing, store
from eventlog.database import snapshot
from rules_engine.championship.tables.ranking import DISQUALIFIED, ENTERED, INELIGIBLE
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.rounds import Round
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.standings import Standing
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.standings import kept
from tournaments.results.standings.corrected_names import put_names_right
from tournaments.results.standings.loading import played_as_of, played_so_far, rounds_of
from tournaments.results.standings.summary import STANDINGS, work_out

_UNRANKED = {INELIGIBLE: 1, ENTERED: 2, DISQUALIFIED: 3}


class AsItWas(NamedTuple):
    """What a table was worked out from, at a position in the log. The duels' rows are unsaved."""

    rule: TableRule
    rounds: list[Round]
    duels: dict[str, Duel]
    closed: bool


@dataclass
class StandingTables:
    championship: Championship
    duellists: list[Standing]
    teams: list[Standing]
    # Set for a table as it once was known.
    past: AsItWas | None = None

    @property
    def rule(self) -> TableRule:
        return self.past.rule if self.past else self.championship.rule

    @cached_property
    def rounds(self) -> list[Round]:
        return self.past.rounds if self.past else rounds_of(self.championship)

    @cached_property
    def duels(self) -> dict[str, Duel]:
        if not self.past:
            return {duel.id: duel for duel in self.championship.duels.select_related("winner")}
        _link_duellists(self.past.duels.values(), "winner")
        return self.past.duels


def table_of(
    championship: Championship, after_round: int | None = None, as_of: int | None = None
) -> StandingTables:
    if after_round is None and as_of is None:
        stored = championship.standings.select_related("duellist")
        # A table that is behind may still list someone who has been removed.
        rows, past = [row for row in stored if row.duellist or not row.duellist_id], None
    else:
        rows, past = _past_table(championship.id, after_round, as_of)
        _link_duellists(rows, "duellist")
    rows.sort(key=printing_order)
    teams = [row for row in rows if not row.duellist_id]
    tables = StandingTables(championship, [row for row in rows if row.duellist_id], teams, past)
    if past:
        put_names_right(championship.id, tables.duellists, tables.duels)
    return tables


def rows_of(table: StandingTables, handle: str) -> list[Standing]:
    """A duellist's rows, by its slug or id. The row that holds that very profile comes first.

    A closed table keeps the merges of its closing, whatever has been merged or undone since.
    """
    if own := [row for row in table.duellists if row.duellist and row.duellist.handle == handle]:
        return own
    if not (asked := Duellist.objects.filter(Q(slug=handle) | Q(id=handle)).first()):
        return []
    closed = store.load(CHAMPIONSHIP, table.championship.id).state.closed
    at_closing = closed.aliases if closed else {}
    profiles = [asked.id, *Aliases().kin(asked.id)]
    by_id = {row.duellist_id: row for row in table.duellists}
    return [by_id[id] for who in profiles for id in (who, at_closing.get(who)) if id in by_id]


def listed_twice(table: StandingTables) -> set[str]:
    """The slugs that several rows show, since their profiles were merged after the close."""
    rows = Counter(row.duellist.slug for row in table.duellists if row.duellist)
    return {slug for slug, count in rows.items() if count > 1}


def _past_table(
    championship: str, after_round: int | None, as_of: int | None
) -> tuple[list[Standing], AsItWas | None]:
    with snapshot():
        key = _key(championship, after_round, as_of)
        if found := key and kept.find(key):
            return found  # type: ignore[no-any-return]
        lanes.take()
        if as_of is None:
            played, past = played_so_far(championship), None
        else:
            played, duels = played_as_of(championship, as_of)
            state = played.championship
            past = AsItWas(state.rule, played.rounds, duels, bool(state.closed))
        table = work_out(championship, played, after_round), past
    if key:
        kept.keep(key, table)
    return table


def _key(championship: str, after_round: int | None, as_of: int | None) -> Hashable:
    """Everything that a past table depends on, or None if that cannot be told.

    A correction or a ruling can change the table after a round. Any such event outdates the
    current table, so that table's position stands for them all. No event changes a table as of a
    position, except those that raise the epoch, such as a merge or the hiding of a name.
    """
    if as_of is not None:
        # Up to a position that the log has not reached, there is more to come.
        position = as_of if as_of <= counters.read(counters.POSITION) else None
    else:
        position = STANDINGS.published(championship)
    if position is None:
        return None
    is_screened = showing.screen() is not None
    return championship, after_round, as_of, position, counters.read(counters.EPOCH), is_screened


def _link_duellists(rows: Iterable[Model], relation: str) -> None:
    linked = [(row, id) for row in rows if (id := getattr(row, f"{relation}_id"))]
    duellists = Duellist.with_removed(id for _, id in linked)
    for row, id in linked:
        setattr(row, relation, duellists[id])


def printing_order(row: Standing) -> tuple[bool, int, int, str, str]:
    """Names order the rows of a shared rank. They never decide one."""
    slug = row.duellist.slug if row.duellist else row.team
    return row.rank is None, row.rank or 0, _UNRANKED.get(row.decided_by, 0), fold(row.name), slug


def standings_table(slug: str, rows: Iterable[Standing], teams: bool) -> Table:
    who = "team" if teams else "duellist"
    return Table(
        f"{slug}-{'teams' if teams else 'standings'}",
        ("rank", who, "points", "status", "decided_by", "duels", "wins", "kills"),
        (
            (
                row.rank,
                row.name,
                FormattedFigure(row.points),
                row.status,
                row.decided_by if row.rank else "",
                row.duels,
                FormattedFigure(row.wins),
                row.kills,
            )
            for row in rows
        ),
    )


def lines_table(table: StandingTables) -> Table:
    """The lines behind every duellist's total."""
    duels = {id: (duel.round, duel.name) for id, duel in table.duels.items()}
    return Table(
        f"{table.championship.slug}-lines",
        ("duellist", "round", "duel", "place", "status", "points", "counted", "basis"),
        (
            (
                row.name,
                *duels.get(line.duel, ("", "")),
                line.place,
                line.status,
                FormattedFigure(line.points),
                "yes" if line.counted else "no",
                line.basis,
            )
            for row in table.duellists
            for line in row.lines
        ),
    )


def titles() -> QuerySet[Standing]:
    """Newest first."""
    rows = Standing.titles().select_related("championship", "duellist").defer("lines_json")
    return rows.order_by("-championship__closed", "duellist__sort_name")
