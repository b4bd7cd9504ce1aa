"""In the lines given to these, `duellist` is a name as written on a sheet: see `NameBook`."""

from collections.abc import Sequence

from duellists.clubs.projection import CLUB
from duellists.clubs.roles import require
from duellists.models.clubs import Duty
from eventlog import store
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.championship.stream import ChampionshipFrozen
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_key
from rules_engine.duel import stream
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import DuelState, Heading
from tournaments.duels.repeats import UNASKED, RepeatAnswer, refuse_repeat
from tournaments.duels.sheet_decider import SheetDecider
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.sponsors.planned import streams_to_lock


@operation
def record_duel(
    writer: Writer,
    *,
    club: str,
    championship: str | None,
    heading: Heading,
    lines: Sequence[SheetLine],
    repeat: RepeatAnswer = UNASKED,
) -> str:
    decider = new_duel_decider(writer, club, championship)
    duel = decider.record(heading, lines)
    require_unrecorded(writer, decider, duel.state, repeat)
    writer.save(*decider.finish())
    return duel.id


@operation
def correct_duel(
    writer: Writer,
    *,
    duel: str,
    heading: Heading,
    lines: Sequence[SheetLine],
    version: int | None = None,
) -> str:
    history = locked_duel(writer, duel, Duty.ORGANIZE, version)
    decider = decider_of(writer, history)
    heading = decider.heading(heading)
    refuse_taken_name(history.state.championship, heading, but=duel)
    decider.correct(history, heading, lines)
    writer.save(*decider.finish())
    return duel


@operation
def remove_duel(writer: Writer, *, slug: str, version: int | None = None) -> str:
    """For a duel entered by mistake. Its events stay in the log.

    It takes the slug so that a retry, which can no longer look the duel up, gets its first answer.
    """
    duel = Duel.objects.filter(slug=slug).values_list("id", flat=True).first() or ""
    history = locked_duel(writer, duel, Duty.ORGANIZE, version)
    writer.save(history.add(stream.remove(history.state)))
    return history.id


def new_duel_decider(writer: Writer, club: str, championship: str | None) -> SheetDecider:
    writer.lock(*streams_to_lock(writer, championship), shared=_parent(championship), register=True)
    require(writer.caller, Duty.SCORE, club)
    writer.load(CLUB, club)
    parent = writer.load(CHAMPIONSHIP, championship) if championship else None
    if parent and parent.state.club != club:
        raise Refused("That championship is another club's.", "championship")
    return SheetDecider(club, parent)


def require_unrecorded(
    writer: Writer, decider: SheetDecider, new: DuelState, answer: RepeatAnswer
) -> None:
    """Nobody is told to change a name until it is clear that theirs is another duel."""
    namesake = name_holder(new.championship, new.heading)
    refuse_repeat(decider, new, writer.caller.id, answer, namesake)
    if namesake:
        refuse_taken_name(new.championship, new.heading)


def decider_of(writer: Writer, duel: History[DuelState]) -> SheetDecider:
    championship = duel.state.championship
    return SheetDecider(
        duel.state.club, writer.load(CHAMPIONSHIP, championship) if championship else None
    )


def locked_duel(
    writer: Writer, duel: str, duty: Duty | None, version: int | None = None, register: bool = True
) -> History[DuelState]:
    """With no `duty`, the caller must check the right itself, and may change only an open duel."""
    writer.lock(DUEL.stream(duel), shared=parent_lock(duel), register=register)
    history = writer.load(DUEL, duel, version)
    if duty:
        require(writer.caller, duty, history.state.club)
        if Championship.objects.filter(
            id=history.state.championship, closed__isnull=False
        ).exists():
            raise ChampionshipFrozen
    return history


def parent_lock(duel: str) -> list[str]:
    found = Duel.objects.filter(id=duel).order_by().values_list("championship", flat=True)
    return _parent(next(iter(found), None))


def _parent(championship: str | None) -> list[str]:
    return [CHAMPIONSHIP.stream(championship)] if championship else []


def refuse_taken_name(championship: str | None, heading: Heading, but: str = "") -> None:
    """`but` is the duel that is being corrected."""
    if not (holder := name_holder(championship, heading, but)):
        return
    if stream.on_other_days(holder.heading, heading):
        advice = "A drawn heat or a final is one duel, whatever its date."
    elif heading.played_on and not holder.played_on:
        advice = "If this is another duel, rename it, or give that one its date first."
    else:
        advice = "If this is another duel, give it a name or a date of its own."
    raise Refused(f"This round already has a duel of that name. {advice}", "duel")


def name_holder(championship: str | None, heading: Heading, but: str = "") -> Duel | None:
    """The stored duel from which one with this heading could not be told apart."""
    if not championship:
        return None
    identity = stream.identity(stream.clean_heading(heading))
    namesakes = list(Duel.objects.filter(championship=championship, identity=identity))
    # An import may have put a dated duel beside an undated one. Either can still be corrected.
    if any(duel.id == but and duel.played_on == heading.played_on for duel in namesakes):
        return None
    others = [duel for duel in namesakes if duel.id != but]
    if others and not _is_fixed(championship, heading):
        others = [duel for duel in others if not stream.on_other_days(duel.heading, heading)]
    return others[0] if others else None


def _is_fixed(championship: str, heading: Heading) -> bool:
    proceedings = store.load(CHAMPIONSHIP, championship).state.proceedings
    return round_key(heading.round) in proceedings.fixed_rounds()
