from rules_engine.core import limits
from website.accounts.throttles import ByAddress


class SignUps(ByAddress):
    """Signing up needs no account, and an organizer has to read each one."""

    rate = f"{limits.SIGN_UPS_AN_HOUR}/hour"
