"""Django finds an app's models by importing this module. Each lives with its subject."""

import tournaments.careers.handbook.models
import tournaments.championships.circuits.models
import tournaments.championships.entries.models
import tournaments.championships.reports.models
import tournaments.duels.scoring.models
import tournaments.duels.seals.models
import tournaments.garages.models
import tournaments.imports.models
import tournaments.mail.models
import tournaments.results.models.championships
import tournaments.results.models.duels
import tournaments.results.models.rulings
import tournaments.results.models.standings
import tournaments.rulings.protests.models
import tournaments.sponsors.contracts.models
import tournaments.sponsors.models  # noqa: F401
