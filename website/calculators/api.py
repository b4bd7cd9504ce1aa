import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, permissions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from eventlog.errors import NotFound
from rules_engine.calculators.registry import Calculator, calculate, calculator
from rules_engine.core.errors import Refused
from website.kit.schemas import schema_of

# Anyone may ask, so slow questions must not be able to hold all of a server's threads.
SLOW_AT_ONCE = 2
_slow_turns = threading.BoundedSemaphore(SLOW_AT_ONCE)


@extend_schema(exclude=True)
class Calculate(APIView):
    permission_classes = (permissions.AllowAny,)

    def post(self, request: Request, name: str) -> Response:
        try:
            found = calculator(name)
        except Refused as refusal:
            raise NotFound(str(refusal)) from refusal
        given = request.data
        with slow_turn() if found.slow else nullcontext():
            return Response(calculate(name, given))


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


@contextmanager
def slow_turn() -> Iterator[None]:
    if not _slow_turns.acquire(blocking=False):
        raise exceptions.Throttled(wait=5, detail="The calculator is busy.")
    try:
        yield
    finally:
        _slow_turns.release()
