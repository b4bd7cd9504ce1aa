from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.roster import Duellist
from duellists.roster.operations import redate_transfer, transfer_duellist
from eventlog.database import snapshot
from rules_engine.careers.characters import IncidentRecorded, OpeningTotals
from tournaments.careers import characters
from tournaments.careers.profiles.profile import Profile
from tournaments.sponsors.contracts.career_days import transfer_day
from website.kit import api
from website.kit.contract_day import ON, day_asked
from website.kit.declared_serializers import with_fields_of
from website.kit.slips import Slips, with_slips
from website.profiles import character_serializers as shapes
from website.profiles.serializers import WholeCareer, WholeCareerSerializer, whole_career
from website.rulesets.serializers import SystemQuery


def _writes(request: Any) -> Callable[[Any], Any]:
    return api.writes(request, WholeCareerSerializer)


@with_fields_of(WholeCareer)
class CareerWithSlipsSerializer(Slips):
    pass


class Careers(api.Resource):
    """Every write answers with the whole career."""

    queryset = Duellist.objects.all()
    serializer_class = WholeCareerSerializer
    filter_backends = ()

    @extend_schema(parameters=[ON, SystemQuery])
    def retrieve(self, request: Request, slug: str) -> Response:
        """A duellist's whole career. The duel log is `results/?duellist=`."""
        with snapshot():
            profile = Profile(self.get_object(), day_asked(request))
            asked = self.asked(SystemQuery)
            career = whole_career(profile, profile.duellist.club.campaign, **asked)
            return api.flag_behind(Response(career), profile.is_behind(rating=True))

    @_writes(shapes.CharacterChangeSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        given = self.given(shapes.CharacterChangeSerializer)
        return self._done(characters.describe_character, **given)

    @api.writes(shapes.StartingSkillsSerializer, CareerWithSlipsSerializer)
    @action(["put"], detail=True)
    def skills(self, request: Request, slug: str) -> Response:
        """Spend the starting points. It can be done again until a skill is raised."""
        given = self.given(shapes.StartingSkillsSerializer)
        slips = Profile(self.get_object()).slips_in_skills(given["skills"], "skills")
        return with_slips(self._done(characters.create_character, **given), slips)

    @api.writes(shapes.RaiseSerializer, CareerWithSlipsSerializer)
    @action(["post"], detail=True, url_path="raise")
    def raise_skill(self, request: Request, slug: str) -> Response:
        """Raise a skill by one level, or learn it."""
        given = self._dated(shapes.RaiseSerializer)
        slips = Profile(self.get_object()).slips_in_skills([given["skill"]])
        return with_slips(self._done(characters.raise_skill, **given), slips)

    @_writes(shapes.TotalsSerializer)
    @action(["put"], detail=True)
    def totals(self, request: Request, slug: str) -> Response:
        """Opening totals, for a career that predates the site."""
        totals = OpeningTotals(**self.given(shapes.TotalsSerializer))
        return self._done(characters.open_totals, totals=totals)

    @api.writes(shapes.AddedLineSerializer, CareerWithSlipsSerializer)
    @action(["post"], detail=True)
    def lines(self, request: Request, slug: str) -> Response:
        given = self._dated(shapes.AddedLineSerializer)
        slips = Profile(self.get_object()).slips_in_ledger(given["account"])
        return with_slips(self._done(characters.add_line, **given), slips)

    @_writes(shapes.IncidentSerializer)
    @action(["post"], detail=True)
    def incidents(self, request: Request, slug: str) -> Response:
        """Kills or a death outside the arena."""
        incident = IncidentRecorded(**self._dated(shapes.IncidentSerializer))
        return self._done(characters.record_incident, incident=incident)

    @_writes(shapes.StrikeSerializer)
    @action(["post"], detail=True)
    def strike(self, request: Request, slug: str) -> Response:
        """Take back an added line, an incident or a raise."""
        return self._done(characters.strike_entry, **self.given(shapes.StrikeSerializer))

    @_writes(shapes.TransferSerializer)
    @action(["post"], detail=True)
    def transfer(self, request: Request, slug: str) -> Response:
        """Ask for a transfer or, as the new club's organizer, agree to it."""
        given = self.given(shapes.TransferSerializer)
        day = given.get("day") or transfer_day(self.get_object())
        return self._done(transfer_duellist, club=given["club"], day=day)

    @_writes(shapes.TransferDaySerializer)
    @action(["post"], detail=True, url_path="transfer/correct")
    def correct_transfer(self, request: Request, slug: str) -> Response:
        """Correct the day of the latest transfer. For the new club's organizers."""
        return self._done(redate_transfer, **self.given(shapes.TransferDaySerializer))

    def _dated(self, shape: type[shapes.DatedSerializer]) -> dict[str, Any]:
        return {"day": Profile(self.get_object()).on} | self.given(shape)

    def _done(self, operation: Callable[..., str], **arguments: Any) -> Response:
        operation(self.caller, duellist=self.get_object().id, **arguments)
        return self.retrieve(self.request, **self.kwargs)
