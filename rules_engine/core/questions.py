"""What every calculator's question is built on."""

from msgspec import Struct


class Given(Struct, forbid_unknown_fields=True):
    pass
