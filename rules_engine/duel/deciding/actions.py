"""What may be done to a duel at full depth."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, in_range
from rules_engine.core.text import clean_text
from rules_engine.duel.arena.actions import Action, Special, Start
from rules_engine.duel.arena.events import (
    ActionPending,
    ActionTaken,
    DepthDropped,
    StageSet,
    VehicleFielded,
)
from rules_engine.duel.arena.fight import Fight
from rules_engine.duel.arena.outcomes import Loss
from rules_engine.duel.arena.registry import AnyAction
from rules_engine.duel.arena.resolving import resolve
from rules_engine.duel.deciding import plays, plays_at_full_depth
from rules_engine.duel.dice import Answer, Ask, Dice, Owed, Roller
from rules_engine.duel.play import FIREPOWER, MOBILITY
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.scoring.checks import check_possible
from rules_engine.duel.scoring.events import (
    ClockSet,
    PlayRecorded,
    PlayUndone,
    Scoring,
    SwitchesSet,
)
from rules_engine.duel.staging import Staging
from rules_engine.duel.stream import DuelState
from rules_engine.duel.variants.rules import rules_of
from rules_engine.duel.variants.ruleset import Ruleset, RulesetChosen, clean_ruleset
from rules_engine.vehicles.vehicle import Vehicle


def choose_ruleset(duel: DuelState, ruleset: Ruleset) -> list[Event]:
    _open(duel)
    if (ruleset := clean_ruleset(ruleset)) == duel.ruleset:
        return []
    if duel.fight:
        raise Refused("A vehicle has been fielded, so this duel keeps its ruleset.", "ruleset")
    return [RulesetChosen(ruleset)]


def field_vehicle(duel: DuelState, duellist: str, vehicle: Vehicle) -> list[Event]:
    """The first one takes the duel to full depth, where every shot is counted."""
    plays_at_full_depth.require_clock_at_start(duel)
    played = _open(duel)
    if duellist not in played.scoreboard.entrants:
        raise Refused("That duellist has not entered this duel.", "duellist")
    if duel.fight and (car := _fight(duel).arena.cars.get(duellist)) and car.started:
        raise Refused("That duellist's vehicle is already in the arena.", "duellist")
    if duel.fight and duel.fight.pending:
        raise Refused("A roll is owed first.")
    rules_of(duel.ruleset).admit(vehicle)
    staging, entrants = staging_of(duel), len(played.scoreboard.entrants)
    (scenario := scenario_of(staging)).admit(vehicle)
    stage = []
    if staging and not duel.fight:
        extras = tuple(scenario.extras(entrants))
        driven = {extra.feature for extra in extras}
        things = tuple(one for one in scenario.features(entrants) if one not in driven)
        stage = [StageSet(staging, things, extras)]
    counting = replace(played.switches, counts_shots=True)
    switched = [SwitchesSet(counting)] if counting != played.switches else []
    return [
        *switched,
        *stage,
        VehicleFielded(duellist, vehicle),
    ]


def staging_of(duel: DuelState) -> Staging | None:
    """A scenario's mechanics need a map, so a gamebook duel has only its plays."""
    if duel.fight:
        return duel.fight.empty.staging
    on_a_map = rules_of(duel.ruleset).dice.game == "map"
    return duel.played.scale.staging if duel.played and on_a_map else None


def act(
    duel: DuelState, action: Action, answers: Sequence[Answer] = (), roller: Roller | None = None
) -> list[Event]:
    """If the answers and the roller do not see it through, it is left pending."""
    if _fight(duel).pending:
        raise Refused("A roll is owed first. Make it, state its outcome, or drop the action.")
    return _resolved(duel, _clean(action), answers, roller)


def answer(duel: DuelState, answers: Sequence[Answer], roller: Roller | None = None) -> list[Event]:
    if not ((pending := _fight(duel).pending) and pending.action):
        raise Refused("No roll is owed.", "rolls")
    if not (answers or roller):
        raise Refused("Give the roll that is owed.", "rolls")
    return _resolved(duel, pending.action, [*(r.answer for r in pending.rolls), *answers], roller)


