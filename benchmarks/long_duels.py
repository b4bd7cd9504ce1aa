"""Long duels at full depth, for benchmarks that drive a site from outside."""

from typing import Any

from tests.processes import Site

# Ending the phase is always legal.
ACTION = {"action": {"do": "next_phase"}, "roll_rest": True}


def add_long_duel(site: Site, actions: int) -> str:
    """Gives its slug. It is open, in a club and championship of its own: see `long_fight`."""
    slug: str = site.python(f"from benchmarks.long_fight import add; print(add({actions}).slug)")
    return slug


def act(site: Site, token: str, slug: str) -> Any:
    """One more action, from an administrator."""
    return site.api(f"fights/{slug}/actions/", ACTION, token)
