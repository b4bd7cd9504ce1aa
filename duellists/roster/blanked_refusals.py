"""An operation reads what is stored, so its refusal may quote text that holds a hidden name."""

from collections.abc import Iterator
from contextlib import contextmanager

from duellists.roster.hiding import NameBlanker
from rules_engine.core.errors import Refused


@contextmanager
def refusals_blanked(club: str) -> Iterator[None]:
    """For a refusal that may name things in streams which the operation has not locked."""
    try:
        yield
    except Refused as refusal:
        raise Refused(NameBlanker.in_club(club)(str(refusal))) from refusal
