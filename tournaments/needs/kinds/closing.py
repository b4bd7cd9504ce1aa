"""Championships that have no champion only because nobody has closed them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.db.models import Count, Max, Q
from django.utils import timezone
from django.utils.dateformat import format as format_date

from duellists.models.clubs import Duty
from rules_engine.championship.running.deciding import unplayed
from rules_engine.core.rounds import round_key
from rules_engine.core.text import counted
from tournaments.championships.closing import reopenings
from tournaments.needs.need import Need, button
from tournaments.needs.person import Person
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel

# A league need not say how many rounds it has, and then only a long silence says that it is over.
_SILENCE = timedelta(days=90)


def left_open(person: Person) -> Iterator[Need]:
    reopened = _reopenings(person)
    for one in person.running(Duty.ORGANIZE):
        if ruling := reopened.get(one.id):
            detail = f"Ruling {ruling} reopened it, and it has no champion until it is closed"
            yield _close(one, f"{one} is still open", detail, ruling)


def ready_to_close(person: Person) -> Iterator[Need]:
    running, reopened = person.running(Duty.ORGANIZE), _reopenings(person)
    flows = {one.id: flow for one, flow in person.programmes(Duty.ORGANIZE)}
    duels = Duel.objects.filter(championship__in=running).order_by().values_list("championship")
    spans = duels.annotate(last=Max("played_on"), live=Count("id", filter=Q(is_open=True)))
    last_days = {championship: last for championship, last, live in spans if not live}
    at_full_length = _at_full_length(running)
    for one in running:
        flow = flows.get(one.id)
        if one.id not in last_days or one.id in reopened or (flow and unplayed(flow)):
            continue
        if flow and flow.decided:
            yield _close(one, f"{one} is ready to close", "Every round has been played")
        elif one.id in at_full_length:
            detail = f"Its season of {counted(one.rule.rounds or 0, 'round')} has reached the last"
            yield _close(one, f"{one} may be ready to close", detail)
        elif (last := last_days[one.id]) and last < timezone.localdate() - _SILENCE:
            detail = f"Its last duel was on {format_date(last, 'j M Y')}"
            yield _close(one, f"{one} may be ready to close", detail)


def _at_full_length(championships: Sequence[Championship]) -> set[str]:
    """Those that have begun as many rounds as their table rule gives the season."""
    lengths = {one.id: one.rule.rounds for one in championships if one.rule.rounds}
    duels = Duel.objects.filter(championship__in=lengths).order_by()
    rounds: dict[str, set[str]] = defaultdict(set)
    for championship, id, label in duels.values_list("championship", "id", "round"):
        rounds[championship].add(round_key(label) or id)
    return {id for id, length in lengths.items() if len(rounds[id]) >= length}


def _reopenings(person: Person) -> dict[str, int]:
    """The number of the latest ruling that reopened each."""
    ids = [one.id for one in person.running(Duty.ORGANIZE)]
    rulings = reopenings().filter(stream__in=ids)
    return dict(rulings.order_by("number").values_list("stream", "number"))


def _close(championship: Championship, title: str, detail: str, ruling: int = 0) -> Need:
    close = button("Close it", "close_championship", championship.slug)
    return Need(title, detail, [close], [f"{championship.id} {ruling}"])
