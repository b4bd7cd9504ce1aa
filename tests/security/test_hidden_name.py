"""Every route, on a site whose every text holds a name that is then hidden."""

import re
from dataclasses import replace

import pytest
from django.core.cache import cache
from django.db import transaction

from duellists.models.clubs import Club
from duellists.models.naming import stand_in_slug
from duellists.models.roster import Duellist
from eventlog import summaries
from eventlog.models import StoredEvent
from eventlog.operations import OPERATOR
from tests import support
from tests.security import scene
from tests.security.crawling import PUBLIC, SHOWN, crawl, everything_in, paths, told
from tests.security.forms import as_drawn, filled, forms_in
from tests.security.rules import METHODS, RULES
from tests.security.walking import send
from tournaments.careers.identity.operations import hide_name
from tournaments.championships.circuits.models import Circuit
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.sponsors.models import Sponsor

NAME = "Zébulon Quist"
LEAK = re.compile("quist|bulon", re.IGNORECASE)
# These are an account's own texts, and belong to no club.
OF_AN_ACCOUNT = ("token", "user", "agent")


def planted(tag, start=""):
    if tag == "ada":
        return NAME
    # Another duellist is a person with a name of their own.
    return tag.title() if tag in ("bo", "cy", "other", *OF_AN_ACCOUNT) else f"{tag} {NAME}"


@pytest.fixture(scope="module")
def _built(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(scene, "hostile", planted)
            built = scene.build()
        yield built
        transaction.set_rollback(True)


def hide(site):
    """Returns the site as it is addressed afterwards."""
    ada = hide_name(OPERATOR, duellist=site.values["ada_id"])
    summaries.catch_up()
    models = (Club, Championship, Duel, Circuit, Sponsor)
    rows = (row for model in models for row in model.objects.filter(slug__contains="quist"))
    moved = {row.slug: stand_in_slug(row.id) for row in rows}
    moved[site.values["ada"]] = Duellist.objects.get(id=ada).slug
    moved[site.values["team"]] = "team [hidden]"
    values = {name: moved.get(value, value) for name, value in site.values.items()}
    return replace(site, values=values)


def leak_in(response):
    text = everything_in(response)
    found = LEAK.search(text)
    return found and text[max(0, found.start() - 80) : found.end() + 20]


def fault_in(response):
    return response.status_code if response.status_code >= 400 else leak_in(response)


def test_no_route_shows_it_to_anyone(site):
    hidden, found = hide(site), {}
    for rule in SHOWN:
        for role in {rule.highest} | (rule.admits & {"visitor"}):
            for path in paths(hidden, rule):
                if fault := fault_in(hidden.client(role).get(path)):
                    found[role, path] = fault
    assert not found, told(found)


def test_no_cached_page_or_old_address_shows_it(site):
    # A page may repeat what its query asked for.
    asked = [rule.path(site) for rule in PUBLIC if "$" not in rule.query]
    # Each is a new visitor, since one who has been given a session is sent no cached page.
    before = {path: site.client("visitor").get(path) for path in asked}
    telling = {path: page.get("ETag", "") for path, page in before.items() if leak_in(page)}
    assert {"/clubs/", "/duellists/zebulon-quist/", "/api/v1/results/"} <= set(telling)
    assert cache.get(telling["/clubs/"])
    hide(site)
    found = {}
    for path, etag in telling.items():
        again = site.client("visitor").get(path, headers={"If-None-Match": etag})
        if again.status_code != (404 if LEAK.search(path) else 200):
            found[path] = again.status_code
        elif again.status_code == 200 and (leak := leak_in(again)):
            found[path] = leak
    assert not found, told(found)


def test_to_a_stranger_the_old_slug_is_like_one_that_nobody_had(site):
    hidden = hide(site)
    old, unused = (
        replace(hidden, values=hidden.values | {"ada": slug})
        for slug in (site.values["ada"], "nobody-at-all")
    )

    def answer(site, rule, method):
        with scene.undone():
            response = send(site, rule, method, "rival")
        return response.status_code, hidden.values["ada"] in response.get("Location", "")

    naming = [r for r in RULES if (r.path(old), r.body(old)) != (r.path(unused), r.body(unused))]
    assert {"duellists/<slug>/", "api/v1/duellists/<slug>/"} <= {rule.route for rule in naming}
    for rule in naming:
        for method in rule.methods:
            assert answer(old, rule, method) == answer(unused, rule, method), rule.route


def test_no_link_leads_a_visitor_to_it_or_to_a_dead_end(site):
    """Links reach what a route's one address does not: filters, past views and other rows."""
    pages = dict(crawl(hide(site)))
    found = {path: fault for path, page in pages.items() if (fault := fault_in(page))}
    assert not found, told(found)
    assert len(pages) > len([rule for rule in PUBLIC if not rule.is_api])


def test_a_form_that_is_sent_back_as_drawn_stores_no_blank(site):
    hidden, position = hide(site), support.position()
    found, sent = {}, set()
    for rule in (rule for rule in SHOWN if not rule.is_api and "POST" in METHODS[rule.route]):
        page = hidden.client(rule.highest).get(rule.path(hidden))
        for form in forms_in(page):
            data, action = filled(form, as_drawn), form.get("action") or rule.path(hidden)
            # A report's Confirm has no fields, but sends on the sheet that its page has read.
            if form.get("method") != "post" or "[hidden]" not in page.text:
                continue
            if action == "/account/sign-out/":
                continue
            sent.add(rule.route)
            with scene.undone():
                response = hidden.client(rule.highest).post(action, data, follow=True)
                new = StoredEvent.objects.filter(position__gt=position)
                blanked = [event.payload for event in new if "[hidden]" in event.payload]
            if fault := blanked or leak_in(response) or response.status_code >= 500:
                found[action] = fault
    assert not found, told(found)
    assert {"clubs/<slug>/edit/", "championships/<slug>/edit/"} <= sent
