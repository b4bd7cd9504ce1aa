"""A scenario's own moves, asked for as each describes itself."""

from typing import NamedTuple

from django import forms

from rules_engine.duel.arena.actions import Special
from rules_engine.duel.arena.allowed import allowed
from rules_engine.duel.arena.scenario_moves import things_of_kind
from rules_engine.duel.arena.situation import Situation
from rules_engine.duel.staging import NumberAsked
from website.arena.fields import Pick, number
from website.arena.prompts.base import Groups


class Button(NamedTuple):
    """One that `asks` nothing is a single tap. One that is not `open` would be refused now."""

    step: str
    label: str
    asks: bool
    open: bool


def moves_at(situation: Situation) -> dict[str, str]:
    """The keys of this vehicle's moves, or of the table's, by their steps."""
    if situation.who and situation.car.extra:
        return {}
    return {
        f"move-{key}": key
        for key, move in situation.scenario.moves.items()
        if move.by_duellist == bool(situation.who)
        and (not move.on or things_of_kind(situation.arena, move.on))
    }


def buttons(situation: Situation) -> list[Button]:
    """A vehicle that has yet to enter can only take its place at something."""
    found = []
    for step, key in moves_at(situation).items():
        move = situation.scenario.moves[key]
        things = things_of_kind(situation.arena, move.on) if move.on else [""]
        is_open = any(_is_open(situation, key, thing) for thing in things)
        if not situation.who or situation.car.started or (move.on and is_open):
            found.append(Button(step, move.label, bool(move.on or move.asks), is_open))
    return found


def groups_for(key: str, situation: Situation) -> Groups:
    move = situation.scenario.moves[key]
    fields = {f"given.{name}": _field(one) for name, one in move.asks.items()}
    if move.on:
        things = situation.things(things_of_kind(situation.arena, move.on))
        first = next((posted for posted, _, id in things if _is_open(situation, key, id)), None)
        fields = {"thing": Pick(f"Which {move.on}", things, first), **fields}
    return {"": fields} if fields else {}


def _is_open(situation: Situation, key: str, thing: str) -> bool:
    return allowed(situation.arena, situation.scenario, Special(key, situation.who, thing))


def _field(asked: NumberAsked) -> forms.Field:
    if not asked.names:
        return number(asked.label, asked.least, asked.most, initial=asked.default)
    options = [(str(n), name, n) for n, name in enumerate(asked.names, asked.least)]
    return Pick(asked.label, options, asked.default)
