"""Every route, as every role, on a site whose every text is hostile."""

import re
from collections import Counter
from urllib.parse import urlencode

import pytest

from tests import support
from tests.security.forms import filled, forms, plain_body
from tests.security.inspecting import faults
from tests.security.rules import RULES, served
from tests.security.scene import ROLES, hostile, undone


def send(site, rule, method, role, body=None, **options):
    client, path = site.client(role, **options), rule.path(site)
    if method == "GET":
        return client.get(path)
    if rule.is_api:
        return getattr(client, method.lower())(path, rule.body(site), "application/json")
    return client.post(
        path, urlencode(body or rule.body(site)), "application/x-www-form-urlencoded"
    )


def is_refusal(response):
    if response.status_code == 302:
        return response.url.startswith(("/account/sign-in/", "/admin/login/"))
    return response.status_code in (401, 403, 404)


def test_every_route_has_one_rule_and_every_rule_a_route():
    stated = Counter((rule.route, method) for rule in RULES for method in rule.methods)
    assert [key for key, count in stated.items() if count > 1] == []
    ruled = {(route, method if route.startswith("api/") else "") for route, method in stated}
    real = set(served())
    assert {"no rule": real - ruled, "stale": ruled - real} == {"no rule": set(), "stale": set()}


def misjudged(rule, method, role, response):
    status = response.status_code
    if is_refusal(response) == (role in rule.admits):
        yield f"answers {status}"
    elif status == 405 or (method == "GET" and status == 400):
        yield f"is not reached: {status}"


def outcome(rule, role, response, seen):
    """What a write's reply proves. A form that was sent back proves nothing about the role."""
    if role not in rule.admits:
        # A 404 is a refusal only because the same request finds something for another role.
        return "refused" if rule.admits or response.status_code != 404 else "closed"
    if len(rule.admits) == len(ROLES):
        return "open"
    return "allowed" if seen.passed or (rule.is_api and response.status_code < 300) else "unproven"


@pytest.mark.usefixtures("remembering")
@pytest.mark.parametrize("api", [False, True], ids=["pages", "api"])
def test_each_route_admits_whom_its_rule_says_and_keeps_text_as_text(site, seen, api):
    found, position, shown, tally = {}, support.position(), 0, Counter()
    unproven, rules = set(), [rule for rule in RULES if rule.is_api == api]
    for rule, method in ((one, method) for one in rules for method in one.methods):
        body = plain_body(site, rule) if method == "POST" else None
        for role in ROLES:
            seen.clear()
            with undone():
                response = send(site, rule, method, role, body)
                wrong = [*faults(response), *misjudged(rule, method, role, response)]
                if (method == "GET" or role not in rule.admits) and support.position() != position:
                    wrong.append("moves the log")
            if method == "GET" and role == rule.highest:
                site.pages[rule.route] = response
            tally[proof := "read" if method == "GET" else outcome(rule, role, response, seen)] += 1
            if proof == "unproven":
                unproven.add(rule.route)
            shown += b"&lt;xss&gt;" in response.getvalue()
            for fault in wrong:
                found.setdefault(f"{method} {rule.route} {fault}", []).append(role)
    print(f"{tally.total()} requests: {dict(tally)}. Unproven: {sorted(unproven)}")
    assert not found, "\n".join(f"{fault}: {' '.join(who)}" for fault, who in found.items())
    assert api or shown > 200
    assert tally["unproven"] < tally["allowed"] / 3


def test_a_method_that_a_page_does_not_state_stores_nothing(site):
    found, position = [], support.position()
    methods = Counter(rule.route for rule in RULES for _ in rule.methods)
    for rule in (rule for rule in RULES if not rule.is_api and methods[rule.route] == 1):
        method = "GET" if rule.methods == ["POST"] else "POST"
        for role in ("visitor", "administrator"):
            with undone():
                response = send(site, rule, method, role)
                if response.status_code >= 500 or support.position() != position:
                    found.append((method, rule.route, role, response.status_code))
    assert found == []


def test_a_session_writes_nothing_without_its_csrf_token(site):
    found, position = [], support.position()
    for rule in RULES:
        for method in set(rule.methods) - {"GET"}:
            response = send(site, rule, method, "administrator", enforce_csrf_checks=True)
            if response.status_code != 403 or not re.search("CSRF|has expired", response.text):
                found.append((method, rule.route, response.status_code))
    assert (found, support.position()) == ([], position)


def test_every_download_keeps_text_as_text(site):
    tables = {"championships": ("teams", "lines", "results"), "circuits": ("clubs", "lines")}
    client, found, guarded = site.client("visitor"), [], 0
    for rule in (rule for rule in RULES if "<format>" in rule.route):
        more = tables[rule.route.split("/")[0]] if "<what>" in rule.route else ()
        for what in ("standings", *more):
            for format in ("csv", "xlsx"):
                response = client.get(path := rule.path(site, what=what, format=format))
                assert response.status_code == 200, path
                found += [(path, fault) for fault in faults(response)]
                guarded += b"'=" in response.content and format == "csv"
    assert found == []
    assert guarded >= 10


def test_hostile_text_typed_into_every_form_stays_text(site):
    found, sent = [], set()
    for rule in (rule for rule in RULES if not rule.is_api and "GET" in rule.methods):
        if not (rule.admits and ("POST" in rule.methods or "search" in rule.route)):
            continue
        role, path = rule.highest, rule.path(site)
        for form in forms(site, rule):
            data = filled(form, lambda field: hostile(field["name"][-20:]))
            method, action = form.get("method", "get").lower(), form.get("action") or path
            if any("<xss>" in value for value in data.values()) and action not in sent:
                sent.add(action)
                with undone():
                    response = getattr(site.client(role), method)(action, data, follow=True)
                found += [(action, fault) for fault in faults(response)]
    assert found == []
    assert len(sent) > 50
