from typing import Any

from duellists.roster.name_book import NameBook
from rules_engine.duel.stream import DuelState
from tournaments.championships.reports.queries import ReportView
from website.duels.forms import SheetForm, sheet_initial
from website.kit.forms import text_field


class DatedSheetForm(SheetForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        date = self.fields["date"]
        date.required, date.help_text = True, "The day that it was played."


class ReportForm(DatedSheetForm):
    note = text_field("Note for the organizers", help_text="Only you and they see this.")

    def clean(self) -> dict[str, Any]:
        note = self.cleaned_data.get("note", "")
        return {**super().clean(), "note": note}


def initial_of(view: ReportView, name_book: NameBook) -> dict[str, Any]:
    sheet = view.report.sheet
    names = {
        line.duellist: name_book.written(duellist) if duellist else name
        for line, name, duellist in view.entrants
    }
    duel = DuelState(heading=sheet.heading, written=sheet.lines)
    return sheet_initial(duel, names)
