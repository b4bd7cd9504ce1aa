from collections import Counter
from itertools import chain, combinations, pairwise, permutations

import pytest

from rules_engine.championship.draws import planning
from rules_engine.championship.draws.drawing import draw
from rules_engine.championship.draws.methods import Method
from rules_engine.championship.draws.perfect_schedules import design
from rules_engine.championship.draws.seating import Clash, clashes, heat_sizes
from rules_engine.championship.draws.seeded_random import Chance
from rules_engine.championship.draws.swaps import Swaps
from rules_engine.core.errors import Refused


def field(count):
    return [str(number) for number in range(count)]


def pairs(rounds):
    return [frozenset(two) for heat in chain(*rounds) for two in combinations(heat, 2)]


def rematches(rounds):
    return len(pairs(rounds)) - len(set(pairs(rounds)))


def mates(rounds, clubs):
    return sum(clubs[first] == clubs[second] for first, second in pairs(rounds))


def byes(rounds):
    return [heat[0] for heat in chain(*rounds) if len(heat) == 1]


def ranks(seating):
    return [sorted(map(int, heat)) for heat in seating]


def planned(entrants, rounds, **options):
    return draw(entrants, rounds=rounds, **options)


def in_turn(entrants, rounds, **options):
    past = []
    for _ in range(rounds):
        past += draw(entrants, past=past, **options)
    return past


def every_seating(entrants, sizes):
    if not sizes:
        yield ()
        return
    for heat in combinations(entrants, sizes[0]):
        rest = [name for name in entrants if name not in heat]
        yield from ((heat, *others) for others in every_seating(rest, sizes[1:]))


@pytest.fixture
def brief_search(monkeypatch):
    """For what must hold wherever the search stops."""
    monkeypatch.setattr(planning, "_STEPS", 20_000)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("heat_size", [2, 5, 8])
def test_everyone_sits_once_a_round_in_the_fewest_and_evenest_heats(
    brief_search, method, heat_size
):
    for count in range(2, 201):
        rounds = draw(field(count), heat_size=heat_size, seed=count, method=method, rounds=2)
        assert len(rounds) == 2
        for seating in rounds:
            sizes = [len(heat) for heat in seating]
            assert sorted(chain(*seating), key=int) == field(count)
            assert max(sizes) <= heat_size
            assert max(sizes) - min(sizes) <= 1
            assert (len(sizes) - 1) * heat_size < count
            assert sizes == heat_sizes(count, heat_size)


@pytest.mark.parametrize("method", [Method.RANDOM, Method.STANDING])
@pytest.mark.parametrize(("count", "heat_size", "rounds"), [(16, 4, 5), (32, 4, 6), (64, 8, 3)])
def test_no_pair_meets_twice_in_the_tight_schedules(method, count, heat_size, rounds):
    for seed in range(1, 21):
        drawn = draw(field(count), heat_size=heat_size, seed=seed, rounds=rounds, method=method)
        assert len(set(pairs(drawn))) == rounds * count * (heat_size - 1) // 2


@pytest.mark.parametrize(
    ("count", "heat_size", "rounds"),
    [(10, 2, 9), (11, 2, 11), (27, 3, 13), (33, 4, 9), (36, 3, 16), (64, 4, 21), (81, 9, 10)],
)
def test_a_design_seats_everyone_and_repeats_no_pair(count, heat_size, rounds):
    built = list(design(count, heat_size, pots=False))
    assert (len(built), rematches(built)) == (rounds, 0)
    assert all(sorted(chain(*heats)) == list(range(count)) for heats in built)


def test_search_finds_a_schedule_where_there_is_no_design():
    assert list(design(24, 4, pots=False)) == []
    assert rematches(draw(field(24), heat_size=4, seed=1, rounds=5)) == 0


def test_later_rounds_avoid_the_past_though_the_field_has_changed():
    past = draw(field(30), heat_size=4, seed=1, rounds=2)
    later = draw([*field(27), "late"], heat_size=4, seed=1, rounds=2, past=past)
    assert rematches(past + later) == 0


