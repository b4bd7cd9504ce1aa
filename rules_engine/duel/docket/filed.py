"""As much of a ruling as replay needs. The kinds are declared in `rules_engine.duel.rulings`."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, Self, get_args

from msgspec.structs import fields, replace

from rules_engine.core.event import Event
from rules_engine.duel.docket.effects import Effect


class NamesParties:
    """Marks a field that holds the id of a duellist, or a tuple of such ids."""


# Where its default is "", that stands for nobody.
DuellistId = Annotated[str, NamesParties()]
DuellistIds = Annotated[tuple[str, ...], NamesParties()]


class FiledRuling(Event, frozen=True, kw_only=True):
    """With no number, it is a draft that has yet to be decided."""

    number: int = 0
    reason: str = ""
    by_entrant: bool = False
    upholds_protest: bool = False

    @classmethod
    def kind(cls) -> str:
        return cls.TYPE.removeprefix("ruling.")

    def effects(self) -> Iterable[Effect]:
        """What it does while it is in force. Replay calls this, so it must never change."""
        return ()

    def has_effect(self, kind: type[Effect]) -> bool:
        return any(isinstance(effect, kind) for effect in self.effects())

    @property
    def subject(self) -> str:
        """The duellist whom it is chiefly about, if there is one."""
        return ""

    def parties(self) -> list[str]:
        """Every duellist whom it names, the subject first."""
        named = [self.subject, *(who for _, who in self.named_by_field()), *self.also_named()]
        return [who for who in dict.fromkeys(named) if who]

    def named_by_field(self) -> list[tuple[str, str]]:
        """Each duellist in a `DuellistId` or `DuellistIds` field, after the name of that field."""
        named = []
        for field, held in self._party_fields().items():
            duellists = (held,) if isinstance(held, str) else held
            named += [(field, who) for who in duellists if who]
        return named

    def also_named(self) -> Iterable[str]:
        """Those who are named inside another value, such as a play."""
        return ()

    def with_parties(self, respell: Callable[[str], str]) -> Self:
        """With another id or a name for each party. A play inside it is left as it is."""
        changes: dict[str, Any] = {}
        for field, held in self._party_fields().items():
            if isinstance(held, tuple):
                changes[field] = tuple(map(respell, held))
            elif held:
                changes[field] = respell(held)
        return replace(self, **changes)

    def _party_fields(self) -> dict[str, str | tuple[str, ...]]:
        return {name: getattr(self, name) for name in _marked_as_parties(type(self))}


@cache
def _marked_as_parties(kind: type[FiledRuling]) -> list[str]:
    return [
        field.name
        for field in fields(kind)
        if any(isinstance(mark, NamesParties) for mark in get_args(field.type))
    ]


class RulingUndone(Event, frozen=True):
    """It came with an import, and goes with it. Unlike an overturn, this frees its number."""

    TYPE = "import.ruling_undone"
    number: int
