from functools import partial
from typing import Any

from duellists.roster.projection import DUELLIST
from rules_engine.championship.programmes import proceedings
from rules_engine.championship.programmes.proceedings import (
    CarCheck,
    Entered,
    EntryRemoved,
    EntryRestored,
    EntryUndone,
    Withdrew,
)
from tournaments.championships.entries.operations import EntryChange, Seeding, change_entries
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Instead, Subject, Undo, Untold, Weight, Words, on_page
from tournaments.removals.entries import remove_entry
from tournaments.removals.operations import restore_thing
from tournaments.results.projections.championships import entry_id

_COMINGS_AND_GOINGS = (Entered, Withdrew, EntryRemoved, EntryRestored, EntryUndone)
_EACH = ("duellist",)


def _who(step: Step[Any]) -> str:
    return step.names.of("duellist", step.event.duellist)


def _before(step: Step[Any], *types: Any) -> Any:
    return step.earlier(*types, duellist=step.event.duellist)


def _change(step: Step[Any], change: EntryChange) -> Undo:
    who = [step.event.duellist]
    return partial(change_entries, championship=step.id, duellists=who, change=change)


def _remove(step: Step[Any], bars: bool = False) -> Undo | Instead:
    """Whoever joined the roster only for this entry leaves it again."""
    if not (duellist := step.names.row("duellist", step.event.duellist)):
        return Instead("That duellist has since been removed.")
    slug = duellist.own_slug
    is_newcomer = DUELLIST.stream(duellist.id) in step.command.streams
    return partial(
        remove_entry, championship=step.id, slug=slug, keep_duellist=not is_newcomer, bars=bars
    )


def _restore(step: Step[EntryRemoved]) -> Undo:
    return partial(restore_thing, id=entry_id(step.id, step.event.duellist))


def place_taken(step: Step[Any]) -> Instead | None:
    """A change that freed a place cannot be wholly undone while someone it admitted holds that."""
    for who in (entered.duellist for entered in step.following(Entered)):
        was, now = (
            find(*_COMINGS_AND_GOINGS, duellist=who) for find in (step.earlier, step.latest)
        )
        if was == Entered(who, waiting=True) and now == Entered(who):
            name = step.names.of("duellist", who)
            advice = (
                f"It let {name} in from the waiting list. Decide on Entrants who has the place."
            )
            return on_page(advice, "entrants")(step)
    return None


def _entered(step: Step[Entered]) -> str:
    if step.event.waiting:
        return f"put {_who(step)} on the waiting list of {step.name}"
    return f"entered {_who(step)} in {step.name}"


def _take_out(step: Step[Entered]) -> Undo | Instead:
    match _before(step, *_COMINGS_AND_GOINGS):
        case Withdrew(no_show=no_show):
            return _change(step, EntryChange(status="no-show" if no_show else "withdrawn"))
        case Entered() | EntryRestored():
            return on_page("They came from the waiting list. Withdraw them.", "entrants")(step)
    return _remove(step)


def _withdrew(step: Step[Withdrew]) -> str:
    if step.event.no_show:
        return f"marked {_who(step)} as a no-show in {step.name}"
    return f"withdrew {_who(step)} from {step.name}"


def _check_car_again(step: Step[proceedings.CarChecked]) -> Undo:
    was = _before(step, proceedings.CarChecked)
    return _change(step, EntryChange(car=was.car if was else CarCheck.UNCHECKED))


def _seed_again(step: Step[proceedings.Seeded]) -> Undo:
    was = _before(step, proceedings.Seeded)
    return _change(step, EntryChange(seeding=Seeding(was.seed, was.joins) if was else Seeding()))


def _checked(step: Step[proceedings.CheckedIn], whom: str) -> str:
    return f"checked {whom} {'in at' if step.event.present else 'out of'} {step.name}"


WORDS: Subject = (
    Untold("It is part of undoing an import.", [EntryUndone]),
    Words(
        Entered,
        _entered,
        _take_out,
        rivals=_COMINGS_AND_GOINGS,
        per=_EACH,
        weight=Weight.MINOR,
        says_of_many=lambda step, count: f"entered {count:,} duellists in {step.name}",
    ),
    Words(
        Withdrew,
        _withdrew,
        lambda step: place_taken(step) or _change(step, EntryChange(status="entered")),
        rivals=_COMINGS_AND_GOINGS,
        per=_EACH,
        says_of_many=lambda step, count: f"withdrew {count:,} duellists from {step.name}",
    ),
    Words(
        EntryRemoved,
        lambda step: f"removed {_who(step)}'s entry in {step.name}",
        lambda step: place_taken(step) or _restore(step),
        rivals=_COMINGS_AND_GOINGS,
        per=_EACH,
        weight=Weight.WHOLE,
        says_of_many=lambda step, count: f"removed {count:,} entries in {step.name}",
    ),
    Words(
        EntryRestored,
        lambda step: f"restored {_who(step)}'s entry in {step.name}",
        lambda step: _remove(step, bars=_before(step, EntryRemoved).bars),
        rivals=_COMINGS_AND_GOINGS,
        per=_EACH,
        weight=Weight.WHOLE,
        says_of_many=lambda step, count: f"restored {count:,} entries in {step.name}",
    ),
    Words(
        proceedings.CheckedIn,
        lambda step: _checked(step, _who(step)),
        lambda step: _change(step, EntryChange(checked_in=not step.event.present)),
        per=_EACH,
        weight=Weight.SLIGHT,
        says_of_many=lambda step, count: _checked(step, f"{count:,} duellists"),
    ),
    Words(
        proceedings.CarChecked,
        lambda step: f"marked {_who(step)}'s car in {step.name} as {step.event.car}",
        _check_car_again,
        per=_EACH,
        weight=Weight.SLIGHT,
        says_of_many=lambda step, count: (
            f"marked {count:,} cars in {step.name} as {step.event.car}"
        ),
    ),
    Words(
        proceedings.Seeded,
        lambda step: f"changed {_who(step)}'s seeding in {step.name}",
        _seed_again,
        per=_EACH,
        weight=Weight.SLIGHT,
    ),
)
