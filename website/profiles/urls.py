"""Everything under one duellist's address that shows or keeps the career."""

from django.urls import path, re_path

from website.kit.downloads import FORMAT
from website.profiles import character_views as characters
from website.profiles import views

urlpatterns = [
    path("", views.career, name="duellist"),
    path("duels/", views.duel_log, name="duels_fought"),
    re_path(rf"^duels\.{FORMAT}$", views.duel_log_download, name="duel_log"),
    path("rivals/", views.head_to_head, name="rivals"),
    path("ledgers/", views.ledgers, name="ledgers"),
    path("card/", views.card, name="duellist_card"),
    path("card.png", views.card_picture, name="duellist_picture"),
    path("biography/", characters.biography, name="biography"),
    path("skills/", characters.starting_skills, name="starting_skills"),
    path("skills/raise/", characters.raise_skill, name="raise_skill"),
    path("ledgers/add/", characters.add_line, name="add_line"),
    path("incident/", characters.incident, name="incident"),
    path("totals/", characters.opening_totals, name="opening_totals"),
    path("transfer/", characters.transfer, name="transfer"),
    path("transfer/correct/", characters.correct_transfer, name="correct_transfer"),
    path("entries/<int:entry>/strike/", characters.strike, name="strike_entry"),
]
