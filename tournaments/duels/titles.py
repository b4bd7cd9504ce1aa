"""How a message names a duel."""

from rules_engine.core.rounds import round_title
from rules_engine.duel.stream import Heading


def title(heading: Heading) -> str:
    """Such as: Club Night (Round 2, 9 Jan 2036)."""
    day = f"{heading.played_on.day} {heading.played_on:%b %Y}" if heading.played_on else ""
    when = ", ".join(filter(None, [round_title(heading.round), day]))
    return f"{heading.name} ({when})" if when else heading.name
