"""python -m benchmarks.rating_models FILE...: how well each of openskill's models predicts results.

Each file is one season in the order played, as CSV with the columns round, duel, duellist, place
and status. Before each duel, a model says who will finish ahead in every pair of its field.
Only pairs that it has rated before, and that did not finish level, count. Since a club's fields are
small, each duel is also dealt at random into heats, ten times over.
"""

import argparse
import csv
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from math import log
from pathlib import Path
from statistics import fmean
from typing import Any

from openskill import models

from rules_engine.core import limits

# Each duellist's rank. The unplaced come after every place, and the disqualified after them.
Field = dict[str, float]
UNPLACED, DISQUALIFIED = 1_000.0, 2_000.0
# Each duel is also dealt into heats of these sizes, since a club's fields are small.
HEAT_SIZES = (6, 2)
DEALS = 10

CANDIDATES: dict[str, Any] = {
    "Plackett-Luce": models.PlackettLuce(),
    "Plackett-Luce, sigma 4": models.PlackettLuce(sigma=4),
    "Bradley-Terry full": models.BradleyTerryFull(),
    "Bradley-Terry full, sigma 2": models.BradleyTerryFull(sigma=2),
    "Bradley-Terry full, sigma 0.7": models.BradleyTerryFull(sigma=0.7),
    "Thurstone-Mosteller full": models.ThurstoneMostellerFull(),
    "Thurstone-Mosteller full, sigma 2": models.ThurstoneMostellerFull(sigma=2),
    "Thurstone-Mosteller full, sigma 0.7": models.ThurstoneMostellerFull(sigma=0.7),
    "Bradley-Terry part": models.BradleyTerryPart(),
    "Bradley-Terry part, whole field": models.BradleyTerryPart(window_size=limits.DUEL_ENTRANTS),
    "Bradley-Terry part, whole field, sigma 4": models.BradleyTerryPart(
        window_size=limits.DUEL_ENTRANTS, sigma=4
    ),
    "Thurstone-Mosteller part": models.ThurstoneMostellerPart(),
    "Thurstone-Mosteller part, whole field": models.ThurstoneMostellerPart(
        window_size=limits.DUEL_ENTRANTS
    ),
}


def read_season(file: Path) -> list[Field]:
    duels: dict[tuple[str, str], Field] = {}
    with file.open(encoding="utf-8-sig", newline="") as lines:
        for line in csv.DictReader(lines):
            if line["status"] not in ("dns", "bye"):
                rank = DISQUALIFIED if line["status"] == "dq" else float(line["place"] or UNPLACED)
                duels.setdefault((line["round"], line["duel"]), {})[line["duellist"]] = rank
    return list(duels.values())


def in_heats(season: Iterable[Field], size: int, seed: int) -> Iterator[Field]:
    dice = random.Random(seed)
    for field in season:
        dealt = dice.sample(list(field.items()), len(field))
        yield from (dict(dealt[first : first + size]) for first in range(0, len(dealt), size))


def forecasts(model: Any, season: Iterable[Field]) -> Iterator[float]:
    """For each pair that had both been rated, the chance it gave to the one who finished ahead."""
    skills: dict[str, Any] = {}
    for field in season:
        if len(field) < 2 or min(field.values()) >= UNPLACED:
            continue
        for ahead, behind in permutations([who for who in field if who in skills], 2):
            if field[ahead] < min(field[behind], UNPLACED):
                yield model.predict_win([[skills[ahead]], [skills[behind]]])[0]
        sides = [[skills.get(who) or model.rating()] for who in field]
        rated = model.rate(sides, list(field.values()))
        skills |= {who: skill for who, [skill] in zip(field, rated, strict=True)}


def scores(model: Any, seasons: Sequence[Iterable[Field]]) -> str:
    """Accuracy, in which an even chance is half right, and log loss."""
    chances = [chance for season in seasons for chance in forecasts(model, season)]
    accuracy = fmean(0.5 if chance == 0.5 else float(chance > 0.5) for chance in chances)
    loss = fmean(-log(max(chance, 1e-9)) for chance in chances)
    return f"{accuracy:.1%}, {loss:.3f}"


def winners_gain(model: Any, size: int) -> int:
    [winner], *_ = model.rate([[model.rating()] for _ in range(size)])
    gain: float = 25 * (winner.mu - model.mu)
    return round(gain)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    seasons = [read_season(file) for file in parser.parse_args().files]
    trials = {"As played": seasons}
    for size in HEAT_SIZES:
        dealt = [list(in_heats(one, size, seed)) for one in seasons for seed in range(DEALS)]
        trials[f"Heats of {size}"] = dealt
    print("| Model |", " | ".join(trials), "| A win among 2, and 40 |")
    print("|---" * (len(trials) + 2) + "|")
    for name, model in CANDIDATES.items():
        figures = " | ".join(scores(model, trial) for trial in trials.values())
        print(f"| {name} | {figures} | {winners_gain(model, 2):+}, {winners_gain(model, 40):+} |")


if __name__ == "__main__":
    main()
