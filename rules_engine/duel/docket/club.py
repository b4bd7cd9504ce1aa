"""A club's docket: the stream for rulings that reach beyond any one championship."""

from dataclasses import dataclass, field

from rules_engine.core.event import Event, UnknownEvent
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.docket.filed import FiledRuling


@dataclass
class ClubDocket:
    docket: Docket = field(default_factory=Docket)


def evolve(club: ClubDocket, event: Event) -> None:
    if not isinstance(event, FiledRuling):
        raise UnknownEvent(event.TYPE)
    club.docket.file(event)
