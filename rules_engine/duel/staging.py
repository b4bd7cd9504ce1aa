"""Which scenario a duel is played in, and how it is set up. A scale carries this by value."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, NamedTuple

from rules_engine.core import limits
from rules_engine.core.declaring import Longest, Name, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.core.text import remembering
from rules_engine.duel.play import code

# Starts the id of whatever is in an arena and is no duellist's.
MARK = "_"


@remembering
def id_of(name: str) -> str:
    return MARK + code(name)


@as_input()
class Feature(Value, frozen=True):
    """In an arena. A building's `dp` is what one breach takes, and it falls at `breaches`."""

    kind: Annotated[Name, "One of the scenario's `kinds`."]
    name: Name
    dp: Annotated[int, "A building's is for one breach."] = 0
    breaches: Annotated[int, "That bring a building down."] = 0
    weight: int = 0

    @property
    def id(self) -> str:
        return id_of(self.name)


@as_input("options", "arena", "features")
class Staging(Value, frozen=True):
    """An option that is absent has the scenario's default."""

    scenario: str = ""
    arena: Name = ""
    options: dict[str, int] = {}  # noqa: RUF012 (msgspec copies it)
    features: Annotated[tuple[Feature, ...], Longest(limits.ARENA_FEATURES)] = ()


class NumberAsked(NamedTuple):
    """An option, or what a move asks for. With `names`, each value from `least` up has one."""

    label: str
    least: int = 0
    most: int = 1
    default: int = 0
    names: tuple[str, ...] = ()

    @classmethod
    def switch(cls, label: str) -> "NumberAsked":
        return cls(label, names=("No", "Yes"))

    def checked(self, value: int | None, field: str) -> int:
        if value is not None and not self.least <= value <= self.most:
            raise Refused(f"{self.label}: give {self.least} to {self.most}.", field)
        return self.default if value is None else value


class StagingHooks:
    """What a scenario tells whoever sets it up. As it stands here, it has nothing to set."""

    key: ClassVar[str] = ""
    name: ClassVar[str] = ""
    options: ClassVar[Mapping[str, NumberAsked]] = {}
    # The kinds that an organizer can describe, each with the figures that it has by default.
    describable: ClassVar[Mapping[str, Feature]] = {}

    def __init__(self, staging: Staging) -> None:
        self.staging = staging

    def option(self, name: str) -> int:
        return self.staging.options.get(name, self.options[name].default)

    def features(self, entrants: int) -> list[Feature]:
        return list(self.staging.features)
