"""A results sheet that imports again."""

from collections.abc import Iterator, Sequence

from duellists.roster.models import Duellist
from duellists.roster.roll import Roll
from duellists.web.tables import Cell, Table
from eventlog import store
from rules_engine.duels import DuelState, Kind
from rules_engine.plays.play import spelt_out
from rules_engine.rounds import Round
from rules_engine.rulings.kinds import Overturned, Ruling, parties
from tournaments.championships.models import Championship
from tournaments.duels.models import Duel
from tournaments.duels.projection import DUEL
from tournaments.rulings.strikes import docket_of, strikes_on
from tournaments.sheets.lines import FACTS, written_facts


def results_table(championship: Championship, rounds: Sequence[Round], as_of: int | None) -> Table:
    ids = [duel for one in rounds for duel in one.duels]
    found, roll = store.load_many(DUEL, ids, as_of), Roll(championship.club_id, championship.id)
    return _table(f"{championship.slug}-results", roll, [found[id].state for id in ids], as_of)


def duel_table(duel: Duel, as_of: int | None) -> Table:
    state = store.load(DUEL, duel.id, as_of).state
    return _table(duel.slug, Roll(duel.club_id, duel.championship_id), [state], as_of)


def _table(name: str, roll: Roll, duels: Sequence[DuelState], as_of: int | None) -> Table:
    """Sheets are written as the club recorded them. The last column says what was ruled since."""
    lines = [line for duel in duels for line in duel.lines]
    kept = [f for f in FACTS if any(getattr(line, f) not in (None, "") for line in lines)]
    if "kills" in kept and "combatants_killed" not in kept:
        # Left out, it would be read as equal to kills.
        kept.insert(kept.index("kills") + 1, "combatants_killed")
    kinds = ["kind"] if any(duel.heading.kind is not Kind.ARENA for duel in duels) else []
    grounds = [c for c in ("division", "arena") if any(getattr(d.heading, c) for d in duels)]
    above = docket_of(duels[0].championship if duels else None, as_of)
    ruled = any(duel.docket.rulings or strikes_on(duel, above) for duel in duels)
    rulings = ["ruling"] if ruled else []
    header = ["round", "date", "duel", *kinds, *grounds, "duellist", *kept, *rulings]
    duellists = Duellist.objects.in_bulk({line.duellist for line in lines})
    names = {id: roll.written(duellist) for id, duellist in duellists.items()}
    # A gap could be read as a merged cell, so a missing round or date beside others is n/a.
    gaps = {
        "round": any(duel.heading.round for duel in duels),
        "date": any(duel.heading.played_on for duel in duels),
    }
    rows = (
        row | {column: "n/a" for column in gaps if gaps[column] and row[column] in (None, "")}
        for duel in duels
        for row in _rows(duel, names, strikes_on(duel, above))
    )
    return Table(name, header, ([row[column] for column in header] for row in rows))


def _rows(
    duel: DuelState, names: dict[str, str], strikes: Sequence[Ruling]
) -> Iterator[dict[str, Cell]]:
    heading = duel.heading
    numbered = heading.round.isascii() and heading.round.isdecimal() and len(heading.round) < 7
    for line in duel.lines:
        yield {
            "round": int(heading.round) if numbered else heading.round,
            "date": heading.played_on,
            "duel": heading.name,
            "kind": heading.kind.value,
            "division": heading.division,
            "arena": heading.arena,
            "duellist": names[line.duellist],
            **written_facts(line),
            "ruling": "; ".join(_ruled([*duel.docket.in_force(Ruling), *strikes], line.duellist)),
        }


def _ruled(rulings: Sequence[Ruling], duellist: str) -> Iterator[str]:
    for ruling in rulings:
        if not isinstance(ruling, Overturned) and duellist in (parties(ruling) or [duellist]):
            yield f"{spelt_out(ruling.kind())} by ruling {ruling.number}"
