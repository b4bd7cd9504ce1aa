"""A gamebook duel. It has rounds and no map, and a round's damage lands at its end."""

from collections.abc import Iterator
from dataclasses import replace

from rules_engine.core.errors import Refused
from rules_engine.duel import to_hit
from rules_engine.duel.arena import actions, clock, combat, damage, driving, words
from rules_engine.duel.arena.car_state import ItemState
from rules_engine.duel.arena.cars import BookCar, Car
from rules_engine.duel.arena.declaring import RARE, ActionKind, Input, Telling
from rules_engine.duel.arena.outcomes import Hit
from rules_engine.duel.arena.refusing import refuse_if
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.situation import CombinedChoice, Option, Situation
from rules_engine.duel.variants.systems import PERSON_DEFENSE
from rules_engine.vehicles.vehicle import Face, Item
from rules_engine.vehicles.weapons import Weapon


def start(scene: Scene, action: actions.Start) -> None:
    car = scene.waiting(action.who)
    if action.speed:
        raise Refused("A gamebook duel has no speeds.", "speed")
    car.started = True


def attack(scene: Scene, action: actions.Attack) -> None:
    car, target = _car(scene, action.who), _car(scene, action.target, "target")
    item = _item(car, action.item, "item")
    if action.at == "item":
        _item(target, action.part, "part")
    if car is target:
        raise Refused("A vehicle cannot fire on itself.", "target")
    bars = {
        "That is not a weapon.": not item.to_hit,
        "The car has no hit points left.": not car.hit_points.dp,
        "All of that weapon's boxes are marked.": not car.item(action.item).dp,
    }
    refuse_if(bars, "item")
    combat.take_firing_action(scene, car, 0)
    weapon = Weapon(item.name, item.to_hit, item.dice, item.plus)
    modifiers = [
        ("Gunnery", car.book.scores.gunnery),
        to_hit.computer(*(one.bonus for one in car.items(working=True))),
        ("the referee's", action.modifier),
    ]
    defense = PERSON_DEFENSE if action.at == "person" else target.defense
    check, why = scene.rules.dice.explained(weapon, modifiers, defense)
    hit = scene.attempt(car, "to hit", why, check).passed
    entry = scene.play("hit" if hit else "shot", car.who, target.who)
    if not hit:
        scene.note(car, f"The {item.name} misses.")
        return
    amount = scene.amount(car, "damage", f"The {item.name}'s damage", item.dice, item.plus)
    scene.note(car, f"The {item.name} hits for {amount}.")
    scene.hits.append(
        Hit(entry, car.who, target.who, weapon, amount, aim=action.at, part=action.part)
    )


def repair(scene: Scene, action: actions.Repair) -> None:
    """The source gives no roll for it, so the referee says when."""
    car = _car(scene, action.who)
    item = _item(car, action.item, "item")
    if car.item(action.item).dp == item.boxes:
        raise Refused("None of its boxes is marked.", "item")
    car.item(action.item).add(ItemState.dp, 1)
    scene.note(car, f"One box of the {item.name} is repaired.", secret=True)


def next_round(scene: Scene, action: actions.NextPhase) -> None:
    clock.require_running(scene.arena)
    for hit in scene.arena.damage_due():
        car = scene.arena.cars[hit.target]
        with scene.blaming(hit.by, cause=hit.entry):
            if hit.aim == "person":
                driver = car.crew(0)
                through = damage.harm(scene, car, driver.body_armor, hit.damage)
                damage.harm(scene, car, driver, through)
            else:
                part = car.item(hit.part) if hit.aim == "item" else car.hit_points
                damage.harm(scene, car, part, hit.damage)
    for car in scene.arena.present():
        car.turn.forget()
    scene.arena.turn += 1


def _car(scene: Scene, who: str, field: str = "who") -> BookCar:
    car = scene.car(who, field)
    assert isinstance(car, BookCar), "No other kind is admitted."
    return car


def _item(car: BookCar, n: int, field: str) -> Item:
    if n >= len(car.book.items):
        raise Refused("It has no such item.", field)
    return car.book.items[n]


def _items(car: Car) -> Iterator[tuple[int, str, Item]]:
    for n, item in enumerate(car.vehicle.gamebook.items if car.vehicle.gamebook else ()):
        yield n, words.item_name(car, n), item


def _weapons(situation: Situation) -> list[Option]:
    return [(str(n), name, n) for n, name, item in _items(situation.car) if item.to_hit]


def _marked(situation: Situation) -> list[Option]:
    items = _items(situation.car)
    return [(str(n), name, n) for n, name, item in items if situation.car.item(n).dp < item.boxes]


def _targets(situation: Situation) -> Iterator[Option]:
    for who, name, _ in situation.rivals():
        yield who, f"{name}'s car", CombinedChoice(target=who)
    for car in situation.others:
        who, name = car.who, situation.names[car.who]
        yield f"{who}:person", f"{name}, in person", CombinedChoice(target=who, at="person")
        for n, item, _ in _items(car):
            yield (
                f"{who}:item:{n}",
                f"{name}'s {item}",
                CombinedChoice(target=who, at="item", part=n),
            )


def _tell_attack(action: actions.Attack, telling: Telling) -> str:
    at = words.aimed_at(action.at, Face.FRONT, "", telling.mention(action.target))
    return f"{telling.names[action.who]} attacks {at}."


START = replace(driving.START, rule=start)
NEXT_ROUND = replace(clock.NEXT_PHASE, rule=next_round, says="The round ends.")
ATTACK = ActionKind(
    actions.Attack,
    rule=attack,
    says=_tell_attack,
    label="Attack",
    offered=lambda situation: situation.others and _weapons(situation),
    asks=[
        Input("item", "Weapon", _weapons),
        Input(
            "target",
            "Target",
            _targets,
            help="A hit on the car takes hit points, and one on an item marks its boxes.",
        ),
        Input("modifier", "Referee's modifier", heading=RARE),
    ],
    public=True,
    combat=True,
)
REPAIR = ActionKind(
    actions.Repair,
    rule=repair,
    says="{who} makes a repair.",
    label="Repair",
    offered=_marked,
    asks=[Input("item", "Clear one box of", _marked)],
    takes_dice=False,
    public=True,
)
