"""Takes back what a command did besides its duels. Whatever has been set by hand since stays.

Each function adds its events to the change's history, and yields a sentence for each thing it did.
"""

from collections.abc import Collection, Iterator

from rules_engine.careers.characters import Character, TotalsOpened
from rules_engine.championship.programmes import proceedings
from rules_engine.championship.programmes.proceedings import Proceedings
from rules_engine.championship.stream import ChampionshipState, restate
from rules_engine.championship.tables.rule import in_words
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_key, round_title
from rules_engine.core.text import counted
from rules_engine.people import clubs, duellists, sponsors
from tournaments.imports.undoing.footprints import Footprint
from tournaments.results.models.duels import Duel


def championship_back(
    footprint: Footprint[ChampionshipState], going: Collection[str]
) -> Iterator[str]:
    """One that the import made, and that stays, keeps the rule and rounds that it was made with."""
    history, then = footprint.history, footprint.after.proceedings
    before = Proceedings() if footprint.brought else footprint.before.proceedings
    yield from _discard_draws(footprint, before, going)
    if not footprint.brought:
        yield from _rule_back(footprint)
        yield from _programme_back(footprint)
    now = history.state.proceedings
    seated = now.named_in_rounds()
    brought = [who for who in then.entries if who not in before.entries and who not in seated]
    if leaving := [who for who in brought if now.entries.get(who) == then.entries[who]]:
        history.add(map(proceedings.EntryUndone, leaving))
        yield f"The list of entrants loses {counted(len(leaving), 'name')}."
    yield from _enter_again(footprint, before)
    yield from _draw_again(footprint, before)


def _rule_back(footprint: Footprint[ChampionshipState]) -> Iterator[str]:
    history, old = footprint.history, footprint.before.rule
    if old == footprint.after.rule:
        return
    if history.state.rule == footprint.after.rule:
        history.add(restate(history.state, old))
        yield " ".join(["The table rule goes back to this.", *in_words(old)])
    else:
        yield "The table rule stays as it is, since it has been changed again."


def _programme_back(footprint: Footprint[ChampionshipState]) -> Iterator[str]:
    old, new = footprint.before.proceedings.programme, footprint.after.proceedings.programme
    now = footprint.history.state.proceedings
    if old == new:
        return
    if now.programme == new and not now.draws:
        footprint.history.add([proceedings.ProgrammeSet(old)])
        yield "The programme's rounds go back to what they were."
    else:
        yield "The programme stays as it is, since it has been changed or drawn from."


def _discard_draws(
    footprint: Footprint[ChampionshipState], before: Proceedings, going: Collection[str]
) -> Iterator[str]:
    history, now = footprint.history, footprint.history.state.proceedings
    for key, draw in footprint.after.proceedings.draws.items():
        if key in before.draws or key not in now.draws or now.draws[key].seed != draw.seed:
            continue
        duels = Duel.objects.filter(championship=history.id).values_list("id", "round", "name")
        for id, round, name in duels:
            if round_key(round) == key and id not in going:
                raise Refused(
                    f"“{name}” has been played from the draw that the import brought for "
                    f"{round_title(round)}. Remove or move that duel first."
                )
        history.add([proceedings.DrawDiscarded(key)])
        yield f"The draw for {_title(now, key)} goes."


def _enter_again(footprint: Footprint[ChampionshipState], before: Proceedings) -> Iterator[str]:
    now = footprint.history.state.proceedings
    undone = {event.duellist for event in footprint.of_type(proceedings.EntryUndone)}
    returning = [who for who in before.entries if who in undone and who not in now.entries]
    for who in returning:
        entry = before.entries[who]
        withdrawal = [proceedings.Withdrew(who, entry.no_show)] if entry.withdrawn else []
        footprint.history.add([proceedings.Entered(who, entry.waiting), *withdrawal])
    if returning:
        yield f"The list of entrants regains {counted(len(returning), 'name')}."


def _draw_again(footprint: Footprint[ChampionshipState], before: Proceedings) -> Iterator[str]:
    now = footprint.history.state.proceedings
    for key in (event.round for event in footprint.of_type(proceedings.DrawDiscarded)):
        if key in now.draws or key not in {stage.key for stage in now.programme.stages}:
            raise Refused(
                f"{_title(before, key)} has been drawn again, or taken out of the programme, "
                "so the import's own draw cannot come back."
            )
        draw = before.draws[key]
        drawn = proceedings.RoundDrawn(key, draw.seed, draw.method, draw.heats)
        footprint.history.add([drawn, proceedings.DrawPublished(key, draw.published)])
        yield f"The draw for {_title(now, key)} comes back."


def _title(running: Proceedings, key: str) -> str:
    return next((stage.title for stage in running.programme.stages if stage.key == key), key)


def kill_rule_back(footprint: Footprint[clubs.ClubState], going: Collection[str]) -> Iterator[str]:
    """Only while no other duel's kills would change."""
    club, old = footprint.history, footprint.before.counts_mobility_kills
    if not footprint.of_type(clubs.KillRuleSet) or club.state.counts_mobility_kills == old:
        return
    if all(id in going for id in Duel.objects.filter(club=club.id).values_list("id", flat=True)):
        club.add(clubs.set_kill_rule(club.state, old))
        yield f"The club {'again' if old else 'no longer'} counts a mobility kill as a kill."
    else:
        yield "The club's rule on mobility kills stays as it is, since it now has other duels."


def spellings_back(footprint: Footprint[duellists.DuellistState]) -> Iterator[str]:
    history = footprint.history
    who = history.state.shown_name
    for taught in footprint.of_type(duellists.SpellingRemembered):
        if events := duellists.forget_spelling(history.state, taught.club, taught.name):
            history.add(events)
            yield _spelling(taught.name, "no longer", who, bool(history.state.hidden))
    for lost in footprint.of_type(duellists.SpellingForgotten):
        if events := duellists.remember_spelling(history.state, lost.club, lost.name):
            history.add(events)
            yield _spelling(lost.name, "again", who, bool(history.state.hidden))


def _spelling(name: str, when: str, who: str, is_hidden: bool) -> str:
    """The spelling would tie a hidden duellist to a name."""
    return f"{'A spelling' if is_hidden else f'“{name}”'} is {when} read as {who}."


def backings_back(footprint: Footprint[sponsors.SponsorState]) -> Iterator[str]:
    sponsor = footprint.history
    for given in footprint.of_type(sponsors.BackingGiven):
        sponsor.add(sponsors.withdraw(sponsor.state, given.target))
    for withdrawn in footprint.of_type(sponsors.BackingWithdrawn):
        old = footprint.before.backings[withdrawn.target]
        sponsor.add(sponsors.back(sponsor.state, old.kind, old.target, old.option))
    if sponsor.pending:
        verb = "goes" if footprint.of_type(sponsors.BackingGiven) else "comes back"
        yield f"{sponsor.state.name}'s backing of {counted(len(sponsor.pending), 'duel')} {verb}."


def totals_back(footprint: Footprint[Character]) -> bool:
    """False if they have been changed since."""
    if footprint.history.state.totals != footprint.after.totals:
        return False
    undoes = not footprint.of_type(TotalsOpened)[-1].undoes
    footprint.history.add([TotalsOpened(footprint.before.totals, undoes)])
    return True
