from typing import Annotated, NamedTuple

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import permissions
from rest_framework.request import Request
from rest_framework.response import Response

from eventlog.database import snapshot
from rules_engine.core.declaring import as_answer
from tournaments.mail import operations
from tournaments.mail.models import Subscription
from tournaments.needs.need import Button
from tournaments.needs.registry import needs_of
from website.kit import api
from website.kit.declared_serializers import serializer_for


@as_answer(schema_name="Need")
class NeedAnswer(NamedTuple):
    kind: Annotated[str, "Such as duel, design or sign-up. More kinds may be added."]
    title: str
    detail: str
    buttons: Annotated[list[Button], "The pages on which it can be done, the usual one first."]


@as_answer()
class MailChoice(NamedTuple):
    available: Annotated[bool, "Whether this site sends e-mail."]
    address: str
    wanted: bool
    confirmed: Annotated[bool, "Until the address is confirmed, it is sent only the link for that."]


NeedSerializer = serializer_for(NeedAnswer)
MailChoiceSerializer = serializer_for(MailChoice)
ChooseMailSerializer = serializer_for(operations.choose_mail)


class Needs(api.Resource):
    permission_classes = (permissions.IsAuthenticated,)
    serializer_class = NeedSerializer
    filter_backends = ()

    def list(self, request: Request) -> Response:
        """What needs you, in the order that Home shows it: up to 50 of each kind."""
        with snapshot():
            found = needs_of(self.caller)
        rows = [NeedAnswer(kind.name, one.title, one.detail, one.buttons) for kind, one in found]
        return self.page(rows, NeedSerializer)


class Mail(api.Resource):
    permission_classes = (permissions.IsAuthenticated,)
    serializer_class = MailChoiceSerializer

    @extend_schema(responses=MailChoiceSerializer)
    def show(self, request: Request) -> Response:
        """Whether what needs you is also sent by e-mail."""
        own = Subscription.of(self.caller.id)
        choice = MailChoice(settings.SENDS_EMAIL, own.account.email, own.wanted, own.is_confirmed)
        return Response(MailChoiceSerializer(choice).data)

    @api.writes(ChooseMailSerializer, MailChoiceSerializer)
    def update(self, request: Request) -> Response:
        """Start or stop it. The address is changed on the account's page."""
        operations.choose_mail(self.caller, **self.given(ChooseMailSerializer))
        return self.show(request)
