"""Rulings on one play of a duel."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from rules_engine.core.declaring import Label
from rules_engine.core.errors import Refused
from rules_engine.core.figures import signed
from rules_engine.duel.docket.effects import ChangePlay, Effect, InsertPlay
from rules_engine.duel.docket.filed import DuellistId, DuellistIds
from rules_engine.duel.play import Play, is_a_kill, killer_in, kind_of, reassigned
from rules_engine.duel.rulings.case import Case, Level
from rules_engine.duel.rulings.ruling import Button, InputMark, Ruling, Wording
from rules_engine.duel.scale import Removal
from rules_engine.duel.scoring.checks import check_possible, clean_play
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.scoring.timeline import PlaySlot


class _QuotesPlay(Ruling, frozen=True, kw_only=True):
    # The play that was ruled on, as it then stood.
    was: Play | None = None


class OnPlay(_QuotesPlay, frozen=True):
    """A subclass writes `is_offered_on` and `checked_on`, which are given the play's slot."""

    LEVELS = (Level.DUEL,)
    ALLOWED_ON_VOID_PLAY: ClassVar[bool] = False

    entry: Annotated[int, Label("Play"), InputMark.ENTRY, "From the duel's timeline."]

    @classmethod
    def is_offered_on(cls, case: Case, slot: PlaySlot) -> bool:
        return True

    @classmethod
    def suggested(cls, play: Play) -> Mapping[str, object]:
        """What the desk's form starts with, by input."""
        return {}

    def checked_on(self, case: Case, slot: PlaySlot) -> Self:
        return self

    def checked(self, case: Case) -> Self:
        slot = next((one for one in case.played.timeline() if one.entry == self.entry), None)
        if slot is None:
            raise Refused("The duel has no such play.", "entry")
        if slot.void and not self.ALLOWED_ON_VOID_PLAY:
            raise Refused("That play is already void.", "entry")
        return replace(self.checked_on(case, slot), was=slot.play)

    def also_named(self) -> Iterable[str]:
        return self.was.parties if self.was else ()

    @property
    def old_play(self) -> Play:
        assert self.was, "A draft has yet to be given its play."
        return self.was


class PlayLetStand(OnPlay, frozen=True):
    TYPE = "ruling.play_let_stand"
    BUTTON = Button(
        "let-stand",
        "Let it stand",
        "The play counts as it is, and its flag is cleared.",
        position=10,
    )

    # The play was flagged as impossible, and stands all the same.
    senseless: bool = False
    # The play was flagged as grounds for disqualification.
    pardons: bool = False

    @classmethod
    def is_offered_on(cls, case: Case, slot: PlaySlot) -> bool:
        return bool(case.told[slot.entry].doubt)

    def checked_on(self, case: Case, slot: PlaySlot) -> Self:
        told = case.told[slot.entry]
        if not told.doubt:
            raise Refused("That play is not flagged.", "entry")
        return replace(self, senseless=told.is_senseless, pardons=told.is_referred)

    def effects(self) -> Iterator[Effect]:
        if self.pardons:
            yield ChangePlay(self.entry, rewrite=_pardoned)
        else:
            yield ChangePlay(self.entry, excuses=self.senseless)

    def in_words(self, wording: Wording) -> str:
        return f"The play {wording.quoted(self.old_play)}{_stamp(self.old_play)} stands"


class RemovalOverturned(OnPlay, frozen=True):
    TYPE = "ruling.removal_overturned"
    BUTTON = Button(
        "overturn-removal",
        "Overturn the removal",
        "The play stands with its points, but disqualifies nobody and costs no prestige.",
        position=20,
    )

    @classmethod
    def is_offered_on(cls, case: Case, slot: PlaySlot) -> bool:
        return case.told[slot.entry].outcome.removal in (Removal.DUEL, Removal.CHAMPIONSHIP)

    def checked_on(self, case: Case, slot: PlaySlot) -> Self:
        if not case.told[slot.entry].outcome.removal:
            raise Refused("That play removes nobody.", "entry")
        return self

    def effects(self) -> Iterator[Effect]:
        yield ChangePlay(self.entry, rewrite=_pardoned)

    def in_words(self, wording: Wording) -> str:
        play = f"{wording.quoted(self.old_play)}{_stamp(self.old_play)}"
        return f"The play {play} stands, but removes nobody"


class PlayVoided(OnPlay, frozen=True):
    TYPE = "ruling.play_voided"
    BUTTON = Button(
        "void-play",
        "Void",
        "The play never happened. Later plays stand, and are flagged if they need it.",
        position=30,
    )

    def checked_on(self, case: Case, slot: PlaySlot) -> Self:
        if slot.play.kind == "enter":
            case.played.require_unmentioned(slot.entry)
        return self

    def effects(self) -> Iterator[Effect]:
        yield ChangePlay(self.entry, voids=True)

    def in_words(self, wording: Wording) -> str:
        return f"The play {wording.quoted(self.old_play)}{_stamp(self.old_play)} is void"


