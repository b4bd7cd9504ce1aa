from duellists.accounts.models import Account, IssuedLink, Token
from duellists.careers.models import Career, CharacterRow, ResultLine
from duellists.claims.models import Claim, FormerPlayer
from duellists.clubs.models import Club, ClubRole, Invitation
from duellists.elsewhere.models import SeenResult
from duellists.leaders.models import Best, Tally
from duellists.ratings.models import Rating
from duellists.roster.models import Disowned, Duellist, HiddenName, Spelling

__all__ = [
    "Account",
    "Best",
    "Career",
    "CharacterRow",
    "Claim",
    "Club",
    "ClubRole",
    "Disowned",
    "Duellist",
    "FormerPlayer",
    "HiddenName",
    "Invitation",
    "IssuedLink",
    "Rating",
    "ResultLine",
    "SeenResult",
    "Spelling",
    "Tally",
    "Token",
]
