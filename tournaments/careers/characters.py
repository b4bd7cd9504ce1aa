"""Each returns the duellist's id."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated

from msgspec import UNSET, UnsetType

from duellists.careers.projection import CHARACTER, characters_of
from duellists.clubs.roles import require
from duellists.models.aliases import Aliases
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from duellists.roster.keepers import require_keeper
from eventlog.errors import Conflict
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.careers import deciding, merged
from rules_engine.careers.characters import Character, IncidentRecorded, OpeningTotals
from rules_engine.core.declaring import Amount, Blankable, Label, Name, Text, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.core.text import clean_text
from tournaments.careers.identity.screen import blanker_of
from tournaments.careers.profiles.profile import Profile
from tournaments.sponsors.contracts.career_days import career_day


class _Record:
    """Results change only under the register, so the ledgers hold still while it is open."""

    def __init__(
        self, writer: Writer, duellist: str, *, players: bool = False, campaign: bool = False
    ) -> None:
        profiles = Aliases().behind([duellist])
        writer.lock(*map(CHARACTER.stream, profiles), register=True)
        if profiles != Aliases().behind([duellist]):
            raise Conflict("A merge has just changed this duellist. Try again.")
        self.writer, self.duellist = writer, Duellist.with_id(duellist)
        if players:
            require_keeper(writer.caller, self.duellist)
        else:
            require(writer.caller, Duty.ORGANIZE, self.duellist.club_id)
        if self.duellist.merged_into:
            raise Refused("This profile has been merged. Change the one that it leads to.")
        if campaign and not self.duellist.club.campaign:
            raise Refused("This duellist's club does not play the campaign game.")
        self._histories = characters_of(profiles)
        self.history: History[Character] = self._histories[0]

    @property
    def state(self) -> Character:
        return self.history.state

    def turn_to_skills(self) -> None:
        """A merged profile may hold them. They grow there, so undoing the merge loses none."""
        characters = [history.state for history in self._histories]
        self.history = self._histories[merged.with_skills(characters)]

    def skill(self, written: str) -> str:
        """One that is written as it is shown, with a hidden name blanked, is no new skill."""
        return blanker_of(self.history).behind("skill", written, self.state.skills)

    def turn_to_entry(self, number: int) -> int:
        """Gives the number that the entry has in the profile that holds it."""
        nth, entry = merged.locate(number)
        if not 0 <= nth < len(self._histories):
            raise Refused("There is no such entry.", "entry")
        self.history = self._histories[nth]
        return entry

    def add(self, events: list[Event]) -> str:
        self.writer.save(self.history.add(events))
        return self.duellist.id


@as_input("biography", "retired_on")
@operation
def describe_character(
    writer: Writer,
    *,
    duellist: str,
    biography: Annotated[
        Blankable[Text] | UnsetType, Label("Biography", "This is public.")
    ] = UNSET,
    retired_on: Annotated[
        date | UnsetType | None, Label("Retired on", "Empty it for a comeback.")
    ] = UNSET,
) -> str:
    record = _Record(writer, duellist, players=True)
    shown = Profile(record.duellist).biography
    # Sent back as it was shown, it must not overwrite the names that were blanked in it.
    if biography is not UNSET and clean_text(biography, "biography", required=False) != shown:
        if record.duellist.hidden:
            raise Refused("A hidden duellist has no biography. Show the name first.", "biography")
        record.add(deciding.write_biography(record.state, biography))
    if retired_on is not UNSET:
        record.add(deciding.set_retirement(record.state, retired_on))
    return duellist


@as_input("skills")
@operation
def create_character(
    writer: Writer, *, duellist: str, skills: Annotated[Mapping[str, int], "Base level is 0."]
) -> str:
    record = _Record(writer, duellist, players=True, campaign=True)
    record.turn_to_skills()
    levels = {record.skill(written): level for written, level in skills.items()}
    return record.add(deciding.create(record.state, levels))


@as_input("skill")
@operation
def raise_skill(
    writer: Writer,
    *,
    duellist: str,
    skill: Annotated[Name, Label("Skill", "A new skill also takes $1,000.")],
    day: date,
) -> str:
    record = _Record(writer, duellist, players=True, campaign=True)
    record.turn_to_skills()
    # Income counts to that day only if the career has got there, or a raise could borrow on it.
    profile = Profile(record.duellist, min(day, career_day(record.duellist)))
    events = deciding.raise_skill(record.state, profile.ledgers.balances, record.skill(skill), day)
    return record.add(events)


@operation
def open_totals(writer: Writer, *, duellist: str, totals: OpeningTotals) -> str:
    record = _Record(writer, duellist)
    return record.add(deciding.open_totals(record.state, totals))


@as_input("account", "amount", "reason")
@operation
def add_line(
    writer: Writer,
    *,
    duellist: str,
    account: Annotated[
        Name,
        "prestige, cash, general, or a skill.",
        Label("Ledger", "Prestige, cash, general, or a skill's name."),
    ],
    amount: Annotated[Amount, Label("Amount", "With a minus to take some away.")],
    reason: Annotated[Text, Label("Reason", "This is public.")],
    day: date,
) -> str:
    record = _Record(writer, duellist, campaign=True)
    return record.add(deciding.add_line(record.skill(account), amount, reason, day))


@operation
def record_incident(writer: Writer, *, duellist: str, incident: IncidentRecorded) -> str:
    return _Record(writer, duellist).add(deciding.record_incident(incident))


@as_input("entry")
@operation
def strike_entry(writer: Writer, *, duellist: str, entry: int) -> str:
    record = _Record(writer, duellist)
    entry = record.turn_to_entry(entry)
    return record.add(deciding.strike(record.state, entry))
