"""A scale in words, for its duel's page and its paper sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_engine.core.declaring import as_answer
from rules_engine.core.figures import plain, signed
from rules_engine.core.text import counted, ordinal
from rules_engine.duel.play import spelt_out
from rules_engine.duel.scale import Multiplier, Order, Removal, Scale, ScaleLine, Winner

ORDERS = {
    Order.SCORE: "The highest score wins",
    Order.SURVIVAL: "The first to finish, or else the last one running, wins",
    Order.SURVIVORS_THEN_SCORE: "The survivor with the highest score wins",
}
_WINNERS = {
    Winner.FIRST: "{}",
    Winner.POSITIVE_SCORE: "{}, but nobody does without a score above 0",
    Winner.LAST_DRIVER: "The last surviving driver wins, or failing that the best score above 0",
    Winner.NOBODY: "Nobody wins",
}
_REMOVALS = {
    Removal.DUEL: "disqualifies from this duel",
    Removal.CHAMPIONSHIP: "disqualifies from the whole championship",
    Removal.REFEREE: "goes to the referee, as grounds for disqualification",
}


@as_answer()
class LineInWords(NamedTuple):
    play: str
    points: str
    victim: str
    conditions: str


def lines_in_words(scale: Scale) -> list[LineInWords]:
    plays = scale.plays()
    return [
        LineInWords(
            line.label
            or (
                plays[line.play].label if line.play in plays else spelt_out(line.play).capitalize()
            ),
            signed(line.points),
            signed(line.victim) if line.victim else "",
            ", ".join(_conditions(line)),
        )
        for line in scale.lines
    ]


def rules_in_words(scale: Scale) -> Iterator[str]:
    deciding = "".join(f"“{scale.plays()[e.play].label}” wins. " for e in scale.lines if e.wins)
    rule = _WINNERS[scale.winner].format(ORDERS[scale.order])
    yield f"{deciding}Otherwise, {rule[0].lower()}{rule[1:]}." if deciding else f"{rule}."
    for multiplier in scale.multipliers:
        yield " ".join(
            ["Gains", *_when(multiplier), f"are multiplied by {plain(multiplier.factor)}."]
        )
    if scale.places:
        yield f"The last ones running score {', '.join(map(plain, scale.places))} at the end."
    if scale.tiebreaks:
        yield f"Ties go by {', then '.join(map(spelt_out, scale.tiebreaks))}."
    if scale.target_score is not None:
        yield f"The duel ends at {plain(scale.target_score)} points."
    if scale.turn_limit:
        yield f"The duel ends after turn {scale.turn_limit}."
    if scale.out_when_immobile:
        yield "A vehicle that cannot move is out."
    if not scale.scores_when_out:
        yield "A duellist who is out gains nothing more."


def _when(rule: ScaleLine | Multiplier) -> Iterator[str]:
    if rule.method:
        yield f"by {spelt_out(rule.method)}"
    if rule.from_turn:
        yield f"from turn {rule.from_turn}"
    if rule.to_turn:
        yield f"up to turn {rule.to_turn}"


def _conditions(line: ScaleLine) -> Iterator[str]:
    yield from _when(line)
    if line.limit:
        yield f"{_times(line.limit)} each"
    if line.limit_in_duel:
        yield f"{_times(line.limit_in_duel)} in the duel"
    if line.nth:
        yield f"extra, for the {ordinal(line.nth)}"
    if line.raises:
        yield f"raises the multiplier by {plain(line.raises)}"
    if line.once_per_level:
        yield "once at each multiplier"
    if line.reduces_kill:
        yield "comes off a later kill of that vehicle"
    if line.finishes:
        yield "finishes the course"
    said = {
        f"until the first “{spelt_out(line.until)}”": line.until,
        f"makes good a “{spelt_out(line.cancels)}”": line.cancels,
        "wins": line.wins,
        _REMOVALS.get(line.removes, ""): line.removes,
        f"prestige {line.prestige:+}": line.prestige,
    }
    yield from (words for words, applies in said.items() if applies)


def _times(count: int) -> str:
    return "once" if count == 1 else counted(count, "time")
