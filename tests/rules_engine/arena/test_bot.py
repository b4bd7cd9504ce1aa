from collections import Counter

from benchmarks import bot


def test_a_bot_plays_whole_duels_and_every_check_holds():
    tally = bot.run(range(8))
    assert tally.counts["undone"]
    assert tally.counts["rolls typed"]
    assert tally.fit()[2] > bot.SIGNIFICANCE


def test_the_test_of_hit_rates_notices_a_roll_that_is_out_by_one():
    shots = Counter({6: 360, 7: 360, 8: 360})
    assert bot.Tally(shots=shots, hits=Counter({6: 260, 7: 210, 8: 150})).fit()[2] > 0.99
    assert bot.Tally(shots=shots, hits=Counter({6: 210, 7: 150, 8: 100})).fit()[2] < 1e-6
