from fractions import Fraction
from random import Random

import pytest

from rules_engine.careers import ladders
from rules_engine.careers.ladders import Outline, Rung, begins_part
from rules_engine.careers.leaders import ranked


def whole(rungs):
    outline = Outline()
    return outline, outline.move({0: []}, (), rungs)


def rung(who, value, counted=0):
    return Rung(who, *value.as_integer_ratio(), (who,), counted)


def moved(outline, parts, gone, come):
    """The parts after a move that was shown only those that it asked for."""
    stored = {part[0] if begins_part(part[0]) else None: part for part in parts}
    touched = {
        part: stored.pop(outline.start_of(part), []) for part in outline.parts_touched(gone, come)
    }
    return [*stored.values(), *outline.move(touched, gone, come)]


@pytest.mark.parametrize("seed", range(10))
def test_moving_rungs_gives_the_ladder_that_ranking_them_all_would(seed, monkeypatch):
    monkeypatch.setattr(ladders, "IN_A_PART", 2 + seed % 3)
    dice, standing = Random(seed), {}
    everyone = [f"duellist {seed} {number}" for number in range(3 + 3 * seed)]
    outline, parts = whole([])
    for _ in range(60):
        before = set(standing.values())
        for who in dice.sample(everyone, dice.randint(1, 3)):
            value = Fraction(dice.randrange(4), dice.randint(1, 3))
            standing[who] = rung(who, value, dice.randrange(3))
            if dice.random() < 0.3:
                del standing[who]
        after = set(standing.values())
        parts = moved(outline, parts, before - after, after - before)

        wanted_outline, wanted_parts = whole(after)
        assert outline == wanted_outline
        assert set(map(tuple, parts)) == set(map(tuple, wanted_parts))
        listed = [one.duellist for part in wanted_parts for one in part]
        levels = map(outline.level_with, range(len(outline)))
        assert [
            (level.start + 1, len(level) > 1, who)
            for level, who in zip(levels, listed, strict=True)
        ] == ranked({who: standing[who].value for who in sorted(standing)})


def test_fractions_that_are_one_float_are_not_level():
    higher, lower = Fraction(10**17 + 1, 3 * 10**17), Fraction(1, 3)
    assert float(higher) == float(lower)
    outline, parts = whole([rung("a", lower), rung("b", higher)])
    assert [one.duellist for part in parts for one in part] == ["b", "a"]
    assert outline.level_with(0) == range(1)
