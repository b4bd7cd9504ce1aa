"""What every command on a running championship shares."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from duellists.clubs.roles import Duty, require
from eventlog.operations import Writer
from rules_engine.championships import require_unfrozen
from rules_engine.event import Event
from rules_engine.programmes import deciding, entering, reseating
from rules_engine.programmes.cards import SeasonDuel
from rules_engine.programmes.flow import Flow
from rules_engine.programmes.proceedings import Proceedings
from rules_engine.programmes.programme import Programme
from rules_engine.seasons import Season
from tournaments.championships.projection import CHAMPIONSHIP
from tournaments.programmes.clock import checked_times
from tournaments.standings.seasons import current_duels


class Steward:
    """Holds the championship's lock, which every duel's command shares, so no result can move."""

    def __init__(
        self,
        writer: Writer,
        championship: str,
        duty: Duty | None = Duty.ORGANIZE,
        version: int | None = None,
    ) -> None:
        writer.lock(CHAMPIONSHIP.stream(championship), register=True)
        self.writer, self.history = writer, writer.load(CHAMPIONSHIP, championship, version)
        if duty:
            require(writer.caller, duty, self.history.state.club)

    @property
    def proceedings(self) -> Proceedings:
        return self.history.state.proceedings

    @cached_property
    def duels(self) -> dict[str, SeasonDuel]:
        return current_duels(self.history.id)

    @property
    def flow(self) -> Flow:
        return Flow(Season(self.history.state, self.duels))

    def add(self, events: Iterable[Event]) -> str:
        if events := list(events):
            require_unfrozen(self.history.state)
            self.writer.save(self.history.add(events))
        return self.history.id

    def set_programme(self, programme: Programme) -> str:
        self.add(deciding.set_programme(self.flow, checked_times(programme)))
        with self.seats_following():
            self.fill_places()
        return self.history.id

    def fill_places(self) -> None:
        """Nobody is let in once there is nothing left for them to play."""
        if self.proceedings.waiting():
            cards = self.flow.cards
            if self.proceedings.programme.late_entry or not (cards and cards[0].played_out):
                self.add(entering.fill_places(self.proceedings))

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
