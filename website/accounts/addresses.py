"""How far a request's address can be relied on, for the guards that count by address."""

from enum import Enum, auto

from django.http import HttpRequest

# A key of `request.META` that no header can set.
SOURCE = "duelmaster.address_source"
# Where addresses may be made up, all of them together get this many times one's allowance.
SHARED_ALLOWANCE = 10


class AddressSource(Enum):
    # The connection's own, or given by a proxy that the settings declare.
    CERTAIN = auto()
    # Given by a proxy on this machine, which may only be passing on what the client claimed.
    PRESUMED = auto()
    # A proxy gave none, so everyone has the proxy's.
    HIDDEN = auto()


def source_of(request: HttpRequest) -> AddressSource:
    source: AddressSource = request.META.get(SOURCE, AddressSource.CERTAIN)
    return source
