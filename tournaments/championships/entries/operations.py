"""Names are matched as on a sheet: see `NameBook`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from msgspec import Meta

from duellists.clubs.roles import may, require
from duellists.models.accounts import Account
from duellists.models.claims import acts_for
from duellists.models.clubs import Duty
from duellists.roster.keepers import plays
from duellists.roster.name_book import NameBook
from eventlog.errors import NotFound
from eventlog.operations import Caller, Writer, operation
from rules_engine.championship import stream
from rules_engine.championship.programmes.proceedings import CarCheck, Entered
from rules_engine.championship.running import eligibility, entering
from rules_engine.core import limits
from rules_engine.core.declaring import Label, Longest, Mark, Name, Omittable, Slug, as_input
from rules_engine.core.errors import Invalid, Problem, Refused
from rules_engine.core.text import clean_name, name_key
from rules_engine.people import duellists as people
from tournaments.championships.entries.applications import applicants
from tournaments.championships.entries.barred import is_barred
from tournaments.championships.entries.models import Application
from tournaments.championships.programmes.locking import LockedChampionship
from tournaments.results.models.championships import Championship
from tournaments.results.projections.rulings import club_docket
from tournaments.results.venue_clock import today

STATUSES = ("entered", "withdrawn", "no-show")
APPLIED = "applied"
# An operation answers with one string, so this goes before the status of an entry that was there.
_ALREADY = "already "
_NOT_HERE = "That name cannot be entered here. Ask an organizer."


class SignUp(NamedTuple):
    # `APPLIED`, or the entry's status.
    status: str
    was_listed: bool


@as_input()
@dataclass(frozen=True)
class Seeding:
    seed: Annotated[int | None, Label("Seed", "For a seeded draw. 1 is the top seed.")] = None
    joins: Annotated[Name, "A round after a cut."] = ""


@as_input("status", "checked_in", "car")
@dataclass(frozen=True)
class EntryChange:
    """`None` leaves a thing as it is. The status `entered` admits, or undoes a withdrawal."""

    status: str | None = None
    checked_in: Omittable[bool] = None
    car: Omittable[CarCheck] = None
    seeding: Seeding | None = None


@as_input("names", "checked_in")
@operation
def enter_duellists(
    writer: Writer,
    *,
    championship: str,
    names: Annotated[
        Sequence[Annotated[str, Longest(200)]],
        "Matched as on a sheet, and added if new.",
        Longest(limits.CHAMPIONSHIP_ENTRANTS),
    ],
    checked_in: Annotated[bool, Label("They are here: check them in")] = False,
) -> str:
    """All or nothing. Those past the cap join the waiting list."""
    locked = LockedChampionship(writer, championship)
    if not names:
        raise Refused("Give at least one name.", "names")
    stream.check_field(len(names))
    _enter(locked, names, checked_in)
    return championship


@as_input("name", "own")
def sign_up(
    caller: Caller,
    *,
    championship: str,
    name: Annotated[Name, Mark.WRITE_ONLY, Label("Your duellist's name")],
    own: Annotated[
        Omittable[bool],
        Mark.WRITE_ONLY,
        "Whether you become a new duellist's player. If absent, you do unless you organize.",
    ] = None,
) -> SignUp:
    """For anyone. Only the duellist's own player, or an organizer, is entered without approval."""
    # Signing up twice is harmless, and a key's receipt would outlast a declined sign-up.
    answer = _sign_up(replace(caller, key=None), championship=championship, name=name, own=own)
    return SignUp(answer.removeprefix(_ALREADY), was_listed=answer.startswith(_ALREADY))


@operation
def _sign_up(writer: Writer, *, championship: str, name: str, own: bool | None) -> str:
    locked, name = LockedChampionship(writer, championship, duty=None), clean_name(name)
    state = locked.history.state
    stream.require_unfrozen(state)
    entering.require_sign_ups(state.proceedings)
    if (name_book := _name_book(locked)).unmasks(name):
        raise Refused(_NOT_HERE, "name")
    who = name_book.resolve(name)
    if (entry := state.proceedings.entries.get(who)) and not entry.withdrawn:
        return _ALREADY + entry.status
    if not entry and is_barred(state.proceedings, name, who):
        raise Refused(_NOT_HERE, "name")
    caller = writer.caller
    organizes = may(caller, Duty.ORGANIZE, state.club)
    is_own = not organizes if own is None else own
    player = caller.id if is_own and Account.objects.filter(pk=caller.id).exists() else None
    if (organizes or plays(caller, who)) and not state.proceedings.programme.approval:
        return state.proceedings.entries[_enter(locked, [name], players={name: player})[0]].status
    waiting = Application.objects.filter(championship=championship)
    if waiting.count() >= limits.CHAMPIONSHIP_ENTRANTS:
        raise Refused("Too many sign-ups await approval. Ask an organizer.")
    details = {"name": name, "player_id": player}
    waiting.get_or_create(championship=championship, key=name_key(name), defaults=details)
    return APPLIED


