"""The past tables that this process has worked out, kept for whoever asks next."""

import pickle
import zlib
from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import Any

# Compressed, a table of 2,000 entrants after ten rounds takes about half a megabyte.
MOST_BYTES = 32 * 2**20
MOST_TABLES = 1_000

_tables: OrderedDict[Hashable, bytes] = OrderedDict()
_lock = Lock()


def find(key: Hashable) -> Any:
    """A copy that is the caller's own, or None."""
    with _lock:
        if (packed := _tables.get(key)) is None:
            return None
        _tables.move_to_end(key)
    return pickle.loads(zlib.decompress(packed))


def keep(key: Hashable, table: object) -> None:
    """Those that have gone longest unread make room for it."""
    packed = zlib.compress(pickle.dumps(table), level=1)
    with _lock:
        _tables[key] = packed
        while len(_tables) > MOST_TABLES or sum(map(len, _tables.values())) > MOST_BYTES:
            _tables.popitem(last=False)


def forget() -> None:
    with _lock:
        _tables.clear()
