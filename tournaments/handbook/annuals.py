"""A year in review: its champions, its leaders and everyone's line."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.conf import settings
from django.db.models import Max
from django.http import Http404
from msgspec.structs import replace

from duellists.careers.handbook import COLUMNS
from duellists.leaders.models import Tally
from duellists.roster.aliases import Aliases
from duellists.roster.models import Duellist
from duellists.web.tables import Figure, Table
from tournaments.almanac.queries import titles
from tournaments.championships.models import Championship
from tournaments.handbook import boards
from tournaments.handbook.selection import Line, Selection, by_survivor, lines_of, summed, years
from tournaments.standings.summary import STANDINGS


class Champion(NamedTuple):
    championship: Championship
    duellist: Duellist


@dataclass
class Annual:
    year: int
    champions: list[Champion]
    lines: list[Line]

    @property
    def game_year(self) -> int:
        return self.year + settings.YEAR_OFFSET

    @cached_property
    def leaders(self) -> list[boards.Board]:
        return boards.boards(self.lines)


def annual(year: int) -> Annual:
    """Yr, Clone and Ace belong to a career, so they are as they stood at the year's end."""
    if year not in years():
        raise Http404
    aliases, lines = Aliases(), lines_of(Selection(year))
    to_date = summed(by_survivor(Tally.objects.exclude(year__gt=year), aliases))
    for line in lines:
        career = to_date[line.duellist.id].listing(settings.YEAR_OFFSET)
        line.listing = replace(line.listing, yr=career.yr, clone=career.clone, ace=career.ace)
    return Annual(year, list(_champions(year, aliases)), lines)


def is_behind() -> bool:
    return boards.is_behind() or STANDINGS.is_behind()


def _champions(year: int, aliases: Aliases) -> Iterator[Champion]:
    """A title belongs to the year of its championship's last dated duel."""
    ends = Tally.objects.values("championship").annotate(last=Max("year")).filter(last=year)
    won = list(titles().filter(championship__in=ends.values("championship")))
    ids = [aliases.survivor(str(title.duellist_id)) for title in won]
    duellists = Duellist.objects.in_bulk(ids)
    for title, id in zip(won, ids, strict=True):
        yield Champion(title.championship, duellists[id])


def annual_table(shown: Annual) -> Table:
    return Table(
        f"annual-{shown.game_year}",
        ["duellist", *(column.key for column in COLUMNS), "rating", "club"],
        (
            [
                line.duellist.name,
                *(Figure(getattr(line.listing, column.key)) for column in COLUMNS),
                *(line.rating, line.duellist.club.name),
            ]
            for line in shown.lines
        ),
    )
