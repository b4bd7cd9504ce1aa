"""Making, removing and restoring a club, a championship, a duel, or anything else that can go."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from duellists.models.careers import ResultLine
from duellists.roster.projection import DUELLIST
from rules_engine.core.removal import Removed
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Instead, Subject, Undo, Weight, Words, at_desk
from tournaments.duels.operations import remove_duel
from tournaments.removals.kinds import REMOVABLE
from tournaments.removals.operations import remove_duel_and_newcomers, remove_thing, restore_thing
from tournaments.results.projections.duels import DUEL

_WITH_RESULTS = ("championship", "duellist")


def remove(step: Step[Any]) -> Undo | Instead:
    if step.kind in _WITH_RESULTS and ResultLine.objects.filter(**{step.kind: step.id}).exists():
        return Instead("It has results, so it cannot be removed.")
    if step.kind != DUEL.name:
        return partial(
            remove_thing, kind=step.kind, slug=getattr(step.row, "own_slug", step.row.slug)
        )
    if step.row.scale_name and not step.row.is_open:
        return at_desk("A referee can void it at the desk.", step.row)
    streams = (name.partition(":") for name in sorted(step.command.streams))
    if newcomers := [id for kind, _, id in streams if kind == DUELLIST.name]:
        return partial(remove_duel_and_newcomers, duel=step.id, newcomers=newcomers)
    return partial(remove_duel, slug=step.row.slug)


def _restore(step: Step[Removed]) -> Undo:
    return partial(restore_thing, id=step.id)


def _words() -> Iterator[Words[Any]]:
    for kind in REMOVABLE.values():
        yield Words(
            kind.removed,
            lambda step: f"removed the {step.kind} {step.name}",
            _restore,
            rivals=(kind.restored,),
            weight=Weight.MAJOR,
            stands_for_all=True,
        )
        yield Words(
            kind.restored,
            lambda step: f"restored the {step.kind} {step.name}",
            remove,
            rivals=(kind.removed,),
            weight=Weight.MAJOR,
            stands_for_all=True,
        )


WORDS: Subject = tuple(_words())
