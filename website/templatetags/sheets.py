from django import template

from rules_engine.duel.results import Result
from rules_engine.duel.sheets import SheetLine
from tournaments.results.models.duels import Duel
from tournaments.results.projections.conditions import current_conditions

register = template.Library()


@register.filter
def reported(line: SheetLine | Result) -> str:
    """Its vehicle, gate and club."""
    club = line.club if isinstance(line, SheetLine) else line.reported_club
    numbered = len(line.gate) in (1, 2)
    gate = f"Gate {line.gate}" if numbered else line.gate
    return " · ".join(filter(None, (line.vehicle, gate, club)))


@register.filter
def counts_mobility_kills(duel: Duel) -> bool:
    host = (duel.club_id, duel.championship_id)
    within = [duel.championship] if duel.championship else []
    return current_conditions([host], within)[host].counts_mobility_kills
