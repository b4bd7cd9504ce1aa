from typing import Any

from tournaments.changes.words import (
    championships,
    characters,
    circuits,
    clubs,
    duellists,
    duels,
    entries,
    imports,
    removals,
    rulings,
    sponsors,
)
from tournaments.changes.words.record import Untold, Words

RECORDS = (
    *championships.WORDS,
    *characters.WORDS,
    *circuits.WORDS,
    *clubs.WORDS,
    *duellists.WORDS,
    *duels.WORDS,
    *entries.WORDS,
    *imports.WORDS,
    *removals.WORDS,
    *rulings.WORDS,
    *sponsors.WORDS,
)

# By stored type.
WORDS: dict[str, Words[Any]] = {one.event.TYPE: one for one in RECORDS if isinstance(one, Words)}
UNTOLD = [event.TYPE for one in RECORDS if isinstance(one, Untold) for event in one.events]
