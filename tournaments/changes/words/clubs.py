from functools import partial
from typing import Any

from duellists.clubs.operations import describe_club, grant_role, revoke_role
from duellists.models.accounts import Account
from rules_engine.core.figures import dollars
from rules_engine.people import clubs
from tournaments.changes.steps import Step
from tournaments.changes.words.record import (
    Instead,
    Subject,
    Undo,
    Untold,
    Weight,
    Words,
    on_page,
)
from tournaments.changes.words.settings import description


def _role_and_holder(step: Step[Any], link: str) -> str:
    return f"the {step.event.role}'s role {link} {step.names.account(step.event.account)}"


def _revoke(step: Step[clubs.RoleGranted]) -> Undo:
    return partial(revoke_role, club=step.id, account=step.event.account, role=step.event.role)


def _grant_again(step: Step[clubs.RoleRevoked]) -> Undo | Instead:
    if not (account := Account.objects.filter(pk=step.event.account).first()):
        return Instead("That account has been deleted.")
    return partial(grant_role, club=step.id, username=account.username, role=step.event.role)


def _campaign_before(step: Step[clubs.CampaignSet]) -> Any:
    return step.earlier(clubs.CampaignSet) or clubs.CampaignSet(campaign=False)


def _campaign(step: Step[clubs.CampaignSet]) -> str:
    was, now, done = _campaign_before(step), step.event, []
    if now.campaign != was.campaign:
        done.append(f"turned the campaign game {'on' if now.campaign else 'off'}")
    if now.clone_cost != was.clone_cost or now.clone_cost_from:
        done.append(f"set the price of a clone to {dollars(now.clone_cost)}")
    return " and ".join(done)


def _set_campaign_back(step: Step[clubs.CampaignSet]) -> Undo | Instead:
    """A price applies from a day, so setting the old one would not undo the new one's charges."""
    was = _campaign_before(step)
    if step.event.clone_cost != was.clone_cost or step.event.clone_cost_from:
        return on_page("Set the right price, with the day that it starts.", "campaign")(step)
    return partial(describe_club, club=step.id, campaign=was.campaign)


def _kill_rule(step: Step[clubs.KillRuleSet]) -> str:
    verb = "began" if step.event.counts_mobility_kills else "ceased"
    return f"{verb} to count mobility kills as kills"


def _set_kill_rule_back(step: Step[clubs.KillRuleSet]) -> Undo:
    counted = not step.event.counts_mobility_kills
    return partial(describe_club, club=step.id, counts_mobility_kills=counted)


def _set_time_zone_back(step: Step[clubs.TimeZoneSet]) -> Undo:
    was = step.earlier(clubs.TimeZoneSet) or clubs.ClubState()
    return partial(describe_club, club=step.id, time_zone=was.time_zone)


_ROLES = ("account", "role")

WORDS: Subject = (
    Words(clubs.ClubFounded, lambda step: f"founded {step.name}", weight=Weight.MAJOR),
    description(clubs.ClubDescribed, clubs.ClubFounded, describe_club, ("town", "about")),
    Words(
        clubs.RoleGranted,
        lambda step: f"gave {_role_and_holder(step, 'to')}",
        _revoke,
        rivals=(clubs.RoleRevoked,),
        per=_ROLES,
    ),
    Words(
        clubs.RoleRevoked,
        lambda step: f"took {_role_and_holder(step, 'from')}",
        _grant_again,
        rivals=(clubs.RoleGranted,),
        per=_ROLES,
    ),
    Words(clubs.CampaignSet, _campaign, _set_campaign_back),
    Words(clubs.KillRuleSet, _kill_rule, _set_kill_rule_back),
    Words(
        clubs.TimeZoneSet,
        lambda step: f"set the club's time zone to {step.event.time_zone}",
        _set_time_zone_back,
    ),
    Words(clubs.ClubApproved, lambda step: "approved the club", weight=Weight.MAJOR),
    Words(
        clubs.ClubSuspended,
        lambda step: "suspended the club",
        lambda step: Instead("Only the site's administrators can end a suspension."),
        rivals=(clubs.SuspensionLifted,),
    ),
    Words(clubs.SuspensionLifted, lambda step: "ended the club's suspension"),
    Untold("It is part of founding a club.", [clubs.ApprovalAsked]),
)
