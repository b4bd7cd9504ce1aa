from tournaments.championships.models import Championship
from tournaments.desk.models import Club
from tournaments.duels.models import Duel, RemovedDuel
from tournaments.entries.models import Application
from tournaments.imports.models import ImportJob, Upload
from tournaments.protests.models import Protest
from tournaments.rulings.models import Ruling, RulingParty
from tournaments.scoring.models import HeldTap, ScoringPass
from tournaments.standings.models import Standing

__all__ = [
    "Application",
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
