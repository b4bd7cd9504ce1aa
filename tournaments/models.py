from tournaments.championships.models import Championship
from tournaments.desk.models import Club
from tournaments.duels.models import Duel, RemovedDuel
from tournaments.imports.models import ImportJob, Upload
from tournaments.protests.models import Protest
from tournaments.rulings.models import Ruling, RulingParty
from tournaments.scoring.models import HeldTap, ScoringPass
from tournaments.standings.models import Standing

__all__ = [
    "Championship",
    "Club",
    "Duel",
    "HeldTap",
    "ImportJob",
    "Protest",
    "RemovedDuel",
    "Ruling",
    "RulingParty",
    "ScoringPass",
    "Standing",
    "Upload",
]
