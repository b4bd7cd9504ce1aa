"""A worker ranks the leaderboards that span the site, moving only the duellists who changed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

import msgspec
from msgspec import msgpack
from msgspec.structs import astuple

from duellists.careers import ladders
from duellists.careers.ratings import RATINGS
from duellists.careers.tallies import TALLIES
from duellists.models.aliases import Aliases
from duellists.models.ladders import Packed
from duellists.models.leaders import Tally
from duellists.models.ratings import Rating
from duellists.models.roster import Duellist
from eventlog.database import batched
from eventlog.summaries import SITE, Revision, Summary
from rules_engine.careers.handbook import CareerRecord
from rules_engine.careers.ladders import Rung
from tournaments.careers.handbook import leaderboards
from tournaments.careers.handbook.models import BoardEntry, BoardPart

# In place of a statistic: everyone with a result, by name.
EVERYONE = ""
_DUELLISTS_AT_ONCE = 500


class _Line(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What a duellist is ranked by in one year and division, which are 0 and "" for all."""

    year: int
    division: str
    duellist: str
    # The sort name and the slug.
    name: tuple[str, str]
    # The fields of a `CareerRecord`.
    record: tuple[int | None, ...]
    rating: int | None


def _lines_of(survivors: Iterable[str], aliases: Aliases) -> dict[str, list[_Line]]:
    found = {}
    for batch in batched(survivors, _DUELLISTS_AT_ONCE):
        records = _records_of(batch, aliases)
        ratings = Rating.objects.defer("history_json").in_bulk(batch)
        names = Duellist.objects.filter(id__in=records).values_list("id", "sort_name", "slug")
        for id, sort_name, slug in names:
            name, rating = (sort_name, slug), ratings.get(id)
            found[id] = [
                _Line(year, division, id, name, astuple(record), _rating_in(year, rating))
                for (year, division), record in sorted(records[id].items())
            ]
    return found


def _records_of(
    survivors: Sequence[str], aliases: Aliases
) -> dict[str, dict[tuple[int, str], CareerRecord]]:
    tallies = Tally.objects.filter(duellist__in=aliases.behind(survivors))
    columns = ("duellist", "year", "division", *CareerRecord.__struct_fields__)
    found: dict[str, dict[tuple[int, str], CareerRecord]] = {}
    for duellist, year, division, *fields in tallies.values_list(*columns):
        records, record = found.setdefault(aliases.survivor(duellist), {}), CareerRecord(*fields)
        for chosen in {(0, ""), (year or 0, ""), (0, division), (year or 0, division)}:
            records[chosen] = records[chosen] + record if chosen in records else record
    return found


def _rating_in(year: int, rating: Rating | None) -> int | None:
    rated = rating.at_end_of(year or None) if rating else None
    return rated[0] if rated else None


def _rungs(lines: Iterable[_Line]) -> Iterator[ladders.Placed]:
    for line in lines:
        record, who = CareerRecord(*line.record), line.duellist  # type: ignore[arg-type]
        yield (line.year, line.division, EVERYONE), Rung(who, 0, 1, line.name, record.duels)
        for key in leaderboards.TITLES:
            if (value := leaderboards.value_of(key, record, line.rating)) is not None:
                counted = leaderboards.counted(key, record)
                rung = Rung(who, value.numerator, value.denominator, line.name, counted)
                yield (line.year, line.division, key), rung


def _ranked(keys: Sequence[str]) -> Iterator[Packed]:
    aliases = Aliases()
    # Every line and rung at once would take too much memory, so each waits its turn packed.
    selections: dict[tuple[int, str], list[bytes]] = {}
    for batch in batched(Duellist.listed().values_list("id", flat=True), _DUELLISTS_AT_ONCE):
        lines = _lines_of(batch, aliases)
        yield from ladders.packed(BoardEntry, lines)
        for line in chain.from_iterable(lines.values()):
            selections.setdefault((line.year, line.division), []).append(msgpack.encode(line))
    unpack = msgpack.Decoder(_Line).decode
    for chosen in selections.values():
        for name, rungs in ladders.by_ladder(_rungs(map(unpack, chosen))).items():
            yield from ladders.whole_ladder(BoardPart, name, rungs)


def _resume(duellists: Collection[str]) -> Revision:
    aliases = Aliases()
    survivors = set(map(aliases.survivor, duellists))
    before = BoardEntry.unpacked({*duellists, *survivors}, list[_Line])
    after = _lines_of(survivors, aliases)
    revision = Revision(missing=list(ladders.packed(BoardEntry, after)))
    revision.delete(BoardEntry, before)
    lines = ((set(before.get(id, ())), set(after.get(id, ()))) for id in {*before, *after})
    moves = ((_rungs(old - new), _rungs(new - old)) for old, new in lines)
    ladders.move_rungs(revision, BoardPart, moves)
    return revision


def _keys() -> list[str]:
    return [SITE] if Tally.objects.exists() else []


LEADERBOARDS = Summary(
    "boards",
    BoardPart,
    "scope",
    _ranked,
    _keys,
    background=True,
    reads=(TALLIES, RATINGS),
    resume=_resume,
    other_models=(BoardEntry,),
)
