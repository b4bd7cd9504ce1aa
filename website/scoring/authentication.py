from typing import Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from tournaments.duels.scoring.models import ScoringPass
from tournaments.duels.scoring.passes import LAPSED


class PassAuthentication(TokenAuthentication):
    keyword = "Pass"

    def authenticate_credentials(self, key: str) -> tuple[AnonymousUser, ScoringPass]:
        if found := ScoringPass.valid().filter(id=ScoringPass.id_of(key)).first():
            return AnonymousUser(), found
        raise AuthenticationFailed(LAPSED)


class PassScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = PassAuthentication
    name = "pass"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        about = "`Pass SECRET` lets its holder score one duel."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": about}
