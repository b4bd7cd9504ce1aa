from tournaments.championships.models import Championship
from tournaments.circuits.models import Circuit, CircuitLeg
from tournaments.contracts.models import Contract
from tournaments.desk.models import Club
from tournaments.duels.models import Duel, RemovedDuel
from tournaments.entries.models import Application
from tournaments.garages.models import GarageDesign, Submission
from tournaments.handbook.models import BoardPart
from tournaments.imports.models import ColumnChoices, ImportJob, Upload
from tournaments.protests.models import Protest
from tournaments.reports.models import Report
from tournaments.rulings.models import Ruling, RulingParty
from tournaments.scoring.models import HeldTap, ScoringPass
from tournaments.seals.models import Unsealing
from tournaments.sponsors.models import Backing, Sponsor
from tournaments.standings.models import Standing

__all__ = [
    "Application",
    "Backing",
    "BoardPart",
    "Championship",
    "Circuit",
    "CircuitLeg",
    "Club",
    "ColumnChoices",
    "Contract",
    "Duel",
    "GarageDesign",
    "HeldTap",
    "ImportJob",
    "Protest",
    "RemovedDuel",
    "Report",
    "Ruling",
    "RulingParty",
    "ScoringPass",
    "Sponsor",
    "Standing",
    "Submission",
    "Unsealing",
    "Upload",
]
