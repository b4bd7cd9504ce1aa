"""A duel's address spells its championship, round and name."""

from duellists.models.naming import SLUG_STEM_LENGTH, Slugs
from eventlog.streams import History
from rules_engine.duel.stream import DuelReaddressed, DuelState, Heading


def address_words(championship_slug: str, heading: Heading) -> str:
    round = "" if heading.round.casefold() == heading.name.casefold() else heading.round
    return f"{championship_slug[:SLUG_STEM_LENGTH]} {round} {heading.name}"


def readdress(duel: History[DuelState], championship_slug: str, slugs: Slugs) -> None:
    """Gives it the address that fits it now, unless it has that already."""
    slug = slugs.take(address_words(championship_slug, duel.state.heading), instead_of=duel)
    if slug != duel.state.slug:
        duel.add([DuelReaddressed(slug)])
