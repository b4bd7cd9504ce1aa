"""A gamebook duel's own actions."""

from collections.abc import Iterator

from rules_engine.duel.arena.cars import Car
from rules_engine.vehicles.vehicle import Item
from website.arena import words
from website.arena.fields import CombinedChoice, Option, Pick, number
from website.arena.prompts.base import RARE, Groups, Prompt, Situation


def _items(spot: Situation, car: Car) -> Iterator[tuple[int, str, Item]]:
    for n, item in enumerate(car.vehicle.gamebook.items if car.vehicle.gamebook else ()):
        yield n, words.item_name(car, n), item


def _weapons(spot: Situation) -> list[Option]:
    return [(str(n), name, n) for n, name, item in _items(spot, spot.car) if item.to_hit]


def _marked(spot: Situation) -> list[Option]:
    items = _items(spot, spot.car)
    return [(str(n), name, n) for n, name, item in items if spot.car.item(n).dp < item.boxes]


def _targets(spot: Situation) -> Iterator[Option]:
    for who, name, _ in spot.rivals():
        yield who, f"{name}'s car", CombinedChoice(target=who)
    for car in spot.others:
        who, name = car.who, spot.names[car.who]
        yield f"{who}:person", f"{name}, in person", CombinedChoice(target=who, at="person")
        for n, item, _ in _items(spot, car):
            yield (
                f"{who}:item:{n}",
                f"{name}'s {item}",
                CombinedChoice(target=who, at="item", part=n),
            )


def _attack(spot: Situation) -> Groups:
    told = "A hit on the car takes hit points, and one on an item marks its boxes."
    return {
        "": {
            "item": Pick("Weapon", _weapons(spot)),
            "target": Pick("Target", _targets(spot), help_text=told),
        },
        RARE: {"modifier": number("Referee's modifier", -30, 30)},
    }


def _repair(spot: Situation) -> Groups:
    return {"": {"item": Pick("Clear one box of", _marked(spot))}}


ATTACK = Prompt("Attack", _attack, lambda spot: spot.others and _weapons(spot))
REPAIR = Prompt("Repair", _repair, _marked)
