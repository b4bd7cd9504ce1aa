"""Which of a duellist's results count, and why the others do not."""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence

from rules_engine.championship.tables.earnings import Earning, Occasion, field_size
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.rounds import round_key
from rules_engine.duel.results import Result


def too_small(rule: TableRule, duels: Iterable[Sequence[Result]]) -> set[str]:
    """The ids of the duels in which too few fought."""
    fewest = rule.min_field or 0
    return {duel[0].duel for duel in duels if fewest and duel and field_size(duel) < fewest}


def attendance(results: Iterable[Result], small: Container[str]) -> int:
    """The duels and byes that count towards a rank."""
    return sum(one.is_bye or (one.fought and one.duel not in small) for one in results)


def uncounted(rule: TableRule, earned: Sequence[Earning], small: Container[str]) -> dict[int, str]:
    """Those that count for nobody, in a team or alone."""
    out = {}
    for index, earning in enumerate(earned):
        if earning.result.duel in small and not earning.result.is_bye:
            out[index] = f"fewer than {rule.min_field} fought"
        elif not earning.is_result:
            out[index] = "with no score, it is not a result"
    return out


def takes_a_slot(rule: TableRule, earning: Earning) -> bool:
    """A no-show is not one of the best N, or staying home would displace a negative score."""
    return earning.result.fought or bool(earning.points) or rule.lowest_wins


def round_of(earning: Earning, occasions: Mapping[str, Occasion]) -> str:
    """The key of the round in which it competes to be the best. A bye competes in none."""
    occasion = occasions.get(earning.result.duel, Occasion())
    return "" if earning.result.is_bye else round_key(occasion.round)


def dropped(
    rule: TableRule,
    earned: Sequence[Earning],
    small: Container[str],
    occasions: Mapping[str, Occasion],
) -> dict[int, str]:
    """Each limit picks from what the one before it left. Between equals, the later is dropped."""
    out = uncounted(rule, earned, small)

    def keep(most: int, why: str, group: Callable[[Earning], Hashable | None]) -> None:
        groups: dict[Hashable, list[int]] = {}
        for index, earning in enumerate(earned):
            if takes_a_slot(rule, earning) and index not in out and (key := group(earning)):
                groups.setdefault(key, []).append(index)
        for found in groups.values():
            found.sort(key=lambda index: rule.merit(earned[index].points), reverse=True)
            out.update(dict.fromkeys(found[most:], why))

    def its_month(earning: Earning) -> tuple[int, int] | None:
        day = earning.result.played_on
        return (day.year, day.month) if day and not earning.result.is_bye else None

    if rule.best_per_round:
        keep(1, "not the best of its round", lambda earning: round_of(earning, occasions))
    if rule.monthly_cap:
        keep(rule.monthly_cap, f"not among the month's best {rule.monthly_cap}", its_month)
    if rule.best:
        keep(rule.best, f"not among the best {rule.best}", lambda earning: True)
    return out
