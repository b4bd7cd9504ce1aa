"""Every route that reads, on a site whose one busy club has not been approved."""

import re

import pytest
from django.db import transaction

from duellists.charters.operations import approve_club
from duellists.clubs import operations as clubs
from eventlog import summaries
from eventlog.operations import OPERATOR
from tests import support
from tests.security import scene
from tests.security.rules import RULES

# Whoever holds one of these was sent it by an official.
SECRET_LINKS = ("invitations/<token>/", "score/<secret>/")
READS = [
    rule for rule in RULES if "GET" in rule.methods and not rule.route.startswith(SECRET_LINKS)
]
PUBLIC_READS = [rule for rule in READS if "visitor" in rule.admits]


@pytest.fixture(scope="module")
def _built(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(support, "found_club", clubs.found_club)
            built = scene.build()
        yield built
        transaction.set_rollback(True)


def telling(site, role, rules):
    """The routes that show any text of a club's. The scene has put a mark in all of it."""
    found = set()
    for rule in rules:
        path = rule.path(site)
        response = site.client(role).get(path)
        assert response.status_code < 500, path
        shown = response.content
        if response["Content-Type"].startswith("image/") or re.search(
            rb"xss(&gt;|>)|-xss-", unechoed(shown, site, rule)
        ):
            found.add(rule.route)
    return found


def unechoed(shown, site, rule):
    """A page may repeat what its address asked for."""
    for value in site.values.values():
        if "xss" in value and value in rule.path(site):
            shown = shown.replace(value.encode(), b"")
    return shown


@pytest.mark.parametrize("role", ["visitor", "account", "pass"])
def test_a_stranger_finds_nothing_of_it(site, role):
    rules = [rule for rule in READS if role != "pass" or not rule.route.startswith("api/v1/live/")]
    assert telling(site, role, rules) == set()


def test_its_addresses_answer_as_if_it_did_not_exist(site):
    own = [r for r in PUBLIC_READS if "<slug>" in r.route and "calculators" not in r.route]
    answers = {rule.route: site.client("visitor").get(rule.path(site)).status_code for rule in own}
    assert {route: status for route, status in answers.items() if status != 404} == {}


def test_its_officials_see_its_pages_and_approval_shows_them_to_all(site):
    private = telling(site, "scorer", PUBLIC_READS)
    approve_club(OPERATOR, club=site.values["club_id"])
    summaries.catch_up()
    public = telling(site, "visitor", PUBLIC_READS)
    assert {"", "search/", "handbook/", "api/v1/results/", "rulings/<number>/"} <= private
    assert [
        route for route in public - private if "handbook" not in route and "ratings" not in route
    ] == []
    assert {"handbook/leaders/", "api/v1/duels/"} <= public


def test_a_pass_and_an_invitation_still_work(site):
    values, holder = site.values, site.client("pass")
    assert holder.get(f"/score/{values['pass_secret']}/").status_code == 200
    play = {"play": "hit", "duellist": values["ada"], "target": values["bo"], "turn": 2}
    made = holder.post(f"/api/v1/live/{values['live']}/plays/", play, "application/json")
    assert made.status_code == 201, made.text
    assert holder.get(f"/api/v1/live/{values['fight']}/").status_code == 404
    link = f"/invitations/{values['invitation_secret']}/"
    assert site.client("account").post(link, follow=True).status_code == 200
