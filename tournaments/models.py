from tournaments.championships.models import Championship
from tournaments.duels.models import Duel
from tournaments.imports.models import ImportJob, Upload
from tournaments.rulings.models import Ruling
from tournaments.scoring.models import HeldTap, ScoringPass
from tournaments.standings.models import Standing

__all__ = [
    "Championship",
    "Duel",
    "HeldTap",
    "ImportJob",
    "Ruling",
    "ScoringPass",
    "Standing",
    "Upload",
]
