"""Stops a duel from being recorded twice, and shows its second official the first."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone
from msgspec.structs import replace

from duellists.models.careers import ResultLine
from duellists.models.naming import stand_in_slug
from duellists.models.roster import Duellist
from eventlog import store
from eventlog.streams import History
from rules_engine.core.errors import Invalid, Problem
from rules_engine.core.rounds import round_key
from rules_engine.duel.docket.docket import with_merged
from rules_engine.duel.repeats import Outline, mostly_overlap, seems_repeat
from rules_engine.duel.stream import DuelState
from tournaments.duels.correction_words import heading_changes, sheet_changes
from tournaments.duels.sheet_decider import SheetDecider
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL

_LATELY = timedelta(hours=12)
_MOST_COMPARED = 30


class RepeatAnswer(NamedTuple):
    """What the official has said so far. A duel that was `shown` is asked about until they do."""

    another: bool = False
    shown: str = ""


UNASKED = RepeatAnswer()


class Repeat(Problem, frozen=True, kw_only=True):
    """A refusal that a page can show with a link. No screen sees its text, so it blanks names."""

    duel: str
    title: str
    address: str
    is_open: bool
    differences: list[str]
    # Both would be in one drawn round, which has no room for another duel.
    is_drawn: bool


def refuse_repeat(
    decider: SheetDecider,
    new: DuelState,
    official: str,
    answer: RepeatAnswer,
    namesake: Duel | None,
) -> None:
    """`namesake` is the stored duel that has the new one's heading, if any has."""
    if answer.another or (decider.awaits(new.heading) and not namesake):
        return
    merges = decider.name_book.aliases.survivors()
    outline = Outline.of(new, merges)
    suspects = [id for id in (namesake and namesake.id, answer.shown) if id]
    for history in _candidates(new, outline, merges, suspects):
        old = Outline.of(history.state, merges)
        just_by_another = _just_by_another(history, new, official)
        suspected = history.id in suspects and mostly_overlap(outline, old)
        if suspected or seems_repeat(outline, old, just_by_another=just_by_another):
            raise Invalid([_repeat(decider, history, new)])


def _candidates(
    new: DuelState, outline: Outline, merges: dict[str, str], suspects: list[str]
) -> list[History[DuelState]]:
    """The suspects first, and then the latest duels of the same host with much the same field."""
    host = {"club": new.club, "championship": new.championship}
    lines = ResultLine.objects.filter(**host, duellist__in=with_merged(outline.field, merges))
    shared = lines.order_by().values("duel").annotate(shared=Count("pk"))
    alike = shared.filter(shared__gt=len(outline.field) // 2).values("duel")
    standing = Duel.objects.filter(**host, voided_by=None).values_list("id", flat=True)
    ids = [
        *standing.filter(id__in=suspects),
        *standing.filter(Q(id__in=alike) | Q(is_open=True))[:_MOST_COMPARED],
    ]
    found = store.load_many(DUEL, set(ids))
    return [found[id] for id in dict.fromkeys(ids)]


def _just_by_another(old: History[DuelState], new: DuelState, official: str) -> bool:
    opening = old.entries[0]
    lately = timezone.now() - datetime.fromisoformat(opening.recorded_at) < _LATELY
    return lately and (opening.actor != official or bool(old.state.played) != bool(new.played))


def _repeat(decider: SheetDecider, old: History[DuelState], new: DuelState) -> Repeat:
    duel = Duel.objects.get(id=old.id)
    title = decider.blanker(str(duel))
    if decider.blanker.finds(duel.slug):
        duel.slug = stand_in_slug(duel.id)
    address = duel.get_absolute_url()
    differences = [decider.blanker(change) for change in _differences(decider, old.state, new)]
    same_round = round_key(new.heading.round) == round_key(duel.round)
    is_drawn = same_round and decider.is_drawn(new.heading)
    state = "already recorded, and being scored now," if duel.is_open else "already recorded"
    differs = f"Yours differs: {'; '.join(differences)}." if differences else "Yours is the same."
    if is_drawn:
        advice = "To play it again, have a referee void it first."
    else:
        advice = "If yours is another duel, give it its own name or date, and send `another`: true."
    return Repeat(
        f"This duel is {state} as “{title}”, at {address}. {differs} {advice}",
        "duel",
        duel=duel.id,
        title=title,
        address=address,
        is_open=duel.is_open,
        differences=differences,
        is_drawn=is_drawn,
    )


def _differences(decider: SheetDecider, old: DuelState, new: DuelState) -> list[str]:
    survivor = decider.name_book.aliases.survivor
    were, are = ([*map(survivor, duel.entrants)] for duel in (old, new))
    names = {newcomer.id: newcomer.state.name for newcomer in decider.name_book.newcomers}
    known = Duellist.objects.filter(id__in=[*were, *are])
    names.update(known.values_list("id", "name"))
    changes = heading_changes(old.heading, new.heading)
    if old.lines and new.lines:
        before, after = (
            [replace(line, duellist=survivor(line.duellist)) for line in duel.lines]
            for duel in (old, new)
        )
        return changes + sheet_changes(before, after, names)
    changes += [f"{names[who]}: added" for who in are if who not in were]
    return changes + [f"{names[who]}: left out" for who in were if who not in are]
