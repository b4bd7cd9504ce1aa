"""A sheet of totals, decided: each row opens a duellist's career."""

from msgspec.structs import replace

from duellists.careers.projection import characters_of
from duellists.models.roster import Duellist
from duellists.roster.name_book import NameBook
from eventlog.streams import History
from rules_engine.careers.characters import Character, OpeningTotals
from rules_engine.careers.deciding import open_totals
from rules_engine.core.errors import Refused
from rules_engine.core.figures import plain
from tournaments.imports.preview import MOST_SPELT_OUT, Correction, ImportPreview
from tournaments.imports.sheets.duels import Sheet
from tournaments.imports.sheets.layouts.totals import CAREER_FIELDS, CareerTotals


def decide_totals(
    name_book: NameBook, sheet: Sheet, preview: ImportPreview
) -> list[History[Character]]:
    """Totals that the sheet does not give, such as cash, stay as they are."""
    findings = sheet.findings()
    rows: dict[str, CareerTotals] = {}
    for row in sheet.totals:
        try:
            duellist = name_book.aliases.survivor(name_book.resolve(row.name))
            if rows.setdefault(duellist, row) is not row:
                raise Refused("This duellist has two rows of totals. Add them together.")
        except Refused as refusal:
            findings.problem(str(refusal), "duellist", row.origin)
    for visitor in Duellist.objects.in_bulk(rows).values():
        if visitor.club_id != name_book.club:
            message = "Only a duellist's own club can give opening totals."
            findings.problem(message, "duellist", rows[visitor.id].origin)
    characters = characters_of(list(rows))
    for character in characters:
        row, old = rows[character.id], character.state.totals
        try:
            character.add(open_totals(character.state, replace(old, **row.figures)))
        except Refused as refusal:
            fields = {total: field for field, total in CAREER_FIELDS.items()}
            findings.problem(str(refusal), fields.get(refusal.problems[0].field or ""), row.origin)
        if character.pending:
            preview.opened_totals += 1
            if len(preview.corrections) < MOST_SPELT_OUT:
                changes = [_changes(old, character.state.totals)]
                preview.corrections.append(Correction(row.name, changes))
    findings.raise_problems()
    return characters


def _changes(old: OpeningTotals, new: OpeningTotals) -> str:
    changes = []
    for total in CAREER_FIELDS.values():
        was, now = getattr(old, total), getattr(new, total)
        if was != now:
            before = f" (was {plain(was)})" if was else ""
            changes.append(f"{total.replace('_', ' ')} {plain(now)}{before}")
    return ", ".join(changes).capitalize()
