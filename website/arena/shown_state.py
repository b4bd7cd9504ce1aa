"""The arena as it stands, less what the viewer may not see."""

from fractions import Fraction

from rules_engine.duel.arena import special_weapons
from rules_engine.duel.arena.allowed import openings
from rules_engine.duel.arena.cars import BookCar, Car
from rules_engine.duel.arena.words import conditions, distance, mentioned
from rules_engine.duel.deciding import actions as deciding
from rules_engine.duel.dice import Ask
from rules_engine.duel.play import PHASES
from rules_engine.duel.scoring import story
from website.arena import words
from website.arena.answers import FightCar, Fighter, FightState, OwedRoll, Pending
from website.arena.shown import FightView
from website.arena.shown_log import FightLog, rolled
from website.arena.shown_scenario import staged


class OwedOnPage(OwedRoll):
    verdicts: list[str]


def state_of(log: FightLog) -> FightState:
    view = log.view
    arena, everything = view.arena, view.access.everything
    rounds = words.in_rounds(view.rules)
    due = arena.damage_due() if everything else []
    entrants = view.played.scoreboard.entrants
    return FightState(
        version=view.history.version,
        under_way=view.under_way,
        dropped=view.fight.dropped,
        turn=arena.turn if view.under_way else view.last_round or arena.turn,
        phase=arena.phase,
        ruleset=view.rules.ruleset.name,
        dice_system=view.rules.ruleset.dice,
        rounds=rounds,
        conditions="" if rounds else conditions(arena.conditions),
        scenario=staged(view.scenario, arena, view.under_way),
        vehicles=_vehicles(view),
        unfielded=[_fighter(view, who) for who in entrants if who not in arena.cars],
        incoming=[words.landing(hit, view.names) for hit in due],
        automatics=_automatics(view) if everything else [],
        pending=_pending(view) if everything and view.under_way else None,
        flagged=log.differences(view.fight.doubts) if everything else [],
        latest=log.last_known,
    )


def _fighter(view: FightView, who: str) -> Fighter:
    return Fighter(duellist=view.slugs[who], name=view.names[who])


def _vehicles(view: FightView) -> list[FightCar]:
    """This phase's movers come first, in their order."""
    movers = view.arena.movers() if view.under_way else []
    moving = {car.who for car, _ in movers}
    shown = [_car(view, car, order, far) for order, (car, far) in enumerate(movers, 1)]
    return shown + [_car(view, car) for who, car in view.arena.cars.items() if who not in moving]


def _car(
    view: FightView, car: Car, order: int | None = None, far: Fraction | None = None
) -> FightCar:
    entrant = view.played.scoreboard.entrants.get(car.who)
    rider = view.arena.seated(car.rider_seat)
    inside = car.who in view.access
    return FightCar(
        **_fighter(view, car.who),
        kind=car.vehicle.kind.value,
        extra=car.extra.kind if car.extra else "",
        rider=_fighter(view, rider) if rider else None,
        entered=car.started,
        left=car.has_left,
        speed=car.speed,
        reverse=car.in_reverse,
        handling=car.handling_status,
        signs=_signs(view, car),
        condition=story.condition(entrant) if entrant and not entrant.running else "",
        crash=car.next_crash.name if car.next_crash else "",
        order=order,
        moves=distance(far) if far else "",
        may=openings(view.arena, car) if inside and view.under_way and car.in_arena else None,
        vehicle=car.vehicle if inside else None,
        figures=dict(car.figures) if inside else None,
        defense=car.defense if inside and isinstance(car, BookCar) else None,
        timers=special_weapons.reminders(view.situation(car.who)) if inside else [],
    )


def _signs(view: FightView, car: Car) -> list[str]:
    signs, accounted_for = words.signs(car), len(car.aboard)
    if ridden := view.arena.seated(car.riding_seat):
        signs.append(f"Duellist is on {mentioned(ridden, view.names)}")
        accounted_for += 1
    if accounted_for < len(car.vehicle.crew):
        signs.append("Nobody aboard" if car.extra else "Crew on foot")
    if car.extra and car.aboard and car.immobile:
        signs.append("Cannot move")
    return signs


def _automatics(view: FightView) -> list[str]:
    if view.arena.phase != PHASES:
        return []
    return [
        f"{view.names[car.who]}'s {weapon.name}"
        for car in view.arena.present()
        for _, weapon in car.automatics_due()
        if not weapon.drops
    ]


def _pending(view: FightView) -> Pending | None:
    if not ((pending := view.fight.pending) and pending.action):
        return None
    ask = deciding.owed(view.history.state)
    return Pending(
        text=view.sentence(pending.action),
        rolls=[rolled(view, roll) for roll in pending.rolls],
        owed=_owed(view, ask) if ask else None,
    )


def _owed(view: FightView, ask: Ask) -> OwedOnPage:
    return OwedOnPage(
        **_fighter(view, ask.who),
        kind=ask.kind,
        why=ask.why,
        dice=ask.dice,
        sides=ask.sides,
        needed=ask.needed,
        at_most=ask.at_most,
        chance=round(float(ask.chance), 3) if ask.is_check else None,
        options=list(ask.options),
        each=ask.each,
        verdicts=list(words.verdicts(ask)) if ask.is_check else [],
    )
