"""The venue's clock."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from msgspec.structs import replace

from duellists.clubs.zones import checked_zone
from rules_engine.championship.programmes.cards import RoundCard
from rules_engine.championship.programmes.programme import Programme, clean_programme
from rules_engine.championship.running.flow import Flow
from rules_engine.core.errors import Refused

# Play that is spread over more than a long weekend is a season, whose next duel is today's.
_LONGEST_EVENT = timedelta(days=4)


def today(programme: Programme) -> date:
    return timezone.localdate(timezone=ZoneInfo(programme.time_zone))


def day_of(flow: Flow, card: RoundCard, heat: str = "") -> date:
    """The day to offer for a duel: its own planned one, or else the event's, or else today."""
    programme = flow.proceedings.programme
    if starts := programme.setting_of(card.stage, heat).starts:
        return starts.date()
    so_far = flow.cards[: card.number]
    settings = (programme.setting, *(programme.setting_of(one.stage) for one in so_far))
    planned = [setting.starts.date() for setting in settings if setting.starts]
    days = planned + [day for earlier in so_far for day in _days_played(earlier)]
    now = today(programme)
    if not days:
        return now
    is_one_event = max(days) - min(days) <= _LONGEST_EVENT
    # A round that follows no cut may be a league's next night, however close the others were.
    is_part_of_it = (
        card.stage.final or flow.cut(card) or (planned and now - min(days) <= _LONGEST_EVENT)
    )
    return max(days) if is_one_event and is_part_of_it else max(now, *days)


def _days_played(card: RoundCard) -> list[date]:
    duels = (heat.duel for heat in card.heats if heat.duel)
    return [duel.played_on for duel in duels if duel.played_on]


def moment(programme: Programme, starts: datetime) -> datetime:
    """Of an hour that the clocks repeat, the first."""
    return starts.replace(tzinfo=ZoneInfo(programme.time_zone)).astimezone(UTC)


def checked_times(programme: Programme, usual_zone: str) -> Programme:
    """A programme whose zone is empty takes the usual one."""
    programme = clean_programme(programme)
    zone = checked_zone(programme.time_zone or usual_zone)
    programme = replace(programme, time_zone=zone)
    for starts in programme.planned_starts:
        back = moment(programme, starts).astimezone(ZoneInfo(zone)).replace(tzinfo=None)
        if back != starts:
            raise Refused(f"The clocks in {zone} skip {starts:%H:%M} on {starts:%d %b}.", "starts")
    return programme
