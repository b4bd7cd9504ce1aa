"""Unpacks another championship's download, so that it gives here the table that it came from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from django.db.models import Max
from msgspec.structs import replace

from duellists.models.claims import acts_for
from eventlog.operations import Caller
from eventlog.streams import History
from rules_engine.championship import stream
from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.programmes import proceedings
from rules_engine.championship.programmes.programme import Setting
from rules_engine.championship.rulings import on_championship
from rules_engine.championship.running import deciding as programmes
from rules_engine.championship.running import entering
from rules_engine.championship.running.flow import Flow
from rules_engine.championship.stream import ChampionshipFrozen, ChampionshipState
from rules_engine.championship.tables.rule import in_words
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_key
from rules_engine.core.text import clean_name, counted, name_key
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.rulings.deciding import on_duel
from rules_engine.duel.rulings.on_duellists import Disqualified
from rules_engine.duel.rulings.on_results import DuelVoided
from rules_engine.duel.rulings.ruling import Ruling
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import DuelState
from rules_engine.people import clubs, duellists
from rules_engine.people.clubs import ClubState
from tournaments.duels.sheet_decider import SheetDecider
from tournaments.imports.downloads import carried
from tournaments.imports.downloads.carried import CarriedDraw, ChampionshipData
from tournaments.imports.downloads.duel_ids import stamp_of
from tournaments.imports.downloads.rulings import CARRIED_OVER, reason_for
from tournaments.imports.preview import ImportPreview
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.duels import Sheet, SheetDuel
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling as RulingRow


class Destination(NamedTuple):
    """`takes_rule` if the import creates the championship, and was given no table rule."""

    caller: Caller
    club: History[ClubState]
    championship: History[ChampionshipState]
    takes_rule: bool


class Mover:
    """Rulings are filed in the name of whoever imports: an organizer may rule in the club."""

    def __init__(
        self, destination: Destination, decider: SheetDecider, sheet: Sheet, preview: ImportPreview
    ) -> None:
        self._caller, self._club, self._championship, self._takes_rule = destination
        self._decider, self._sheet, self._preview = decider, sheet, preview
        self._data: ChampionshipData | None = None

    def unpack(self) -> None:
        """Before any name is looked up, since the download says which profiles were merged."""
        texts = [text for duel in self._sheet.duels for text in _data_in(duel)]
        if not texts or any(self._championship.id in text for text in texts):
            return
        self._data = data = ChampionshipData.from_cells(texts)
        if self._takes_rule:
            self._championship.add(stream.restate(self._championship.state, data.rule))
            self._preview.rule = in_words(self._championship.state.rule)
        # The kill rule is the whole club's, so only a club with no duels yet takes it.
        if data.counts_mobility_kills and not Duel.objects.filter(club=self._club.id).exists():
            self._club.add(clubs.set_kill_rule(self._club.state, counts_mobility_kills=True))
        for duel in self._sheet.duels:
            duel.lines = list(self._lines(duel, data))

    def _lines(self, duel: SheetDuel, data: ChampionshipData) -> Iterator[SheetLine]:
        id = stamp.duel if (stamp := stamp_of(duel)) else ""
        unscored = self._championship.state.rule.lowest_wins and id in data.unscored
        for line in duel.lines:
            name = data.merged.get(line.duellist, line.duellist)
            yield replace(line, duellist=name, points=None if unscored else line.points)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """A refusal within the block is the fault of the championship's data."""
        try:
            yield
        except ChampionshipFrozen:
            raise
        except Refused as refusal:
            findings = self._sheet.findings()
            holder = next(filter(_data_in, self._sheet.duels))
            holder.report(Refused(refusal.problems[0].message, "championship_data"), findings)
            findings.raise_problems()

    def set_up(self, played: Sequence[DuelState]) -> None:
        """`played` are the duels that were here before. What they or the club settled stays."""
        if not (data := self._data):
            return
        history, before = self._championship, len(self._championship.pending)
        programme = history.state.proceedings.programme
        if data.stages and not programme.stages and not played:
            stages = tuple(replace(one, setting=Setting(), heats=()) for one in data.stages)
            flow = Flow(PlayedChampionship(history.state, {}))
            history.add(programmes.set_programme(flow, replace(programme, stages=stages)))
        self._enter(data)
        begun = {round_key(duel.heading.round) for duel in played}
        for draw in data.draws:
            self._draw(draw, begun)
        if len(history.pending) > before:
            stream.require_unfrozen(history.state)
            self._preview.takes_programme = True
        self._preview.notes += _differences(data, self._club, history.state)

    def _enter(self, data: ChampionshipData) -> None:
        history = self._championship
        running = history.state.proceedings
        withdrawn, seated = set(data.withdrawn), _seated(data.draws)
        for name in dict.fromkeys([*data.entered, *data.withdrawn]):
            if (who := self._id(name)) not in running.entries:
                history.add(entering.enter(running, who))
                history.add(entering.admit(running, who))
                history.add(entering.withdraw(running, who) if name in withdrawn else [])
        for who in map(self._id, seated):
            if who not in running.entries:
                history.add([proceedings.Entered(who, waiting=True)])
        stream.check_field(len(running.entries))

    def _draw(self, draw: CarriedDraw, begun: set[str]) -> None:
        running = self._championship.state.proceedings
        stage = next((one for one in running.programme.stages if one.key == draw.round), None)
        if not stage or draw.round in running.draws:
            return
        if draw.round in begun:
            self._preview.notes.append(
                f"{stage.title} has begun here, so its draw is left out, with any byes in it."
            )
            return
        heats = tuple(
            proceedings.Seats(clean_name(heat.name, "heat"), tuple(map(self._id, heat.seats)))
            for heat in draw.heats
        )
        if any(len(heat.seats) > limits.DUEL_ENTRANTS for heat in heats):
            raise Refused(f"A heat holds {limits.DUEL_ENTRANTS} duellists at most.")
        drawn = proceedings.RoundDrawn(draw.round, draw.seed, draw.method, heats)
        self._championship.add([drawn, proceedings.DrawPublished(draw.round)])
        self._decider.expect_no_seats([draw.round])

    def rule_on_championship(self, entrants: set[str]) -> None:
        if not (data := self._data):
            return
        history = self._championship
        entrants = entrants.union(history.state.proceedings.entries)
        rulings = list(carried.rulings_in(data.rulings, "championship_data"))
        rulings += [Disqualified(name) for name in data.expelled]
        for draft in self._drafts(rulings, history.state.docket, entrants):
            # The file may have been cut down to duels that this duellist was not in.
            if entrants.issuperset(draft.parties()):
                self._file(history, on_championship(history.state, draft, entrants))

    def rule_on_duel(self, history: History[DuelState], rulings: Sequence[Ruling]) -> None:
        wanted = list(self._within_duel(rulings))
        wanted.sort(key=lambda ruling: (isinstance(ruling, DuelVoided), ruling.number))
        self._note_lapsed(history.state, wanted)
        for draft in self._drafts(wanted, history.state.docket, set(history.state.entrants)):
            self._file(history, on_duel(history.state, draft))
            self._decider.include(history)

    def finish(self) -> None:
        if self._preview.rulings:
            made = counted(self._preview.rulings, "ruling")
            self._preview.notes.append(f"The download brings {made}, to be made here in your name.")
        # A namesake keeps "Name [slug]" as a former name, so that the file still finds them.
        namesakes = self._data.namesakes if self._data else {}
        for newcomer in self._decider.name_book.newcomers:
            if name := namesakes.get(newcomer.state.name):
                newcomer.add(duellists.rename(newcomer.state, name))

    def _within_duel(self, rulings: Sequence[Ruling]) -> Iterator[Ruling]:
        """A strike that was not made on the championship here disqualifies from this duel."""
        for ruling in rulings:
            if not (isinstance(ruling, Disqualified) and ruling.struck):
                yield ruling
            elif self._id(ruling.duellist) not in self._struck():
                yield replace(ruling, struck=False)

    def _struck(self) -> set[str]:
        return self._championship.state.struck(self._decider.name_book.aliases.survivors())

    def _drafts(
        self, rulings: Sequence[Ruling], docket: Docket, entrants: set[str]
    ) -> Iterator[Ruling]:
        """Those that have not been made here already. One that was overturned here stays so."""
        made = Counter(map(carried.bare, docket.rulings.values()))
        for ruling in rulings:
            draft = self._here(ruling)
            made[draft] -= 1
            if made[draft] < 0 and not _is_redundant(draft, docket):
                yield replace(
                    draft,
                    number=self._last_number + self._preview.rulings + 1,
                    reason=reason_for(ruling),
                    by_entrant=not entrants.isdisjoint(self._callers_duellists),
                )

    def _note_lapsed(self, duel: DuelState, rulings: Sequence[Ruling]) -> None:
        wanted = set(map(self._here, rulings))
        for ruling in duel.docket.in_force():
            if ruling.reason.startswith(CARRIED_OVER) and carried.bare(ruling) not in wanted:
                self._preview.notes.append(
                    f"Ruling {ruling.number} on “{duel.heading.name}” came from an earlier "
                    "download, and this one lacks it. It stands until a referee overturns it."
                )

    def _here(self, ruling: Ruling) -> Ruling:
        return carried.bare(ruling).with_parties(self._id)

    def _file(
        self, history: History[DuelState] | History[ChampionshipState], ruling: Ruling
    ) -> None:
        history.add([ruling])
        self._preview.rulings += 1

    def _id(self, name: str) -> str:
        """Its rows may have been matched to a duellist who is spelt otherwise here."""
        merged = self._data.merged if self._data else {}
        return self._decider.name_book.resolve(
            self._respelt.get(name_key(name)) or merged.get(name, name)
        )

    @cached_property
    def _respelt(self) -> dict[str, str]:
        return {
            name_key(cells.text(row.get("duellist"))): line.duellist
            for duel in self._sheet.duels
            for row, line in zip(duel.cells, duel.lines, strict=False)
        }

    @cached_property
    def _last_number(self) -> int:
        return int(RulingRow.objects.aggregate(last=Max("number", default=0))["last"])

    @cached_property
    def _callers_duellists(self) -> set[str]:
        return set(acts_for(self._caller.id).values_list("id", flat=True))


