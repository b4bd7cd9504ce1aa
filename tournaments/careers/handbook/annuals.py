"""A year in review: its champions, its leaders and everyone's line."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from django.conf import settings
from django.db.models import Exists, OuterRef
from msgspec.structs import replace

from duellists.careers.handbook import COLUMNS
from duellists.models.aliases import Aliases
from duellists.models.leaders import Tally
from duellists.models.roster import Duellist
from duellists.output.lazy_list import LazyList
from duellists.output.tables import FormattedFigure, Table
from eventlog.database import BATCH
from rules_engine.core.declaring import as_answer
from tournaments.careers.handbook import leaderboards, stored
from tournaments.careers.handbook.ranking import LEADERBOARDS
from tournaments.careers.handbook.selection import (
    REAL_YEAR,
    HandbookLine,
    Selection,
    by_survivor,
    summed,
)
from tournaments.results.models.championships import Championship
from tournaments.results.models.standings import Standing
from tournaments.results.standings.queries import titles
from tournaments.results.standings.summary import STANDINGS

LINES_A_PAGE, CHAMPIONS_A_PAGE = 200, 24


class Champion(NamedTuple):
    championship: Championship
    duellist: Duellist


@as_answer("year", "game_year", schema_name="ListedYear")
@dataclass
class Annual:
    year: Annotated[int, REAL_YEAR]

    @property
    def game_year(self) -> int:
        return self.year + settings.YEAR_OFFSET

    @cached_property
    def leaders(self) -> list[leaderboards.Leaderboard]:
        return stored.leaderboards_of(Selection(self.year), None, None)

    @cached_property
    def champions(self) -> LazyList[Champion]:
        """A title belongs to the year of its championship's last dated duel."""
        tallies = Tally.objects.filter(championship=OuterRef("id"))
        ended = Championship.objects.filter(
            Exists(tallies.filter(year=self.year)), ~Exists(tallies.filter(year__gt=self.year))
        )
        won = titles().filter(championship__in=ended.values("id"))
        return LazyList(won.count(), lambda start, stop: _champions(list(won[start:stop])))

    @cached_property
    def lines(self) -> LazyList[HandbookLine]:
        everyone = stored.everyone_in(Selection(self.year))
        return LazyList(len(everyone), lambda start, stop: self._to_date(everyone[start:stop]))

    def _to_date(self, lines: list[HandbookLine]) -> list[HandbookLine]:
        """Yr, Clone and Ace belong to a career, so they are as they stood at the year's end."""
        aliases = Aliases()
        theirs = Tally.objects.filter(duellist__in=aliases.behind(one.duellist.id for one in lines))
        to_date = summed(by_survivor(theirs.exclude(year__gt=self.year), aliases))
        for line in lines:
            career = to_date[line.duellist.id].listing(settings.YEAR_OFFSET)
            line.listing = replace(line.listing, yr=career.yr, clone=career.clone, ace=career.ace)
        return lines


def is_behind() -> bool:
    return LEADERBOARDS.is_behind() or STANDINGS.is_behind()


def _champions(won: list[Standing]) -> list[Champion]:
    aliases = Aliases()
    ids = [aliases.survivor(str(title.duellist_id)) for title in won]
    duellists = Duellist.objects.in_bulk(ids)
    return [Champion(title.championship, duellists[id]) for title, id in zip(won, ids, strict=True)]


def annual_table(shown: Annual) -> Table:
    return Table(
        f"annual-{shown.game_year}",
        ["duellist", *(column.key for column in COLUMNS), "rating", "club"],
        (
            [
                line.duellist.name,
                *(FormattedFigure(getattr(line.listing, column.key)) for column in COLUMNS),
                line.rating,
                line.duellist.club.name,
            ]
            for start in range(0, len(shown.lines), BATCH)
            for line in shown.lines[start : start + BATCH]
        ),
    )
