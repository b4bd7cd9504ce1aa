import pytest

from tests.website.test_api import signed_in


@pytest.fixture
def api(organizer):
    return signed_in(organizer)


def ok(answer):
    assert answer.status_code < 300, answer.text
    return answer.json()
