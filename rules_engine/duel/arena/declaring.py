"""The one record of an action. The log's sentences, the console and the API follow from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from rules_engine.duel.arena.actions import Action, actor_of, named_in, tag_of
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.outcomes import Note
from rules_engine.duel.arena.scene import Move, Scene
from rules_engine.duel.arena.situation import Option, Situation
from rules_engine.duel.arena.stored_figures import Slot
from rules_engine.duel.arena.words import mentioned
from rules_engine.duel.variants.rules import Rules

A = TypeVar("A", bound=Action)

# The heading under which a form folds away what is seldom needed.
RARE = "More"


@dataclass(frozen=True)
class Telling:
    """What a sentence of the log may draw on. It holds no state, which would be out of date."""

    names: Mapping[str, str]
    rules: Rules
    moves: Mapping[str, Move]

    def mention(self, id: str) -> str | None:
        return mentioned(id, self.names)

    def parties(self, action: Action) -> dict[str, str | None]:
        """The name of each party, by its field. `who` is as it would start a sentence."""
        named = {field: self.mention(id) for field, id in named_in(action).items()}
        return named | {"who": self.names.get(actor_of(action))}


@dataclass(frozen=True)
class Input:
    """One of an action's fields, on the console's form.

    With no `options`, its type gives the widget and the bounds, and it is required if it has no
    default. An option that is a `CombinedChoice` fills several fields.
    """

    field: str
    label: str
    options: Callable[[Situation], Iterable[Option]] | None = None
    _: KW_ONLY
    initial: Any = None
    help: str = ""
    heading: str = ""
    # Whether even a few options are put in a menu.
    as_menu: bool = False
    # Other fields whose refusals are shown beside this one.
    answers_for: tuple[str, ...] = ()


def always(situation: Situation) -> bool:
    return True


def never(situation: Situation) -> bool:
    return False


@dataclass(frozen=True)
class ActionKind(Generic[A]):
    inputs: type[A]
    _: KW_ONLY
    rule: Callable[[Scene, A], None]
    # Its sentence. A string can use `{action}`, and any party's name by its field, as in `{who}`.
    says: str | Callable[[A, Telling], str]
    # Its button, which is shown where the action could mean anything. The rule has the last word.
    label: str
    offered: Callable[[Situation], object] = always
    asks: Sequence[Input] = ()
    takes_dice: bool = True
    # Unless it is public or makes a play, only those who see inside its vehicle know of it.
    public: bool = False
    # Likewise for what the referee typed in its `note` field.
    public_note: bool = False
    # Whether its outcome is the referee's word.
    stated: bool = False
    # Whether a scenario that forbids combat forbids it.
    combat: bool = False
    # Gives the text to show for one of its stored notes.
    retell: Callable[[A, Note, Car], str] | None = None

    @property
    def tag(self) -> str:
        return tag_of(self.inputs)

    @property
    def has_actor(self) -> bool:
        return "who" in self.inputs.__struct_fields__

    def sentence(self, action: A, telling: Telling) -> str:
        """That of a public action names no part of a design. Its notes say the rest."""
        if isinstance(self.says, str):
            return self.says.format(action=action, **telling.parties(action))
        return self.says(action, telling)


@dataclass(frozen=True)
class SpecialWeapon:
    """A weapon with an action of its own, and whatever goes on after it."""

    action: ActionKind[Any]
    _: KW_ONLY
    # Called after each phase's damage has landed.
    end_phase: Callable[[Scene], None] = lambda scene: None
    # A vehicle's figures that the referee can put back to 0 by hand, each with its name.
    timers: Callable[[Car], Mapping[Slot, str]] = lambda car: {}
    # Lines for those who see inside the vehicle.
    reminders: Callable[[Situation], Iterable[str]] = lambda situation: ()
