"""Scorers and up. A scoring pass is not enough, since whoever acts here sees every design.

`version` is the duel's as its user saw it. Duellists may be given by id, slug or name.
"""

import secrets
from collections.abc import Mapping, Sequence

from duellists.careers.skills import career_skills
from duellists.models.clubs import Duty
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Action
from rules_engine.duel.deciding import actions
from rules_engine.duel.dice import Answer
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.stream import DuelState
from rules_engine.vehicles.by_figures import GamebookCar, Rig, gamebook_car, rig
from rules_engine.vehicles.design import Design
from tournaments.duels.arena.characters import clean_skills, last_skills
from tournaments.duels.arena.parties import entrant_finder, with_ids
from tournaments.duels.operations import locked_duel
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Seals


@operation
def field_vehicle(
    writer: Writer,
    *,
    duel: str,
    duellist: str,
    design: Design | Rig | GamebookCar,
    skills: Mapping[str, int] | None = None,
    version: int | None = None,
) -> str:
    """A character drives with its career's skills, and anyone else at base level.

    Where a scenario has characters of its own, they have `skills`, or else those last used.
    """
    history = _locked(writer, duel, version)
    who = entrant_finder(history.state)(duellist, "duellist")
    scenario = scenario_of(actions.staging_of(history.state))
    if skills is not None and not scenario.own_characters:
        raise Refused("In this duel, a character drives with its career's skills.", "skills")
    if skills is not None:
        skills = clean_skills(skills.items())
    else:
        skills = last_skills(history, who) if scenario.own_characters else career_skills(who)
    if isinstance(design, GamebookCar):
        vehicle = gamebook_car(design)
    elif isinstance(design, Rig):
        vehicle = rig(design, skills)
    else:
        vehicle = scenario.outfit(design, skills)
    events = actions.field_vehicle(history.state, who, vehicle)
    writer.save(history.add(events))
    return duel


@operation
def act(
    writer: Writer,
    *,
    duel: str,
    action: Action,
    rolls: Sequence[Answer] = (),
    roll_rest: bool = False,
    version: int | None = None,
) -> str:
    history = _locked(writer, duel, version)
    action = with_ids(action, history.state)
    roller = _roll if roll_rest else None
    events = actions.act(history.state, action, rolls, roller)
    writer.save(history.add(events))
    return duel


@operation
def answer_rolls(
    writer: Writer,
    *,
    duel: str,
    rolls: Sequence[Answer] = (),
    roll_rest: bool = False,
    version: int | None = None,
) -> str:
    history = _locked(writer, duel, version)
    writer.save(history.add(actions.answer(history.state, rolls, _roll if roll_rest else None)))
    return duel


@operation
def drop_action(writer: Writer, *, duel: str, version: int | None = None) -> str:
    history = _locked(writer, duel, version)
    writer.save(history.add(actions.drop_action(history.state)))
    return duel


@operation
def undo_action(writer: Writer, *, duel: str, entry: int, version: int | None = None) -> str:
    history = _locked(writer, duel, version)
    writer.save(history.add(actions.undo(history.state, entry)))
    return duel


@operation
def drop_depth(writer: Writer, *, duel: str, version: int | None = None) -> str:
    history = _locked(writer, duel, version)
    writer.save(history.add(actions.drop_depth(history.state)))
    return duel


def _locked(writer: Writer, duel: str, version: int | None) -> History[DuelState]:
    history = locked_duel(writer, duel, Duty.SCORE, version, register=False)
    # Even a refusal can tell what a vehicle carries, or has lost.
    Seals(writer.caller).require_unsealed(SealedContest(history.state.championship, duel))
    return history


def _roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1
