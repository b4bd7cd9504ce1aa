from collections.abc import Iterator

from django.db.models import Q
from django.utils import timezone

from duellists.models.aliases import Aliases
from duellists.models.claims import Claim
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from tournaments.needs.need import Button, Need, button
from tournaments.needs.person import Person
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.contracts.queries import dealings
from tournaments.sponsors.queries import survivors


def offers(person: Person) -> Iterator[Need]:
    """For the duellist's player or, if it has none, for its club's organizers."""
    clubs = person.clubs(Duty.ORGANIZE)
    members = Duellist.objects.filter(club__in=clubs).values("id")
    kept = Q(duellist__in=person.duellists) | Q(duellist__in=members)
    kept |= Q(duellist__merged_into__in=members)
    if not (rows := list(Contract.listed().filter(kept, accepted=None, ended=False))):
        return
    aliases = Aliases()
    people = survivors(aliases, (row.duellist_id for row in rows))
    profiles = aliases.behind(one.id for one in people.values())
    claimed = Claim.objects.filter(approved=True, duellist__in=profiles)
    played = set(map(aliases.survivor, claimed.values_list("duellist", flat=True)))
    for row in rows:
        who = people[row.duellist_id]
        if who.id in person.duellists or (who.club_id in clubs and who.id not in played):
            yield Need(
                f"{row.sponsor} offers {who} a contract",
                "Read its terms, then accept or decline",
                [button("Answer", "contract", row.id)],
                [row.id],
            )


def options(person: Person) -> Iterator[Need]:
    """Only for the player. An option never lapses, so a whole club's would bury its organizers."""
    if not person.duellists:
        return
    for option in dealings(list(person.duellists), timezone.localdate()).options:
        yield Need(
            f"{option.duellist} may sign with {option.sponsor}",
            f"For winning {option.won}",
            [Button("Answer", option.get_absolute_url())],
            [f"{option.sponsor.id} {option.won.id} {option.duellist.id}"],
        )
