"""What awaits a referee."""

from typing import Any

from django.db.models import Q

from duellists.clubs.roles import Duty, within_duty
from eventlog.operations import Caller
from tournaments.duels.models import Duel
from tournaments.protests.models import OPEN, Protest
from tournaments.scoring.models import HeldTap

_MOST = 50


def attention(caller: Caller) -> dict[str, list[Any]]:
    """A closed championship has been settled, so its flags and ties are left out."""
    duels = within_duty(Duel.objects.select_related("club", "championship"), caller, Duty.RULE)
    unfrozen = duels.filter(Q(championship=None) | Q(championship__closed=None))
    waiting = {
        "protests": within_duty(Protest.listed(), caller, Duty.RULE).filter(status=OPEN).reverse(),
        "flagged": unfrozen.filter(flagged=True),
        "held": duels.filter(id__in=HeldTap.objects.filter(settled=False).values("duel")),
        "tied": unfrozen.filter(tied=True),
    }
    return {name: list(rows[:_MOST]) for name, rows in waiting.items()}
