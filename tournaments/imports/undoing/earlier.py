"""Imports by release 0.1.0, which left no record of themselves. They are known by their events."""

import re
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Length

from eventlog import showing, store
from eventlog.database import batched
from eventlog.models import StoredEvent
from eventlog.operations import OPERATOR
from rules_engine.championship.imports import ImportRecorded
from rules_engine.championship.stream import ChampionshipCreated, TableRuleRestated
from rules_engine.duel.scoring.events import DuelClosed, ScoringBegan
from rules_engine.duel.stream import DuelOpened, HeadingCorrected, SheetCorrected
from tournaments.imports.models import PastImport
from tournaments.imports.projection import import_row
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.loading import duels_ever_in

# Only that release gave commands such short ids, and only to those that came from no form.
_SHORT = 20
_ID = re.compile("at-([1-9][0-9]{0,17})")
_CORRECTIONS = (HeadingCorrected.TYPE, SheetCorrected.TYPE)
_RULES = (ChampionshipCreated.TYPE, TableRuleRestated.TYPE)
_TELLING = (DuelOpened.TYPE, ScoringBegan.TYPE, DuelClosed.TYPE, *_CORRECTIONS, *_RULES)


class _Clue(NamedTuple):
    position: int
    command: str
    stream: str
    type: str
    actor: str
    payload: str


def earlier_imports(championship: str) -> dict[str, ImportRecorded]:
    """By id, oldest first. It reads the streams of this championship and its duels alone."""
    if not _short_commands().filter(position=1).exists():
        return {}
    with showing.as_stored():
        state = store.load(CHAMPIONSHIP, championship).state
    found = {}
    for _, grouped in groupby(_clues(championship), attrgetter("command")):
        if _is_import(clues := list(grouped)):
            first, last = store.command_around(clues[0].position)
            found[f"at-{first}"] = ImportRecorded(
                events=last - first + 1,
                club=state.club,
                into=state.name,
                championship=championship,
                added=sum(clue.type == DuelOpened.TYPE for clue in clues),
                corrected=len({clue.stream for clue in clues if clue.type in _CORRECTIONS}),
                began=first,
            )
    return found


def earlier_import(id: str) -> ImportRecorded | None:
    if not (began := _ID.fullmatch(id)) or not _short_commands().filter(pk=began[1]).exists():
        return None
    first, last = store.command_around(int(began[1]))
    events = StoredEvent.objects.filter(position__range=(first, last), type__in=_TELLING)
    if not (event := events.order_by("position").first()):
        return None
    kind, _, owner = event.stream.partition(":")
    championship = store.load(DUEL, owner, last).state.championship if kind == DUEL.name else owner
    return earlier_imports(championship).get(id) if championship else None


def unsaved_row(id: str, recorded: ImportRecorded) -> PastImport:
    return import_row(id, recorded, position=0)


def _short_commands() -> QuerySet[StoredEvent]:
    return StoredEvent.objects.alias(length=Length("command")).filter(length=_SHORT)


def _clues(championship: str) -> list[_Clue]:
    streams = [CHAMPIONSHIP.stream(championship), *map(DUEL.stream, duels_ever_in(championship))]
    rows = _short_commands().filter(type__in=_TELLING).values_list(*_Clue._fields)
    clues = [_Clue(*row) for batch in batched(streams) for row in rows.filter(stream__in=batch)]
    openings = (clue for clue in clues if clue.type == DuelOpened.TYPE)
    moved_in = {clue.stream for clue in openings if championship not in clue.payload}
    return sorted(clue for clue in clues if clue.stream not in moved_in)


def _is_import(clues: list[_Clue]) -> bool:
    """One sheet that an account added is left out, since the API records a duel just as it is."""
    types = {clue.type for clue in clues}
    if any('"by_import":true' in clue.payload for clue in clues):
        return True
    if len({clue.stream for clue in clues}) > 1:
        return True
    if ScoringBegan.TYPE in types:
        return DuelClosed.TYPE in types
    # The operator records a duel or a rule only by importing it.
    by_operator = clues[0].actor == OPERATOR.id
    return by_operator and not types.isdisjoint([DuelOpened.TYPE, TableRuleRestated.TYPE])
