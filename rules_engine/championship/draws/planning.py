"""Who meets whom in every round: a design if one fits, and search where it does better."""

from collections.abc import Callable
from itertools import chain, cycle, islice

from rules_engine.championship.draws.methods import Method, RoundInDraw, deal, priced
from rules_engine.championship.draws.perfect_schedules import design
from rules_engine.championship.draws.search import LocalSearch
from rules_engine.championship.draws.seating_history import Heats, SeatingHistory
from rules_engine.championship.draws.seeded_random import Chance
from rules_engine.championship.draws.swaps import Cost, Swaps, clash_in
from rules_engine.core.stopping import stopping_point

# For drawing the rounds in turn, and again for improving them together. This bounds a draw's cost.
_STEPS = 18_000_000


class _Plan:
    def __init__(self, method: Method, history: SeatingHistory, chance: Chance) -> None:
        self.method, self.history, self.chance = method, history, chance
        self.rounds: list[RoundInDraw] = []
        self.cost = Cost(0, 0)

    def add(self, heats: Heats, steps: int = 0) -> None:
        stopping_point()
        round = priced(heats, self.method, self.history)
        for heat in heats:
            self.history.meet(heat)
        if steps:
            self._search(round, steps)
        for heat in heats:
            self.history.count_turns(heat, len(heat), len(heats[0]))
        doubled = sum(clash_in(heat, entrant, self.history) for heat in heats for entrant in heat)
        self.cost = self.cost.plus(Cost(doubled // 2, round.seat_cost()))
        self.rounds.append(round)

    def improve(self) -> None:
        # Only the next round is near enough to the table to be worth keeping close to it.
        rounds = self.rounds[1:] if self.method is Method.STANDING else self.rounds
        if rounds and self.cost.clashes:
            LocalSearch(Swaps(rounds, self.method, self.history), self.chance, _STEPS).run()

    def _search(self, round: RoundInDraw, steps: int) -> None:
        if self.method is not Method.SEEDED:
            round.may_rest = frozenset(self.history.due_a_bye())
        LocalSearch(Swaps([round], self.method, self.history), self.chance, steps).run()
        # Who is due a bye in later rounds depends on this one.
        round.may_rest = frozenset()


def plan(
    sizes: list[int],
    rounds: int,
    method: Method,
    history: Callable[[], SeatingHistory],
    chance: Chance,
) -> list[Heats]:
    """`history` makes a fresh one for each plan that is tried."""
    best = _designed(sizes, rounds, _Plan(method, history(), chance)) if rounds > 1 else None
    if best is None or best.cost != (0, 0):
        searched = _Plan(method, history(), chance)
        for _ in range(rounds):
            searched.add(deal(sizes, method, searched.history, chance), _STEPS // rounds)
        best = best if best and best.cost < searched.cost else searched
    if rounds > 1:
        best.improve()
    if method is Method.STANDING:
        # Swaps of two at a time can leave whole heats out of table order.
        return [sorted(round.heats, key=_table_order) for round in best.rounds]
    return [round.heats for round in best.rounds]


def _table_order(heat: list[int]) -> tuple[int, int, int]:
    return -len(heat), sum(heat), min(heat)


def _designed(sizes: list[int], rounds: int, plan: _Plan) -> _Plan | None:
    """A design, relabelled so that it opens with the method's deal, and repeated if it runs out."""
    entrants, pots = sum(sizes), plan.method is Method.SEEDED
    # A design gives byes in its own order, whoever is due or has earned one.
    if sizes[-1] == 1 and (pots or len(plan.history.due_a_bye()) < entrants):
        return None
    pattern = list(islice(design(entrants, sizes[0], pots=pots), rounds))
    if not pattern:
        return None
    opening = deal(sizes, plan.method, plan.history, plan.chance)
    label = dict(zip(chain(*pattern[0]), chain(*opening), strict=True))
    for heats in islice(cycle(pattern), rounds):
        plan.add([[label[point] for point in heat] for heat in heats])
    return plan
