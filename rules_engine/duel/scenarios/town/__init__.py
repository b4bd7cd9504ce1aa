"""The AVRO Town Arena, and any other arena that an organizer describes in its terms."""

from rules_engine.duel.scenarios.town.arena import TownArena

SCENARIOS = (TownArena,)
