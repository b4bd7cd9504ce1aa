"""What all prompts share."""

from collections.abc import Callable
from typing import get_args, get_type_hints

from django import forms

from rules_engine.duel.arena import words
from rules_engine.duel.arena.situation import Option, Situation
from rules_engine.duel.tables import tables
from rules_engine.vehicles.vehicle import Face
from website.arena.fields import Pick, each, menu

# By the heading that they are folded under. Those under none are always shown.
Groups = dict[str, dict[str, forms.Field]]
Prompt = Callable[[Situation], Groups]


FACES = [(face.value, words.face_name(face), face) for face in Face]
SIDES = each(("left", "right"))


def kinds(action: type) -> list[Option]:
    return each(get_args(get_type_hints(action)["kind"]))


def surface() -> Pick:
    return menu("Surface here", each(tables().surfaces), "The arena's")
