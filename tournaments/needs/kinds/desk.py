"""What awaits a ruling. A closed championship has been settled, so its flags and ties have too."""

from collections.abc import Iterator

from django.db.models import QuerySet

from duellists.models.clubs import Duty
from rules_engine.core.text import counted
from tournaments.duels.scoring.models import HeldTap
from tournaments.needs.need import MOST, Button, Need, button, joined
from tournaments.needs.person import Person
from tournaments.results.models.duels import Duel
from tournaments.rulings.protests.models import OPEN, Protest


def protests(person: Person) -> Iterator[Need]:
    rows = Protest.listed().filter(club__in=person.clubs(Duty.RULE), status=OPEN)
    for protest in rows.reverse()[:MOST]:
        duel = protest.duel
        yield Need(
            f"{protest.duellist} has lodged a protest",
            joined(duel, _within(duel)) if duel else "In a duel that has been removed",
            [button("Hear it", "admin:tournaments_protest_change", protest.id)],
            [protest.id],
        )


def flagged_plays(person: Person) -> Iterator[Need]:
    for duel in _duels(person).filter(flagged=True, championship__closed=None)[:MOST]:
        yield Need(f"A play in {duel} is in doubt", _within(duel), [_rule_on(duel)], [duel.id])


def ties(person: Person) -> Iterator[Need]:
    for duel in _duels(person).filter(tied=True, championship__closed=None)[:MOST]:
        title = f"{duel.firsts} are level for first in {duel}"
        yield Need(title, _within(duel), [_rule_on(duel)], [duel.id])


def held_taps(person: Person) -> Iterator[Need]:
    held = HeldTap.objects.filter(settled=False)
    duels = list(_duels(person).filter(id__in=held.values("duel"))[:MOST])
    taps = list(held.filter(duel__in=[duel.id for duel in duels]).values_list("duel", "tap"))
    for duel in duels:
        keys = [f"{id} {tap}" for id, tap in taps if id == duel.id]
        title = f"{duel} has {counted(len(keys), 'tap')} kept for the referee"
        yield Need(title, _within(duel), [button("Add or drop", "duel", duel.slug)], keys)


def _duels(person: Person) -> QuerySet[Duel]:
    rows = Duel.objects.filter(club__in=person.clubs(Duty.RULE))
    return rows.select_related("club", "championship")


def _within(duel: Duel) -> str:
    return str(duel.championship or duel.club)


def _rule_on(duel: Duel) -> Button:
    return button("Rule on it", "admin:tournaments_duel_change", duel.id)
