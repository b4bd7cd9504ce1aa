"""What an official gives for each kind of ruling. The desk and the API both go by this."""

from functools import cache

from msgspec.structs import fields

from rules_engine.core.declaring import Label
from rules_engine.duel.rulings.ruling import Ruling
from website.kit.declarations import NO_DEFAULT, Declared, taken_apart


@cache
def inputs_of(kind: type[Ruling]) -> dict[str, Declared]:
    """The fields that have a `Label`."""
    declared = {
        field.name: taken_apart(field.type, NO_DEFAULT if field.required else field.default)
        for field in fields(kind)
    }
    return {name: one for name, one in declared.items() if one.mark(Label)}
