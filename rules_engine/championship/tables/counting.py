"""Which of a duellist's results count, and why the others do not."""

from collections.abc import Callable, Container, Hashable, Mapping, Sequence

from rules_engine.championship.tables.earnings import Earning, Occasion
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.rounds import round_key


def uncounted(rule: TableRule, earned: Sequence[Earning], small: Container[str]) -> dict[int, str]:
    """Those that count for nobody, in a team or alone."""
    out = {}
    for index, earning in enumerate(earned):
        if earning.result.duel in small and not earning.result.is_bye:
            out[index] = f"fewer than {rule.min_field} fought"
        elif not earning.is_result:
            out[index] = "with no score, it is not a result"
    return out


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
            # A no-show is not a result, or staying home would displace a negative score.
            counts = earning.result.fought or earning.points or rule.lowest_wins
            if counts and index not in out and (key := group(earning)):
                groups.setdefault(key, []).append(index)
        for found in groups.values():
            found.sort(key=lambda index: rule.merit(earned[index].points), reverse=True)
            out.update(dict.fromkeys(found[most:], why))

    def its_round(earning: Earning) -> str:
        occasion = occasions.get(earning.result.duel, Occasion())
        return "" if earning.result.is_bye else round_key(occasion.round)

    def its_month(earning: Earning) -> tuple[int, int] | None:
        day = earning.result.played_on
        return (day.year, day.month) if day and not earning.result.is_bye else None

    if rule.best_per_round:
        keep(1, "not the best of its round", its_round)
    if rule.monthly_cap:
        keep(rule.monthly_cap, f"not among the month's best {rule.monthly_cap}", its_month)
    if rule.best:
        keep(rule.best, f"not among the best {rule.best}", lambda earning: True)
    return out