@pytest.mark.parametrize("method", Method)
def test_a_small_round_has_the_fewest_rematches_and_then_club_mates_possible(method):
    for seed in range(60):
        chance, entrants = Chance(seed), field(5 + seed % 4)
        clubs = {name: "abc"[chance.below(3)] for name in entrants}
        past = in_turn(entrants, seed % 3, heat_size=4, seed=seed)
        met = Counter(pairs(past))

        def cost(seating, met=met, clubs=clubs):
            return sum(met[pair] for pair in pairs([seating])), mates([seating], clubs)

        allowed = list(every_seating(entrants, heat_sizes(len(entrants), 4)))
        if method is Method.SEEDED:
            allowed = [
                s for s in allowed if all(len({int(n) // 2 for n in h}) == len(h) for h in s)
            ]
        [drawn] = draw(entrants, heat_size=4, seed=seed, method=method, past=past, clubs=clubs)
        assert cost(drawn) == min(map(cost, allowed)), seed


@pytest.mark.parametrize("method", Method)
def test_club_mates_are_parted_in_every_round(method):
    clubs = {name: f"club {int(name) // 4}" for name in field(32)}
    rounds = draw(field(32), heat_size=4, seed=1, method=method, rounds=3, clubs=clubs)
    assert (rematches(rounds), mates(rounds, clubs)) == (0, 0)


def test_a_club_too_large_to_part_is_spread_evenly():
    clubs = dict.fromkeys(field(10), "Tin Town")
    [seating] = draw(field(24), heat_size=6, seed=1, method=Method.STANDING, clubs=clubs)
    assert sorted(sum(name in clubs for name in heat) for heat in seating) == [2, 2, 3, 3]


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("drawing", [planned, in_turn])
def test_nobody_has_a_second_bye_until_all_have_had_one(brief_search, drawing, method):
    rested = byes(drawing(field(7), 14, heat_size=2, seed=3, method=method))
    assert sorted(rested[:7]) == sorted(rested[7:]) == field(7)


def test_a_plan_gives_its_byes_to_those_who_have_had_none():
    past = in_turn(field(7), 3, heat_size=2, seed=1)
    later = draw(field(7), heat_size=2, seed=2, rounds=4, past=past)
    assert sorted(byes(past + later)) == field(7)


def test_the_first_bye_goes_to_the_top_seed_or_the_foot_of_the_table():
    assert byes(draw(field(9), heat_size=2, seed=1, method=Method.SEEDED)) == ["0"]
    assert byes(draw(field(9), heat_size=2, seed=1, method=Method.STANDING)) == ["8"]


def test_short_heats_go_round():
    rounds = in_turn(field(62), 4, heat_size=4, seed=1)
    short = Counter(name for heat in chain(*rounds) if len(heat) == 3 for name in heat)
    assert list(short.values()) == [1] * 24


@pytest.mark.parametrize("method", Method)
def test_a_plan_gives_everyone_every_gate(method):
    rounds = draw(field(32), heat_size=4, seed=1, rounds=4, method=method)
    assert len({seat for heat in chain(*rounds) for seat in enumerate(heat)}) == 32 * 4


def test_gates_rotate_from_past_rounds():
    rounds = in_turn(field(6), 6, heat_size=6, seed=1)
    assert len({seat for heat in chain(*rounds) for seat in enumerate(heat)}) == 6 * 6


def test_a_seeded_heat_takes_one_from_each_pot_and_opens_in_seed_order():
    rounds = draw(field(22), heat_size=5, seed=1, method=Method.SEEDED, rounds=3)
    for heat in chain(*map(ranks, rounds)):
        assert [rank // 5 for rank in heat] == list(range(len(heat)))
    assert [list(map(int, heat)) for heat in rounds[0]] == ranks(rounds[0])
    assert rematches(rounds) == 0


def test_a_draw_by_standing_goes_down_the_table():
    [seating] = draw(field(10), heat_size=4, seed=1, method=Method.STANDING)
    assert ranks(seating) == [[0, 1, 2, 3], [4, 5, 6], [7, 8, 9]]


def test_a_draw_by_standing_parts_a_rematch_with_the_nearest_swap():
    [seating] = draw(field(12), heat_size=3, seed=1, method=Method.STANDING, past=[(("3", "5"),)])
    assert ranks(seating) in (
        [[0, 1, 2], [3, 4, 6], [5, 7, 8], [9, 10, 11]],
        [[0, 1, 3], [2, 4, 5], [6, 7, 8], [9, 10, 11]],
    )


def test_heats_by_standing_stay_in_table_order_after_swaps():
    for seed in range(20):
        past = draw(field(12), heat_size=3, seed=seed, rounds=2)
        [seating] = draw(field(12), heat_size=3, seed=seed, method=Method.STANDING, past=past)
        assert all(sum(upper) <= sum(lower) for upper, lower in pairwise(ranks(seating)))


def test_a_random_draw_can_give_any_seating():
    drawn = {draw(field(4), heat_size=2, seed=seed)[0] for seed in range(300)}
    assert drawn == {(order[:2], order[2:]) for order in permutations(field(4))}


def test_the_same_arguments_give_the_same_draw_in_any_process():
    clubs = {"A": "Reds", "B": "Reds", "C": "Blues", "D": "Blues"}
    rounds = draw("ABCDEFGHIJ", heat_size=4, seed=7, rounds=3, clubs=clubs)
    assert [" ".join(map("".join, seating)) for seating in rounds] == [
        "ACHI BDJ EGF",
        "IADG JEC HFB",
        "DHAE CBG FJI",
    ]


def test_a_hopeless_search_stops_when_its_steps_run_out(monkeypatch):
    offers, priced = Swaps.offers, Counter()

    def counted(*args):
        priced[planning._STEPS] += 1
        return offers(*args)

    monkeypatch.setattr(Swaps, "offers", counted)
    for steps in (50_000, 500_000):
        monkeypatch.setattr(planning, "_STEPS", steps)
        assert rematches(draw(field(40), heat_size=8, seed=1, rounds=10)) > 0
        # A heat of eight costs 320 steps to price. The budget is spent in turn, then together.
        assert steps / 4 < priced[steps] * 320 < steps * 2.5


def test_no_search_is_spent_on_clubs_that_are_as_spread_as_they_can_be(monkeypatch):
    monkeypatch.setattr(Swaps, "offers", lambda *args: pytest.fail("A swap was priced."))
    clubs = {name: "abc"[int(name) % 3] for name in field(40)}
    assert mates(draw(field(40), heat_size=8, seed=1, clubs=clubs), clubs) == 35


def test_the_largest_field_is_drawn_for_the_most_rounds():
    rounds = draw(field(2_000), heat_size=2, seed=1, rounds=60)
    assert len(set(pairs(rounds))) == 60 * 1_000


@pytest.mark.parametrize(
    ("entrants", "options", "message"),
    [
        (field(1), {}, "A draw needs 2 to 2,000 entrants."),
        (field(2_001), {}, "A draw needs 2 to 2,000 entrants."),
        (["A", "B", "A"], {}, "Someone is entered twice."),
        (field(8), {"heat_size": 1}, "A heat holds 2 to 40 duellists."),
        (field(8), {"heat_size": 41}, "A heat holds 2 to 40 duellists."),
        (field(8), {"rounds": 0}, "A draw has 1 to 60 rounds."),
        (field(8), {"rounds": 61}, "A draw has 1 to 60 rounds."),
    ],
)
def test_a_draw_past_the_limits_is_refused(entrants, options, message):
    with pytest.raises(Refused, match=message):
        draw(entrants, **{"heat_size": 4, "seed": 1} | options)


def test_clashes_name_each_rematch_and_each_pair_of_club_mates():
    clubs = {"A": "Reds", "C": "Reds", "D": "Reds", "E": "", "F": ""}
    past = [(("A", "C"), ("B", "E"), ("D", "F"))]
    assert clashes((("A", "B", "C"), ("D", "E", "F")), past, clubs) == [
        Clash(0, "A", "C", "rematch"),
        Clash(0, "A", "C", "club-mates"),
        Clash(1, "D", "F", "rematch"),
    ]


def test_a_field_from_one_club_has_no_club_clashes():
    assert clashes((("A", "B"),), [], {"A": "Reds", "B": "Reds"}) == []
