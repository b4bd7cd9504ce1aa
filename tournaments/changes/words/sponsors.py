from functools import partial
from typing import Any

from django.urls import reverse

from rules_engine.people import contracts, sponsors
from rules_engine.people.sponsors import BackingGiven, BackingWithdrawn
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Instead, Subject, Undo, Weight, Words
from tournaments.changes.words.removals import remove
from tournaments.changes.words.settings import description, restatement
from tournaments.sponsors.contracts.operations import end_contract, reinstate_contract
from tournaments.sponsors.operations import back, edit_sponsor, withdraw_backing

_BACKINGS = (BackingGiven, BackingWithdrawn)
_ENDINGS = (contracts.ContractEnded, contracts.ContractReinstated)


def _backing(step: Step[Any]) -> Any:
    """A withdrawal does not say what kind of thing was backed."""
    return step.latest(BackingGiven, target=step.event.target)


def _backed(step: Step[Any]) -> str:
    return step.names.of(_backing(step).kind, step.event.target)


def _put_backing_back(step: Step[Any]) -> Undo:
    backing = {"sponsor": step.id, "kind": _backing(step).kind, "target": step.event.target}
    if isinstance(was := step.earlier(*_BACKINGS, target=step.event.target), BackingGiven):
        return partial(back, **backing, option=was.option)
    return partial(withdraw_backing, **backing)


def _contract(step: Step[Any]) -> str:
    offer = step.latest(contracts.ContractOffered)
    who = step.names.of("duellist", offer.duellist)
    return f"{who}'s contract with {step.names.of('sponsor', offer.sponsor)}"


def _on_its_page(step: Step[Any]) -> Instead:
    return Instead("Change this on the contract's page.", reverse("contract", args=[step.id]))


def _end_again(step: Step[contracts.ContractReinstated]) -> Undo:
    was = step.earlier(contracts.ContractEnded)
    return partial(end_contract, contract=step.id, day=was.day, reason=was.reason)


def _end_as_before(step: Step[contracts.ContractEnded]) -> Undo:
    """Ending it a second time corrects its last day."""
    if isinstance(was := step.earlier(*_ENDINGS), contracts.ContractEnded):
        return partial(end_contract, contract=step.id, day=was.day, reason=was.reason)
    return partial(reinstate_contract, contract=step.id)


def _on_contract(event: Any, did: str, weight: Weight = Weight.USUAL) -> Words[Any]:
    return Words(event, lambda step: f"{did} {_contract(step)}", _on_its_page, weight=weight)


WORDS: Subject = (
    Words(
        sponsors.SponsorRegistered,
        lambda step: f"added the sponsor {step.name}",
        remove,
        weight=Weight.MINOR,
    ),
    description(sponsors.SponsorDescribed, sponsors.SponsorRegistered, edit_sponsor),
    restatement(
        sponsors.TermsRestated, sponsors.SponsorRegistered, edit_sponsor, "terms", "usual terms"
    ),
    Words(
        BackingGiven,
        lambda step: f"made {step.name} a sponsor of {_backed(step)}",
        _put_backing_back,
        rivals=_BACKINGS,
        per=("target",),
        weight=Weight.SLIGHT,
    ),
    Words(
        BackingWithdrawn,
        lambda step: f"ended {step.name}'s backing of {_backed(step)}",
        _put_backing_back,
        rivals=_BACKINGS,
        per=("target",),
        weight=Weight.SLIGHT,
    ),
    _on_contract(contracts.ContractOffered, "offered", Weight.MINOR),
    _on_contract(contracts.ContractAccepted, "signed"),
    Words(contracts.ContractDeclined, lambda step: f"declined {_contract(step)}"),
    Words(
        contracts.ContractEnded,
        lambda step: f"ended {_contract(step)}",
        _end_as_before,
        rivals=_ENDINGS,
    ),
    Words(
        contracts.ContractReinstated,
        lambda step: f"reinstated {_contract(step)}",
        _end_again,
        rivals=_ENDINGS,
    ),
    _on_contract(contracts.TripMade, "logged a trip under"),
    _on_contract(contracts.EquipmentBought, "logged a purchase under"),
    _on_contract(contracts.EntryStruck, "struck a line from"),
)
