"""Refusals that a caller may want to tell apart from a plain one."""

from rules_engine.core.errors import Refused


class Forbidden(Refused):
    """The caller lacks the role."""


class Conflict(Refused):
    """What the caller saw is out of date."""


class NotFound(Refused):
    """The caller named something that does not exist."""
