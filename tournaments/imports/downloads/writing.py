"""A results sheet that imports again: at home as an edit, and elsewhere as the same table."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat

import msgspec

from duellists.clubs.projection import CLUB
from duellists.models.roster import Duellist
from duellists.output.tables import Cell, Table
from duellists.roster.name_book import NameBook
from eventlog import store
from eventlog.streams import History
from rules_engine.core.rounds import Round
from rules_engine.core.stopping import stoppable
from rules_engine.duel.deciding.corrections import Copy
from rules_engine.duel.docket.effects import Overturn
from rules_engine.duel.play import spelt_out
from rules_engine.duel.stream import DuelKind, DuelState
from tournaments.imports.downloads.carried import R, as_carried, ruling_data
from tournaments.imports.downloads.packing import Packer, portable_rulings
from tournaments.imports.sheets.downloads import Stamp
from tournaments.imports.sheets.lines import FACTS, written_facts
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.projections.strikes import Strikes


def results_table(
    championship: Championship, rounds: Sequence[Round], as_of: int | None, *, whole: bool
) -> Table:
    """`whole` unless the download stops after a chosen round."""
    ids = [duel for one in rounds for duel in one.duels]
    found = store.load_many(DUEL, ids, as_of)
    state = store.load(CHAMPIONSHIP, championship.id, as_of).state
    name_book = NameBook(championship.club_id, championship.id, state.proceedings.entries)
    club = store.load(CLUB, championship.club_id, as_of).state
    packer = Packer(state, club, {id: found[id].state for id in ids}, name_book, whole=whole)
    parts = packer.pack(championship.id).as_cells()
    sheets = _table(
        f"{championship.slug}-results", name_book, [found[id] for id in ids], Strikes(state)
    )
    rows = ([*row, part] for row, part in zip(sheets.rows, chain(parts, repeat("")), strict=False))
    return Table(sheets.name, [*sheets.header, "championship_data"], rows)


def duel_table(duel: Duel, as_of: int | None) -> Table:
    history = store.load(DUEL, duel.id, as_of)
    name_book = NameBook(duel.club_id, duel.championship_id)
    return _table(duel.slug, name_book, [history], Strikes.of(history.state.championship, as_of))


def _table(
    name: str, name_book: NameBook, histories: Sequence[History[DuelState]], above: Strikes
) -> Table:
    """Sheets are written as the club recorded them. `above` are their championship's strikes."""
    duels = [history.state for history in histories]
    header = _header(duels, above)
    duellists = Duellist.with_removed({line.duellist for duel in duels for line in duel.lines})
    names = {id: name_book.written(duellist) for id, duellist in stoppable(duellists.items())}
    # A gap could be read as a merged cell, so a missing round or date beside others is n/a.
    gaps = {
        "round": any(duel.heading.round for duel in duels),
        "date": any(duel.heading.played_on for duel in duels),
    }
    rows = (
        row | {column: "n/a" for column in gaps if gaps[column] and row[column] in (None, "")}
        for history in histories
        for row in _rows(history, names, above)
    )
    return Table(name, header, ([row[column] for column in header] for row in rows))


def _header(duels: Sequence[DuelState], above: Strikes) -> list[str]:
    lines = [line for duel in stoppable(duels) for line in Copy.of(duel).lines]
    kept = [f for f in FACTS if any(getattr(line, f) not in (None, "") for line in lines)]
    if "kills" in kept and "combatants_killed" not in kept:
        # Left out, it would be read as equal to kills.
        kept.insert(kept.index("kills") + 1, "combatants_killed")
    kinds = ["kind"] if any(duel.heading.kind is not DuelKind.ARENA for duel in duels) else []
    settings = [c for c in ("division", "arena") if any(getattr(d.heading, c) for d in duels)]
    ruled = any(duel.docket.rulings or above.on(duel) for duel in duels)
    ours = ["ruling", "duel_id", "ruling_data"] if ruled else ["duel_id"]
    return ["round", "date", "duel", *kinds, *settings, "duellist", *kept, *ours]


def _rows(
    history: History[DuelState], names: dict[str, str], above: Strikes
) -> Iterator[dict[str, Cell]]:
    duel, heading = history.state, history.state.heading
    numbered = heading.round.isascii() and heading.round.isdecimal() and len(heading.round) < 7
    strikes = [ruling for ruling in map(as_carried, above.on(duel)) if ruling]
    in_force = [r for r in duel.docket.in_force() if not r.has_effect(Overturn)]
    portable = [*portable_rulings(duel), *strikes]
    for line in Copy.of(duel).lines:
        ruled = _concerning(line.duellist, [*in_force, *strikes])
        carried = _concerning(line.duellist, portable)
        data = [ruling_data(ruling.with_parties(names.__getitem__)) for ruling in carried]
        yield {
            "round": int(heading.round) if numbered else heading.round,
            "date": heading.played_on,
            "duel": heading.name,
            "kind": heading.kind.value,
            "division": heading.division,
            "arena": heading.arena,
            "duellist": names[line.duellist],
            **written_facts(line),
            "ruling": "; ".join(f"{spelt_out(r.kind())} by ruling {r.number}" for r in ruled),
            "duel_id": str(Stamp(history.id, history.version)),
            "ruling_data": msgspec.json.encode(data).decode() if ruled or data else "",
        }


def _concerning(duellist: str, rulings: Sequence[R]) -> list[R]:
    return [ruling for ruling in rulings if duellist in (ruling.parties() or [duellist])]