def _data_in(duel: SheetDuel) -> list[str]:
    texts = (cells.text(row.get("championship_data")) for row in duel.cells)
    return list(filter(None, texts))


def _seated(draws: Sequence[CarriedDraw]) -> list[str]:
    return [name for draw in draws for heat in draw.heats for name in heat.seats]


def _is_redundant(draft: Ruling, docket: Docket) -> bool:
    if not isinstance(draft, Disqualified):
        return False
    return draft.duellist in (docket.struck() if draft.struck else docket.disqualified())


def _differences(
    data: ChampionshipData, club: History[ClubState], here: ChampionshipState
) -> Iterator[str]:
    if club.state.counts_mobility_kills != data.counts_mobility_kills:
        yield (
            "Only one of this club and the download's counts a mobility kill as a kill, so "
            "kills may differ. That is set on the club's page."
        )
    elif any(isinstance(event, clubs.KillRuleSet) for event in club.pending):
        yield "Like the download's club, this one will count a mobility kill as a kill."
    if here.rule != data.rule:
        yield "The download came from a championship with another table rule. Ours is kept."
    if {one.key for one in data.stages} - {one.key for one in here.proceedings.programme.stages}:
        yield (
            "The download's rounds are not this championship's, so its cuts, final and drawn "
            "byes may not count. Import it as a new championship to keep them."
        )
