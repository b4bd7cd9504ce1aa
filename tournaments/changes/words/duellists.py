from functools import partial
from typing import Any

from duellists.claims.operations import end_claim
from duellists.elsewhere.operations import disown_result, reclaim_result
from duellists.roster.operations import redate_transfer, rename_duellist
from rules_engine.people import duellists, identity
from tournaments.careers.identity.operations import merge_duellists, undo_merge
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Instead, Subject, Undo, Untold, Weight, Words, on_page
from tournaments.changes.words.removals import remove

_MERGES = (identity.DuellistMerged, identity.DuellistUnmerged)
_REQUESTS = (identity.MergeAsked, identity.MergeDeclined, identity.MergeWithdrawn)


def _is_hidden(step: Step[Any]) -> bool:
    return isinstance(step.latest(identity.NameHidden, identity.NameRestored), identity.NameHidden)


def _name_before(step: Step[duellists.DuellistRenamed]) -> str:
    return str(step.earlier(duellists.DuellistRegistered, duellists.DuellistRenamed).name)


def _renamed(step: Step[duellists.DuellistRenamed]) -> str:
    if _is_hidden(step):
        return f"renamed {step.name}"
    # A name that was a slip may be that of someone else, who has since hidden it.
    was, now = map(step.reading.blanked, (_name_before(step), step.event.name))
    return f"renamed {was} to {step.name if step.event.name == step.name else now}"


def _rename_back(step: Step[duellists.DuellistRenamed]) -> Undo | Instead:
    if _is_hidden(step):
        return Instead("The name is hidden.")
    return partial(rename_duellist, duellist=step.id, name=_name_before(step), namesake=True)


def _redate_back(step: Step[duellists.TransferRedated]) -> Undo:
    was = step.earlier(duellists.Transferred, duellists.TransferRedated)
    return partial(redate_transfer, duellist=step.id, day=was.day)


def _claim(step: Step[Any]) -> str:
    return f"{step.names.account(step.event.account)}'s claim to {step.name}"


def _result(step: Step[Any]) -> str:
    return f"{step.name}'s result in {step.names.of('duel', step.event.duel)}"


def _merger(step: Step[Any], into: str) -> str:
    return f"{step.name} into {step.names.of('duellist', into)}"


def _merged_into(step: Step[identity.DuellistUnmerged]) -> str:
    return str(step.earlier(identity.DuellistMerged).into)


def _merge_again(step: Step[identity.DuellistUnmerged]) -> Undo | Instead:
    if not (survivor := step.names.row("duellist", _merged_into(step))):
        return Instead("The other duellist has since been removed.")
    if survivor.club_id != step.row.club_id:
        return on_page("To merge them again, the other club must agree.", "identity")(step)
    return partial(merge_duellists, duellist=step.id, into=survivor.id)


WORDS: Subject = (
    Words(
        duellists.DuellistRegistered,
        lambda step: f"added {step.name} to the roster",
        remove,
        weight=Weight.SLIGHT,
    ),
    Words(duellists.DuellistRenamed, _renamed, _rename_back),
    Words(
        duellists.Transferred,
        lambda step: f"transferred {step.name} to {step.names.of('club', step.event.club)}",
        on_page("A transfer back needs the other club to agree.", "transfer"),
    ),
    Words(
        duellists.TransferRedated,
        lambda step: f"changed the date of {step.name}'s transfer to {step.event.day}",
        _redate_back,
        rivals=(duellists.Transferred,),
    ),
    Words(
        duellists.ClaimApproved,
        lambda step: f"approved {_claim(step)}",
        lambda step: partial(end_claim, duellist=step.id, account=step.event.account),
        rivals=(duellists.ClaimEnded,),
        per=("account",),
        weight=Weight.SLIGHT,
    ),
    Words(
        duellists.ClaimEnded,
        lambda step: f"ended {_claim(step)}",
        lambda step: Instead("The player can claim the duellist again."),
        rivals=(duellists.ClaimMade, duellists.ClaimApproved),
        per=("account",),
    ),
    Words(
        duellists.ResultDisowned,
        lambda step: f"disowned {_result(step)}",
        lambda step: partial(reclaim_result, duellist=step.id, duel=step.event.duel),
        rivals=(duellists.ResultReclaimed,),
        per=("duel",),
    ),
    Words(
        duellists.ResultReclaimed,
        lambda step: f"reclaimed {_result(step)}",
        lambda step: partial(disown_result, duellist=step.id, duel=step.event.duel),
        rivals=(duellists.ResultDisowned,),
        per=("duel",),
    ),
    Words(
        identity.DuellistMerged,
        lambda step: f"merged {_merger(step, step.event.into)}",
        lambda step: partial(undo_merge, duellist=step.id),
        rivals=_MERGES,
    ),
    Words(
        identity.DuellistUnmerged,
        lambda step: f"undid the merge of {_merger(step, _merged_into(step))}",
        _merge_again,
        rivals=_MERGES,
    ),
    Untold(
        "A request changes nothing until it is agreed to, and waits on a page of its own.",
        [duellists.ClaimMade, duellists.TransferAsked, *_REQUESTS],
    ),
    Untold(
        "A spelling is any club's, and has a page of its own that leaves out hidden names.",
        [duellists.SpellingRemembered, duellists.SpellingForgotten],
    ),
    Untold(
        "To say who hid a name, and when, would help to tell whose it was.",
        [identity.NameHidden, identity.NameRestored],
    ),
)
