"""python -m benchmarks.ratings: the time to rate a large site, and to find its records."""

import random
import time
from datetime import date, timedelta

from rules_engine.careers.leaders import personal_bests
from rules_engine.careers.ratings import rate
from rules_engine.duel.results import Result

DUELS, ENTRANTS, DUELLISTS = 20_000, 8, 2_000


def played() -> list[list[Result]]:
    dice = random.Random(1)
    return [
        [
            Result(
                str(who),
                str(duel),
                played_on=date(2030, 1, 1) + timedelta(duel // 10),
                place=place,
                half_wins=2 if place == 1 else 0,
                kills=dice.randrange(4),
            )
            for place, who in enumerate(dice.sample(range(DUELLISTS), ENTRANTS), 1)
        ]
        for duel in range(DUELS)
    ]


def everyones_bests(duels: list[list[Result]]) -> list[object]:
    careers: dict[str, list[Result]] = {}
    for results in duels:
        for result in results:
            careers.setdefault(result.duellist, []).append(result)
    return [personal_bests(who, results) for who, results in careers.items()]


if __name__ == "__main__":
    duels = played()
    for name, work in (("Ratings", rate), ("Records", everyones_bests)):
        started = time.process_time()
        list(work(duels))
        print(f"{name}: {time.process_time() - started:.1f} s")
