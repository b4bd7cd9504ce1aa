"""Which scenario a duel is played in, and how it is set up. A scale carries this by value."""

from rules_engine.core.event import Value
from rules_engine.core.text import remembering
from rules_engine.duel.play import code

# Starts the id of whatever is in an arena and is no duellist's.
MARK = "_"


@remembering
def id_of(name: str) -> str:
    return MARK + code(name)


class Feature(Value, frozen=True):
    """In an arena. A building's `dp` is what one breach takes, and it falls at `breaches`."""

    kind: str
    name: str
    dp: int = 0
    breaches: int = 0
    weight: int = 0

    @property
    def id(self) -> str:
        return id_of(self.name)


class Staging(Value, frozen=True):
    """An option that is absent has the scenario's default."""

    scenario: str = ""
    arena: str = ""
    options: dict[str, int] = {}  # noqa: RUF012 (msgspec copies it)
    features: tuple[Feature, ...] = ()
