from datetime import timedelta
from typing import Annotated

from django.utils import timezone

from duellists.clubs.roles import may, require
from duellists.models.accounts import Account
from duellists.models.clubs import Duty
from eventlog.errors import Forbidden
from eventlog.operations import Caller, Writer, operation
from rules_engine.core.declaring import Label, Mark, as_input
from rules_engine.core.errors import Refused
from tournaments.duels.operations import locked_duel
from tournaments.duels.scoring.models import ScoringPass

LONGEST_HOURS = 72
LAPSED = "This scoring pass has expired or was revoked. Ask for a new one."


@as_input("hours")
@operation
def issue_pass(
    writer: Writer,
    *,
    duel: str,
    hours: Annotated[
        int, Mark.WRITE_ONLY, Label("Hours it lasts", least=1, most=LONGEST_HOURS)
    ] = 12,
) -> str:
    locked_duel(writer, duel, Duty.SCORE)
    if not 1 <= hours <= LONGEST_HOURS:
        raise Refused(f"A pass can last from 1 to {LONGEST_HOURS} hours.", "hours")
    expires_at = timezone.now() + timedelta(hours=hours)
    return ScoringPass.objects.create(
        duel=duel, issued_by=writer.caller.id, expires_at=expires_at
    ).id


@operation
def revoke_pass(writer: Writer, *, duel: str, id: str) -> str:
    locked_duel(writer, duel, Duty.SCORE)
    ScoringPass.objects.filter(duel=duel, id=id).delete()
    return id


def require_scorer(caller: Caller, club: str, duel: str) -> None:
    """A role in the club, or a pass for this duel whose issuer still has one."""
    if not caller.id.startswith("pass:"):
        require(caller, Duty.SCORE, club)
        return
    held = ScoringPass.valid().filter(id=caller.id.removeprefix("pass:"), duel=duel)
    issuer = Account.objects.filter(id__in=held.values("issued_by"), is_active=True).first()
    if not (issuer and may(Caller(issuer.id, issuer.is_superuser), Duty.SCORE, club)):
        raise Forbidden(LAPSED)
