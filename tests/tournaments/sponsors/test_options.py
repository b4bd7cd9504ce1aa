from datetime import date
from functools import partial

import pytest
from django.template.loader import render_to_string

from duellists.models.roster import Duellist
from eventlog import summaries
from eventlog.errors import Conflict, Forbidden
from eventlog.operations import OPERATOR
from eventlog.rebuilding import rebuild
from eventlog.verifying import verify
from rules_engine.core.errors import Refused
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_record import Reopened
from rules_engine.people.contracts import Terms
from rules_engine.people.sponsors import Backed
from tests import support
from tests.website.test_api import V1, signed_in
from tournaments.championships.closing import close_championship
from tournaments.duels.operations import remove_duel
from tournaments.rulings import operations as rulings
from tournaments.rulings.hearing import Scope
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.contracts.operations import answer_option, end_contract
from tournaments.sponsors.contracts.queries import dealings
from tournaments.sponsors.operations import back, edit_sponsor, withdraw_backing
from website.contracts.serializers import DealingsSerializer

ON = date(2036, 6, 1)


def of(*names):
    return dealings([support.duellist(name).id for name in names], ON)


def holders():
    summaries.catch_up()
    return [name for name in ("Ada", "Bo", "Cy") for _ in of(name).option_names]


def sign(sponsor, name="Ada", source=None, caller=OPERATOR, **more):
    ids = {"source": (source or support.duel("Opener")).id, "duellist": support.duellist(name).id}
    return answer_option(caller, sponsor=sponsor.id, **ids, **{"accept": True} | more)


def expel(season, name):
    asked = {"championship": season.id, "duellist": support.duellist(name).id, "reason": "Why"}
    return int(rulings.disqualify_from_championship(OPERATOR, **asked))


def back_duel(sponsor, name):
    back(OPERATOR, sponsor=sponsor.id, kind=Backed.DUEL, target=support.duel(name).id, option=True)


def test_expulsion_withdraws_an_option_which_passes_to_nobody(acme, season):
    assert of("Ada").option_names == ["Acme"]
    assert not of("Bo")
    ruling = expel(season, "Ada")
    assert holders() == []
    with pytest.raises(Refused, match="no such option"):
        sign(acme)
    rulings.overturn(OPERATOR, ruling=ruling, reason="Why")
    assert holders() == ["Ada"]


def test_an_option_follows_first_place_and_its_backing(acme):
    duel, ada = support.duel("Opener").id, support.duellist("Ada").id
    rulings.disqualify_from_duel(OPERATOR, duel=duel, duellist=ada, reason="Why")
    assert holders() == ["Bo"]
    withdraw_backing(OPERATOR, sponsor=acme.id, kind=Backed.DUEL, target=duel)
    assert holders() == []


def test_tied_winners_each_have_an_option_to_use_once(acme):
    support.load("duel,duellist,place\nDraw,Bo,1\nDraw,Cy,1\nDraw,Ada,3")
    back_duel(acme, "Draw")
    assert holders() == ["Ada", "Bo", "Cy"]
    sign(acme, "Bo", support.duel("Draw"), accept=False)
    assert holders() == ["Ada", "Cy"]
    with pytest.raises(Refused, match="already"):
        sign(acme, "Bo", support.duel("Draw"))


def test_a_championship_gives_its_option_while_it_is_closed(acme, season):
    back(OPERATOR, sponsor=acme.id, kind=Backed.CHAMPIONSHIP, target=season.id, option=True)
    assert holders() == ["Ada"]
    close_championship(OPERATOR, championship=season.id)
    with pytest.raises(Refused, match="being worked out"):
        sign(acme, "Bo", season)
    assert holders() == ["Ada", "Bo"]
    with pytest.raises(Refused, match="before the win, on 2036-04-05"):
        sign(acme, "Bo", season, starts=date(2036, 4, 4))
    sign(acme, "Bo", season, starts=ON)
    assert of("Bo").contracts[0].flag == ""
    scope = Scope(Level.CHAMPIONSHIP, season.id)
    rulings.make_ruling(OPERATOR, scope=scope, draft=Reopened(reason="Why"))
    assert "reopened" in of("Bo").contracts[0].flag


