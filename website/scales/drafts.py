"""The scale of a duel that is about to begin, kept in the session with the form that starts it."""

from typing import NamedTuple

import msgspec
from django.http import HttpRequest

from rules_engine.duel.scale import Scale

_KEY = "draft_scale"


class Draft(NamedTuple):
    club: str
    scale: Scale
    # The address of the form, and what had been typed into it.
    back: str
    typed: dict[str, str]


def keep_draft(request: HttpRequest, draft: Draft) -> None:
    request.session[_KEY] = msgspec.json.encode(draft).decode()


def draft_in(request: HttpRequest, club: str) -> Draft | None:
    kept = request.session.get(_KEY)
    draft = msgspec.json.decode(kept, type=Draft) if kept else None
    return draft if draft and draft.club == club else None


def forget_draft(request: HttpRequest) -> None:
    request.session.pop(_KEY, None)
