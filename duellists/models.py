from duellists.accounts.models import Account, Token
from duellists.careers.models import Career, ResultLine
from duellists.claims.models import Claim
from duellists.clubs.models import Club, ClubRole, Invitation
from duellists.roster.models import Duellist

__all__ = [
    "Account",
    "Career",
    "Claim",
    "Club",
    "ClubRole",
    "Duellist",
    "Invitation",
    "ResultLine",
    "Token",
]
