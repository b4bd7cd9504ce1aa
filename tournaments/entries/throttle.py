from typing import Any

from rest_framework.throttling import SimpleRateThrottle

from duellists.web.api_limits import Throttle
from rules_engine import limits


class SignUps(SimpleRateThrottle):
    """A name that signs up joins the roster for good, and needs no account."""

    cache = Throttle.cache
    rate = f"{limits.SIGN_UPS_AN_HOUR}/hour"

    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"sign-up:{self.get_ident(request)}"
