"""Schemathesis, in process, with valid and invalid requests for every operation of the API."""

import os
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode, checks

from tests.security.contract import Contract
from tests.security.rules import RULES
from tests.security.scene import undone
from tests.security.walking import prepare

EXAMPLES = int(os.environ.get("TEST_EXAMPLES", "3"))
SEED = int(os.environ.get("TEST_SEED", "2036"))
NOT_IN_THE_SCHEMA = {"api/v1/", "api/v1/docs/", "api/v1/schema/", "api/v1/calc/<name>/"}
OPERATIONS = [
    pytest.param(rule, method, id=f"{method} {rule}")
    for rule in RULES
    if rule.is_api and rule.route not in NOT_IN_THE_SCHEMA
    for method in rule.methods
]
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# Schemathesis 4.32 cannot read a reply's tuples in OpenAPI 3.1, so `Contract` checks this one.
HAS_TUPLES = {"api/v1/calc/ball/"}
# No field or parameter that has a type takes these.
WRONG_FIELD, WRONG_PARAMETER = [{"wrong": [None]}], "wrong"


@contextmanager
def _keeping_the_connection():
    """As Django's own client does, or each request would close the test's transaction."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in (signals.request_started, signals.request_finished):
            signal.connect(close_old_connections)


@pytest.fixture(scope="module")
def schema(_built):
    with _keeping_the_connection():
        return schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", WSGIHandler())


def drawn(operation, mode):
    cases = []

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(operation.as_strategy(generation_mode=mode))
    def draw(case):
        cases.append(case)

    draw()
    return cases


def variations(operation, contract, query, body):
    """Pairs of a query and a body. Each strange value is also tried alone, among good ones.

    A request that is strange throughout is refused for its first fault, and gets no further.
    """
    for name in contract.query:
        yield query | {name: WRONG_PARAMETER}, body
    for name in contract.fields:
        yield query, body | {name: WRONG_FIELD}
    if not (contract.query or contract.body):
        return
    for mode in (GenerationMode.POSITIVE, GenerationMode.NEGATIVE):
        for case in drawn(operation, mode):
            # A query has only text, and no nested values.
            asked = {
                name: str(value)
                for name, value in (case.query or {}).items()
                if name in contract.query
            }
            sent = case.body if has_json(case) else body
            yield query | asked, sent
            if isinstance(sent, dict) and sent is not body:
                for name in sorted(sent.keys() & contract.fields.keys()):
                    yield query, body | {name: sent[name]}


def has_json(case):
    is_json = isinstance(case.body, dict | list | str | int | float)
    return is_json and case.media_type == "application/json"


def template(rule):
    return "/" + rule.route.replace("<", "{").replace(">", "}")


def test_every_operation_of_the_schema_is_tried(site, schema):
    stated = {result.ok().label for result in schema.get_all_operations()}
    tried = {f"{method} {template(rule)}" for rule, method in (one.values for one in OPERATIONS)}
    assert tried == stated


@pytest.mark.parametrize(("rule", "method"), OPERATIONS)
def test_a_reply_fits_the_schema_and_an_invalid_request_is_refused(
    site, schema, rule, method, record_property
):
    operation = schema[template(rule)][method]
    contract = Contract(schema.raw_schema, template(rule), method)
    good_body = {} if method == "GET" else prepare(site, rule)
    good_query = dict(parse_qsl(urlsplit(rule.path(site)).query))

    def status_of(query, body):
        # Random slugs would only ever find 404s.
        case = operation.Case(path_parameters=rule.parameters(site), query=query)
        if contract.body:
            case.body, case.media_type = body, "application/json"
        with undone(), _keeping_the_connection():
            reply = case.call(headers={"Authorization": f"Bearer {site.tokens[rule.highest]}"})
        if rule.route in HAS_TUPLES and reply.status_code == 200:
            assert contract.describes(reply.status_code, reply.json())
        else:
            case.validate_response(reply, checks=CHECKS)
        return reply.status_code

    assert status_of(good_query, good_body) < 300
    accepted = []
    for query, body in variations(operation, contract, good_query, good_body):
        status, is_valid = status_of(query, body), contract.allows(query, body)
        record_property("valid" if is_valid else "invalid", status)
        if status < 400 and not is_valid:
            accepted.append((query, body))
    assert accepted == []
