"""What awaits a referee."""

from itertools import islice
from typing import Annotated, TypedDict

from django.db.models import Q

from duellists.clubs.roles import within_duty
from duellists.models.clubs import Duty
from eventlog.operations import Caller
from rules_engine.championship.running.flow import Flow
from rules_engine.core.declaring import as_answer
from tournaments.championships.closing import reopened_championships
from tournaments.championships.programmes.cut_problems import CutProblem, cut_problems
from tournaments.duels.scoring.models import HeldTap
from tournaments.duels.scoring.removing_plays import RemovingPlay, removing_plays_among
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.standings.loading import played_so_far
from tournaments.rulings.protests.models import OPEN, Protest
from tournaments.sponsors.contracts.queries import ContractOnDay, flagged
from website.contracts.serializers import ContractSerializer
from website.duels.serializers import DuelSerializer
from website.kit.declared_serializers import Using
from website.protests.serializers import ProtestSerializer

_MOST = 50


_Duels = list[Annotated[Duel, Using(DuelSerializer)]]
_Protests = list[Annotated[Protest, Using(ProtestSerializer)]]
_Contracts = list[Annotated[ContractOnDay, Using(ContractSerializer)]]


@as_answer()
class Attention(TypedDict):
    protests: _Protests
    flagged: _Duels
    referred: Annotated[list[RemovingPlay], "Grounds for disqualification."]
    removals: Annotated[list[RemovingPlay], "Standing, in running championships."]
    held: _Duels
    tied: _Duels
    cuts: list[CutProblem]
    contracts: _Contracts
    reopened: Annotated[list[Championship], "Each waits for an organizer to close it again."]


def attention(caller: Caller) -> Attention:
    """A closed championship has been settled, so its flags and ties are left out."""
    duels = within_duty(Duel.objects.select_related("club", "championship"), caller, Duty.RULE)
    unfrozen = duels.filter(Q(championship=None) | Q(championship__closed=None))
    protests = within_duty(Protest.listed(), caller, Duty.RULE).filter(status=OPEN).reverse()
    held = duels.filter(id__in=HeldTap.objects.filter(settled=False).values("duel"))
    removing = unfrozen.filter(has_removal=True)
    referred = removing_plays_among(removing.filter(flagged=True)[:_MOST])
    removed = removing_plays_among(removing.exclude(championship=None)[:_MOST])
    return {
        "protests": list(protests[:_MOST]),
        "flagged": list(unfrozen.filter(flagged=True)[:_MOST]),
        "referred": [one for one in referred if one.awaits_ruling][:_MOST],
        "removals": [one for one in removed if not one.awaits_ruling][:_MOST],
        "held": list(held[:_MOST]),
        "tied": list(unfrozen.filter(tied=True)[:_MOST]),
        "cuts": _cuts(caller),
        "contracts": flagged(caller)[:_MOST],
        "reopened": list(within_duty(reopened_championships(), caller, Duty.RULE)[:_MOST]),
    }


def _cuts(caller: Caller) -> list[CutProblem]:
    """Ties at a cut, and seats that a later change has put in doubt."""
    running = within_duty(Championship.public().filter(closed=None), caller, Duty.RULE)
    staged = (one for one in running.iterator() if one.programme.after_cuts())
    found = (cut_problems(Flow(played_so_far(one.id))) for one in islice(staged, _MOST))
    return [problem for listed in found for problem in listed][:_MOST]
