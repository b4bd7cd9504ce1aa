"""Schemathesis, in process, as an administrator."""

import os
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode, checks
from schemathesis.core.failures import FailureGroup

from tests.security.rules import RULES
from tests.security.scene import undone

EXAMPLES = int(os.environ.get("TEST_EXAMPLES", "2"))
SEED = int(os.environ.get("TEST_SEED", "2036"))
_RULES = {(method, rule.route): rule for rule in RULES for method in rule.methods}


@pytest.fixture
def schema(site):
    # As Django's own client does, or each request would close the test's transaction.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", WSGIHandler())
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def cases(operation, mode, count):
    drawn = []

    @seed(SEED)
    @settings(max_examples=count, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(generation_mode=mode))
    def draw(case):
        drawn.append(case)

    draw()
    return drawn


def make_real(case, rule, site, turn):
    """Random slugs would only ever find 404s. The first case is the rule's own request."""
    case.path_parameters = rule.parameters(site)
    asked = dict(parse_qsl(urlsplit(rule.path(site)).query))
    case.query = asked if turn == 0 else asked | dict(case.query or {})
    if isinstance(case.body, dict):
        good, real = rule.body(site), set(site.values.values())
        slugs = {key: value for key, value in good.items() if str(value) in real}
        if turn == 0:
            case.body = good
        elif turn % 2:
            case.body = good | case.body | slugs
        else:
            # One strange field among good ones gets furthest.
            case.body = good | dict(list(case.body.items())[turn % (len(case.body) or 1) :][:1])


def test_no_request_gets_a_500_or_a_reply_off_the_schema(site, schema):
    found, statuses = {}, Counter()
    headers = {"Authorization": f"Bearer {site.token}"}
    wanted = [
        checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    for operation in (result.ok() for result in schema.get_all_operations()):
        route = operation.path[1:].replace("{", "<").replace("}", ">")
        rule = _RULES[operation.method.upper(), route]
        drawn = cases(operation, GenerationMode.POSITIVE, EXAMPLES)
        if EXAMPLES > 2 and (operation.body or operation.query):
            drawn += cases(operation, GenerationMode.NEGATIVE, EXAMPLES // 2)
        for turn, case in enumerate(drawn):
            make_real(case, rule, site, turn)
            with undone():
                response = case.call(headers=headers)
            statuses[response.status_code] += 1
            try:
                case.validate_response(response, checks=wanted)
            except FailureGroup as failures:
                said = failures.exceptions[0]
                sent = f"{case.query!r:.200} {case.body!r:.300}"
                found[operation.label, said.title] = f"{said.message[:300]!r} for {sent}"
    print(f"{statuses.total()} requests: {sorted(statuses.items())}")
    assert not found, "\n".join(f"{key}: {text}" for key, text in found.items())
    assert statuses[200] + statuses[201] > statuses.total() / 4
    assert statuses[404] < statuses.total() / 4
