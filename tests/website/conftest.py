import pytest

from tests.listening import Audience


@pytest.fixture
def audience(monkeypatch):
    return Audience(monkeypatch)
