"""Three rooms, each all from one address and with the usual throttles. They add clubs to the site.

- The full room has 50 tables, their consoles, and 500 visitors on the duels' pages.
- In the second, 100 accounts watch 10 tables.
- In the third, 20 accounts watch the arena of one full-depth duel of 3,000 actions.

There is no broker. The full room is run with one web process and with two. The others have one, and
are also run with nobody watching, to compare.
"""

import asyncio
import secrets
import statistics
from collections.abc import Iterator

from benchmarks.long_duels import ACTION, add_long_duel
from benchmarks.room import ON_CONSOLE, PLAYS, SEEN, Room, Table, begin_table
from benchmarks.serving import new_sessions, new_token, peak_megabytes, serving, settled
from benchmarks.timing import table
from tests.processes import Site

_THROTTLES = {"DUELMASTER_ANONYMOUS_RATE": "", "DUELMASTER_ACCOUNT_RATE": ""}
_HEADINGS = ("Count", "Errors", "Median, ms", "95th percentile, ms")
_TABLES_A_CHAMPIONSHIP = 10


def full_room(site: Site, seconds: int) -> None:
    token = new_token(site)
    for processes in (1, 2):
        with serving(site, processes, 0, **_THROTTLES):
            tables = _set_out(site, token, 50, seconds)
            room = Room(site)
            spectators = [room.spectate(one.slug) for one in tables * 10]
            asyncio.run(room.run(tables, [*spectators, *map(room.console, tables)], seconds))
            megabytes = peak_megabytes(site)
        rows = [
            _row("A play", room, PLAYS),
            _row("Until a spectator sees it", room, SEEN),
            _row("Until its console hears it", room, ON_CONSOLE),
        ]
        table((f"50 tables, 500 watching, `--workers {processes}`", *_HEADINGS), rows)
        print(f"The largest web process's peak memory was {megabytes} MB.\n")


def signed_in(site: Site, seconds: int) -> None:
    token, sessions = new_token(site), new_sessions(site, 100)
    long_duel = add_long_duel(site, 3_000)
    with serving(site, 1, 0, **_THROTTLES):
        table(("Signed in", *_HEADINGS), _signed_in_rows(site, token, sessions, long_duel, seconds))


def _signed_in_rows(
    site: Site, token: str, sessions: list[str], long_duel: str, seconds: int
) -> Iterator[list[object]]:
    for watchers in ([], sessions):
        tables = _set_out(site, token, 10, seconds)
        room = Room(site)
        seats = zip(tables * 10, watchers, strict=False)
        watching = [room.spectate(one.slug, session=session) for one, session in seats]
        asyncio.run(room.run(tables, watching, seconds))
        yield _row(f"A play at 10 tables, {len(watchers)} watching", room, PLAYS)
    yield _row("Until one of them sees it", room, SEEN)
    path = f"/api/v1/fights/{long_duel}/actions/"
    referee = Table(long_duel, path, f"Bearer {token}", lambda nth: ACTION)
    site.api(f"fights/{long_duel}/")
    for watchers in ([], sessions[:20]):
        room = Room(site)
        watching = [room.spectate(long_duel, "arena/", session) for session in watchers]
        asyncio.run(room.run([referee], watching, seconds))
        yield _row(f"An action after 3,000, {len(watchers)} watching", room, PLAYS)
    yield _row("Until one of them sees it", room, SEEN)


def _set_out(site: Site, token: str, count: int, plays: int) -> list[Table]:
    club = site.api("clubs/", {"name": secrets.token_hex(4)}, token)["slug"]
    championships = [
        site.api("championships/", {"club": club, "name": secrets.token_hex(4)}, token)["slug"]
        for _ in range(count // _TABLES_A_CHAMPIONSHIP)
    ]
    tables = [
        begin_table(site, token, championships[number % len(championships)], number, plays)
        for number in range(count)
    ]
    for slug in championships:
        settled(site, f"championships/{slug}/standings/")
    return tables


def _row(label: str, room: Room, what: str) -> list[object]:
    cuts = statistics.quantiles(room.seconds[what], n=20, method="inclusive")
    times = (f"{1000 * cuts[at]:,.0f}" for at in (9, 18))
    return [label, f"{len(room.seconds[what]):,}", room.errors[what], *times]
