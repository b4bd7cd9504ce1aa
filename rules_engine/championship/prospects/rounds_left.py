"""The rounds of a league in which points can still be scored."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from fractions import Fraction
from typing import NamedTuple

from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.programmes.cards import ChampionshipDuel
from rules_engine.core.rounds import round_key

# Begins the key of a duel that has no round, and so is a round of its own.
_ALONE = "\n"


class RoundLeft(NamedTuple):
    key: str
    # Each multiplier that a duel of this round might get.
    multipliers: Set[Fraction]
    # Those who have had their duel or their bye in it, and cannot improve on that.
    finished: Set[str] = frozenset()


def rounds_left(played: PlayedChampionship) -> list[RoundLeft]:
    """Empty if the championship is over, or if nothing says how many duels are still to come."""
    rule = played.championship.rule
    planned = [card.stage.key for card in played.cards]
    begun = _begun(played)
    known = list(dict.fromkeys([*planned, *begun]))
    length = rule.rounds or len(planned)
    if played.championship.closed or not _is_league(played) or not _fit(known, length):
        return []
    turns = _turns_taken(played, begun)
    if any(count > 1 for taken in turns.values() for count in taken.values()):
        return []
    if len(planned) == length and all(card.draw and card.played_out for card in played.cards):
        return []
    unnamed = _next_numbers(known, length) if len(planned) < length else []
    spare = _spare_multipliers(played, {*known, *unnamed})
    listed = {round_key(one.round): Fraction(one.times) for one in rule.multipliers}
    still_open = _still_open(played, begun)
    return [
        *(
            RoundLeft(key, {listed[key]} if key in listed else spare, set(turns.get(key, ())))
            for key in known
            if key in still_open or key not in begun
        ),
        # The organizer may yet give one of these another name.
        *(RoundLeft(key, spare | {listed.get(key, Fraction(1))}) for key in unnamed),
    ]


def _is_league(played: PlayedChampionship) -> bool:
    """After a cut or a final, it is not the points that decide the title."""
    return not any(card.stage.cuts or card.stage.final for card in played.cards)


def _fit(rounds: Sequence[str], length: int) -> bool:
    """A duel with no round, among others that have one, may be a round or a part of one."""
    is_mixed = len({key.startswith(_ALONE) for key in rounds}) > 1
    return len(rounds) <= length and not is_mixed


def _key_of(duel: ChampionshipDuel) -> str:
    return round_key(duel.round) or _ALONE + duel.id


def _begun(played: PlayedChampionship) -> dict[str, list[ChampionshipDuel]]:
    """The duels of each round that has any, in playing order. A void duel may be played again."""
    begun: dict[str, list[ChampionshipDuel]] = {}
    for one in played.rounds:
        for duel in (played.duels[id] for id in one.duels):
            if not duel.void:
                begun.setdefault(_key_of(duel), []).append(duel)
    return begun


def _turns_taken(
    played: PlayedChampionship, begun: Mapping[str, Sequence[ChampionshipDuel]]
) -> dict[str, Counter[str]]:
    """How many duels and byes each duellist has had in each round.

    Where only the best finish of a round counts, a duel uses up nothing.
    """
    may_try_again = played.championship.rule.best_per_round
    byes = {card.stage.key: card.byes() for card in played.cards}
    turns = {}
    for key, duels in begun.items():
        results = [result for duel in duels for result in duel.results]
        rested = {*byes.get(key, ()), *(result.duellist for result in results if result.is_bye)}
        fought = [result.duellist for result in results if result.fought]
        if may_try_again and rested.isdisjoint(fought):
            fought = []
        turns[key] = Counter(played.merges.get(who, who) for who in (*rested, *fought))
    return turns


def _still_open(
    played: PlayedChampionship, begun: Mapping[str, Sequence[ChampionshipDuel]]
) -> set[str]:
    """Nothing says that the latest round has had its last duel, until another round begins.

    Only a draw says that a void duel has been played again.
    """
    drawn = {card.stage.key for card in played.cards if card.draw}
    void = {_key_of(duel) for duel in played.duels.values() if duel.void}
    recorded = [_key_of(duel) for duel in played.duels.values() if not duel.void]
    latest = {*list(begun)[-1:], *recorded[-1:]}
    return {
        *(key for key in latest if not key.startswith(_ALONE)),
        *(void - drawn),
        *(_key_of(duel) for duel in played.duels.values() if duel.is_open),
        *(card.stage.key for card in played.cards if not card.played_out),
    }


def _next_numbers(known: Sequence[str], length: int) -> list[str]:
    """The keys of the rounds that are neither planned nor begun, if they take the free numbers."""
    free = [str(number) for number in range(length, 0, -1) if str(number) not in known]
    # A round with a name may have been an extra one, so the numbers still ahead are all allowed.
    highest = max((int(key) for key in known if key.isdecimal()), default=length)
    return free[: max(length - len(known), length - highest)]


def _spare_multipliers(played: PlayedChampionship, rounds: Set[str]) -> set[Fraction]:
    """Any round might have a duel with the name of a multiplier.

    A multiplier that names a round is taken to be that round's alone, unless a duel of another
    round has already had its name.
    """
    duels = played.duels.values()
    borrowed = {round_key(duel.name) for duel in duels if round_key(duel.name) != _key_of(duel)}
    listed = played.championship.rule.multipliers
    spare = (one.times for one in listed if round_key(one.round) not in rounds - borrowed)
    return {Fraction(1), *map(Fraction, spare)}
