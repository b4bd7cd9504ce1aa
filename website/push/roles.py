"""A feed outlives its request, so the role with which it was opened is checked again."""

from collections.abc import Callable
from functools import partial

from django.contrib import auth
from django.http import HttpRequest

from duellists.models.accounts import Token
from eventlog.errors import Forbidden
from eventlog.operations import Caller
from tournaments.duels.scoring.passes import require_scorer
from website.kit.callers import caller_of

RoleCheck = Callable[[], bool]


def role_check(caller_now: Callable[[], Caller], club: str, duel: str = "") -> RoleCheck | None:
    """None if the caller has no role in the club, and no pass for the duel."""

    def holds_role() -> bool:
        try:
            require_scorer(caller_now(), club, duel)
        except Forbidden:
            return False
        return True

    return holds_role if holds_role() else None


def by_session(request: HttpRequest) -> Callable[[], Caller]:
    """Finds the account afresh each time, since it may have signed out or changed its password."""
    return partial(_signed_in_as, type(request.session), request.session.session_key)


def by_token(token: Token) -> Callable[[], Caller]:
    return partial(_holder_of, token.id)


def _holder_of(id: str) -> Caller:
    token = Token.usable().filter(id=id).first()
    return Caller(token.account.id, token.account.is_superuser) if token else Caller("")


def _signed_in_as(session_store: type, key: str | None) -> Caller:
    later = HttpRequest()
    later.session = session_store(key)
    later.user = auth.get_user(later)
    return caller_of(later)
