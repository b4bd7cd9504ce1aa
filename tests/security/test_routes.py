"""Every route, as every role, on a site whose every text is hostile."""

import re
from collections import Counter

import pytest
from django.core.cache import caches

from tests import support
from tests.security.inspecting import faults
from tests.security.rules import METHODS, RULES, served
from tests.security.scene import ROLES, undone
from tests.security.walking import complaints, is_refusal, is_success, prepare, send, stored

REQUESTS = [
    pytest.param(rule, method, id=f"{method} {rule}") for rule in RULES for method in rule.methods
]


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert [id for id, count in Counter(one.id for one in REQUESTS).items() if count > 1] == []
    ruled = {
        (rule.route, method if rule.is_api else "") for rule in RULES for method in rule.methods
    }
    real = set(served())
    assert {"no rule": real - ruled, "stale": ruled - real} == {"no rule": set(), "stale": set()}


def outcome(site, rule, method, role, body):
    before = stored(rule)
    response = send(site, rule, method, role, body)
    after = stored(rule)
    assert list(faults(response)) == [], role
    if method == "GET" or not rule.stores or is_refusal(response):
        assert after == before, f"{role} stored something"
    if is_success(rule, method, response, before, after):
        return "admitted"
    if is_refusal(response):
        return "refused"
    return f"neither: {response.status_code} {response.get('Location', '')} {complaints(response)}"


@pytest.mark.parametrize(("rule", "method"), REQUESTS)
def test_a_route_admits_whom_its_rule_says_and_keeps_text_as_text(site, rule, method):
    body = None if method == "GET" else prepare(site, rule)
    found = {}
    for role in ROLES:
        with undone():
            found[role] = outcome(site, rule, method, role, body)
        if method != "GET":
            # Neither a throttle's count nor a page of what was undone may meet the next role.
            for cache in caches.all():
                cache.clear()
    assert found == {role: "admitted" if role in rule.admits else "refused" for role in ROLES}


def test_a_method_that_a_page_does_not_state_stores_nothing(site):
    found, position = [], support.position()
    for rule in (rule for rule in RULES if not rule.is_api):
        for method in {"GET", "POST"} - METHODS[rule.route]:
            for role in ("visitor", "administrator"):
                with undone():
                    response = send(site, rule, method, role)
                    if response.status_code >= 500 or support.position() != position:
                        found.append((method, rule.route, role, response.status_code))
    assert found == []


def test_a_session_writes_nothing_without_its_csrf_token(site):
    found, position = [], support.position()
    # A mail program posts to the link that stops the e-mail, and the session plays no part in it.
    for rule in (rule for rule in RULES if rule.route != "mail/stop/<secret>/"):
        for method in set(rule.methods) - {"GET"}:
            response = send(site, rule, method, "administrator", enforce_csrf_checks=True)
            if response.status_code != 403 or not re.search("CSRF|has expired", response.text):
                found.append((method, rule.route, response.status_code))
    assert (found, support.position()) == ([], position)
