from django.urls import path

from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from website.seals.views import seal, seal_again

_CHAMPIONSHIP, _DUEL = {"model": Championship}, {"model": Duel}

urlpatterns = [
    path("championships/<slug:slug>/seal/", seal, _CHAMPIONSHIP, name="championship_seal"),
    path("championships/<slug:slug>/seal/again/", seal_again, _CHAMPIONSHIP, name="seal_again"),
    path("duels/<slug:slug>/seal/", seal, _DUEL, name="duel_seal"),
    path("duels/<slug:slug>/seal/again/", seal_again, _DUEL, name="seal_duel_again"),
]
