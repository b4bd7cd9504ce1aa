"""The record book. Each record is a ladder of personal bests, and its holders are at the top.

So when a holder loses a record, the next best is already known.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from itertools import chain

import msgspec

from duellists.careers import ladders
from duellists.careers.changes import Changed, follow
from duellists.careers.played import moments_in, site_keys
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine, results_with
from duellists.models.ladders import Packed
from duellists.models.leaders import PersonalBests, RecordPart
from duellists.models.roster import Duellist
from eventlog.database import batched
from eventlog.summaries import Revision, Summary
from rules_engine.careers.chronology import Moment
from rules_engine.careers.ladders import Rung, TieBreak
from rules_engine.careers.leaders import Span, personal_bests
from rules_engine.duel.results import Result

# Few enough that their results take little memory.
_DUELLISTS_AT_ONCE = 500


class _Bests(msgspec.Struct, array_like=True):
    """A duellist's rungs by category and statistic, and the order of play that they came from."""

    rungs: list[tuple[tuple[str, str], Rung]]
    moments: dict[str, Moment]


def span_of(rung: Rung) -> Span:
    year, *_, duel, last_duel = rung.tie_break
    return Span(rung.duellist, int(year) or None, str(duel) or None, str(last_duel) or None)


def _tie_break(span: Span, name: str, recorded: Mapping[str | None, tuple[int, int]]) -> TieBreak:
    """Earliest first, and then by name."""
    day, opened = recorded.get(span.duel, (0, 0))
    return span.year or 0, day, opened, name, span.duellist, span.duel or "", span.last_duel or ""


def _bests_of(
    survivors: Sequence[str], moments: Mapping[str, Moment], aliases: Aliases
) -> dict[str, _Bests]:
    careers: dict[str, list[Result]] = {}
    recorded: dict[str | None, tuple[int, int]] = {}
    lines = ResultLine.ranked().filter(duellist__in=aliases.behind(survivors))
    for result, (opened,) in results_with(lines.order_by("order"), "opened"):
        careers.setdefault(aliases.survivor(result.duellist), []).append(result)
        recorded[result.duel] = (result.played_on or date.min).toordinal(), opened
    names = dict(Duellist.objects.filter(id__in=survivors).values_list("id", "sort_name"))
    found = {}
    for who, results in careers.items():
        results.sort(key=lambda result: moments[result.duel])
        rungs = [
            (record, Rung(who, *value.as_integer_ratio(), _tie_break(span, names[who], recorded)))
            for record, (value, spans) in personal_bests(who, results).items()
            for span in spans
        ]
        found[who] = _Bests(rungs, {result.duel: moments[result.duel] for result in results})
    return found


def _record_book(keys: Sequence[str]) -> Iterator[Packed]:
    aliases, moments = Aliases(), moments_in(ResultLine.ranked())
    records: dict[tuple[str, str], list[Rung]] = {}
    for batch in batched(Duellist.listed().values_list("id", flat=True), _DUELLISTS_AT_ONCE):
        bests = _bests_of(batch, moments, aliases)
        yield from ladders.packed(PersonalBests, bests)
        for record, rung in chain.from_iterable(one.rungs for one in bests.values()):
            records.setdefault(record, []).append(rung)
    while records:
        yield from ladders.whole_ladder(RecordPart, *records.popitem())


def _outdated(changed: Changed) -> Iterator[tuple[str, _Bests]]:
    """A duel that has moved can make or break a streak, though none of its results changed."""
    for batch in batched(changed.duellists | changed.entrants, _DUELLISTS_AT_ONCE):
        for who, bests in PersonalBests.unpacked(batch, _Bests).items():
            moved = (changed.moments.get(duel, was) != was for duel, was in bests.moments.items())
            if who in changed.duellists or any(moved):
                yield who, bests


def _resume(changes: Collection[str]) -> Revision:
    aliases = Aliases()
    changed = follow(changes, aliases)
    before = dict(_outdated(changed))
    moments = {duel: was for bests in before.values() for duel, was in bests.moments.items()}
    moments.update(changed.moments)
    after: dict[str, _Bests] = {}
    survivors = set(map(aliases.survivor, (*changed.duellists, *before)))
    for batch in batched(survivors, _DUELLISTS_AT_ONCE):
        after |= _bests_of(batch, moments, aliases)
    revision = Revision(missing=list(ladders.packed(PersonalBests, after)))
    revision.delete(PersonalBests, before)
    nothing = _Bests([], {})
    moves = (
        (before.get(who, nothing).rungs, after.get(who, nothing).rungs) for who in {*before, *after}
    )
    ladders.move_rungs(revision, RecordPart, moves)
    return revision


BESTS = Summary(
    "records",
    RecordPart,
    "scope",
    _record_book,
    site_keys,
    background=True,
    resume=_resume,
    other_models=(PersonalBests,),
)
