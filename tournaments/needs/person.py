"""What several kinds of need ask about one account. Each answer is looked up once."""

from collections.abc import Iterator
from functools import cached_property

from django.db.models import Q, Value
from django.db.models.functions import Concat

from duellists.models.accounts import Account
from duellists.models.careers import ResultLine
from duellists.models.claims import acts_for
from duellists.models.clubs import Club, ClubRole, Duty
from duellists.models.roster import Duellist
from eventlog.fields import KeyField
from eventlog.models import StoredEvent
from eventlog.operations import Caller
from rules_engine.championship.programmes.proceedings import Entered
from rules_engine.championship.running.flow import Flow
from rules_engine.people.clubs import Role
from tournaments.results.models.championships import Championship
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.standings.loading import programmes_so_far

# The newest that are not closed: this many of the person's clubs', and as many that they are in.
MOST_CHAMPIONSHIPS = 200
_MOST_DUELLISTS = 200


class Person:
    def __init__(self, caller: Caller) -> None:
        self.caller = caller

    def clubs(self, duty: Duty) -> set[str]:
        """The ids of the clubs whose work of this sort is the person's."""
        return {club for club, role in self._roles if role in duty.value}

    @cached_property
    def duellists(self) -> dict[str, Duellist]:
        """Those that the person plays."""
        return {one.id: one for one in acts_for(self.caller.id)[:_MOST_DUELLISTS]}

    def running(self, duty: Duty) -> list[Championship]:
        """The championships of `clubs` that are not closed."""
        clubs = self.clubs(duty)
        return [one for one in self._officiated if one.club_id in clubs]

    def programmes(self, duty: Duty) -> Iterator[tuple[Championship, Flow]]:
        """Those of `running` that have rounds."""
        return ((one, self._flows[one.id]) for one in self.running(duty) if one.programme.stages)

    def entries(self) -> Iterator[tuple[Duellist, Championship, Flow]]:
        """Each of the person's duellists, in each unclosed championship that it is still in."""
        for championship in self._entered:
            flow = self._flows[championship.id]
            entries = flow.proceedings.entries
            inside = flow.played.entrants() - flow.played.disqualified()
            for id, duellist in self.duellists.items():
                if id in inside and (id not in entries or entries[id].holds_place):
                    yield duellist, championship, flow

    @cached_property
    def _roles(self) -> list[tuple[str, str]]:
        """An administrator may act in any club, but is asked only where there is no organizer."""
        held = list(ClubRole.objects.filter(account=self.caller.id).values_list("club", "role"))
        if self.caller.is_administrator:
            active = Account.objects.filter(is_active=True).values("id")
            led = ClubRole.objects.filter(role=Role.ORGANIZER, account__in=active).values("club")
            unled = Club.objects.filter(approved=True, suspended=False).exclude(id__in=led)
            held += [(club, Role.ORGANIZER) for club in unled.values_list("id", flat=True)]
        return held

    @cached_property
    def _officiated(self) -> list[Championship]:
        rows = Championship.objects.filter(club__in=self.clubs(Duty.SCORE), closed=None)
        return list(rows[:MOST_CHAMPIONSHIPS])

    @cached_property
    def _entered(self) -> list[Championship]:
        """No table lists entries, so this asks the log. Some who have fought were never entered."""
        if not self.duellists:
            return []
        stream = Concat(Value(CHAMPIONSHIP.stream("")), "id", output_field=KeyField())
        rows = Championship.public().filter(closed=None).annotate(stream=stream)
        naming = Q(*(Q(payload__contains=id) for id in self.duellists), _connector=Q.OR)
        entries = StoredEvent.objects.filter(naming, type=Entered.TYPE)
        entries = entries.filter(stream__in=rows.values("stream"))
        results = ResultLine.objects.filter(duellist__in=self.duellists)
        is_in = Q(stream__in=entries.values("stream")) | Q(id__in=results.values("championship"))
        return list(rows.filter(is_in)[:MOST_CHAMPIONSHIPS])

    @cached_property
    def _flows(self) -> dict[str, Flow]:
        staged = (one for one in self._officiated if one.programme.stages)
        found = programmes_so_far({one.id for one in (*staged, *self._entered)})
        return {id: Flow(played) for id, played in found.items()}
