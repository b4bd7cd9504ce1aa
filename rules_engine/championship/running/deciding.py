"""Deciding the programme, the phase, the organizer's word at a cut, and what a duel may be."""

from collections.abc import Collection, Sequence

from rules_engine.championship.programmes import proceedings as events
from rules_engine.championship.programmes.advancement import Cut
from rules_engine.championship.programmes.cards import ChampionshipDuel, Heat, RoundCard
from rules_engine.championship.programmes.programme import Phase, Programme, clean_programme
from rules_engine.championship.running.flow import Flow
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.core.rounds import round_key
from rules_engine.core.text import clean_text, counted
from rules_engine.duel.stream import Heading


def set_programme(flow: Flow, programme: Programme) -> list[Event]:
    programme = clean_programme(programme)
    if programme == flow.proceedings.programme:
        return []
    used = [card.stage for card in flow.cards if card.draw or card.begun]
    keys = [stage.key for stage in programme.stages]
    for stage in used:
        if stage.key not in keys:
            raise Refused(f"{stage.title} has a draw or a duel, so it keeps its name and place.")
    if [stage.key for stage in used] != [key for key in keys if key in {s.key for s in used}]:
        raise Refused("Rounds that have been drawn or played keep their order.")
    joined = {entry.joins for entry in flow.proceedings.entries.values() if entry.joins}
    if not joined <= {stage.key for stage in programme.after_cuts()}:
        raise Refused("A duellist is seeded into a round that this changes. Unseed them first.")
    return [events.ProgrammeSet(programme)]


def set_phase(flow: Flow, phase: Phase) -> list[Event]:
    if phase is Phase.CLOSED:
        raise Refused("Closing is a step of its own.", "phase")
    if phase is Phase.DRAFT and (flow.played.duels or flow.played.championship.docket.rulings):
        raise Refused("This championship has duels or rulings, so it stays public.", "phase")
    return [] if phase is flow.proceedings.phase else [events.PhaseSet(phase)]


def break_tie(flow: Flow, card: RoundCard, ahead: Collection[str], reason: str) -> list[Event]:
    ahead = set(ahead)
    ties = [tie for tie in _closed_cut(flow, card, early=True).ties if ahead <= set(tie.among)]
    if not (ahead and ties):
        raise Refused("Choose from among those who are level at the cut.", "ahead")
    if len(ahead) < (tie := ties[0]).places:
        raise Refused(f"There are {counted(tie.places, 'place')} to fill.", "ahead")
    picked = tuple(who for who in tie.among if who in ahead)
    reason = clean_text(reason, "reason")
    return [events.TieBroken(card.stage.key, tie.among, tie.places, picked, reason)]


def overrule(flow: Flow, card: RoundCard, through: Sequence[str], reason: str) -> list[Event]:
    """Only the difference is kept, so that a later correction still reaches the rest."""
    cut, known = _closed_cut(flow, card), set(candidates(flow, card))
    if not through:
        raise Refused("Someone must go through.", "through")
    if not known.issuperset(through):
        raise Refused("Only an entrant who has not withdrawn can go through.", "through")
    if set(through) == set(cut.through) and not cut.ties:
        return []
    earlier = flow.proceedings.overrules.get(card.stage.key)
    tied = (*(earlier.tied if earlier else ()), *(who for tie in cut.ties for who in tie.among))
    listed = _before_alternates(cut, through, earlier)
    return [
        events.ListOverruled(
            card.stage.key,
            added=tuple(who for who in dict.fromkeys(listed) if who not in cut.earned),
            dropped=tuple(who for who in cut.earned if who not in listed),
            reason=clean_text(reason, "reason"),
            tied=tuple(dict.fromkeys(tied)),
        )
    ]


def _before_alternates(
    cut: Cut, through: Sequence[str], earlier: events.ListOverruled | None
) -> Sequence[str]:
    """To keep the alternates says nothing against those they replace, who may yet come back."""
    added, dropped = (earlier.added, earlier.dropped) if earlier else ((), ())
    called = {who for who, berth in cut.through.items() if berth.way == "alternate"}
    away = [who for who in cut.earned if who not in cut.through and who not in dropped]
    if cut.ties or len(away) != len(called) or not called.union(added).issubset(through):
        return through
    return [*away, *(who for who in through if who not in called)]


