"""A duel at full depth as one viewer may see it. Pages and the API show nothing but this."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from duellists.models.roster import Duellist
from eventlog import store
from eventlog.operations import Caller
from eventlog.streams import History
from rules_engine.duel.arena import actions, limpets
from rules_engine.duel.arena.allowed import openings
from rules_engine.duel.arena.car_state import whole
from rules_engine.duel.arena.cars import BookCar, Car
from rules_engine.duel.arena.events import ActionTaken, VehicleFielded
from rules_engine.duel.arena.fight import AuditDifference
from rules_engine.duel.arena.outcomes import Note
from rules_engine.duel.deciding import actions as deciding
from rules_engine.duel.deciding import plays_at_full_depth
from rules_engine.duel.dice import Roll, Source
from rules_engine.duel.play import PHASES
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.scoring import story
from rules_engine.duel.stream import DuelState
from tournaments.duels.arena.parties import handles
from tournaments.duels.arena.secrecy import VehicleAccess, vehicle_access
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.projections.duels import DUEL
from website.arena import words
from website.arena.shown_scenario import staged

# Nobody outside the vehicle can tell that these were done.
_UNSEEN = (actions.Automatic, actions.Reload, actions.TakeWheel)


class FightMoment(NamedTuple):
    entry: int
    turn: int
    phase: int


@contextmanager
def viewed(duel: str, caller: Caller) -> Iterator["FightView"]:
    """It resumes the last replay, so nothing that it gives may be read after the block."""
    with store.recalled(DUEL, duel) as history:
        yield FightView(history, vehicle_access(caller, history))


class FightView(DuelView):
    def __init__(self, history: History[DuelState], access: VehicleAccess) -> None:
        super().__init__(history)
        self.access = access
        self.fight = history.state.fight or history.state.new_fight(self.played)
        self.arena = self.fight.arena
        self.rules = self.arena.rules
        self.scenario = scenario_of(deciding.staging_of(history.state))
        self.under_way = plays_at_full_depth.under_way(history.state) is not None

    @cached_property
    def duellists(self) -> dict[str, Duellist]:
        """A vehicle stays in the log even if a ruling has voided its duellist's entry."""
        known = super().duellists
        fielded = {car.who for car in self.arena.duellists()}
        return known | Duellist.objects.in_bulk(fielded - known.keys())

    @cached_property
    def names(self) -> dict[str, str]:
        return super().names | self.arena.names

    @cached_property
    def slugs(self) -> dict[str, str]:
        """What each vehicle and thing goes by outside the log. An extra keeps its id."""
        extras = {who: who for who, car in self.arena.cars.items() if car.extra}
        duellists = {id: duellist.slug for id, duellist in self.duellists.items()}
        return handles(self.arena) | extras | duellists

    def state(self) -> dict[str, Any]:
        arena, everything = self.arena, self.access.everything
        ruleset, rounds = self.rules.ruleset, words.in_rounds(self.rules)
        turn = arena.turn if self.under_way else self.last_round or arena.turn
        movers = arena.movers() if self.under_way else []
        moves = {car.who: (n, words.distance(far)) for n, (car, far) in enumerate(movers, 1)}
        cars = sorted(arena.cars.values(), key=lambda car: moves.get(car.who, (len(moves) + 1,)))
        unfielded = (who for who in self.played.scoreboard.entrants if who not in arena.cars)
        return {
            "version": self.history.version,
            "under_way": self.under_way,
            "dropped": self.fight.dropped,
            "turn": turn,
            "phase": arena.phase,
            "ruleset": ruleset.name,
            "dice_system": ruleset.dice,
            "rounds": rounds,
            "conditions": "" if rounds else words.conditions(arena.conditions),
            "vehicles": [self._car(car, *moves.get(car.who, (None, ""))) for car in cars],
            "scenario": staged(self.scenario, arena, self.under_way),
            "unfielded": list(map(self._who, unfielded)),
            "incoming": [
                words.landing(hit, self.names) for hit in arena.damage_due() if everything
            ],
            "automatics": [
                f"{self.names[car.who]}'s {weapon.name}"
                for car in (arena.present() if everything and arena.phase == PHASES else ())
                for _, weapon in car.automatics_due()
                if not weapon.drops
            ],
            "pending": self._pending() if everything and self.under_way else None,
            "flagged": self.differences(self.fight.doubts) if everything else [],
        }

    @cached_property
    def moments(self) -> list[FightMoment]:
        """The entries that this viewer knows of, in order."""
        found, clock = [], (1, 1)
        for entry, event in self.fight.entries.items():
            if not self._is_unseen(event):
                found.append(FightMoment(entry, *clock))
            if isinstance(event, ActionTaken) and not self.fight.is_void(entry):
                clock = event.clock or clock
        return found

    @property
    def eventful(self) -> list[FightMoment]:
        """Less the phases that ended with nothing to tell. The last is kept, to be undone."""
        return [m for m in self.moments if m.entry >= self._last or not self._is_quiet(m.entry)]

    def log(self, moments: Iterable[FightMoment]) -> list[dict[str, Any]]:
        doubts = {one.entry: one.why for one in self.fight.doubts if self.access.everything}
        return [
            {
                **moment._asdict(),
                **self._told(moment.entry),
                "undone": self.fight.is_void(moment.entry),
                "undoable": self._is_undoable(moment.entry),
                "doubt": doubts.get(moment.entry, ""),
            }
            for moment in moments
        ]

    def differences(self, found: Iterable[AuditDifference]) -> list[dict[str, Any]]:
        whys = {one.entry: one.why for one in found}
        listed = self.log(one for one in self.moments if one.entry in whys) if whys else []
        return [row | {"doubt": whys[row["entry"]]} for row in listed]

    @cached_property
    def _last(self) -> int:
        return next((at for at in reversed(self.fight.entries) if not self.fight.is_void(at)), 0)

    def _is_quiet(self, entry: int) -> bool:
        event = self.fight.entries[entry]
        if not (isinstance(event, ActionTaken) and event.clock):
            return False
        return not (event.plays or any(map(self._sees, event.notes)))

    def _is_undoable(self, entry: int) -> bool:
        event = self.fight.entries[entry]
        if not (self.access.everything and self.under_way and isinstance(event, ActionTaken)):
            return False
        return entry == self._last if event.clock else not self.fight.is_void(entry)

    def _sees(self, note: Note) -> bool:
        return not note.secret or note.who in self.access

    def _sees_roll(self, roll: Roll) -> bool:
        """What is nobody's has no skills to give away, until a duellist is at its wheel."""
        who = roll.ask.who
        if car := self.arena.cars.get(who):
            who = self.arena.seated(car.rider_seat) or who
        return who in self.access or who in self.arena.names

    def _who(self, who: str) -> dict[str, str]:
        return {"duellist": self.slugs[who], "name": self.names[who]}

    def _car(self, car: Car, order: int | None, distance: str) -> dict[str, Any]:
        entrant, inside = self.played.scoreboard.entrants.get(car.who), car.who in self.access
        signs = words.signs(car)
        if mount := self.arena.seated(car.riding_seat):
            signs.append(f"Duellist is on {words.mentioned(mount, self.names)}")
        if len(car.aboard) + bool(mount) < len(car.vehicle.crew):
            signs.append("Nobody aboard" if car.extra else "Crew on foot")
        signs += ["Cannot move"] * bool(car.extra and car.aboard and car.immobile)
        rider = self.arena.seated(car.rider_seat)
        named = car.vehicle if inside else None
        acting = inside and self.under_way and car.in_arena
        return {
            **self._who(car.who),
            "kind": car.vehicle.kind.value,
            "entered": car.started,
            "left": car.has_left,
            "speed": car.speed,
            "reverse": car.in_reverse,
            "handling": car.handling_status,
            "signs": signs,
            "order": order,
            "moves": distance,
            "condition": story.condition(entrant) if entrant and not entrant.running else "",
            "crash": car.next_crash.name if car.next_crash else "",
            "may": openings(self.arena, car) if acting else None,
            "extra": car.extra.kind if car.extra else "",
            "rider": self._who(rider) if rider else None,
            "worn": inside and any(car.stored(f) < full for f, full in whole(car.vehicle).items()),
            "vehicle": named,
            "figures": dict(car.figures) if inside else None,
            "defense": car.defense if inside and isinstance(car, BookCar) else None,
            "timers": list(self._timers(car)) if inside else [],
        }

    def _timers(self, car: Car) -> Iterator[str]:
        for mine in limpets.ticking(car):
            yield words.timer(mine.due_tick, self.names.get(self.arena.seated(mine.target_seat)))

    def _pending(self) -> dict[str, Any] | None:
        if not ((pending := self.fight.pending) and pending.action):
            return None
        ask = deciding.owed(self.history.state)
        return {
            "text": words.deed(pending.action, self.names, self.arena),
            "rolls": list(map(self._roll, pending.rolls)),
            "owed": ask
            and {
                **self._who(ask.who),
                "kind": ask.kind,
                "dice": ask.dice,
                "sides": ask.sides,
                "why": ask.why,
                "needed": ask.needed,
                "at_most": ask.at_most,
                "each": ask.each,
                "options": list(ask.options),
                "verdicts": list(words.verdicts(ask)) if ask.is_check else [],
                "chance": round(float(ask.chance), 3) if ask.is_check else None,
            },
        }

    def _is_unseen(self, event: VehicleFielded | ActionTaken) -> bool:
        if isinstance(event, VehicleFielded) or not isinstance(event.action, _UNSEEN):
            return False
        return event.action.who not in self.access and not event.plays

    def _told(self, entry: int) -> dict[str, Any]:
        event = self.fight.entries[entry]
        if isinstance(event, VehicleFielded):
            vehicle, who = event.vehicle, event.duellist
            what = vehicle.name if who in self.access else words.a_kind(vehicle)
            return {
                "text": f"{self.names[who]} fields {what}.",
                "do": "field",
                "note": "",
                "name": self.names[who],
                "stated": False,
                "rolls": [],
                "notes": [],
                "plays": [],
            }
        action, rolls = event.action, event.rolls
        by_hand = isinstance(action, actions.State | actions.Board)
        private = isinstance(action, actions.State) and action.who not in self.access
        return {
            "text": words.deed(action, self.names, self.arena),
            "do": actions.tag_of(action),
            "name": self.names.get(getattr(action, "who", ""), ""),
            "note": "" if private else getattr(action, "note", ""),
            "stated": by_hand or any(roll.answer.source is Source.STATED for roll in rolls),
            "rolls": [self._roll(roll) for roll in rolls if self._sees_roll(roll)],
            "notes": [self._note(note) for note in event.notes if self._sees(note)],
            "plays": list(self._plays(entry)),
        }

    def _note(self, note: Note) -> dict[str, Any]:
        text = note.text
        if text.startswith("By hand"):
            text = words.by_hand(text, self.arena.cars[note.who])
        return {
            "name": self.names[note.who],
            "text": text,
            "flag": note.flag,
            "void": self.fight.is_void(note.cause),
        }

    def _roll(self, roll: Roll) -> dict[str, Any]:
        return {
            "name": self.names[roll.ask.who],
            "why": roll.ask.why,
            "total": roll.answer.total,
            "dice": list(roll.answer.faces),
            "outcome": words.outcome(roll),
            "source": roll.answer.source.value,
        }

    def _plays(self, entry: int) -> Iterator[dict[str, Any]]:
        """As they now stand. A shot is told by its note, unless a ruling has changed it."""
        for at, made in self.fight.plays_of(entry).items():
            standing = self.played.plays.get(at)
            play = standing.play if standing else made
            if not (standing and play == made and play.kind in ("shot", "hit")):
                text = story.sentence(self.played.scoreboard, play, self.names)
                yield {"entry": at, "text": text, "void": not standing}
