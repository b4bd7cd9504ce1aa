from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from msgspec.structs import asdict

from duellists.clubs.roles import may, require
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from duellists.roster.finding import survivor_of
from duellists.roster.keepers import keeps
from eventlog.database import snapshot
from eventlog.errors import Forbidden
from eventlog.operations import Caller
from rules_engine.core.text import clean_text
from rules_engine.people.contracts import ContractEnded
from rules_engine.people.sponsors import Backed
from tournaments.sponsors.contracts import operations
from tournaments.sponsors.contracts.career_days import career_day
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.contracts.queries import ContractOnDay, deals, options_of
from tournaments.sponsors.models import Backing, Sponsor
from tournaments.sponsors.queries import backable
from website.contracts import forms
from website.kit.caching import public_page
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.contract_day import day_asked
from website.kit.declared_forms import form_for
from website.kit.forms import form_page, notice, refusal_as_message
from website.kit.paging import page_of

_MOST_SUGGESTED = 500


@public_page()
def contract(request: HttpRequest, id: str) -> HttpResponse:
    deal = _deal(request, id)
    entries = sorted(deal.state.entries, key=lambda entry: (entry.day, entry.number), reverse=True)
    latest = max(deal.state.starts, deal.state.last_entered or date.min)
    context = {
        "deal": deal,
        "on": deal.on,
        "page": page_of(request, entries),
        "cash": page_of(request, deal.postings[::-1], 12, "cash_page"),
        "later": latest if deal.state.accepted and latest > deal.on else None,
        "may": _sides(request, deal),
    }
    return render(request, "contracts/contract.html", context)


@signed_in
def offer(request: HttpRequest, slug: str) -> HttpResponse:
    sponsor = permitted(request, Duty.ORGANIZE, Sponsor, slug)

    def send(caller: Caller, data: dict[str, Any]) -> Contract:
        id = operations.offer_contract(caller, sponsor=sponsor.id, **data)
        return Contract.objects.get(id=id)

    first = {"duellist": request.GET.get("duellist")}
    return form_page(
        request,
        forms.OfferForm,
        send,
        initial=asdict(sponsor.terms) | first,
        template="contracts/offer.html",
        title="Offer a contract",
        lead="The duellist's player, or an organizer of their club, accepts or declines it.",
        submit="Make the offer",
        up=sponsor,
        roster=sponsor.club.duellists.filter(merged_into=None, hidden=False)[:_MOST_SUGGESTED],
    )


@signed_in
def option(request: HttpRequest, slug: str, kind: str, won: str, duellist: str) -> HttpResponse:
    sponsor, person = (
        get_object_or_404(Sponsor, slug=slug),
        survivor_of(get_object_or_404(Duellist, slug=duellist)),
    )
    source = get_object_or_404(backable(caller_of(request), Backed(kind)), slug=won)
    if not keeps(caller_of(request), person):
        raise Forbidden("An option is for the duellist's player, or an organizer of their club.")
    with snapshot():
        held = options_of(Backing.listed().filter(sponsor=sponsor, target=source.id))
        found = next((one for one in held if one.duellist == person), None)
    # The second of two clicks finds it used, and must still get the first one's answer.
    if found is None and request.method != "POST":
        return notice(request, "No such option", "It has been used, or no longer holds.", 404)

    def answer(caller: Caller, data: dict[str, Any]) -> Contract:
        accept = "decline" not in request.POST
        id = operations.answer_option(
            caller, sponsor=sponsor.id, source=source.id, duellist=person.id, accept=accept, **data
        )
        return Contract.objects.get(id=id)

    won_on = found.won_on if found else None
    return form_page(
        request,
        forms.OptionForm,
        answer,
        initial={
            "starts": max(career_day(person), won_on or date.min),
            "version": sponsor.version,
        },
        template="contracts/option.html",
        title=f"Sign with {sponsor}",
        lead=f"{person} has this option for winning {source}. It can be answered once.",
        submit="Sign",
        up=person,
        terms=sponsor.terms,
    )


