from duellists.careers.projection import characters_of
from duellists.models.aliases import Aliases
from rules_engine.careers import merged
from rules_engine.people.skills import USUAL


def career_skills(duellist: str) -> dict[str, int]:
    """Those of its character. With none, a duellist has the usual skills at base level."""
    aliases = Aliases()
    profiles = aliases.behind([aliases.survivor(duellist)])
    characters = [history.state for history in characters_of(profiles)]
    character = characters[merged.with_skills(characters)]
    if character.created:
        return dict(character.skills)
    return dict.fromkeys(USUAL, 0) | character.skills
