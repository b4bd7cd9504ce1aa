from dataclasses import dataclass, field

from django import template

from duellists.models.claims import acts_for
from eventlog.operations import Caller
from rules_engine.championship.programmes.programme import Phase
from rules_engine.duel.stream import Heading, identity
from tournaments.championships.programmes.showing import HeatView, RoundView
from tournaments.championships.reports.models import WAITING, Report
from tournaments.results.models.championships import Championship
from website.kit.callers import caller_of

register = template.Library()


@dataclass
class Reporting:
    """What the viewer can do about a championship's reports. `own` is who they can report for."""

    own: set[str] = field(default_factory=set)
    waiting: list[Report] = field(default_factory=list)
    any: bool = False


@register.simple_tag(takes_context=True)
def reporting(context: template.Context, championship: Championship) -> Reporting:
    """Kept for the request, since each heat of a round asks."""
    request = context["request"]
    known: dict[str, Reporting] = vars(request).setdefault("reporting", {})
    if championship.id not in known:
        known[championship.id] = _look_up(caller_of(request), championship)
    return known[championship.id]


@register.simple_tag
def waiting_for(reports: Reporting, round: RoundView, heat: HeatView) -> Report | None:
    wanted = identity(Heading(heat.duel_name, round.stage.name))
    return next((one for one in reports.waiting if identity(one.sheet.heading) == wanted), None)


@register.filter
def seated_in(reports: Reporting, heat: HeatView) -> bool:
    return any(seat.duellist.id in reports.own for seat in heat.seats)


def _look_up(caller: Caller, championship: Championship) -> Reporting:
    """Nothing for a visitor, whose pages are cached."""
    if not caller.id:
        return Reporting()
    seen = Report.seen_by(caller).filter(championship=championship.id)
    takes_reports = championship.phase in (Phase.OPEN, Phase.RUNNING)
    own = acts_for(caller.id).values_list("id", flat=True) if takes_reports else ()
    return Reporting(set(own), list(seen.filter(status=WAITING).reverse()), seen.exists())
