from datetime import timedelta

from django.db import connection
from django.utils import timezone

from duellists.clubs.roles import Duty, may, require
from eventlog.database import execute_often
from eventlog.errors import Forbidden
from eventlog.operations import Caller, Writer, operation
from rules_engine.errors import Refused
from tournaments.duels.operations import locked_duel
from tournaments.scoring.models import ScoringPass

LONGEST_HOURS = 72
LAPSED = "This scoring pass has expired or was revoked. Ask for a new one."


@operation
def issue_pass(writer: Writer, *, duel: str, hours: int = 12) -> str:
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
    # Every play asks this, and the ORM would take a sixth of one to write it.
    sql = (
        "SELECT a.id, a.is_superuser FROM duellists_account a "
        "JOIN tournaments_scoringpass p ON p.issued_by = a.id "
        "WHERE p.id = %s AND p.duel = %s AND p.expires_at > %s AND a.is_active"
    )
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    issuers = execute_often(sql, (caller.id.removeprefix("pass:"), duel, now))
    if not any(may(Caller(id, bool(is_boss)), Duty.SCORE, club) for id, is_boss in issuers):
        raise Forbidden(LAPSED)
