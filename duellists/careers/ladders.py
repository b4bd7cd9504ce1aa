"""Storing ladders, moving rungs on them, and reading a few rungs of each."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b

from django.db.models import QuerySet
from msgspec import msgpack

from duellists.models.ladders import LadderName, LadderRow, Packed
from eventlog.database import batched
from eventlog.summaries import SITE, Revision
from rules_engine.careers.ladders import Outline, Rung, begins_part

# A rung, and the ladder that it is on.
Placed = tuple[LadderName, Rung]
# A large change touches every part, and those of all the ladders would take too much memory.
_LADDERS_AT_ONCE = 5


class Ladder:
    def __init__(self, id: str, outline: Outline) -> None:
        self.id, self.outline = id, outline

    def part_id(self, part: int) -> str:
        return _part_id(self.id, self.outline.start_of(part))


def ladders_among(rows: QuerySet[LadderRow]) -> dict[LadderName, Ladder]:
    """A ladder with nobody on it has no rows."""
    outlines = rows.filter(is_outline=True).values_list("id", "data", *rows.model.named_by)
    return {
        tuple(name): Ladder(id, msgpack.decode(data, type=Outline)) for id, data, *name in outlines
    }


def rungs_of(
    model: type[LadderRow], wanted: Mapping[Ladder, Iterable[int]]
) -> dict[Ladder, list[Rung]]:
    """Some rungs of each ladder, by number."""
    located = {ladder: ladder.outline.locate(numbers) for ladder, numbers in wanted.items()}
    parts = _parts(model, {one: {part for part, _ in found} for one, found in located.items()})
    return {
        ladder: [parts[ladder][part][number] for part, number in found]
        for ladder, found in located.items()
    }


def whole_ladder(
    model: type[LadderRow], name: LadderName, rungs: Iterable[Rung]
) -> Iterator[LadderRow]:
    """Its rows, which are those of an empty ladder that everyone has come onto."""
    ladder = Ladder(_digest(name), Outline())
    return _rows(model, name, ladder, ladder.outline.move({0: []}, (), rungs))


def move_rungs(
    revision: Revision,
    model: type[LadderRow],
    moves: Iterable[tuple[Iterable[Placed], Iterable[Placed]]],
) -> None:
    """Given the rungs that each duellist had and now has, revise the parts that they are in."""
    leaving: list[Placed] = []
    arriving: list[Placed] = []
    for before, after in moves:
        old, new = set(before), set(after)
        leaving += old - new
        arriving += new - old
    gone, come = by_ladder(leaving), by_ladder(arriving)
    for names in batched({*gone, *come}, _LADDERS_AT_ONCE):
        _move_on(revision, model, names, gone, come)


def _move_on(
    revision: Revision,
    model: type[LadderRow],
    names: Iterable[LadderName],
    gone: Mapping[LadderName, Sequence[Rung]],
    come: Mapping[LadderName, Sequence[Rung]],
) -> None:
    by_id = {_digest(name): name for name in names}
    outlines = model.unpacked(by_id, Outline)
    ladders = {Ladder(id, outlines.get(id, Outline())): name for id, name in by_id.items()}
    touched = {
        ladder: ladder.outline.parts_touched(gone.get(name, ()), come.get(name, ()))
        for ladder, name in ladders.items()
    }
    for ladder, parts in _parts(model, touched).items():
        name = ladders[ladder]
        revision.delete(model, [ladder.id, *map(ladder.part_id, parts)])
        moved = ladder.outline.move(parts, gone.get(name, ()), come.get(name, ()))
        revision.missing += _rows(model, name, ladder, moved)


def by_ladder(placed: Iterable[Placed]) -> dict[LadderName, list[Rung]]:
    found: dict[LadderName, list[Rung]] = {}
    for name, rung in placed:
        found.setdefault(name, []).append(rung)
    return found


def packed(model: type[Packed], by_id: Mapping[str, object]) -> Iterator[Packed]:
    return (model(id=id, scope=SITE, data=msgpack.encode(one)) for id, one in by_id.items())


def _parts(
    model: type[LadderRow], wanted: Mapping[Ladder, Collection[int]]
) -> dict[Ladder, dict[int, list[Rung]]]:
    ids = {
        (ladder, part): ladder.part_id(part)
        for ladder, parts in wanted.items()
        for part in parts
        if ladder.outline.sizes[part]
    }
    stored = model.unpacked(ids.values(), list[Rung])
    # Part 0 has no row while it is empty.
    found = {ladder: {part: list[Rung]() for part in parts} for ladder, parts in wanted.items()}
    for (ladder, part), id in ids.items():
        found[ladder][part] = stored[id]
    return found


def _rows(
    model: type[LadderRow], name: LadderName, ladder: Ladder, parts: Iterable[Sequence[Rung]]
) -> Iterator[LadderRow]:
    columns = dict(zip(model.named_by, name, strict=True), scope=SITE)
    if ladder.outline:
        yield model(id=ladder.id, is_outline=True, data=msgpack.encode(ladder.outline), **columns)
    for rungs in parts:
        id = _part_id(ladder.id, rungs[0] if begins_part(rungs[0]) else None)
        yield model(id=id, is_outline=False, data=msgpack.encode(rungs), **columns)


def _part_id(ladder: str, start: Rung | None) -> str:
    """A part is known by its first rung, since its number changes as others come and go."""
    return ladder + _digest(start.tie_break if start else ())


def _digest(values: tuple[object, ...]) -> str:
    return blake2b(msgpack.encode(values), digest_size=10).hexdigest()