def owed(duel: DuelState) -> Ask | None:
    """The next roll of the pending action. What follows it depends on how it falls."""
    if not (duel.fight and (pending := duel.fight.pending) and pending.action):
        return None
    try:
        dice = Dice(roll.answer for roll in pending.rolls)
        resolve(duel.fight.arena, duel.fight.scenario, pending.action, dice, 0)
    except Owed as waiting:
        return waiting.ask
    except Refused:
        # It was begun under an earlier release's rules, and can only be dropped.
        return None
    return None


def drop_action(duel: DuelState) -> list[Event]:
    return [ActionPending()] if _fight(duel).pending else []


def drop_depth(duel: DuelState) -> list[Event]:
    if _fight(duel).arena.damage_due():
        raise Refused("Damage has yet to land. End the phase or round first.")
    return [DepthDropped()]


def undo(duel: DuelState, entry: int) -> list[Event]:
    """An action goes with its plays. Later ones stand, and are flagged if they no longer follow."""
    fight = _fight(duel)
    if not isinstance(event := fight.entries.get(entry), ActionTaken):
        raise Refused("There is no such action to undo.", "entry")
    if fight.is_void(entry):
        return []
    later = [taken for _, taken in fight.standing(after=entry)]
    if event.clock and later:
        raise Refused("Undo what was done after the end of that phase first.", "entry")
    if isinstance(event.action, Start) and any(_involves(one, event.action.who) for one in later):
        raise Refused("Undo what has happened to that vehicle since it entered first.", "entry")
    events = [
        undone for at in fight.plays_of(entry) for undone in plays.take_back(fight.played, at)
    ]
    events.append(PlayUndone(entry))
    if event.clock:
        events.append(ClockSet(*fight.clock_before(entry)))
    return events


def _resolved(
    duel: DuelState, action: Action, answers: Sequence[Answer], roller: Roller | None
) -> list[Event]:
    fight, dice = _fight(duel), Dice(answers, roller)
    try:
        taken = resolve(
            fight.arena, fight.scenario, action, dice, duel.entries + 1, _scored(fight.played)
        )
    except Owed:
        return [ActionPending(action, tuple(dice.rolls))]
    if isinstance(action, Special):
        for play in taken.plays:
            check_possible(fight.played.scoreboard, play)
    clock = [ClockSet(*taken.clock)] if taken.clock else []
    return [taken, *map(PlayRecorded, taken.plays), *clock]


def _scored(played: Scoring) -> set[Loss]:
    """A scorer may have tapped a loss before the engine came to it."""
    return {
        (who, what)
        for who, entrant in played.scoreboard.entrants.items()
        for what, lost in (
            ("mobility", MOBILITY not in entrant.halves),
            ("firepower", FIREPOWER not in entrant.halves),
            ("life", entrant.dead),
            ("exit", entrant.exited),
            ("place", entrant.removed),
        )
        if lost
    }


def _involves(taken: ActionTaken, who: str) -> bool:
    changed = any(change.who == who for change in taken.changes)
    return (
        changed
        or any(who in play.parties for play in taken.plays)
        or any(hit.target == who for hit in taken.hits)
    )


def _clean(action: Action) -> Action:
    clean = in_range(action, AnyAction, "That action")
    if note := getattr(clean, "note", ""):
        return replace(clean, note=clean_text(note, "note", required=False))
    return clean


def _open(duel: DuelState) -> Scoring:
    if not duel.played:
        raise Refused("This duel was recorded as a sheet.")
    if not duel.is_open:
        raise plays.Closed
    return duel.played


def _fight(duel: DuelState) -> Fight:
    _open(duel)
    if not duel.fight:
        raise Refused("No vehicle has been fielded in this duel.")
    if duel.fight.dropped:
        raise Refused("This duel has dropped to the plays depth.")
    return duel.fight
