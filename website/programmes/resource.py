"""The base of the API's routes that are under one championship's address."""

from django.shortcuts import get_object_or_404

from duellists.clubs.roles import may
from duellists.models.clubs import Duty
from tournaments.championships.programmes.showing import ShownProgramme
from tournaments.results.models.championships import Championship
from website.kit import api


class ChampionshipResource(api.Resource):
    """Something of one championship's."""

    filter_backends = ()

    @property
    def championship(self) -> Championship:
        return get_object_or_404(Championship.seen_by(self.caller), slug=self.kwargs["slug"])

    def showing(self) -> ShownProgramme:
        championship = self.championship
        return ShownProgramme(championship, may(self.caller, Duty.SCORE, championship.club_id))
