"""Gathers what a download must carry. `tournaments.imports.downloads.unpacking` unpacks it."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from duellists.models.roster import Duellist
from duellists.roster.name_book import NameBook
from rules_engine.championship.played import PlayedChampionship, conditions_in
from rules_engine.championship.programmes.cards import Heat, RoundCard, replayed
from rules_engine.championship.programmes.proceedings import Seats
from rules_engine.championship.programmes.programme import Setting
from rules_engine.championship.stream import ChampionshipState
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from rules_engine.duel.docket.effects import (
    AddPoints,
    Effect,
    Place,
    VoidDuel,
)
from rules_engine.duel.results import ruled_lines
from rules_engine.duel.rulings.deciding import on_duel
from rules_engine.duel.rulings.on_duellists import Disqualified
from rules_engine.duel.rulings.on_results import DuelVoided, ResultSet
from rules_engine.duel.rulings.ruling import Ruling
from rules_engine.duel.stream import DuelState
from rules_engine.people.clubs import ClubState
from tournaments.imports.downloads.carried import (
    CarriedDraw,
    ChampionshipData,
    as_carried,
    ruling_data,
)


def portable_rulings(duel: DuelState) -> list[Ruling]:
    """The rulings that make a copy of this duel's sheet come to the same result."""
    copy = DuelState(written=duel.lines)
    portable = []
    for effect in duel.docket.effects(Effect):
        is_on_its_sheet = duel.played and isinstance(effect, AddPoints)
        if is_on_its_sheet or isinstance(effect, VoidDuel) or not (ruling := as_carried(effect)):
            continue
        if isinstance(ruling, ResultSet):
            ruling = _for_everyone(ruling, copy)
        try:
            ruling = on_duel(copy, replace(ruling, reason="Carried"))
        except Refused:
            # An overturn or a correction has left it nothing to act on.
            continue
        portable.append(ruling)
        # Two effects of one ruling share its number, which no two rulings of a docket can.
        copy.docket.file(replace(ruling, number=len(portable)))
    if voided_by := duel.docket.voided_by():
        portable.append(DuelVoided(number=voided_by))
    return portable


def _for_everyone(ruling: ResultSet, duel: DuelState) -> ResultSet:
    """The entrants may have changed while it stood overturned."""
    given = {one.duellist: one.place for one in ruling.places}
    fought = [line for line in ruled_lines(duel) if line.status.fought]
    places = (Place(one.duellist, given.get(one.duellist, one.place)) for one in fought)
    return replace(ruling, places=tuple(places))


class Packer:
    """`duels` are those in the download, by id. `whole` if that is all of them."""

    def __init__(
        self,
        championship: ChampionshipState,
        club: ClubState,
        duels: Mapping[str, DuelState],
        name_book: NameBook,
        *,
        whole: bool,
    ) -> None:
        aliases = name_book.aliases.survivors()
        self._conditions = conditions_in(championship, club, aliases)
        played = PlayedChampionship.replayed(championship, duels, self._conditions, aliases)
        self._played, self._whole = played, whole
        self._scored_by_plays = [id for id, duel in duels.items() if duel.played]
        self._proceedings = played.championship.proceedings
        self._cards = [card for card in played.cards if card.published and (whole or card.begun)]
        self._results = [result for duel in played.duels.values() for result in duel.results]
        self._present = {result.duellist for result in self._results}
        self._present |= {who for card in self._cards for heat in card.heats for who in heat.seats}
        self._present |= set(self._proceedings.placed() if whole else ())
        self._survivors = {who: played.merges.get(who, who) for who in self._present}
        self._duellists = Duellist.with_removed({*self._present, *self._survivors.values()})
        self._written = {id: name_book.written(one) for id, one in self._duellists.items()}

    def pack(self, championship: str) -> ChampionshipData:
        stages = self._proceedings.programme.stages
        entered = [who for who in self._proceedings.placed() if who in self._present]
        expelled = [result.duellist for result in self._results if result.expelled]
        return ChampionshipData(
            id=championship,
            rule=self._played.championship.rule,
            counts_mobility_kills=self._conditions.counts_mobility_kills,
            stages=tuple(replace(stage, setting=Setting(), heats=()) for stage in stages),
            draws=tuple(map(self._draw, self._cards)),
            entered=self._names(entered),
            withdrawn=self._names(self._withdrawn()),
            expelled=self._names(expelled),
            rulings=tuple(map(ruling_data, self._rulings())),
            unscored=tuple(self._scored_by_plays if self._conditions.lowest_wins else ()),
            namesakes=dict(sorted(self._namesakes().items())),
        )

    def _name(self, who: str) -> str:
        return self._written[self._played.merges.get(who, who)]

    def _names(self, duellists: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self._name, duellists)))

    def _withdrawn(self) -> list[str]:
        gone = self._played.withdrawn(self._played.merges)
        return sorted(gone.intersection(self._survivors.values()), key=self._name)

    def _draw(self, card: RoundCard) -> CarriedDraw:
        assert card.draw
        drawn = card.heats[: len(card.draw.heats)]
        heats = (
            Seats(_heat_name(heat), self._names(heat.seats))
            for heat in drawn
            if self._whole or heat.duel or heat.is_bye
        )
        return CarriedDraw(card.stage.key, card.draw.seed, card.draw.method, tuple(heats))

    def _rulings(self) -> Iterator[Ruling]:
        docket, merges = self._played.championship.docket, self._played.merges
        struck = self._conditions.struck
        # An old closing can hold a strike that missed a profile. Elsewhere the two will be one.
        unstruck = {
            merges.get(r.duellist, r.duellist) for r in self._results if r.duellist not in struck
        }
        for effect in docket.effects(Effect):
            if not (ruling := as_carried(effect)):
                continue
            survivor = merges.get(ruling.subject, ruling.subject)
            if isinstance(ruling, Disqualified) and survivor in unstruck:
                ruling = replace(ruling, struck=False)
            if survivor in self._written:
                yield ruling.with_parties(self._name)

    def _namesakes(self) -> Mapping[str, str]:
        names = {self._written[who]: self._duellists[who].name for who in self._survivors.values()}
        plain = set(map(name_key, names))
        return {written: name for written, name in names.items() if name_key(name) not in plain}


def _heat_name(heat: Heat) -> str:
    """A renamed duel is its heat's by its former name, which does not travel."""
    if heat.duel and replayed(name_key(heat.duel.name)) != name_key(heat.name):
        return heat.duel.name
    return heat.name
