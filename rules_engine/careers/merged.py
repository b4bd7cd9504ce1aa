"""A career made of several merged profiles' characters, of which the survivor's is the first."""

from collections.abc import Sequence

from rules_engine.careers.characters import Character

# Each character's entries are numbered in a range of their own. The survivor's keep their numbers.
_RANGE = 1_000_000


def with_skills(characters: Sequence[Character]) -> int:
    """Which one's skills are the career's: the first that has any."""
    return next((nth for nth, character in enumerate(characters) if character.created), 0)


def entry_number(nth: int, entry: int) -> int:
    return nth * _RANGE + entry


def locate(number: int) -> tuple[int, int]:
    """Which character holds an entry, and its own number for it."""
    return divmod(number, _RANGE)
