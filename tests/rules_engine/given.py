from decimal import Decimal

from msgspec.structs import replace

from rules_engine.duel import stream
from rules_engine.duel.results import settle
from rules_engine.duel.rulings.deciding import on_duel
from rules_engine.duel.sheets import SheetLine, Status


def line(name, place=None, **facts):
    if isinstance(place, str):
        place, facts["status"] = None, Status(place)
    if facts.get("points") is not None:
        facts["points"] = Decimal(facts["points"])
    return SheetLine(name, place, **facts)


def fold(duel, events):
    for event in events:
        stream.evolve(duel, event)
    return duel


def rule(duel, *drafts):
    """Rulings are numbered from 1."""
    for draft in drafts:
        numbered = replace(draft, number=len(duel.docket.rulings) + 1, reason="Why")
        fold(duel, [on_duel(duel, numbered)])
    return duel


def duel(*lines, **heading):
    events = stream.record(
        club="c", championship=None, slug="s", heading=stream.Heading("D", **heading), lines=lines
    )
    return fold(stream.DuelState(), events)


def results(*lines, id="d", **heading):
    return settle(id, duel(*lines, **heading))


def finishes(*orders):
    """Each order is one duel's entrants, as letters, from first place down."""
    return [
        results(*(line(name, place) for place, name in enumerate(order, 1)), id=str(number))
        for number, order in enumerate(orders)
    ]
