"""Reading tables. Pages, downloads, the API and the command all start from `table_of`."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import prefetch_related_objects

from duellists.naming import fold
from duellists.web.tables import Figure, Table
from eventlog.database import batched
from tournaments.championships.models import Championship
from tournaments.duels.models import Duel
from tournaments.standings.models import Standing
from tournaments.standings.summary import work_out


@dataclass
class Tables:
    duellists: list[Standing]
    teams: list[Standing]


def table_of(championship: Championship, after_round: int | None = None) -> Tables:
    if after_round is None:
        rows = list(championship.standings.select_related("duellist"))
    else:
        rows = list(work_out(championship, after_round))
        for batch in batched(row for row in rows if row.duellist_id):
            prefetch_related_objects(batch, "duellist")
    rows.sort(key=printing_order)
    return Tables([row for row in rows if row.duellist], [row for row in rows if not row.duellist])


def printing_order(row: Standing) -> tuple[bool, int, str, str]:
    """Names order the rows of a shared rank. They never decide one."""
    slug = row.duellist.slug if row.duellist else row.team
    return row.rank is None, row.rank or 0, fold(row.name), slug


def duels_by_id(championship: Championship) -> dict[str, Duel]:
    return {duel.id: duel for duel in championship.duels.select_related("winner")}


def standings_table(championship: Championship, rows: Iterable[Standing], teams: bool) -> Table:
    who = "team" if teams else "duellist"
    return Table(
        f"{championship.slug}-{'teams' if teams else 'standings'}",
        ("rank", who, "points", "status", "decided_by", "duels", "wins", "kills"),
        (
            (
                *(row.rank, row.name, Figure(row.points), row.status),
                *(row.decided_by if row.rank else "", row.duels, Figure(row.wins), row.kills),
            )
            for row in rows
        ),
    )


def lines_table(championship: Championship, table: Tables) -> Table:
    """The lines behind every duellist's total."""
    duels = duels_by_id(championship)
    return Table(
        f"{championship.slug}-lines",
        ("duellist", "round", "duel", "place", "status", "points", "counted", "basis"),
        (
            (
                *(row.name, duels[line.duel].round, duels[line.duel].name, line.place),
                *(line.status, Figure(line.points), "yes" if line.counted else "no", line.basis),
            )
            for row in table.duellists
            for line in row.lines
            if line.duel in duels
        ),
    )
