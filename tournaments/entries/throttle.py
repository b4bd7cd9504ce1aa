from duellists.accounts.throttles import ByAddress
from rules_engine import limits


class SignUps(ByAddress):
    """A name that signs up joins the roster for good, and needs no account."""

    rate = f"{limits.SIGN_UPS_AN_HOUR}/hour"
