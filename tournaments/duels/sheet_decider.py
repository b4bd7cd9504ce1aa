"""Decides result sheets, typed or imported, without storing them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from duellists.models.careers import ResultLine
from duellists.models.naming import Slugs
from duellists.roster.hiding import BLANK, NameBlanker
from duellists.roster.name_book import NameBook
from eventlog import store
from eventlog.streams import History
from rules_engine.championship import stream
from rules_engine.championship.planned_settings import in_its_round, planned_ruleset
from rules_engine.championship.programmes.cards import ChampionshipDuel, lay_out, replayed
from rules_engine.championship.running import eligibility
from rules_engine.championship.running.deciding import admit_latecomer, claim_heat, keep_seats
from rules_engine.championship.stream import ChampionshipState
from rules_engine.core import limits
from rules_engine.core.errors import Invalid, Problem, Refused
from rules_engine.core.rounds import round_key
from rules_engine.core.text import name_key
from rules_engine.duel import stream as duels
from rules_engine.duel.deciding import plays as deciding
from rules_engine.duel.deciding.corrections import Copy
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.play import Play, common_name
from rules_engine.duel.scale import Scale
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.sheets import SheetLine, only_byes
from rules_engine.duel.stream import DuelState, Heading
from rules_engine.duel.variants.ruleset import Ruleset
from tournaments.duels.addresses import address_words
from tournaments.duels.blanked_headings import heading_behind
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from tournaments.results.projections.rulings import club_docket
from tournaments.results.standings.loading import current_duels
from tournaments.results.venue_clock import today
from tournaments.sponsors.planned import backings


class SheetDecider:
    """Takes sheets for one championship, or for a club's stand-alone duels.

    In the lines it is given, `duellist` is a name as written. Its decisions hold for as long as
    nobody else takes the register lock.
    """

    def __init__(self, club: str, championship: History[ChampionshipState] | None) -> None:
        self._club = club
        self._state = championship.state if championship else ChampionshipState()
        self._championship = championship.id if championship else None
        self._stem = championship.state.slug if championship else ""
        self._slugs = Slugs(Duel)
        self._duels: list[History[DuelState]] = []
        self._unchecked_rounds: set[str] = set()
        self.name_book = NameBook(club, self._championship, self._state.proceedings.entries)
        self.blanker = NameBlanker.in_club(club)

    def record(self, heading: Heading, lines: Sequence[SheetLine]) -> History[DuelState]:
        heading = self.heading(heading)
        events = duels.record(**self._opening(heading), lines=self._resolved(lines, heading))
        return self.include(DUEL.new().add(events))

    def begin(
        self, heading: Heading, scale: Scale, switches: Switches, ruleset: Ruleset | None = None
    ) -> History[DuelState]:
        """With no `ruleset`, it copies the programme's for its round and heat."""
        opening = self._opening(self.placed(self.heading(heading), scale))
        ruleset = ruleset or planned_ruleset(self._state.proceedings.programme, opening["heading"])
        events = duels.begin(**opening, scale=scale, switches=switches, ruleset=ruleset)
        return self.include(DUEL.new().add(events))

    def placed(self, heading: Heading, scale: Scale) -> Heading:
        return in_its_round(self._state.proceedings.programme, heading, scale)

    def play(self, duel: History[DuelState], plays: Sequence[Play]) -> None:
        """A play that is refused is passed over, so that every problem is found at once."""
        problems = []
        for row, play in enumerate(plays, 1):
            try:
                known = self.with_ids(play, self._expected(duel.state.heading, duel.state.entrants))
                if common_name(play.kind) == "enter":
                    self.admit(known.duellist, duel.state.heading, duel.state.entrants)
                duel.add(deciding.record(duel.state, known))
            except Refused as refusal:
                problems.append(Problem(str(refusal), refusal.problems[0].field, row))
        if problems:
            raise Invalid(problems)

    def admit(self, duellist: str, heading: Heading, beside: Sequence[str] = ()) -> None:
        """`beside` are those already in the duel."""
        profiles, day = self._kin(duellist), self._today
        eligibility.require_may_fight(duellist, profiles, heading, beside, self._docket, day)

    @cached_property
    def _today(self) -> date:
        return today(self._state.proceedings.programme)

    def _kin(self, duellist: str) -> list[str]:
        return self._families.get(duellist) or [duellist]

    @cached_property
    def _families(self) -> dict[str, list[str]]:
        families: dict[str, list[str]] = {}
        for absorbed, survivor in self.name_book.aliases.survivors().items():
            families[absorbed] = families.setdefault(survivor, [survivor])
            families[absorbed].append(absorbed)
        return families

    def _id(self, written: str, entrants: Sequence[str]) -> str:
        """One who is in the duel, or entered, under a merged profile keeps that profile's id."""
        id = self.name_book.resolve(written)
        if not (profiles := self._families.get(id)):
            return id
        entries = self._state.proceedings.entries
        entered = [who for who in (id, *profiles) if who in entries and not entries[who].withdrawn]
        return next((who for who in (*entrants, *entered) if who in profiles), id)

    def entering(self, written: str, duel: DuelState) -> str:
        """The id for a name that is to join a duel."""
        return self._id(written, self._expected(duel.heading, duel.entrants))

    def _expected(self, heading: Heading, entrants: Sequence[str]) -> list[str]:
        """Those in the duel, then those seated in its heat."""
        draw = self._state.proceedings.draws.get(round_key(heading.round))
        name = replayed(name_key(heading.name))
        heats = (heat for heat in (draw.heats if draw else ()) if name_key(heat.name) == name)
        return [*entrants, *(who for heat in heats for who in heat.seats)]

    @cached_property
    def _docket(self) -> Docket:
        return club_docket(self._club).state.docket

    def with_ids(self, play: Play, entrants: Sequence[str]) -> Play:
        return replace(
            play,
            duellist=self._id(play.duellist, entrants),
            target=play.target and self._id(play.target, entrants),
            team=self.team(play.team),
            shared_with=tuple(self._id(who, entrants) for who in play.shared_with),
        )

    def heading(self, written: Heading) -> Heading:
        return heading_behind(written, self._club, self._championship, self._state)

    def team(self, written: str) -> str:
        """A team that is written as it is shown, with a blank, is no new team."""
        return self.blanker.behind("team", written, self._teams) if BLANK in written else written

    @cached_property
    def _teams(self) -> list[str]:
        lines = ResultLine.objects.filter(club=self._club, championship=self._championship)
        return list(lines.order_by("team").values_list("team", flat=True).distinct())

    def include(self, duel: History[DuelState]) -> History[DuelState]:
        self._duels.append(duel)
        return duel

    def correct(
        self, duel: History[DuelState], heading: Heading, lines: Sequence[SheetLine]
    ) -> None:
        resolved = self._resolved(lines, heading, duel.state.entrants)
        wanted = self.with_names_restored(Copy(heading, tuple(resolved)), Copy.of(duel.state))
        self._duels.append(duel.add(duels.correct(duel.state, *wanted)))

    def with_names_restored(self, sent: Copy, stored: Copy) -> Copy:
        """Text that comes back with a hidden name blanked stays as it is stored."""
        recorded, restored = stored.by_duellist(), self.blanker.restored
        lines = (
            restored(line, recorded.get(line.duellist, line), *stored.lines) for line in sent.lines
        )
        return Copy(restored(sent.heading, stored.heading), tuple(lines))

    def identified(
        self, lines: Sequence[SheetLine], entrants: Sequence[str], known: Mapping[str, str]
    ) -> list[SheetLine]:
        """The lines with ids for names. `entrants` are in the duel, and `known` need no search."""
        found, problems = [], []
        for row, line in enumerate(lines, 1):
            try:
                who = known.get(line.duellist) or self._id(line.duellist, entrants)
                found.append(replace(line, duellist=who, team=self.team(line.team)))
            except Refused as refusal:
                problems.append(Problem(str(refusal), "duellist", row))
        if problems:
            raise Invalid(problems)
        return found

    def correct_from_file(
        self, duel: History[DuelState], wanted: Copy, downloaded: int | None
    ) -> None:
        """Its lines are `identified` already. A download has the version that was `downloaded`."""
        self._admit_all(wanted.lines, wanted.heading, duel.state.entrants)
        if set(wanted.lines) == set(Copy.of(duel.state).lines):
            events = duels.correct_heading(duel.state, wanted.heading)
        else:
            events = duels.correct(duel.state, *wanted)
        marked = (replace(event, by_import=True, downloaded=downloaded) for event in events)
        self._duels.append(duel.add(marked))

    def expect_no_seats(self, rounds: Iterable[str]) -> None:
        """These rounds' draws came in one file with their duels, which were checked at home."""
        self._unchecked_rounds.update(rounds)

    def finish(self) -> list[History[Any]]:
        """Everything to be saved, once the field is known to be within its limit."""
        if any(duel.pending for duel in self._duels):
            stream.require_unfrozen(self._state)
            stream.require_public(self._state)
        self.require_seats_kept([duel for duel in self._duels if duel.version])
        self._check_seats()
        named = {duellist for duel in self._duels for duellist in duel.state.entrants}
        if (
            self._championship
            and len(named | self.name_book.entrants) > limits.CHAMPIONSHIP_ENTRANTS
        ):
            # A correction may have dropped someone, so count exactly.
            restated = {duel.id for duel in self._duels}
            lines = ResultLine.objects.filter(championship=self._championship)
            others = lines.values_list("duel", "duellist")
            stream.check_field(len(named | {who for id, who in others if id not in restated}))
        new = (duel for duel in self._duels if not duel.version)
        backers = backings(self._club, self._state.proceedings.programme, new)
        changed = dict.fromkeys(duel for duel in self._duels if duel.pending)
        return [*self.name_book.newcomers, *changed, *backers]

    def is_drawn(self, heading: Heading) -> bool:
        return round_key(heading.round) in self._state.proceedings.draws

    def awaits(self, heading: Heading) -> bool:
        """Whether a draw has an unplayed heat that a duel with this heading would be."""
        if not (self._championship and self.is_drawn(heading)):
            return False
        cards = lay_out(self._state.proceedings, self._stored_beside([heading]).values())
        its_round = (card for card in cards if card.stage.key == round_key(heading.round))
        return any(card.heat_for(heading.name) for card in its_round)

    def require_room_for(self, latecomer: str, duel: History[DuelState]) -> None:
        if self._championship and self.is_drawn(duel.state.heading):
            cards = lay_out(
                self._state.proceedings, self._stored_beside([duel.state.heading]).values()
            )
            admit_latecomer(cards, duel.id, self._kin(latecomer))

    def require_seats_kept(self, stored: Sequence[History[DuelState]]) -> None:
        """Their pending changes must leave each drawn heat with those who were seated in it."""
        proceedings = self._state.proceedings
        changed = {
            duel.id: duel.state
            for duel in stored
            if duel.pending and round_key(duel.state.heading.round) not in self._unchecked_rounds
        }
        if not (self._championship and changed and proceedings.draws):
            return
        were = store.load_many(DUEL, changed)
        states = [*changed.values(), *(was.state for was in were.values())]
        listed = self._stored_beside(state.heading for state in states)
        retitled = (_retitled(one, changed.get(id)) for id, one in listed.items())
        before, after = lay_out(proceedings, listed.values()), lay_out(proceedings, retitled)
        for id, was in were.items():
            keep_seats(before, after, id, was.state.entrants, changed[id].entrants)

    def _check_seats(self) -> None:
        new = [duel.state for duel in self._duels if not duel.version]
        if self._championship and new and self._state.proceedings.draws:
            stored = self._stored_beside(duel.heading for duel in new)
            cards = lay_out(self._state.proceedings, stored.values())
            for duel in new:
                no_heat = duel.docket.voided_by() or only_byes(line.status for line in duel.lines)
                if not no_heat and round_key(duel.heading.round) not in self._unchecked_rounds:
                    claim_heat(cards, duel.heading, duel.entrants)

    def _stored_beside(self, headings: Iterable[Heading]) -> dict[str, ChampionshipDuel]:
        """The duels of these headings' rounds. One of no planned round might be meant for any."""
        keys = {round_key(heading.round) for heading in headings}
        planned = {stage.key for stage in self._state.proceedings.programme.stages}
        return current_duels(self._championship or "", keys if keys <= planned else None)

    def _opening(self, heading: Heading) -> dict[str, Any]:
        heading = duels.clean_heading(heading)
        slug = self._slugs.take(address_words(self._stem, heading))
        return {
            "club": self._club,
            "championship": self._championship,
            "slug": slug,
            "heading": heading,
        }

    def _resolved(
        self, lines: Sequence[SheetLine], heading: Heading, admitted: Sequence[str] = ()
    ) -> list[SheetLine]:
        resolved = self.identified(lines, self._expected(heading, admitted), {})
        self._admit_all(resolved, heading, admitted)
        return resolved

    def _admit_all(
        self, lines: Sequence[SheetLine], heading: Heading, admitted: Sequence[str]
    ) -> None:
        problems = []
        for row, line in enumerate(lines, 1):
            try:
                if line.duellist in self._families:
                    above = [one.duellist for one in lines[: row - 1]]
                    eligibility.require_one_profile(line.duellist, self._kin(line.duellist), above)
                if line.duellist not in admitted and line.status.fought:
                    self.admit(line.duellist, heading)
            except Refused as refusal:
                problems.append(Problem(str(refusal), "duellist", row))
        if problems:
            raise Invalid(problems)


def _retitled(listed: ChampionshipDuel, duel: DuelState | None) -> ChampionshipDuel:
    if duel is None:
        return listed
    former = [duels.identity(heading) for heading in duel.former_headings]
    return listed._replace(name=duel.heading.name, round=duel.heading.round, former=former)
