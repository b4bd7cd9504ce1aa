import random
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction

import pytest
from dateutil.relativedelta import relativedelta
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.core.errors import Refused
from rules_engine.people import contracts
from rules_engine.people.contracts import ContractState, ContractStatus, Terms, Year
from rules_engine.people.postings import CASH, Posting

START = date(2036, 1, 31)


def after(contract, events):
    for event in events:
        contracts.evolve(contract, event)
    return contract


def offered(starts=START, **terms):
    events = contracts.offer(sponsor="s", duellist="d", terms=Terms(**terms), starts=starts)
    return after(ContractState(), events)


def signed(starts=START, **terms):
    return after(contract := offered(starts, **terms), contracts.answer(contract, True))


def test_a_short_month_pays_on_its_last_day_and_shifts_no_other():
    days = [date(2036, 2, 29), date(2036, 3, 31), date(2036, 4, 30)]
    assert signed().paydays(date(2036, 5, 30)) == days
    assert signed().paydays(date(2036, 2, 28)) == []
    assert signed(date(2036, 2, 29)).paydays(date(2037, 3, 29))[-2:] == [
        date(2037, 2, 28),
        date(2037, 3, 29),
    ]


@given(st.dates(date(2000, 1, 1), date(2101, 1, 1)), st.integers(-70, 1500))
def test_each_whole_month_is_paid_once_whenever_it_is_asked(start, days):
    on = start + timedelta(days)
    months = (start + relativedelta(months=n) for n in range(1, 60))
    assert signed(start).paydays(on) == [day for day in months if day <= on]


def test_the_last_month_is_paid_as_the_contract_expires():
    contract = signed(date(2036, 1, 1), months=12)
    days = (date(2035, 12, 31), date(2036, 1, 1), date(2036, 12, 31), date(2037, 1, 1), date.max)
    assert [(contract.status(day), len(contract.paydays(day))) for day in days] == [
        (ContractStatus.SIGNED, 0),
        (ContractStatus.RUNNING, 0),
        (ContractStatus.RUNNING, 11),
        (ContractStatus.EXPIRED, 12),
        (ContractStatus.EXPIRED, 12),
    ]


@pytest.mark.parametrize(("day", "paid"), [("03-29", 1), ("03-30", 2), ("03-31", 2), ("01-01", 0)])
def test_ending_stops_the_income(day, paid):
    contract = signed()
    after(contract, contracts.end(contract, date.fromisoformat(f"2036-{day}")))
    later = date(2040, 1, 1)
    assert (contract.status(later), contract.year(later)) == (ContractStatus.ENDED, None)
    assert len(contract.paydays(later)) == paid


def test_an_offer_pays_nothing_and_is_answered_once():
    contract = offered(income=Decimal(5))
    assert contracts.postings(contract, "c", "Acme", date(2040, 1, 1)) == []
    with pytest.raises(Refused, match="not been signed"):
        contracts.log_trip(contract, START)
    after(contract, contracts.answer(contract, False))
    assert (contract.status(START), contracts.answer(contract, False)) == (
        ContractStatus.DECLINED,
        [],
    )
    with pytest.raises(Refused, match="declined"):
        contracts.answer(contract, True)


def test_a_withdrawn_offer_cannot_be_accepted():
    contract = after(offered(), contracts.end(offered(), START))
    assert contract.status(START) is ContractStatus.WITHDRAWN
    with pytest.raises(Refused, match="withdrawn"):
        contracts.answer(contract, True)


def test_trips_are_owed_by_contract_year():
    contract = signed(months=18)
    for day in (START, date(2036, 6, 1), date(2037, 1, 30), date(2037, 1, 31)):
        after(contract, contracts.log_trip(contract, day))
    after(contract, contracts.strike(contract, 2))
    assert contract.year(date(2036, 7, 1)).owed == 5
    assert contract.year(date(2037, 1, 30)) == Year(1, START, date(2037, 1, 30), 6, 2)
    assert contract.year(date(2037, 1, 31)) == Year(2, date(2037, 1, 31), date(2037, 7, 30), 3, 1)


