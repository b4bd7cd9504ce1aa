from django.urls import include, path, re_path
from rest_framework.routers import SimpleRouter

from website.accounts.api import DeleteMe, Tokens
from website.changes import views as changes
from website.changes.api import ClubChanges
from website.charters import views as charters
from website.charters.api import Charters
from website.claims import views as claims
from website.claims.api import Claims
from website.clubs import views as clubs
from website.clubs.api import Clubs, Invitations
from website.handbook import list_views as careers
from website.handbook.list_api import Handbook
from website.kit.downloads import FORMAT
from website.roster import views as roster
from website.roster.api import ClubSpellings, Duellists

api = SimpleRouter()
api.register("clubs", Clubs, "api-club")
api.register("clubs", ClubSpellings, "api-spelling")
api.register("clubs", ClubChanges, "api-change")
api.register("clubs", Charters, "api-charter")
api.register("invitations", Invitations, "api-invitation")
api.register("duellists", Duellists, "api-duellist")
api.register("claims", Claims, "api-claim")
api.register("handbook", Handbook, "api-handbook")
api.register("me/delete", DeleteMe, "api-delete-me")
api.register("tokens", Tokens, "api-token")

urlpatterns = [
    path("", include("website.accounts.urls")),
    path("", include("website.needs.urls")),
    path("clubs/new/", clubs.new_club, name="new_club"),
    path("clubs/<slug:slug>/edit/", clubs.edit_club, name="edit_club"),
    path("clubs/<slug:slug>/changes/", changes.changes, name="club_changes"),
    path("clubs/<slug:slug>/changes/<int:id>/undo/", changes.undo, name="undo_change"),
    path("clubs/<slug:slug>/approve/", charters.approve, name="approve_club"),
    path("clubs/<slug:slug>/suspend/", charters.suspend, name="suspend_club"),
    path("clubs/<slug:slug>/restore/", charters.lift_suspension, name="lift_suspension"),
    path("clubs/<slug:slug>/officials/", clubs.club_officials, name="club_officials"),
    path(
        "clubs/<slug:slug>/officials/<slug:account>/<slug:role>/revoke/",
        clubs.revoke_role,
        name="revoke_role",
    ),
    path(
        "clubs/<slug:slug>/invitations/<slug:id>/withdraw/",
        clubs.withdraw_invitation,
        name="withdraw_invitation",
    ),
    path("invitations/<str:token>/", clubs.invitation, name="invitation"),
    path("clubs/<slug:slug>/duellists/new/", roster.new_duellist, name="new_duellist"),
    path("clubs/<slug:slug>/spellings/", roster.club_spellings, name="club_spellings"),
    path(
        "clubs/<slug:slug>/spellings/<slug:duellist>/forget/",
        roster.forget_spelling,
        name="forget_spelling",
    ),
    path("duellists/<slug:slug>/rename/", roster.rename_duellist, name="rename_duellist"),
    path("duellists/<slug:slug>/claim/", claims.claim, name="claim"),
    path(
        "duellists/<slug:slug>/claims/<slug:account>/approve/",
        claims.answer,
        {"approve": True},
        name="approve_claim",
    ),
    path(
        "duellists/<slug:slug>/claims/<slug:account>/end/",
        claims.answer,
        {"approve": False},
        name="end_claim",
    ),
    path("handbook/", careers.handbook, name="handbook"),
    re_path(rf"^handbook\.{FORMAT}$", careers.handbook_download, name="handbook_download"),
]
