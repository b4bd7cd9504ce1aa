"""What the editor asks about whatever could mean two things."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.play import COMMON, LEFT_ON_EXIT, Target, code, common_name, spelt_out
from rules_engine.duel.scale import ScaleLine

CHANGED, AS_TYPED = "changed", "as_typed"


class Question(NamedTuple):
    """With its two answers: to store something other than was typed, and to store just that."""

    text: str
    changed: str
    as_typed: str


ABOUT_NOTES = Question(
    "The rules have changed, and these notes have not. Do they still fit?",
    "No, drop them",
    "Yes, keep them",
)


def are_stored(lines: Sequence[ScaleLine], stored: Sequence[ScaleLine]) -> bool:
    """Whether the scale has such lines already, so that there is nothing new to ask."""

    def gist(one: ScaleLine) -> tuple[object, ...]:
        return code(one.play), one.label, code(one.method), one.points > 0

    return Counter(map(gist, lines)) <= Counter(map(gist, stored))


def about_name(line: ScaleLine) -> Question | None:
    """A club's “Wreck” may be a deed to reward. The built-in one befalls whoever it pays."""
    kind = COMMON.get(name := common_name(line.play))
    if not (kind and kind.is_mishap and kind.target is Target.NONE):
        return None
    if code(line.play) in (name, code(kind.label)) and line.points <= 0:
        return None
    return Question(
        f"“{line.play}” is also a built-in play. Which do you mean?",
        "A button of our own, whose Scorer points go to whoever did it",
        f"“{kind.label}”, whose Scorer points go to the duellist it happens to",
    )


def as_own_play(line: ScaleLine) -> ScaleLine:
    return replace(line, play=_own_name(line.play), label=line.label or line.play)


def first_for_play(line: ScaleLine, earlier: Sequence[ScaleLine]) -> ScaleLine | None:
    """The line whose button this one would share, unless its conditions say that it is meant to."""

    def occasion(one: ScaleLine) -> tuple[object, ...]:
        return one.from_turn, one.to_turn, one.nth, code(one.until)

    for other in earlier:
        same = (common_name(other.play), code(other.method))
        if same == (common_name(line.play), code(line.method)) and (
            occasion(other) == occasion(line) or line.label not in ("", other.label)
        ):
            return other
    return None


def about_sharing(first: ScaleLine) -> Question:
    name = first.label or spelt_out(first.play).capitalize()
    return Question(
        f"There is already a line for “{name}”. What is this one?",
        "Another play, with a button of its own",
        f"More points on a tap of “{name}”",
    )


def with_own_button(line: ScaleLine, others: Sequence[ScaleLine]) -> ScaleLine:
    taken = {code(name) for other in others for name in (other.play, other.label)}
    if not code(line.label) or {code(line.label), _own_name(line.label)} & taken:
        raise Refused("Give its button a label that no other line has.", "label")
    return replace(line, play=_own_name(line.label))


def _own_name(words: str) -> str:
    is_built_in = common_name(words) in (*COMMON, *LEFT_ON_EXIT.values())
    return f"our_{code(words)}" if is_built_in else code(words)