def test_equipment_costs_a_quarter_of_list_and_a_struck_purchase_nothing():
    contract, day = signed(income=Decimal(100)), date(2036, 2, 1)
    for item, price in (("Laser", "8000.02"), ("Slip", "4")):
        after(contract, contracts.buy(contract, day, item, Decimal(price)))
    after(contract, contracts.strike(contract, 2))
    bought, paid = "Laser from Acme, at 25% of $8,000.02", "Month 1 of the contract with Acme"
    assert contracts.postings(contract, "c", "Acme", START) == []
    assert contracts.postings(contract, "c", "Acme", date(2036, 3, 1)) == [
        Posting(CASH, Fraction("-2000.01"), bought, day, contract="c"),
        Posting(CASH, Fraction(100), paid, date(2036, 2, 29), contract="c"),
    ]


@pytest.mark.parametrize(
    ("act", "why"),
    [
        (lambda c: contracts.log_trip(c, date(2036, 1, 30)), "starts on 2036-01-31"),
        (lambda c: contracts.log_trip(c, date(2037, 1, 31)), "last day is 2037-01-30"),
        (lambda c: contracts.buy(c, START, "Gun", Decimal(-1)), "or more"),
        (lambda c: contracts.buy(c, START, "Gun", Decimal("NaN")), "or more"),
        (lambda c: contracts.buy(c, START, "Gun", Decimal("0.001")), "whole cents"),
        (lambda c: contracts.buy(c, START, " ", Decimal(1)), "missing"),
        (lambda c: contracts.strike(c, 0), "no such entry"),
        (lambda c: contracts.end(c, date(2037, 1, 31)), "expired"),
        (lambda c: contracts.end(c, START), "an entry on 2036-06-01"),
        (lambda c: offered(date.max), "The year"),
        (lambda c: offered(price=101), "0 to 100"),
        (lambda c: offered(trips=-1), "Trips"),
        (lambda c: offered(months=0), "months"),
    ],
)
def test_refusals(act, why):
    contract = signed(months=12)
    after(contract, contracts.log_trip(contract, date(2036, 6, 1)))
    with pytest.raises(Refused, match=why):
        act(contract)


def ended(contract, day):
    return after(contract, contracts.end(contract, day))


def test_a_month_that_is_served_to_its_last_day_is_paid():
    last = date(2036, 3, 31)
    contract = ended(signed(date(2036, 1, 1), income=Decimal(1000)), last)
    assert sum(line.amount for line in contracts.postings(contract, "c", "Acme", last)) == 3000
    assert contract.paydays(last) == [date(2036, 2, 1), date(2036, 3, 1), last]


def test_ending_on_a_terms_last_day_pays_the_term_and_a_day_sooner_a_month_less():
    dice, day = random.Random(14), timedelta(1)
    # Every start around the month ends of a leap year and a common one, and of 2100, which is not.
    firsts = [date(year, month, 1) for year in (2035, 2036, 2100) for month in range(1, 13)]
    for start in (first - n * day for first in firsts for n in range(5)):
        for months in (1, 2, 12, dice.randint(3, 60)):
            last = start + relativedelta(months=months) - day
            assert signed(start, months=months).last_day == last
            assert len(signed(start, months=months).paydays(date.max)) == months
            for term in (None, months, months + 1):
                whole = ended(signed(start, months=term), last)
                assert len(whole.paydays(last)) == len(whole.paydays(date.max)) == months
                assert len(whole.paydays(last - day)) == months - 1
                short = ended(signed(start, months=term), last - day)
                assert len(short.paydays(date.max)) == months - 1


def test_an_ending_is_corrected_or_taken_back():
    contract = signed(date(2036, 1, 1), months=12)
    after(contract, contracts.end(contract, date(2026, 3, 31), "Bad press"))
    ended(contract, date(2036, 3, 31))
    assert (len(contract.paydays(date.max)), contract.ended.reason) == (3, "Bad press")
    with pytest.raises(Refused, match="its last day is 2036-12-31"):
        ended(contract, date(2037, 1, 1))
    after(contract, contracts.reinstate(contract))
    assert (len(contract.paydays(date.max)), contracts.reinstate(contract)) == (12, [])
    with pytest.raises(Refused, match="another offer"):
        contracts.reinstate(ended(offered(), START))
