"""What every command on a running championship shares."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from duellists.clubs.roles import require
from duellists.models.aliases import Aliases
from duellists.models.clubs import Duty
from duellists.roster.hiding import NameBlanker
from eventlog import store
from eventlog.operations import Writer
from rules_engine.championship.planned_settings import division_and_arena
from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.programmes.cards import ChampionshipDuel
from rules_engine.championship.programmes.proceedings import Proceedings
from rules_engine.championship.programmes.programme import PlannedRound, Programme
from rules_engine.championship.running import deciding, entering, reseating
from rules_engine.championship.running.flow import Flow
from rules_engine.championship.stream import require_unfrozen
from rules_engine.core.event import Event
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.loading import current_duels
from tournaments.results.venue_clock import checked_times


class LockedChampionship:
    """Holds the championship's lock, which every duel's command shares, so no result can move."""

    def __init__(
        self,
        writer: Writer,
        championship: str,
        duty: Duty | None = Duty.ORGANIZE,
        version: int | None = None,
        also: Iterable[str] = (),
    ) -> None:
        """`also` names any other streams that the command writes to."""
        writer.lock(CHAMPIONSHIP.stream(championship), *also, register=True)
        self.writer, self.history = writer, writer.load(CHAMPIONSHIP, championship, version)
        if duty:
            require(writer.caller, duty, self.history.state.club)

    @property
    def proceedings(self) -> Proceedings:
        return self.history.state.proceedings

    @cached_property
    def duels(self) -> dict[str, ChampionshipDuel]:
        return current_duels(self.history.id)

    @property
    def played(self) -> set[str]:
        return {result.duellist for duel in self.duels.values() for result in duel.results}

    @cached_property
    def aliases(self) -> dict[str, str]:
        return Aliases().survivors()

    def as_entered(self, duellists: Iterable[str]) -> list[str]:
        """Each under the profile that it has here. One who is entered twice can be named twice."""
        named, entries = list(duellists), self.proceedings.entries
        if not self.aliases:
            return named
        here = (self.played | entries.keys()) - {who for who in entries if entries[who].withdrawn}
        aliases, found = Aliases(), []
        for who in named:
            found.append(next((id for id in (who, *aliases.kin(who)) if id in here), who))
            here.discard(found[-1])
        return found

    @property
    def flow(self) -> Flow:
        return Flow(PlayedChampionship(self.history.state, self.duels, self.aliases))

    def add(self, events: Iterable[Event]) -> str:
        if events := list(events):
            require_unfrozen(self.history.state)
            self.writer.save(self.history.add(events))
        return self.history.id

    def set_programme(self, programme: Programme) -> str:
        before = self.proceedings.programme
        programme = NameBlanker.in_club(self.history.state.club).restored(programme, before)
        self.add(deciding.set_programme(self.flow, checked_times(programme, before.time_zone)))
        self._move_duels(before, self.proceedings.programme)
        with self.seats_following():
            self.fill_places()
        return self.history.id

    def change_stage(self, stage: PlannedRound, **changes: Any) -> str:
        programme = self.proceedings.programme
        stages = (replace(one, **changes) if one is stage else one for one in programme.stages)
        return self.set_programme(replace(programme, stages=tuple(stages)))

    def _move_duels(self, before: Programme, after: Programme) -> None:
        """Result lines carry the division, arena and place in the programme of their duel."""
        moved = [
            duel.id
            for duel in Duel.objects.filter(championship=self.history.id, is_open=False)
            if division_and_arena(before, duel.heading) != division_and_arena(after, duel.heading)
        ]
        self.writer.reproject(store.load_many(DUEL, moved).values())

    def fill_places(self) -> None:
        # The flow loads every duel, so it is not made for an empty list.
        if self.proceedings.waiting():
            self.add(entering.fill_places(self.flow))

    @contextmanager
    def seats_following(self) -> Iterator[None]:
        """Whoever comes or goes within the block is seated or unseated in unplayed heats."""
        flow = self.flow if self.proceedings.draws else None
        before = {c.number: set(flow.due(c)) for c in flow.cards if c.draw} if flow else {}
        yield
        for number, was in before.items():
            flow = self.flow
            due = flow.due(card := flow.card(number))
            arriving = [who for who in due if who not in was]
            self.add(reseating.exchange(card, was.difference(due), arriving))
