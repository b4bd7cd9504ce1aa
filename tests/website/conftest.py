import pytest

from tests.listening import Room


@pytest.fixture
def room(monkeypatch):
    return Room(monkeypatch)
