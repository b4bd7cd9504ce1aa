from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.clubs.roles import require
from duellists.models.clubs import Duty
from eventlog.database import snapshot
from rules_engine.championship.programmes.proceedings import CarCheck
from tournaments.championships.entries import operations
from tournaments.championships.entries.applications import applicants
from tournaments.championships.entries.listing import ListedEntrant, entrant_called, entrants
from tournaments.championships.entries.models import Application
from tournaments.removals.entries import remove_entry
from website.duels.names import likenesses
from website.entries.throttle import SignUps
from website.kit import api
from website.kit.declared_serializers import serializer_for, with_fields_of
from website.programmes.resource import ChampionshipResource
from website.roster.asking import Likenesses, LookalikeSerializer, reporting

RosterSerializer = serializer_for(operations.enter_duellists)
VerdictSerializer = serializer_for(operations.decide_application)
VerdictOnAllSerializer = serializer_for(operations.decide_applications)


class EntrantSerializer(serializers.Serializer[Any]):
    duellist = api.WhoSerializer()
    status = serializers.CharField(
        source="entry.status", help_text="entered, waiting, withdrawn or no-show."
    )
    queue = serializers.IntegerField(allow_null=True, help_text="Place on the waiting list.")
    checked_in = serializers.BooleanField(source="entry.checked_in")
    car = serializers.CharField(source="entry.car")
    seed = serializers.IntegerField(source="entry.seed", allow_null=True)
    joins = serializers.CharField(source="joins.name", default="")


class EnteredSerializer(Likenesses):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = EntrantSerializer(many=True)


@with_fields_of(operations.EntryChange)
@with_fields_of(operations.Seeding)
class EntryChangeSerializer(api.Strict):
    status = serializers.ChoiceField(
        operations.STATUSES, required=False, help_text="entered admits, or undoes a withdrawal."
    )


@with_fields_of(operations.sign_up)
class SignUpSerializer(Likenesses, api.Strict):
    status = serializers.CharField(read_only=True, help_text="entered, waiting or applied.")


class EntryRemovalSerializer(serializers.Serializer[Any]):
    keep_duellist = serializers.BooleanField(
        default=False, help_text="Otherwise the duellist goes too, if nothing else depends on it."
    )


@extend_schema(parameters=api.in_path("slug"))
class Entries(ChampionshipResource):
    lookup_field = "duellist"
    serializer_class = EntrantSerializer

    def list(self, request: Request, slug: str) -> Response:
        with snapshot():
            return self.page(entrants(self.showing()), EntrantSerializer)

    @api.writes(RosterSerializer, {201: EnteredSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Enter walk-ins or a roster, as an organizer. It answers with the list's first page."""
        given, championship = self.given(RosterSerializer), self.championship
        require(self.caller, Duty.ORGANIZE, championship.club_id)
        found = likenesses(championship.club_id, championship.id, given["names"])
        operations.enter_duellists(self.caller, championship=championship.id, **given)
        return reporting(Response(self.list(request, slug).data, status.HTTP_201_CREATED), found)

    @api.writes(EntryChangeSerializer, EntrantSerializer, api.in_path("duellist"))
    def partial_update(self, request: Request, slug: str, duellist: str) -> Response:
        given, row = self.given(EntryChangeSerializer), self._entrant(duellist)
        if {"seed", "joins"} & given.keys():
            seed, joins = given.pop("seed", row.entry.seed), given.pop("joins", row.entry.joins)
            given["seeding"] = operations.Seeding(seed, joins)
        if "car" in given:
            given["car"] = CarCheck(given["car"])
        operations.change_entries(
            self.caller,
            championship=self.championship.id,
            duellists=[row.duellist.id],
            change=operations.EntryChange(**given),
        )
        return Response(EntrantSerializer(self._entrant(duellist)).data)

    @extend_schema(parameters=[EntryRemovalSerializer])
    @api.writes(None, {204: None}, api.in_path("duellist"))
    def destroy(self, request: Request, slug: str, duellist: str) -> Response:
        """Remove a junk entry. Its name cannot sign up again until `removed/` restores it."""
        asked = self.asked(EntryRemovalSerializer)
        remove_entry(self.caller, championship=self.championship.id, slug=duellist, **asked)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @api.writes(SignUpSerializer, SignUpSerializer)
    @action(["post"], detail=False, url_path="sign-up", throttle_classes=[SignUps])
    def sign_up(self, request: Request, slug: str) -> Response:
        """With any account. It awaits approval unless you play the duellist. Twice is once."""
        given, championship = self.given(SignUpSerializer), self.championship
        found = likenesses(championship.club_id, championship.id, [given["name"]])
        outcome = operations.sign_up(self.caller, championship=championship.id, **given)
        return reporting(Response({"status": outcome.status}), found)

    def _entrant(self, slug: str) -> ListedEntrant:
        with snapshot():
            return entrant_called(self.showing(), slug)


class ApplicationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="application.id")
    name = serializers.CharField(source="application.name")
    made_at = serializers.DateTimeField(source="application.made_at")
    player = serializers.CharField(
        source="application.player.username",
        allow_null=True,
        help_text="The username of whoever will play the duellist, if it is new.",
    )
    like = LookalikeSerializer(many=True, help_text="Those whom a new name looks like.")
    like_sign_ups = serializers.ListField(
        child=serializers.CharField(),
        help_text="Other new names, awaiting approval, that it looks like.",
    )
    duellist = api.WhoSerializer(
        allow_null=True, help_text="Whom the name finds, if it is not new."
    )


@extend_schema(parameters=api.in_path("slug"))
class Applications(ChampionshipResource):
    lookup_field = "number"
    lookup_value_regex = "[0-9]{1,9}"
    serializer_class = ApplicationSerializer

    def list(self, request: Request, slug: str) -> Response:
        """Sign-ups that await approval. For organizers only."""
        require(self.caller, Duty.ORGANIZE, (championship := self.championship).club_id)
        rows = Application.objects.filter(championship=championship.id).select_related("player")
        page = applicants(championship, self.paginate_queryset(rows) or ())
        return self.get_paginated_response(ApplicationSerializer(page, many=True).data)

    @api.writes(VerdictSerializer, {204: None}, [OpenApiParameter("number", int, "path")])
    @action(["post"], detail=True)
    def decide(self, request: Request, slug: str, number: str) -> Response:
        id, given = self.championship.id, self.given(VerdictSerializer)
        operations.decide_application(
            self.caller, championship=id, application=int(number), **given
        )
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(operation_id="championships_applications_decide_all")
    @api.writes(VerdictOnAllSerializer, {204: None})
    @action(["post"], detail=False, url_path="decide")
    def decide_all(self, request: Request, slug: str) -> Response:
        """When approving, a name that looks like another, or that cannot be entered, is left."""
        given = self.given(VerdictOnAllSerializer)
        operations.decide_applications(self.caller, championship=self.championship.id, **given)
        return Response(status=status.HTTP_204_NO_CONTENT)
