from tournaments.championships.reports.models import WAITING, Report
from tournaments.duels.scoring.models import ScoringPass
from tournaments.imports.models import ImportJob


def forget_account(account: str) -> None:
    """What a deleted account leaves in this app's ordinary tables. Answered reports stay."""
    Report.objects.filter(account=account, status=WAITING).delete()
    ImportJob.objects.filter(account=account).delete()
    ScoringPass.objects.filter(issued_by=account).delete()