class KillReassigned(OnPlay, frozen=True):
    """With no duellist, it is nobody's kill."""

    TYPE = "ruling.kill_reassigned"
    BUTTON = Button(
        "reassign",
        "Reassign the kill",
        "The victim's loss stays. The credit for it goes to someone else, or to nobody.",
        position=50,
    )

    duellist: Annotated[DuellistId, Label("The kill goes to")] = ""
    shared_with: Annotated[DuellistIds, Label("Credit is shared with")] = ()

    @property
    def subject(self) -> str:
        return self.duellist

    @classmethod
    def is_offered_on(cls, case: Case, slot: PlaySlot) -> bool:
        return is_a_kill(slot.play)

    @classmethod
    def suggested(cls, play: Play) -> Mapping[str, object]:
        return {"duellist": killer_in(play), "shared_with": play.shared_with}

    def checked_on(self, case: Case, slot: PlaySlot) -> Self:
        if not is_a_kill(slot.play):
            raise Refused("That play is not a kill.", "entry")
        if not self.duellist and kind_of(slot.play).kills_bystander:
            raise Refused("If nobody killed them, void the play.", "duellist")
        if self.shared_with and not self.duellist:
            raise Refused("Nobody's kill cannot be shared.", "shared_with")
        _replacement(case, slot, self._reassigned(slot.play))
        return self

    def effects(self) -> Iterator[Effect]:
        yield ChangePlay(self.entry, rewrite=self._reassigned)

    def in_words(self, wording: Wording) -> str:
        old, new = self.old_play, self._reassigned(self.old_play)
        return f"The kill is reassigned: {wording.quoted(old)} becomes {wording.quoted(new)}"

    def _reassigned(self, play: Play) -> Play:
        return reassigned(play, self.duellist, self.shared_with)


class WithNewPlay(OnPlay, frozen=True):
    """A ruling in which the official writes out a play."""

    play: Annotated[Play, Label("Play")]

    def also_named(self) -> Iterable[str]:
        return [*self.play.parties, *super().also_named()]


class PlayAmended(WithNewPlay, frozen=True):
    TYPE = "ruling.play_amended"
    BUTTON = Button(
        "amend",
        "Amend",
        "The play below takes this one's place, and the duel is scored again from there.",
        position=40,
    )

    @classmethod
    def is_offered_on(cls, case: Case, slot: PlaySlot) -> bool:
        return slot.play.kind != "enter"

    @classmethod
    def suggested(cls, play: Play) -> Mapping[str, object]:
        return {"play": play}

    def checked_on(self, case: Case, slot: PlaySlot) -> Self:
        return replace(self, play=_replacement(case, slot, self.play))

    def effects(self) -> Iterator[Effect]:
        yield ChangePlay(self.entry, rewrite=lambda _: self.play)

    def in_words(self, wording: Wording) -> str:
        old, new = self.old_play, self.play
        worth = f" ({signed(new.amount)})" if new.kind == "award" else ""
        stamp = _stamp(new) if _stamp(new) != _stamp(old) else ""
        return f"The play {wording.quoted(old)} is amended to {wording.quoted(new)}{worth}{stamp}"


class PlayInserted(WithNewPlay, frozen=True):
    """It goes straight after `entry`, and is itself known by this event's version."""

    TYPE = "ruling.play_inserted"
    BUTTON = Button(
        "insert",
        "Insert a play after",
        "The play below goes in after this one, and the duel is scored again from there.",
        position=60,
    )
    ALLOWED_ON_VOID_PLAY = True

    @classmethod
    def suggested(cls, play: Play) -> Mapping[str, object]:
        return {"play": Play("", "", turn=play.turn, phase=play.phase)}

    def checked_on(self, case: Case, slot: PlaySlot) -> Self:
        scoreboard = _scoreboard_before(case, slot)
        if not slot.void:
            scoreboard.apply(slot.play)
        return replace(self, play=_possible(scoreboard, self.play))

    def effects(self) -> Iterator[Effect]:
        yield InsertPlay(self.entry, self.play)

    def in_words(self, wording: Wording) -> str:
        new, old = wording.quoted(self.play), wording.quoted(self.old_play)
        return f"The play {new} is inserted after {old}"


def _scoreboard_before(case: Case, slot: PlaySlot) -> Scoreboard:
    scoreboard = case.played.new_scoreboard()
    for earlier in case.played.timeline():
        if earlier.entry == slot.entry:
            break
        if not earlier.void:
            scoreboard.apply(earlier.play)
    return scoreboard


def _possible(scoreboard: Scoreboard, play: Play) -> Play:
    play = clean_play(scoreboard, play)
    if play.kind == "enter":
        raise Refused("To enter a duellist, reopen the duel.", "play")
    check_possible(scoreboard, play)
    return play


def _replacement(case: Case, slot: PlaySlot, new: Play) -> Play:
    """The new play in its stored spelling, if it can take the place of the one in the slot."""
    if slot.play.kind == "enter":
        raise Refused("An entry into the duel can be voided, but not amended.", "entry")
    new = _possible(_scoreboard_before(case, slot), new)
    if new == slot.play:
        raise Refused("That is the play as it already stands.")
    return new


def _pardoned(play: Play) -> Play:
    return replace(play, pardoned=True)


def _stamp(play: Play) -> str:
    if not play.turn:
        return ""
    if not play.phase:
        return f" (turn {play.turn})"
    return f" (turn {play.turn}, phase {play.phase})"
