"""A character's words quote none of its text, which may tell whose a hidden name is."""

from typing import Any

from rules_engine.careers import characters
from rules_engine.championship import seals
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Subject, Untold, Words, on_page
from tournaments.garages.projection import CHECK_IN, GARAGE

_on_profile = on_page("Change this on the duellist's profile.", "duellist")


def _of_character(event: Any, did: str) -> Words[Any]:
    def says(step: Step[Any]) -> str:
        return did.format(step.name)

    return Words(event, says, _on_profile)


WORDS: Subject = (
    _of_character(characters.BiographyWritten, "changed {}'s biography"),
    _of_character(characters.RetirementSet, "changed when {} retired"),
    _of_character(characters.CharacterCreated, "chose {}'s starting skills"),
    _of_character(characters.SkillRaised, "raised one of {}'s skills"),
    _of_character(characters.TotalsOpened, "set {}'s opening totals"),
    _of_character(characters.LineAdded, "added a line to {}'s ledgers"),
    _of_character(characters.IncidentRecorded, "recorded an incident in {}'s career"),
    _of_character(characters.CareerEntryStruck, "struck an entry from {}'s career"),
    Untold("A design may be sealed from an organizer.", [*GARAGE.events, *CHECK_IN.events]),
    Untold("The championship's or duel's own page announces these.", seals.EVENTS),
)
