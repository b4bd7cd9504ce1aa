from duellists.accounts.models import Account, Token
from duellists.careers.models import Career, ResultLine
from duellists.clubs.models import Club, ClubRole, Invitation
from duellists.roster.models import Duellist

__all__ = ["Account", "Career", "Club", "ClubRole", "Duellist", "Invitation", "ResultLine", "Token"]
