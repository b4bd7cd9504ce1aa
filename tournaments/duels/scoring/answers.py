"""What `DuelView` answers with. They are dicts, so that a play pays for no serializer."""

from datetime import datetime
from typing import Annotated, TypedDict

from rules_engine.core.declaring import AsObject, as_answer
from rules_engine.duel.play import Target
from rules_engine.duel.scale import Removal
from rules_engine.duel.scoring.placing import Ending


@as_answer()
class ShownCredit(TypedDict):
    name: str
    points: str


class WordedPlay(TypedDict):
    turn: int | None
    phase: int | None
    when: Annotated[str, "Both in short: T3.1, or R3 in a gamebook duel."]
    text: str
    effect: Annotated[str, "Any removal or prestige, in words."]
    credits: list[ShownCredit]


@as_answer()
class ShownPlay(WordedPlay):
    entry: int
    tap: str
    play: str
    duellist: str
    target: str | None
    amount: str
    device: str
    method: str
    thing: Annotated[str, "The name of what it was done to, in a scenario."]
    doubt: Annotated[str, "Why a referee should look at it, if they should."]


@as_answer()
class SlotRuling(TypedDict):
    number: int
    kind: str
    in_force: bool


@as_answer("entry", "turn", "phase", "text", "was", "void", "effect", "credits", "doubt", "rulings")
class ShownSlot(TypedDict):
    entry: int
    turn: int | None
    phase: int | None
    when: str
    text: str
    credits: list[ShownCredit]
    effect: str
    void: bool
    doubt: str
    was: Annotated[str, "As it was recorded, if a ruling has changed it."]
    rulings: list[SlotRuling]


@as_answer()
class ThingState(TypedDict):
    name: str
    kind: str
    state: str
    alert: bool


@as_answer()
class LiveOutlook(TypedDict):
    reports: list[ThingState]
    due: Annotated[list[str], "In this phase."]


class LiveEntrant(TypedDict):
    id: str
    duellist: str
    name: str
    number: int
    team: str
    place: int | None
    status: str
    score: str
    place_points: str
    multiplier: str
    condition: str
    running: bool
    mobility: bool
    firepower: bool
    shots: int | None
    hits: int | None
    kills: int | None
    combatants_killed: int
    died: bool


class OfferedThing(TypedDict):
    thing: str
    name: str


class OfferedMethod(TypedDict):
    method: str
    label: str
    target: Target
    named: bool


class PlayButton(TypedDict):
    play: str
    label: str
    target: Target
    repeats: bool
    own: bool
    priced: bool
    removes: Removal
    things: list[OfferedThing]
    by_method: list[OfferedMethod]


@as_answer()
class ShownHeldTap(TypedDict):
    tap: str
    text: str
    arrived_at: datetime


@as_answer()
class HeldAtEnding(TypedDict):
    text: str
    if_counted: Annotated[str, "Who would win, if that would change."]


@as_answer()
class EndingNow(TypedDict):
    who_wins: str
    held: Annotated[list[HeldAtEnding], "Taps that wait for the referee."]
    if_all_counted: Annotated[str, "Who would win, if they change that only together."]


@as_answer()
class Live(TypedDict):
    name: str
    version: int
    closed: bool
    ending: Annotated[Ending | None, "How it ended, or now could."]
    ending_due: Annotated[str, "That in words, while the duel is open."]
    turn: int | None
    phase: int | None
    scale: str
    needs_turn: bool
    counts_shots: bool
    in_teams: bool
    entrants: Annotated[list[AsObject[LiveEntrant]], "Best first."]
    recent: list[ShownPlay]
    plays: Annotated[
        list[AsObject[PlayButton]],
        "Each has play, label, target, repeats, own, priced, removes, things and by_method.",
    ]
    methods: list[str]
    scenario: Annotated[str, "Its name, if the scale has one."]
    needs_phase: Annotated[bool, "Something here is timed by the phase."]
    outlook: LiveOutlook
