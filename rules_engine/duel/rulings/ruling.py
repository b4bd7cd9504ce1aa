"""The record that declares a kind of ruling. See docs/architecture/adding-a-ruling.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, ClassVar, NamedTuple, Self

from rules_engine.core.declaring import Label
from rules_engine.duel.docket.filed import DuellistId, FiledRuling
from rules_engine.duel.play import Play
from rules_engine.duel.rulings.case import Case, Level
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.scoring.story import sentence


class Button(NamedTuple):
    """How the referee's desk offers a ruling."""

    # The last part of its page's address.
    verb: str
    label: str
    # Heads its form.
    explanation: str
    # Among the buttons of a page, the lowest comes first.
    position: int = 100


class InputMark(Enum):
    """Marks an input that the desk or the API treats in a way of its own."""

    # The entry of the play that is ruled on. The desk takes it from the page.
    ENTRY = auto()
    # The number of the ruling that is ruled on. The desk takes it from the page.
    RULING = auto()
    # Points of either sign. The desk says which sign is a penalty.
    ADJUSTMENT = auto()
    # A date that the desk starts at today.
    TODAY = auto()


@dataclass(frozen=True)
class OnlyOn:
    """Marks an input that the desk asks for at one level alone."""

    level: Level


@dataclass(frozen=True)
class Wording:
    """What a ruling's sentence is made from."""

    # The name of the duel, championship or club.
    scope: str
    # Each party's name, by id.
    names: Mapping[str, str]
    # An empty one of the duel's, if it has plays. It knows what they are called.
    scoreboard: Scoreboard | None = None

    def quoted(self, play: Play) -> str:
        assert self.scoreboard, "Only a duel with plays can quote one."
        return f"“{sentence(self.scoreboard, play, self.names).removesuffix('.')}”"


class Ruling(FiledRuling, frozen=True):
    """A subclass is a kind of ruling, and all of it is public: it is in the register and archives.

    A field with a `Label` is an input, on the desk's form and in the API. Any other field can be
    set only by `checked`.
    """

    LEVELS: ClassVar[tuple[Level, ...]]
    BUTTON: ClassVar[Button]
    ALLOWED_ON_VOID_DUEL: ClassVar[bool] = False
    ALLOWED_ON_CLOSED_CHAMPIONSHIP: ClassVar[bool] = False

    @classmethod
    def button(cls, level: Level) -> Button:
        return cls.BUTTON

    @classmethod
    def is_offered(cls, case: Case) -> bool:
        """Whether the desk shows its button. It is `checked` that refuses."""
        return True

    def checked(self, case: Case) -> Self:
        """Raises `Refused`, or gives the ruling as it is to be stored."""
        return self

    def in_words(self, wording: Wording) -> str:
        """The decision as one sentence, with no full stop."""
        raise NotImplementedError(f"{self.TYPE} has no words.")


class OnDuellist(Ruling, frozen=True):
    """A ruling about one duellist."""

    duellist: Annotated[DuellistId, Label("Duellist")]

    @property
    def subject(self) -> str:
        return self.duellist
