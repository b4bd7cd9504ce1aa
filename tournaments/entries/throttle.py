from duellists.accounts.throttles import ByAddress
from rules_engine.core import limits


class SignUps(ByAddress):
    """Signing up needs no account, and an organizer has to read each one."""

    rate = f"{limits.SIGN_UPS_AN_HOUR}/hour"
