from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from eventlog.lookups import row_where
from tournaments.scoring.models import ScoringPass
from tournaments.scoring.passes import LAPSED


class PassAuthentication(TokenAuthentication):
    keyword = "Pass"

    def authenticate_credentials(self, key: str) -> tuple[AnonymousUser, ScoringPass]:
        found = row_where(ScoringPass, "id", ScoringPass.id_of(key))
        if found and found.expires_at > timezone.now():
            return AnonymousUser(), found
        raise AuthenticationFailed(LAPSED)


class PassScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = PassAuthentication
    name = "pass"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        about = "`Pass SECRET` lets its holder score one duel."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": about}
