import gc
import sys
from copy import copy
from functools import cache, lru_cache

import pytest
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.template import Template
from django.templatetags.static import StaticNode
from django.test import override_settings
from django.urls import URLResolver
from drf_spectacular.generators import SchemaGenerator

from duellists.clubs import roles
from eventlog.operations import Writer
from tests.security import scene

UNTHROTTLED = dict.fromkeys(("anonymous", "account"), "1000000/second")


@pytest.fixture(scope="module")
def _built(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        built = scene.build()
        # Thousands of requests would have the collector go through all of Django again and again.
        gc.freeze()
        yield built
        gc.unfreeze()
        transaction.set_rollback(True)


_static = cache(StaticNode.handle_simple)
_get_schema = SchemaGenerator.get_schema


@cache
def _schema():
    return _get_schema(SchemaGenerator(), public=True)


@pytest.fixture
def _cheap(monkeypatch):
    """Work that is the same for every caller is done once, and no template's context is kept."""
    monkeypatch.setattr(StaticNode, "handle_simple", staticmethod(_static))
    monkeypatch.setattr(SchemaGenerator, "get_schema", lambda *_, **__: _schema())
    for name in ("resolve", "_reverse_with_prefix"):
        monkeypatch.setattr(URLResolver, name, lru_cache(None, True)(getattr(URLResolver, name)))
    monkeypatch.setattr(Template, "_render", lambda self, context: self.nodelist.render(context))


@pytest.fixture
def remembering(site, monkeypatch):
    """For requests that are each rolled back, so every one starts from the same accounts."""
    sessions, load = {}, SessionStore._get_session_from_db
    account, get_user = cache(lambda id: get_user(ModelBackend(), id)), ModelBackend.get_user

    def session(store):
        if (key := store.session_key) not in site.sessions.values():
            return load(store)
        if key not in sessions:
            sessions[key] = load(store)
        return sessions[key]

    monkeypatch.setattr(SessionStore, "_get_session_from_db", session)
    monkeypatch.setattr(ModelBackend, "get_user", lambda _, id: copy(account(id)))


class Seen:
    """Whether an operation got as far as asking for a role, or ran to its end."""

    running = passed = False

    def clear(self):
        self.running = self.passed = False


@pytest.fixture
def seen(site, monkeypatch):
    seen, may, begin, flush = Seen(), roles.may, Writer.__init__, Writer._flush

    def begun(writer, caller, held):
        seen.running = True
        held.callback(setattr, seen, "running", False)
        begin(writer, caller, held)

    def noting(real):
        def noted(*args, **kwargs):
            seen.passed |= seen.running
            return real(*args, **kwargs)

        return noted

    monkeypatch.setattr(Writer, "__init__", begun)
    monkeypatch.setattr(Writer, "_flush", noting(flush))
    for name, module in list(sys.modules.items()):
        if name.startswith(("duellists.", "tournaments.")) and vars(module).get("may") is may:
            monkeypatch.setattr(module, "may", noting(may))
    return seen


@pytest.fixture
def site(_built, _cheap, db):
    """One small site for the whole module. Each test's changes are rolled back."""
    with override_settings(API_RATES=UNTHROTTLED):
        yield _built
