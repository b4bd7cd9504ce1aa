"""A duel's effective history: its plays as recorded, with rulings on them applied in place."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.docket.effects import ChangePlay, InsertPlay
from rules_engine.duel.play import Play
from rules_engine.duel.scoring.story import DoubtReason


@dataclass
class PlaySlot:
    """One place in a duel. `rulings` has every ruling on it, in force or not."""

    entry: int
    original: Play
    play: Play
    flag: DoubtReason = DoubtReason.NONE
    void: bool = False
    rulings: list[int] = field(default_factory=list)


def timeline(recorded: Mapping[int, tuple[Play, DoubtReason]], docket: Docket) -> list[PlaySlot]:
    slots = {entry: PlaySlot(entry, play, play, flag) for entry, (play, flag) in recorded.items()}
    order: dict[int, tuple[int, ...]] = {}
    aside = docket.overturned()
    for effect in docket.all_effects:
        match effect:
            case InsertPlay(after, play):
                entry = docket.entries[effect.number]
                # The newest goes straight after its anchor, ahead of any inserted there before.
                order[entry] = (*order.get(after, (after,)), -entry)
                slots[entry] = PlaySlot(entry, play, play, void=effect.number in aside)
                slots[entry].rulings.append(effect.number)
            case ChangePlay(entry):
                slots[entry].rulings.append(effect.number)
                if effect.number not in aside:
                    _apply(slots[entry], effect)
    return sorted(slots.values(), key=lambda slot: order.get(slot.entry, (slot.entry,)))


def _apply(slot: PlaySlot, change: ChangePlay) -> None:
    slot.flag = DoubtReason.EXCUSED if change.excuses else DoubtReason.NONE
    if change.voids:
        slot.void = True
    if change.rewrite:
        slot.play = change.rewrite(slot.play)
