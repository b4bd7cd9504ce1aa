"""The banner scramble. The Karts are vehicles that the referee drives."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, ClassVar

from msgspec import Struct

from rules_engine.core.errors import Refused
from rules_engine.core.questions import Given
from rules_engine.duel.arena.actions import Action, Automatic, Fire, Special, Start
from rules_engine.duel.arena.cars import Car, Extra
from rules_engine.duel.arena.refusing import refuse_if, require_inches
from rules_engine.duel.arena.scene import Move, Scene
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.arena.stored_figures import Count, Flag, Record
from rules_engine.duel.outlook import Outlook, ThingReport
from rules_engine.duel.play import KILL, MOBILITY, Play
from rules_engine.duel.scenarios.rodeo.entry import RodeoEvent
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.staging import Feature, NumberAsked
from rules_engine.duel.variants.systems import high
from rules_engine.duel.variants.typed_rolls import odds
from rules_engine.vehicles.fighting import fighting
from rules_engine.vehicles.stock import stock_design

KART = "kart"
HEAD_START, _KART_SPEED, _FASTEST_ENTRY = 5, 30, 50
_UNARMED = "No weapon fires until its duellist has a banner."


class KartState(Record):
    has_banner = Flag("banner")


class KartDamageState(Record):
    """Its place is the seat of a duellist."""

    scored = Flag("scored.{}")


class ScramblerState(Record):
    banners = Count("banners")
    grabbed_this_turn = Flag("turn.grabbed")
    knocked_out = Flag("knocked_out")


class BannerGiven(Given):
    inches: Decimal
    crossing: bool = False
    stationary: bool = False
    roll: int | None = None


class Banner(Struct):
    needed: int
    chance: float
    success: bool | None


def banner(given: BannerGiven) -> Banner:
    """The roll on two dice that takes a Kart's banner, from this far behind it."""
    require_inches(given.inches, "inches")
    if given.inches > 0.5:
        raise Refused('A banner can be reached only from within ½".', "inches")
    needed = 7 if given.inches <= 0.25 else 8
    if given.crossing:
        needed -= 1
    if given.stationary:
        needed -= 2
    return Banner(needed, *odds(high(needed), given.roll))


def _grab(scene: Scene, action: Special) -> None:
    car, kart = scene.car(action.who), scene.car(action.thing, "thing")
    bars = {
        "That Kart has lost its banner.": not KartState(kart).has_banner,
        "A duellist tries for a banner once a second.": ScramblerState(car).grabbed_this_turn,
        "The duellist is not conscious.": not car.conscious(0),
    }
    refuse_if(bars, "thing")
    inches = Decimal("0.25" if action.given["close"] else "0.5")
    stationary = not (kart.speed and (car.speed or car.crew(0).afoot))
    needed = banner(BannerGiven(inches, bool(action.given["crossing"]), stationary)).needed
    ScramblerState(car).grabbed_this_turn = True
    if not scene.check(car, "banner", "Whether the banner comes away", 2, needed=needed):
        scene.note(car, "The banner stays on its Kart.")
        return
    KartState(kart).has_banner = False
    ScramblerState(car).add(ScramblerState.banners, 1)
    scene.play("banner", car.who, thing=kart.who)


