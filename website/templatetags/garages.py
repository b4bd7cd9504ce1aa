from collections.abc import Mapping

from django import template

from rules_engine.duel.variants.rules import Rules
from rules_engine.vehicles.vehicle import Vehicle
from tournaments.garages.models import Submission
from website.garages.record_sheet import RecordSheet

register = template.Library()


@register.simple_tag
def record_sheet(
    vehicle: Vehicle, left: Mapping[str, int] | None = None, rules: Rules | None = None
) -> RecordSheet:
    return RecordSheet(vehicle, left, rules)


@register.filter
def of_entrant(designs: Mapping[str, list[Submission]], duellist: str) -> list[Submission]:
    return designs.get(duellist, [])
