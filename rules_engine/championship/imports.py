"""An import's own stream: which events it wrote, and whether they have been taken back."""

from dataclasses import dataclass

from rules_engine.core.event import CommandSpan, Event, UnknownEvent


class ImportStep(Event, frozen=True, kw_only=True):
    """The last event of its command, which wrote this many `events` before it."""

    events: int


class ImportRecorded(ImportStep, frozen=True, kw_only=True):
    """`into` is the name that the championship had. A sheet of totals makes none of that name."""

    TYPE = "import.recorded"
    club: str
    into: str
    championship: str | None = None
    filename: str = ""
    added: int = 0
    corrected: int = 0
    totals: int = 0
    # An import by an earlier release is recorded only as it is undone. This is where it began.
    began: int | None = None

    def span(self, position: int) -> CommandSpan:
        first = self.began or position - self.events
        return CommandSpan(first, first + self.events - 1)


class ImportUndone(ImportStep, frozen=True, kw_only=True):
    TYPE = "import.undone"


class ImportRestored(ImportStep, frozen=True, kw_only=True):
    TYPE = "import.restored"


EVENTS = (ImportRecorded, ImportUndone, ImportRestored)


@dataclass
class ImportState:
    club: str = ""
    undone: bool = False


def evolve(state: ImportState, event: Event) -> None:
    match event:
        case ImportRecorded():
            state.club = event.club
        case ImportUndone() | ImportRestored():
            state.undone = isinstance(event, ImportUndone)
        case _:
            raise UnknownEvent(event.TYPE)
