from decimal import Decimal
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from duellists.models.clubs import Club
from eventlog import summaries
from eventlog.operations import OPERATOR
from rules_engine.championship.programmes.prizes import Prizes
from rules_engine.championship.programmes.programme import Programme
from rules_engine.people.postings import CASH
from tests import support
from tournaments.championships.closing import close_championship
from tournaments.championships.operations import edit_championship
from tournaments.demo.rodeo import rodeo

RODEO = "/championships/independence-day-rodeo/"


def prizes(client, page):
    return client.get(f"/api/v1{page}prizes/").json()["results"]


@pytest.mark.parametrize("campaign", [False, True])
def test_the_rodeo_names_who_won_what(client, club, campaign):
    rodeo(club.id)
    summaries.catch_up()
    Club.objects.update(campaign=campaign)
    assert [
        (
            one["duellist"]["name"],
            one["total"],
            [duel["name"] for duel in one["duels_won"]],
            [option["sponsor"]["name"] for option in one["options"]],
        )
        for one in prizes(client, RODEO)
    ] == [
        ("Calamity June", "30000", ["Ball herding", "Barrel race"], ["Mitsui"]),
        ("Lasso Lupe", "10000", ["Trike wrangling"], ["Kane Motors"]),
        ("Buck Shott", "10000", ["Banner scramble"], ["Cycle Concepts"]),
        ("Dusty Rhoades", "10000", [], []),
    ]
    for page in ("rounds/4/", "programme/"):
        shown = BeautifulSoup(client.get(RODEO + page).text, "html.parser")
        first = shown.select("#winnings tbody tr")[0].text
        for words in ("Calamity June", "Barrel race", "Mitsui", "$20,000 purse", "$10,000 fee"):
            assert words in first


def test_cash_is_what_the_ledgers_pay_and_the_purse_waits_for_the_end(client, club):
    text = "Duel,Duellist,Place\nOne,Ada,1\nOne,Bo,1\nOne,Cy,1\nTwo,Ada,1\nTwo,Bo,2\nTwo,Di,3"
    spring, page = support.load(text, rule=support.RULE), "/championships/spring/"
    assert prizes(client, page) == []
    offered = Prizes((Decimal(1000),), (Decimal(100),), Decimal(5), prestige_bonus=False)
    edit_championship(OPERATOR, championship=spring.id, programme=Programme(prizes=offered))

    def totals():
        summaries.catch_up()
        return {one["duellist"]["slug"]: one["total"] for one in prizes(client, page)}

    assert totals() == {"ada": "133.33", "bo": "33.33", "cy": "33.33"}
    close_championship(OPERATOR, championship=spring.id)
    assert totals() == {"ada": "1138.33", "bo": "38.33", "cy": "38.33", "di": "5"}
    Club.objects.update(campaign=True)
    for slug, total in totals().items():
        ledgers = client.get(f"/duellists/{slug}/").context["profile"].ledgers
        assert ledgers.balances[CASH] == Fraction(total)