@require_POST
@signed_in
def answer(request: HttpRequest, id: str, accept: bool) -> HttpResponse:
    found = get_object_or_404(Contract, id=id)
    with refusal_as_message(request):
        operations.answer_offer(caller_of(request), contract=id, accept=accept)
    return redirect(found)


@signed_in
def end(request: HttpRequest, id: str) -> HttpResponse:
    deal = _deal(request, id)
    require(caller_of(request), Duty.ORGANIZE, deal.sponsor.club_id)
    if deal.state.accepted and deal.state.ended:
        return _correct_end(request, deal, deal.state.ended)
    if deal.state.accepted:
        return _dated(request, deal, operations.end_contract, "End the contract")
    return _dated(request, deal, operations.end_contract, "Withdraw the offer", only=["reason"])


def _correct_end(request: HttpRequest, deal: ContractOnDay, shown: ContractEnded) -> HttpResponse:
    def save(caller: Caller, data: dict[str, Any]) -> Contract:
        # Sent back as it was shown, a reason must not overwrite the names that were blanked in it.
        unchanged = clean_text(data["reason"], "reason", required=False) == shown.reason
        reason = None if unchanged else data["reason"]
        operations.end_contract(caller, contract=deal.id, day=data["day"], reason=reason)
        return deal.contract

    return form_page(
        request,
        form_for(operations.end_contract),
        save,
        initial=asdict(shown),
        title="Correct the ending",
        lead="The income is worked out again to the new last day.",
        up=deal.contract,
    )


@require_POST
@signed_in
def reinstate(request: HttpRequest, id: str) -> HttpResponse:
    found = get_object_or_404(Contract, id=id)
    with refusal_as_message(request):
        operations.reinstate_contract(caller_of(request), contract=id)
    return redirect(found)


@signed_in
def trip(request: HttpRequest, id: str) -> HttpResponse:
    return _dated(request, _deal(request, id), operations.log_trip, "Log a trip")


@signed_in
def purchase(request: HttpRequest, id: str) -> HttpResponse:
    deal = _deal(request, id)
    lead = f"Give the list price. The contract's is {deal.state.terms.price}% of it."
    return _dated(request, deal, operations.log_purchase, "Log a purchase", lead)


@require_POST
@signed_in
def strike(request: HttpRequest, id: str, number: int) -> HttpResponse:
    deal = _deal(request, id)
    with refusal_as_message(request):
        operations.strike_entry(caller_of(request), contract=id, number=number)
    return redirect(_showing(deal.contract, day_asked(request)))


def _deal(request: HttpRequest, id: str) -> ContractOnDay:
    return deals([get_object_or_404(Contract.listed(), id=id)], day_asked(request))[0]


def _sides(request: HttpRequest, deal: ContractOnDay) -> dict[str, bool]:
    caller = caller_of(request)
    end, sign = may(caller, Duty.ORGANIZE, deal.sponsor.club_id), keeps(caller, deal.duellist)
    return {"end": end, "sign": sign, "log": end or sign}


def _dated(
    request: HttpRequest,
    deal: ContractOnDay,
    act: Callable[..., str],
    title: str,
    lead: str = "",
    only: Sequence[str] = (),
) -> HttpResponse:
    if not _sides(request, deal)["log"]:
        raise Forbidden("Only the two sides of a contract can do that.")

    def save(caller: Caller, data: dict[str, Any]) -> str:
        act(caller, contract=deal.id, **data)
        asked = day_asked(request)
        return _showing(deal.contract, asked and max(asked, data.get("day", asked)))

    day = min(max(deal.on, deal.state.starts), deal.state.last_day or date.max)
    return form_page(
        request,
        form_for(act, *only),
        save,
        initial={"day": day},
        title=title,
        submit=title,
        lead=lead,
        up=deal.contract,
    )


def _showing(contract: Contract, day: date | None) -> str:
    """Its page on the day that was being looked at, if one was chosen."""
    return contract.get_absolute_url() + (f"?on={day}" if day else "")
