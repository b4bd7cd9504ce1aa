from django.core.exceptions import PermissionDenied
from django.http import Http404

from rules_engine.core.errors import Refused


class Forbidden(Refused, PermissionDenied):
    """The caller lacks the role."""


class Conflict(Refused):
    """What the caller saw is out of date."""


class NotFound(Refused, Http404):
    """The caller named something that does not exist."""