def test_a_signed_contract_is_flagged_and_goes_on_paying(acme, season, client, organizer):
    id = sign(acme, starts=date(2036, 3, 1))
    ruling = expel(season, "Ada")
    flag = f"It came from winning Opener, but ruling {ruling} disqualifies the winner."
    context = {"duellist": support.duellist("Ada"), "dealings": of("Ada")}
    assert [line.amount for line in context["dealings"].postings] == [100] * 3
    assert flag in render_to_string("contracts/_of_duellist.html", context)
    assert DealingsSerializer(context["dealings"]).data["contracts"][0]["flag"] == flag
    assert flag in client.get(f"/contracts/{id}/").text
    client.force_login(organizer)
    assert flag in client.get("/admin/").text
    assert signed_in(support.account("nobody")).get(f"{V1}/desk/").json()["contracts"] == []
    rulings.overturn(OPERATOR, ruling=ruling, reason="Why")
    assert (of("Ada").contracts[0].flag, holders()) == ("", [])
    rebuild()
    assert verify().faults == []


def test_a_removed_duel_flags_its_contract_until_that_is_ended(acme, client, organizer):
    id, api = sign(acme), signed_in(organizer)
    remove_duel(OPERATOR, slug="spring-1-opener")
    [flagged] = api.get(f"{V1}/desk/").json()["contracts"]
    assert flagged["won"] is None
    assert "has been removed" in client.get(f"/contracts/{id}/").text
    assert client.get("/sponsors/acme/").context["backings"] == []
    end_contract(OPERATOR, contract=id)
    assert api.get(f"{V1}/desk/").json()["contracts"] == []


def test_only_the_winners_side_signs_and_on_the_terms_that_it_saw(acme):
    ada = support.caller(support.player("Ada"))
    with pytest.raises(Forbidden):
        sign(acme, caller=support.caller(support.player("Bo")))
    edit_sponsor(OPERATOR, sponsor=acme.id, terms=Terms(trips=50))
    with pytest.raises(Conflict):
        sign(acme, caller=ada, version=acme.version)
    sign(acme, caller=ada)
    edit_sponsor(OPERATOR, sponsor=acme.id, terms=Terms())
    assert Contract.objects.get().state.terms == Terms(trips=50)


def test_a_merged_duellist_has_one_option_and_keeps_the_contract(acme, client):
    support.load("duel,duellist,place\nElsewhere,Di,1", "Autumn")
    Duellist.objects.filter(name="Ada").update(merged_into=support.duellist("Di").id)
    assert [option.duellist.name for option in of("Di", "Ada").options] == ["Di"]
    id = sign(acme, "Ada")
    with pytest.raises(Refused, match="already"):
        sign(acme, "Di")
    assert (of("Di", "Ada").options, of("Di", "Ada").contracts[0].flag) == ([], "")
    assert "Ada" not in client.get(f"/contracts/{id}/").text


def test_dealings_take_ten_queries_however_many_there_are(acme, django_assert_num_queries):
    support.load("duel,duellist,place\n" + "".join(f"Heat {n},Ada,1\n" for n in range(4)))
    for n in range(4):
        back_duel(acme, f"Heat {n}")
    for n in range(2):
        sign(acme, source=support.duel(f"Heat {n}"))
    back(OPERATOR, sponsor=acme.id, kind=Backed.DUELLIST, target=support.duellist("Ada").id)
    for name, counts in (("Cy", (0, 0)), ("Ada", (2, 3))):
        duellist = support.duellist(name)
        with django_assert_num_queries(10):
            found = dealings([duellist.id], ON)
            context = {"duellist": duellist, "dealings": found, "own": True}
            section = render_to_string("contracts/_of_duellist.html", context)
            shown = DealingsSerializer(found).data
        assert (len(shown["contracts"]), len(shown["options"])) == counts
    assert 'Sponsored by <a href="/sponsors/acme/">' in support.markup(section)


@pytest.mark.postgresql
def test_of_many_answers_at_once_one_uses_the_option(committing, acme):
    outcomes = support.together(*(partial(sign, acme, accept=n % 2 == 0) for n in range(6)))
    assert sorted(type(outcome).__name__ for outcome in outcomes) == [*["Refused"] * 5, "str"]
    assert Contract.objects.count() == 1
