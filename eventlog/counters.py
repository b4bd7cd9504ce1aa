"""Site-wide counters. Advancing one locks it until the transaction ends."""

import secrets

from eventlog.database import execute
from eventlog.models import Counter

# Locked first, by any command that hands out or relies on a name, slug or number.
REGISTER = "register"
# The last event's position. Locked after every head, so positions are gapless and in commit order.
POSITION = "position"
# Part of every cached page's key.
EPOCH = "epoch"


def create() -> None:
    # A random epoch keeps one site's ETags from matching another's at the same address.
    start = {REGISTER: 0, POSITION: 0, EPOCH: secrets.randbits(48)}
    Counter.objects.bulk_create(
        [Counter(name=name, value=value) for name, value in start.items()], ignore_conflicts=True
    )


def advance(name: str, by: int = 1) -> int:
    # The ORM cannot return what it has updated.
    sql = "UPDATE eventlog_counter SET value = value + %s WHERE name = %s RETURNING value"
    return int(execute(sql, [by, name])[0][0])


def read(name: str) -> int:
    return Counter.objects.get(name=name).value
