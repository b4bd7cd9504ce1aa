from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from duellists.attachments import attached
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.chain import sha256
from eventlog.streams import History, StreamKind
from rules_engine.championship.running import check_in
from rules_engine.championship.running.check_in import CheckIn
from rules_engine.vehicles import garage
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.garage import Garage
from tournaments.garages.models import GarageDesign, Submission
from tournaments.results.projections.championships import CHAMPIONSHIP


def versions(history: History[Any], key: str) -> Counter[str]:
    """Each design has its own, so that changing one is no conflict with changing another."""
    return Counter(getattr(entry.event, key) for entry in history.entries)


def _json(design: Design) -> str:
    return msgspec.json.encode(design).decode()


def _designs(history: History[Garage]) -> Iterator[GarageDesign]:
    saves = versions(history, "id")
    for id, design in history.state.designs.items():
        yield GarageDesign(
            id=id, duellist_id=history.id, design_json=_json(design), version=saves[id]
        )


def _submissions(history: History[CheckIn]) -> Iterator[Submission]:
    state, changes = history.state, versions(history, "division")
    for division, slot in state.slots.items():
        sent = slot.submitted
        yield Submission(
            check_in=history.id,
            championship_id=state.championship,
            duellist_id=state.duellist,
            division=division,
            car=slot.car.value,
            note=slot.note,
            design_json=_json(slot.design),
            replaced_json=_json(sent) if sent and sent != slot.design else "",
            version=changes[division],
        )


GARAGE = attached(
    StreamKind(
        name="garage",
        events=garage.EVENTS,
        start=Garage,
        evolve=garage.evolve,
        tables={GarageDesign: "duellist_id"},
        rows=_designs,
    ),
    "duellist_id",
    to=(DUELLIST,),
)
CHECK_IN = attached(
    StreamKind(
        name="check_in",
        events=check_in.EVENTS,
        start=CheckIn,
        evolve=check_in.evolve,
        tables={Submission: "check_in"},
        rows=_submissions,
    ),
    "championship_id",
    "duellist_id",
    to=(CHAMPIONSHIP, DUELLIST),
)


def garage_of(duellist: str) -> History[Garage]:
    """It has its duellist's id, and begins with its first design."""
    return store.load_or_begin(GARAGE, [duellist])[0]


def check_in_id(championship: str, duellist: str) -> str:
    return sha256(f"{championship} {duellist}".encode())[:20]


def check_in_of(championship: str, duellist: str) -> History[CheckIn]:
    id = check_in_id(championship, duellist)
    found = store.load_many(CHECK_IN, [id]).get(id)
    return found or History(CHECK_IN, id, CheckIn(championship, duellist))
