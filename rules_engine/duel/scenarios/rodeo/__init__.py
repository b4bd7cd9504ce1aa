"""The Autoduel Rodeo: four scored events, and a preset that runs them in order."""

from rules_engine.duel.scenarios.rodeo.ball import BallHerding
from rules_engine.duel.scenarios.rodeo.banners import BannerScramble
from rules_engine.duel.scenarios.rodeo.barrels import BarrelRace
from rules_engine.duel.scenarios.rodeo.trike import TrikeWrangling

SCENARIOS = (BallHerding, BannerScramble, TrikeWrangling, BarrelRace)
