"""Feeds with no server. The test takes the follower's steps, in its own transaction."""

import json
from contextvars import Context

from bs4 import BeautifulSoup
from django.http import HttpResponse
from django.test import Client

from website.push import responses
from website.push.drawing import Drawings
from website.push.follower import Listener, news_for

ENDED = "ended"


def browser_of(account):
    client = Client()
    client.force_login(account)
    return client


def soup(html):
    return BeautifulSoup(html, "html.parser")


def listening(client, path):
    """What that page tells its script."""
    return soup(client.get(path).text).find(id="listening").attrs


def first_message_only(monkeypatch):
    """Makes each feed an ordinary response, for tests that read every route."""

    def events(feed, role, *resuming):
        [message] = _step(Drawings(), [Listener(feed, role)]).values()
        return [b"id: %d\ndata: %b\n\n" % message] if message else []

    monkeypatch.setattr(responses, "_events", events)
    monkeypatch.setattr(responses, "EventsResponse", HttpResponse)


class Room:
    """Everyone who listens to one web process."""

    def __init__(self, monkeypatch):
        self._drawings, self._listeners = Drawings(), []
        monkeypatch.setattr(responses, "_events", self._join)

    def listen(self, client, path):
        assert client.get(path, headers={"Accept": "text/event-stream"}).status_code == 200
        return self._listeners[-1]

    def step(self):
        """What each listener is sent, in the order that they came: its data, ENDED or None."""
        news = _step(self._drawings, [one for one in self._listeners if not one.has_ended])
        for listener, message in news.items():
            listener.hear(message)
        return [self._sent(listener) for listener in self._listeners]

    def _join(self, feed, role, *resuming):
        self._listeners.append(Listener(feed, role))
        return []

    @staticmethod
    def _sent(listener):
        if listener.has_ended:
            return ENDED
        if not listener.has_news.is_set():
            return None
        listener.has_news.clear()
        return json.loads(listener.message.data)


def _step(drawings, listeners):
    # The follower has none of a request's screens.
    return Context().run(news_for, drawings, listeners)
