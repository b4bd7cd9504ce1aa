from drf_spectacular.utils import extend_schema
from rest_framework import permissions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from eventlog import lanes
from eventlog.errors import NotFound
from rules_engine.calculators.registry import Calculator, calculate, calculator
from rules_engine.core.errors import Refused
from website.kit.schemas import schema_of


@extend_schema(exclude=True)
class Calculate(APIView):
    permission_classes = (permissions.AllowAny,)

    def post(self, request: Request, name: str) -> Response:
        try:
            found = calculator(name)
        except Refused as refusal:
            raise NotFound(str(refusal)) from refusal
        if found.slow:
            lanes.take()
        return Response(calculate(name, request.data))


def described(found: Calculator) -> type[Calculate]:
    """The same view, with one calculator's fields in the OpenAPI document."""

    @extend_schema(
        exclude=False,
        description=found.function.__doc__,
        request={"application/json": schema_of(found.given)},
        responses={200: schema_of(found.answer)},
    )
    class Described(Calculate):
        pass

    return Described
