"""The sponsors that a programme names. Each backs its duels as they are opened."""

from collections.abc import Iterable
from typing import Any

from duellists.models.naming import Slugs, called
from eventlog import store
from eventlog.operations import Writer
from eventlog.streams import History
from rules_engine.championship.planned_settings import planned_setting
from rules_engine.championship.programmes.programme import Programme
from rules_engine.core.text import name_key
from rules_engine.duel.stream import DuelState, Heading
from rules_engine.people import sponsors
from rules_engine.people.contracts import USUAL_TERMS
from rules_engine.people.sponsors import Backed, SponsorState
from tournaments.results.models.championships import Championship
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.models import Sponsor
from tournaments.sponsors.projection import SPONSOR


def streams_to_lock(writer: Writer, championship: str | None) -> list[str]:
    """For a command that will open a duel. The register keeps the answer true."""
    writer.hold_register()
    row = Championship.objects.filter(id=championship).only("club", "programme_json").first()
    found = (_kept(row.club_id, name) for name in row.programme.sponsors()) if row else ()
    return [SPONSOR.stream(sponsor.id) for sponsor in found if sponsor]


def backings(
    club: str, programme: Programme, duels: Iterable[History[DuelState]]
) -> list[History[Any]]:
    """A sponsor that the club does not keep yet is registered, on the usual terms."""
    slugs = Slugs(Sponsor)
    backers: dict[str, History[SponsorState]] = {}
    for duel in duels if programme.sponsors() else ():
        if not (name := planned_setting(programme, duel.state.heading).sponsor):
            continue
        if name_key(name) not in backers:
            backers[name_key(name)] = _sponsor(club, name, slugs)
        backer = backers[name_key(name)]
        backer.add(sponsors.back(backer.state, Backed.DUEL, duel.id, option=True))
    return list(backers.values())


def backings_moved(
    club: str, duel: str, old: tuple[Programme, Heading], new: tuple[Programme, Heading]
) -> list[History[Any]]:
    """A moved duel takes its new place's sponsor. An option that was answered keeps its own."""
    was, now = planned_setting(*old).sponsor, planned_setting(*new).sponsor
    if name_key(was) == name_key(now):
        return []
    backers = []
    left = _kept(club, was) if was else None
    if left and not Contract.objects.filter(source=duel, sponsor=left).exists():
        backer = store.load(SPONSOR, left.id)
        backers.append(backer.add(sponsors.withdraw(backer.state, duel)))
    if now:
        backer = _sponsor(club, now, Slugs(Sponsor))
        backers.append(backer.add(sponsors.back(backer.state, Backed.DUEL, duel, option=True)))
    return backers


def _sponsor(club: str, name: str, slugs: Slugs) -> History[SponsorState]:
    if kept := _kept(club, name):
        return store.load(SPONSOR, kept.id)
    events = sponsors.register(club=club, slug=slugs.take(name), name=name, terms=USUAL_TERMS)
    return SPONSOR.new().add(events)


def _kept(club: str, name: str) -> Sponsor | None:
    return called(Sponsor.objects.filter(club=club), name)
