"""The API's one error shape, and its description in the OpenAPI document."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from drf_spectacular.openapi import AutoSchema
from drf_standardized_errors.handler import ExceptionHandler
from rest_framework import exceptions, serializers, status

from eventlog.errors import Conflict, Forbidden, NotFound
from eventlog.outages import RETRY_SECONDS, outage
from rules_engine.core.errors import Refused


class _Conflict(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT
    default_code = "conflict"


class _TooLarge(exceptions.APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE
    default_code = "too_large"
    default_detail = "The request is too large."


class _Unavailable(exceptions.APIException):
    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    default_code = "unavailable"
    wait = RETRY_SECONDS


_KINDS: dict[type[Exception], type[exceptions.APIException]] = {
    Conflict: _Conflict,
    Forbidden: exceptions.PermissionDenied,
    NotFound: exceptions.NotFound,
}


class ErrorHandler(ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        for kind, answer in _KINDS.items():
            if isinstance(exc, kind):
                return answer(str(exc))
        if isinstance(exc, RequestDataTooBig):
            return _TooLarge()
        if cause := outage(exc):
            return _Unavailable(f"{cause} Send the request again, with the same Idempotency-Key.")
        if isinstance(exc, Refused):
            detail: dict[str, Any] = {}
            names = getattr(self.context["view"], "field_names", {})
            rows = getattr(self.context["view"], "rows_name", "")
            for problem in exc.problems:
                field = names.get(problem.field, problem.field or "non_field_errors")
                attr = field if problem.row is None else f"{rows}.{problem.row - 1}.{field}"
                detail.setdefault(attr, []).append(problem.message)
            return exceptions.ValidationError(detail, code="refused")
        return super().convert_known_exceptions(exc)


class ErrorDetailSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    attr = serializers.CharField(allow_null=True, help_text="The field, such as `sheet.2.hits`.")


class ErrorSerializer(serializers.Serializer[Any]):
    type = serializers.CharField(help_text="validation_error, client_error or server_error.")
    errors = ErrorDetailSerializer(many=True)  # type: ignore[assignment]


class Schema(AutoSchema):
    def _get_response_bodies(self, direction: Any = "response") -> Any:
        refusal = self._get_response_for_code(ErrorSerializer, "4XX")  # type: ignore[no-untyped-call]
        return {**super()._get_response_bodies(direction), "4XX": refusal, "503": refusal}
