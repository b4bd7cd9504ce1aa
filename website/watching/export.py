"""A play sheet that imports again."""

from duellists.models.roster import Duellist
from duellists.output.tables import Cell, FormattedFigure, Table
from duellists.roster.name_book import NameBook
from rules_engine.core.figures import plain
from rules_engine.duel.play import Play
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.duels import Duel

_ALWAYS = ("duel", "scale", "turn", "duellist", "play", "target", "amount")


def plays_table(duel: Duel, view: DuelView) -> Table:
    """The plays as they were recorded, before any ruling. Columns with nothing are left out."""
    plays = [recorded.play for recorded in view.played.recorded.values()]
    people = Duellist.with_removed({who for play in plays for who in play.parties})
    name_book = NameBook(duel.club_id, duel.championship_id)
    names = {id: name_book.written(duellist) for id, duellist in people.items()}

    def row(play: Play) -> dict[str, Cell]:
        return {
            "round": duel.round,
            "date": duel.played_on,
            "duel": duel.name,
            "kind": duel.kind,
            "division": duel.division,
            "arena": duel.arena,
            "scale": duel.scale_name,
            "turn": play.turn,
            "phase": play.phase,
            "duellist": names[play.duellist],
            "team": play.team,
            "play": play.kind,
            "target": names.get(play.target, ""),
            "thing": view.thing_of(play),
            "amount": FormattedFigure(plain(play.amount)),
            "method": play.method,
            "shared_with": "; ".join(names[who] for who in play.shared_with),
            "note": play.note,
        }

    rows = list(map(row, plays))
    columns = rows[0] if rows else _ALWAYS
    header = [name for name in columns if name in _ALWAYS or any(one[name] for one in rows)]
    return Table(f"{duel.slug}-plays", header, ([one[name] for name in header] for one in rows))
