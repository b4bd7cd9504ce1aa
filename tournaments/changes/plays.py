"""The events that make up most of the log, and that no list of changes reads."""

from django.db.models import Q

from rules_engine.duel.arena.events import ActionPending, ActionTaken
from rules_engine.duel.scoring.events import ClockSet, PlayRecorded, PlayUndone

PLAYS = (PlayRecorded, PlayUndone, ClockSet, ActionPending, ActionTaken)
# The index `events_but_plays` has this condition. To change one, migrate the other.
NO_PLAYS = ~Q(type__in=[event.TYPE for event in PLAYS])
