"""Requests that a club's organizers answer, and new clubs, which an administrator does."""

from collections import defaultdict
from collections.abc import Iterator

from duellists.elsewhere.queries import kept_by, results_elsewhere, unseen
from duellists.models.claims import Claim
from duellists.models.clubs import Club, Duty
from duellists.models.roster import Duellist
from duellists.roster.merge_requests import merges_to_answer
from rules_engine.core.text import counted
from tournaments.championships.entries.models import Application
from tournaments.championships.reports.models import WAITING, Report
from tournaments.needs.need import MOST, Need, button, joined
from tournaments.needs.person import Person
from tournaments.results.models.championships import Championship


def sign_ups(person: Person) -> Iterator[Need]:
    """Only their number. Anyone can sign up any text, and that must not be mailed to people."""
    ours = Championship.objects.filter(club__in=person.clubs(Duty.ORGANIZE), closed=None)
    waiting = Application.objects.filter(championship__in=ours.values("id"))
    keys = defaultdict(list)
    for championship, number, made_at in waiting.values_list("championship", "id", "made_at"):
        keys[championship].append(f"{number} {made_at:%Y-%m-%d %H:%M:%S}")
    for one in ours.filter(id__in=keys):
        answer = button("Answer", "entrants", one.slug, anchor="applications")
        title = f"{counted(len(keys[one.id]), 'sign-up')} to approve"
        yield Need(title, one.name, [answer], keys[one.id])


def reports(person: Person) -> Iterator[Need]:
    waiting = Report.seen_by(person.caller).filter(status=WAITING)
    rows = list(waiting.filter(club__in=person.clubs(Duty.ORGANIZE)).reverse()[:MOST])
    championships = Championship.objects.in_bulk({row.championship for row in rows})
    for row in rows:
        yield Need(
            f"A player has reported {row}",
            championships[row.championship].name,
            [button("Look it over", "report", row.id)],
            [row.id],
        )


def claims(person: Person) -> Iterator[Need]:
    rows = Claim.listed().filter(approved=False, duellist__club__in=person.clubs(Duty.ORGANIZE))
    for claim in rows.select_related("duellist__club")[:MOST]:
        club = claim.duellist.club
        yield Need(
            f"{claim.username or 'Someone'} asks to play {claim.duellist}",
            club.name,
            [button("Answer", "club_officials", club.slug, anchor="players")],
            [f"{claim.duellist_id} {claim.account}"],
        )


def transfers(person: Person) -> Iterator[Need]:
    arriving = Duellist.objects.filter(moving_to__in=person.clubs(Duty.ORGANIZE))
    rows = list(arriving.select_related("club")[:MOST])
    clubs = Club.objects.in_bulk({one.moving_to for one in rows})
    for one in rows:
        yield Need(
            f"{one} would like to transfer to {clubs[one.moving_to]}",
            f"Now with {one.club}",
            [button("Answer", "transfer", one.slug)],
            [f"{one.id} {one.moving_to} {len(one.former_clubs)}"],
        )


def merges(person: Person) -> Iterator[Need]:
    rows = merges_to_answer(person.caller).filter(asked_of__in=person.clubs(Duty.ORGANIZE))
    for row in rows[:MOST]:
        detail = f"It needs the agreement of {row.asked_of}"
        yield Need(str(row), detail, [button("Answer", "merges")], [row.key])


def awaiting_approval(person: Person) -> Iterator[Need]:
    if person.caller.is_administrator and (new := list(Club.awaiting_approval())):
        yield Need(
            f"{counted(len(new), 'new club')} to approve",
            joined(*new[:3], len(new) > 3 and "and more"),
            [button("Answer", "clubs", anchor="waiting")],
            [club.id for club in new],
        )


def new_results_elsewhere(person: Person) -> Iterator[Need]:
    account = person.caller.id
    if new := unseen(results_elsewhere(kept_by(account), account)):
        yield Need(
            f"Other clubs have recorded {counted(len(new), 'new result')} for your duellists",
            "You can disown any that is wrong",
            [button("Look them over", "results_elsewhere")],
            [f"{one.line.duel} {one.line.duellist_id}" for one in new],
        )