def candidates(flow: Flow, card: RoundCard) -> list[str]:
    """Those whom the organizer may put through."""
    championship = flow.played.championship
    gone = {*championship.proceedings.withdrawn(), *flow.played.disqualified()}
    ever = (who for one in flow.cards[: card.number] for who in one.seated())
    everyone = dict.fromkeys((*flow.due(card), *flow.proceedings.placed(), *ever))
    return [who for who in everyone if who not in gone or who in card.seated(begun=True)]


def claim_heat(cards: Sequence[RoundCard], heading: Heading, entrants: Collection[str]) -> None:
    """A heat's result must list those who were seated, and no others. It then has its duel."""
    card = next((card for card in cards if card.stage.key == round_key(heading.round)), None)
    for other in () if card else (one for one in cards if one.published):
        if (meant := other.heat_for(heading.name)) and set(entrants) == set(meant.seats):
            message = f"This is {meant.name} as drawn, so write its round as “{other.stage.name}”."
            raise Refused(message, "round")
    if not (card and card.draw):
        return
    if not card.published:
        raise Refused(f"The draw for {card.stage.title} is a draft. Publish it first.", "round")
    if (heat := card.heat_for(heading.name)) is None:
        raise Refused(
            f"{card.stage.title} has no unplayed heat called “{heading.name}”. "
            "Start from the round's page.",
            "duel",
        )
    if set(entrants) != set(heat.seats):
        raise Refused(
            f"These are not the {counted(len(heat.seats), 'duellist')} seated in {heat.name}. "
            "Change the seats on the round's page, or list an absentee as DNS."
        )
    heat.duel = ChampionshipDuel("", heading.name, heading.round, heading.played_on, [])


def keep_seats(
    before: Sequence[RoundCard],
    after: Sequence[RoundCard],
    duel: str,
    were: Collection[str],
    entrants: Collection[str],
) -> None:
    """A change to a duel may not take it further from its heat's seats, or into others' seats."""
    (old_card, old), (card, heat) = _heat_of(before, duel), _heat_of(after, duel)
    if not (card and card.draw and heat):
        return
    in_its_round = bool(old_card and old_card.number == card.number)
    if not (in_its_round or card.published):
        raise Refused(f"The draw for {card.stage.title} is a draft. Publish it first.", "round")
    if not heat.seats:
        if in_its_round:
            return
        raise Refused(f"{card.stage.title} has no unplayed heat called “{heat.name}”.", "duel")
    astray = set(heat.seats).symmetric_difference(entrants)
    if in_its_round and old and old.name == heat.name:
        astray -= set(heat.seats).symmetric_difference(were)
    if astray:
        raise Refused(
            f"These are not the {counted(len(heat.seats), 'duellist')} seated in {heat.name}. "
            "List an absentee as DNS. If others played, remove the duel, change the seats and "
            "record it again."
        )


def admit_latecomer(cards: Sequence[RoundCard], duel: str, profiles: Collection[str]) -> None:
    """A walk-in may join a live heat, but nobody fights twice in a round or gets round a cut."""
    card, heat = _heat_of(cards, duel)
    if not (card and heat and heat.seats) or set(profiles) & set(heat.seats):
        return
    for other in card.heats:
        if other is not heat and set(profiles) & set(other.entrants):
            raise Refused(f"This duellist is seated in {other.name}.", "duellist")
    if any(earlier.stage.cuts for earlier in cards[: card.number - 1]):
        message = (
            f"{card.stage.title} follows a cut, so only those seated in {heat.name} can enter."
        )
        raise Refused(message, "duellist")


def _heat_of(cards: Sequence[RoundCard], duel: str) -> tuple[RoundCard | None, Heat | None]:
    for card in cards:
        for heat in card.heats:
            if heat.duel and heat.duel.id == duel:
                return card, heat
    return None, None


def unplayed(flow: Flow) -> list[str]:
    """What keeps a championship from closing: published heats, and a final."""
    names = []
    for card in flow.cards:
        waiting = [heat for heat in card.heats if not (heat.duel or heat.is_bye)]
        if card.stage.final and not card.begun:
            names.append(card.stage.title)
        elif card.published:
            names += [f"{heat.name} of {card.stage.title}" for heat in waiting]
    return names


def _closed_cut(flow: Flow, card: RoundCard, early: bool = False) -> Cut:
    """A tie within one heat can be decided `early`, so that its loser can re-enter."""
    if (cut := flow.cut(card)) is None:
        raise Refused(f"There is no cut before {card.stage.title}.")
    if cut.provisional and not early:
        raise Refused("The list is provisional until every heat has closed.")
    return cut