@as_input("approve", "duellist")
@operation
def decide_application(
    writer: Writer,
    *,
    championship: str,
    application: int,
    approve: bool,
    duellist: Annotated[Slug, "Enter this duellist instead."] = "",
) -> str:
    """`duellist` is the slug of the one whom the sign-up means, if its name does not find them."""
    locked = LockedChampionship(writer, championship)
    if not (found := Application.objects.filter(championship=championship, id=application).first()):
        raise NotFound("That sign-up has already been dealt with.")
    if approve:
        name = f"[{duellist}]" if duellist else found.name
        _enter(locked, [name], players={name: found.player_id})
    found.delete()
    return championship


@as_input("approve", "through")
@operation
def decide_applications(
    writer: Writer,
    *,
    championship: str,
    through: Annotated[int, "The id of the last sign-up that you have read.", Meta(ge=1, le=10**9)],
    approve: bool,
) -> str:
    """All up to the one numbered `through`, so that none is approved unread.

    They take places in the order in which they came. One that needs a decision of its own stays.
    """
    locked = LockedChampionship(writer, championship)
    waiting = Application.objects.filter(championship=championship, id__lte=through)
    if approve:
        found = applicants(Championship.objects.get(id=championship), waiting)
        clear = _admissible(locked, [one.application for one in found if not one.needs_decision])
        players = {one.name: one.player_id for one in clear}
        _enter(locked, list(players), players=players)
        waiting = waiting.filter(id__in=[one.id for one in clear])
    waiting.delete()
    return championship


def _admissible(
    locked: LockedChampionship, applications: Sequence[Application]
) -> list[Application]:
    door, clear = _Door(locked), []
    for application in applications:
        with suppress(Refused):
            door.checked(application.name)
            clear.append(application)
    return clear


@operation
def change_entries(
    writer: Writer, *, championship: str, duellists: Sequence[str], change: EntryChange
) -> str:
    locked = LockedChampionship(writer, championship, duty=None)
    _require_right(locked, duellists, change)
    if not duellists:
        raise Refused("Tick someone first.")
    if not locked.played.union(locked.proceedings.entries).issuperset(duellists):
        raise NotFound("That duellist is not in this championship.")
    with locked.seats_following():
        for who in duellists:
            _change(locked, who, change)
        if change.status:
            locked.fill_places()
    return championship


def _require_right(
    locked: LockedChampionship, duellists: Sequence[str], change: EntryChange
) -> None:
    """A referee may check cars, and a player may withdraw."""
    caller, club = locked.writer.caller, locked.history.state.club
    own = set(acts_for(caller.id).values_list("id", flat=True))
    if change == EntryChange(status="withdrawn") and duellists and own.issuperset(duellists):
        return
    if not (change == EntryChange(car=change.car) and may(caller, Duty.RULE, club)):
        require(caller, Duty.ORGANIZE, club)


def _change(locked: LockedChampionship, who: str, change: EntryChange) -> None:
    proceedings = locked.proceedings
    if who not in proceedings.entries:
        # A result has already taken the place.
        locked.add([Entered(who)])
    if change.status == "entered":
        locked.add(entering.reinstate(proceedings, who) or entering.admit(proceedings, who))
    elif change.status:
        locked.add(entering.withdraw(proceedings, who, no_show=change.status == "no-show"))
    if change.checked_in is not None:
        locked.add(entering.check_in(proceedings, who, change.checked_in))
    if change.car is not None:
        locked.add(entering.check_car(proceedings, who, change.car))
    if change.seeding:
        locked.add(entering.seed(proceedings, who, change.seeding.seed, change.seeding.joins))


def _name_book(locked: LockedChampionship) -> NameBook:
    return NameBook(locked.history.state.club, locked.history.id, locked.proceedings.entries)


class _Door:
    """Who may be entered."""

    def __init__(self, locked: LockedChampionship) -> None:
        self._locked, self.name_book = locked, _name_book(locked)
        self._today = today(locked.proceedings.programme)
        self._club_docket = club_docket(locked.history.state.club).state.docket

    def checked(self, name: str) -> str:
        """The id for a name, unless something bars that duellist."""
        who, state = self.name_book.resolve(name), self._locked.history.state
        profiles = self.name_book.aliases.kin(who)
        eligibility.require_may_enter(who, profiles, state, self._club_docket, self._today)
        return who

    def give_player(self, who: str, account: str) -> None:
        """Only to a newcomer. Typing a known duellist's name must not win that duellist."""
        for newcomer in self.name_book.newcomers:
            if newcomer.id == who:
                newcomer.add(people.claim(newcomer.state, account))
                newcomer.add(people.approve_claim(newcomer.state, account))


def _enter(
    locked: LockedChampionship,
    names: Sequence[str],
    checked_in: bool = False,
    players: Mapping[str, str | None] | None = None,
) -> list[str]:
    """`players` has, by name, the account that signed each one up as its own."""
    door = _Door(locked)
    entered, problems = [], []
    with locked.seats_following():
        for name in names:
            try:
                who = door.checked(name)
            except Refused as refusal:
                problems.append(Problem(f"{name[:100]}: {refusal}", "names"))
                continue
            entered.append(who)
            if players and (player := players[name]):
                door.give_player(who, player)
            locked.add(entering.enter(locked.proceedings, who))
            if checked_in:
                locked.add(entering.check_in(locked.proceedings, who))
    if problems:
        raise Invalid(problems[:100])
    stream.check_field(len(door.name_book.entrants.union(entered)))
    locked.writer.save(*door.name_book.newcomers)
    return entered