class BannerScramble(RodeoEvent):
    key, name = "rodeo-banners", "Banner scramble"
    resolves = ("banner", "kart_damaged")
    supplied = ("tornado",)
    options: ClassVar[Mapping[str, NumberAsked]] = {
        "karts": NumberAsked("Karts for each duellist", 1, 6, 3),
        "banner_first": NumberAsked.switch("No firing until the firer has a banner"),
    }
    moves: ClassVar[Mapping[str, Move]] = {
        "grab": Move(
            "Try for a banner",
            "{who} tries for the banner of {thing}.",
            _grab,
            on=KART,
            asks={
                "close": NumberAsked("From behind it, within", names=("½″", "¼″")),
                "crossing": NumberAsked.switch("Crossing at a T-bone angle"),
            },
        )
    }
    plays_on: ClassVar[Mapping[str, str]] = {"banner": KART, "kart_damaged": KART}
    calculators: ClassVar[Mapping[str, Callable[[Any], Any]]] = {
        **RodeoEvent.calculators,
        "banner": banner,
    }

    def features(self, entrants: int) -> list[Feature]:
        return [Feature(KART, f"Kart {n}") for n in range(1, self.option("karts") * entrants + 1)]

    def check(self, scoreboard: Scoreboard, play: Play) -> None:
        if play.kind in ("shot", "hit") and self.option("banner_first"):
            refuse_if({_UNARMED: not scoreboard.count("banner", play.duellist)}, "play")
        if play.kind == "knockout" and play.target:
            out = any(one.target == play.target for one in scoreboard.made.get("knockout", ()))
            refuse_if({"An opponent is put out only once.": out or play.amount > 1}, "target")
        if play.kind not in self.plays_on:
            return
        # A Kart has one banner in all, but a point for each duellist.
        who = "" if play.kind == "banner" else play.duellist
        karts = len(scoreboard.things())
        again = play.thing and scoreboard.count(play.kind, who, play.thing) + play.amount > 1
        if again or scoreboard.count(play.kind, who) + play.amount > karts:
            what = "a point to each duellist" if who else "its banner"
            raise Refused(f"Each of the {karts} Karts gives {what} only once.", "play")

    def track(self, scoreboard: Scoreboard, tick: int) -> Outlook:
        left = len(scoreboard.things()) - scoreboard.count("banner")
        return Outlook([ThingReport("Banners", KART, f"{left} still flying")], [])

    def extras(self, entrants: int) -> list[Extra]:
        kart = fighting(stock_design("killer-kart"))
        figures = [
            Car.speed.holding(_KART_SPEED),
            Car.turn_start_speed.holding(_KART_SPEED),
            Car.handling_status.holding(kart.hc),
            Car.started.holding(True),
            Car.remote.holding(True),
            KartState.has_banner.holding(True),
        ]
        return [Extra(one, kart, dict(figures)) for one in self.features(entrants)]

    def before(self, scene: Scene, action: Action) -> None:
        if isinstance(action, Start):
            early = scene.arena.turn <= HEAD_START
            bars = {
                f"The Karts have a head start of {HEAD_START} turns.": early,
                f"A cycle enters at {_FASTEST_ENTRY} mph at most.": action.speed > _FASTEST_ENTRY,
            }
            refuse_if(bars, "speed")
        elif isinstance(action, Fire) or (isinstance(action, Automatic) and action.on):
            car, aim = scene.car(action.who), getattr(action, "aim", "")
            bare = car.extra and not KartState(car).has_banner
            firing = {
                "A Kart that has lost its banner leaves without firing.": bare,
                "A Kart aims only at tires.": car.extra and aim != "tire",
                _UNARMED: self.option("banner_first")
                and not (car.extra or ScramblerState(car).banners),
            }
            refuse_if(firing, "target")

    def harmed(self, scene: Scene, car: Car) -> None:
        damage = KartDamageState(car, scene.seat_of_culprit())
        if scene.duellist_of(scene.culprit) and not damage.scored:
            damage.scored = True
            scene.play("kart_damaged", scene.culprit, thing=car.who)

    def after(self, scene: Scene, action: Action) -> None:
        """An opponent who can no longer ride is out of the event."""
        for play in [one for one in scene.plays if one.kind in (KILL, MOBILITY)]:
            if not (victim := ScramblerState(scene.arena.cars[play.target])).knocked_out:
                victim.knocked_out = True
                scene.play("knockout", play.duellist, play.target)

    def outlook(self, arena: Arena) -> Outlook:
        karts = [car for car in arena.present() if car.extra]
        flying = sum(KartState(kart).has_banner for kart in karts)
        due = [
            f"{kart.extra.name} has lost its banner, and heads for a gate."
            for kart in karts
            if kart.extra and not (KartState(kart).has_banner or kart.immobile)
        ]
        if arena.turn <= HEAD_START:
            due.append(f"Only the Karts move. The cycles enter in turn {HEAD_START + 1}.")
        return Outlook([ThingReport("Banners", KART, f"{flying} still flying")], due)
