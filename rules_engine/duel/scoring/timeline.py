"""A duel's effective history: its plays as recorded, with rulings on them applied in place."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules_engine.duel.play import FIREPOWER, KILL, MOBILITY, Play
from rules_engine.duel.rulings import kinds
from rules_engine.duel.rulings.docket import Docket
from rules_engine.duel.scoring.story import Flag

_WITH_NO_KILLER = {
    KILL: "wrecked",
    MOBILITY: "mobility_lost",
    FIREPOWER: "firepower_lost",
    "driver_kill": "died",
}
_WITH_A_KILLER = {mishap: kill for kill, mishap in _WITH_NO_KILLER.items()}
# These have no victim to take the loss alone, so they are voided if they were nobody's.
OF_BYSTANDERS = ("crew_kill", "pedestrian_kill")
KILLS = frozenset({*_WITH_NO_KILLER, *_WITH_A_KILLER, *OF_BYSTANDERS, "surrender"})


@dataclass
class PlaySlot:
    """One place in a duel. `rulings` has every ruling on it, in force or not."""

    entry: int
    original: Play
    play: Play
    flag: Flag = Flag.NONE
    void: bool = False
    rulings: list[int] = field(default_factory=list)


def timeline(recorded: Mapping[int, tuple[Play, Flag]], docket: Docket) -> list[PlaySlot]:
    slots = {entry: PlaySlot(entry, play, play, flag) for entry, (play, flag) in recorded.items()}
    order: dict[int, tuple[int, ...]] = {}
    aside = docket.overturned()
    for number, ruling in docket.rulings.items():
        if isinstance(ruling, kinds.PlayInserted):
            entry = docket.entries[number]
            # The newest goes straight after its anchor, ahead of any inserted there before.
            order[entry] = (*order.get(ruling.entry, (ruling.entry,)), -entry)
            slots[entry] = PlaySlot(entry, ruling.play, ruling.play, void=number in aside)
            slots[entry].rulings.append(number)
        elif isinstance(ruling, kinds.OnPlay):
            slots[ruling.entry].rulings.append(number)
            if number not in aside:
                _apply(slots[ruling.entry], ruling)
    return sorted(slots.values(), key=lambda slot: order.get(slot.entry, (slot.entry,)))


def reassigned(play: Play, duellist: str, shared_with: tuple[str, ...]) -> Play:
    """The same loss, credited to someone else or to nobody."""
    if play.kind == "surrender":
        return replace(play, target=duellist, shared_with=shared_with)
    if play.kind in _WITH_A_KILLER and duellist:
        play = replace(play, kind=_WITH_A_KILLER[play.kind], target=play.duellist)
    if play.kind in _WITH_NO_KILLER and not duellist:
        kind = _WITH_NO_KILLER[play.kind]
        return replace(play, kind=kind, duellist=play.target, target="", shared_with=(), method="")
    if play.kind in KILLS and duellist:
        return replace(play, duellist=duellist, shared_with=shared_with)
    return play


def _apply(slot: PlaySlot, ruling: kinds.OnPlay) -> None:
    slot.flag = Flag.NONE
    match ruling:
        case kinds.PlayVoided():
            slot.void = True
        case kinds.PlayAmended():
            slot.play = ruling.play
        case kinds.KillReassigned():
            slot.play = reassigned(slot.play, ruling.duellist, ruling.shared_with)
        case kinds.RemovalOverturned() | kinds.PlayLetStand(pardons=True):
            slot.play = replace(slot.play, pardoned=True)
        case kinds.PlayLetStand(senseless=True):
            slot.flag = Flag.EXCUSED
