from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import mixins, permissions, serializers, status
from rest_framework.generics import RetrieveAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.accounts import deletion, operations
from duellists.models.accounts import Account, Token
from duellists.models.clubs import ClubRole
from website.accounts.throttles import Guesses
from website.kit.api import Resource, Strict, writes


class HeldRoleSerializer(serializers.Serializer[Any]):
    club = serializers.CharField(source="club.slug")
    role = serializers.CharField()


class AccountSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    username = serializers.CharField()
    is_administrator = serializers.BooleanField(source="is_superuser")
    roles = serializers.SerializerMethodField()

    @extend_schema_field(HeldRoleSerializer(many=True))
    def get_roles(self, account: Account) -> Any:
        roles = ClubRole.objects.filter(account=account.pk).select_related("club")
        return HeldRoleSerializer(roles.order_by("club__slug", "role"), many=True).data


class Me(RetrieveAPIView[Any]):
    """Your account and its roles."""

    permission_classes = (permissions.IsAuthenticated,)
    serializer_class = AccountSerializer

    def get_object(self) -> Any:
        return self.request.user


class DeletionSerializer(Strict):
    password = serializers.CharField(trim_whitespace=False, write_only=True)


class DeleteMe(Resource):
    permission_classes = (permissions.IsAuthenticated,)
    serializer_class = DeletionSerializer
    throttle_classes = (Guesses,)

    @writes(DeletionSerializer, {204: None})
    def create(self, request: Request) -> Response:
        """Delete your account, for good. Results and rulings stand."""
        account = Account.objects.get(pk=self.caller.id)
        deletion.require_password(account, **self.given(DeletionSerializer))
        deletion.delete_account(self.caller)
        return Response(status=status.HTTP_204_NO_CONTENT)


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields: tuple[str, ...] = ("id", "name", "created_at")
        read_only_fields = ("id",)


class NewTokenSerializer(TokenSerializer):
    class Meta(TokenSerializer.Meta):
        fields = (*TokenSerializer.Meta.fields, "secret")


class Tokens(mixins.ListModelMixin, Resource):
    """Your API tokens. A secret is shown only when its token is made."""

    permission_classes = (permissions.IsAuthenticated,)
    queryset = Token.objects.none()
    serializer_class = TokenSerializer
    lookup_field = "id"

    def get_queryset(self) -> QuerySet[Token]:
        return Token.objects.filter(account_id=str(self.request.user.pk))

    @writes(TokenSerializer, {201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        id = operations.create_token(self.caller, **self.given(TokenSerializer))
        return self.answer(id, status.HTTP_201_CREATED, NewTokenSerializer)

    @writes(None, {204: None})
    def destroy(self, request: Request, id: str) -> Response:
        operations.revoke_token(self.caller, token=id)
        return Response(status=status.HTTP_204_NO_CONTENT)
