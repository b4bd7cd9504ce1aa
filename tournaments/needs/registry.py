"""Every kind of need. To add one, write its function in `kinds/` and give it a line here."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from eventlog.operations import Caller
from tournaments.needs.kinds import closing, clubs, contracts, designs, desk, heats, own_duels
from tournaments.needs.need import MOST, Need
from tournaments.needs.person import Person


class NeedKind(NamedTuple):
    """`find` makes a bounded number of queries, and gives only what the person can act on."""

    name: str
    label: str
    find: Callable[[Person], Iterable[Need]]


# In the order in which they are shown: what a table is waiting for comes first.
KINDS = (
    NeedKind("duel", "Next duel", own_duels.next_duels),
    NeedKind("design", "Your car", designs.to_submit),
    NeedKind("design-changed", "Your car", designs.changed_at_check_in),
    NeedKind("heat", "Heat", heats.without_result),
    NeedKind("cut", "Cut", heats.unsettled_cuts),
    NeedKind("draw", "Draw", heats.rounds_to_draw),
    NeedKind("protest", "Protest", desk.protests),
    NeedKind("flagged", "Flagged play", desk.flagged_plays),
    NeedKind("held", "Held tap", desk.held_taps),
    NeedKind("tie", "Tie", desk.ties),
    NeedKind("check-in", "Check-in", designs.to_check),
    NeedKind("sign-up", "Sign-up", clubs.sign_ups),
    NeedKind("report", "Report", clubs.reports),
    NeedKind("claim", "Claim", clubs.claims),
    NeedKind("transfer", "Transfer", clubs.transfers),
    NeedKind("merge", "Merge", clubs.merges),
    NeedKind("offer", "Contract", contracts.offers),
    NeedKind("option", "Option", contracts.options),
    NeedKind("reopened", "Reopened", closing.left_open),
    NeedKind("close", "Closing", closing.ready_to_close),
    NeedKind("club", "New club", clubs.awaiting_approval),
    NeedKind("elsewhere", "Other clubs", clubs.new_results_elsewhere),
)


class ListedNeed(NamedTuple):
    kind: NeedKind
    need: Need


def needs_of(caller: Caller, kinds: Sequence[NeedKind] = KINDS) -> list[ListedNeed]:
    """Call it behind the caller's screens, as a request is, and within one snapshot."""
    person = Person(caller)
    return [ListedNeed(kind, need) for kind in kinds for need in islice(kind.find(person), MOST)]


def how_many(count: int) -> str:
    return "1 thing needs you" if count == 1 else f"{count} things need you"
