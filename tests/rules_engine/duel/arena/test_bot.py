from collections import Counter

import pytest

from benchmarks import bot
from rules_engine.duel.variants.ruleset import shipped


def test_a_bot_plays_every_preset_and_some_mixes_and_every_check_holds():
    tally = bot.run(range(12))
    assert tally.rulesets.keys() == {"Mixed", *(one.name for one in shipped().values())}
    for seen in ("undone", "rolls typed", "oversized vehicles", "gamebook cars"):
        assert tally.counts[seen], seen
    assert {system for system, _ in tally.shots} == {"classic", "advanced", "gamebook"}
    assert tally.fit()[2] > bot.SIGNIFICANCE


@pytest.mark.parametrize(
    ("system", "right", "wrong"),
    [
        ("classic", {6: 780, 7: 630, 8: 450}, {6: 630, 7: 450, 8: 300}),
        ("advanced", {9: 405, 10: 540, 16: 1060}, {9: 540, 10: 675, 16: 1075}),
        ("gamebook", {2: 1080, 3: 1050, 7: 630}, {2: 1080, 3: 990, 7: 450}),
    ],
)
def test_the_test_of_hit_rates_notices_a_roll_that_is_out_by_one(system, right, wrong):
    def fit(hits):
        keyed = Counter({(system, needed): n for needed, n in hits.items()})
        return bot.Tally(shots=Counter(dict.fromkeys(keyed, 1080)), hits=keyed).fit()[2]

    assert fit(right) > 0.99
    assert fit(wrong) < 1e-6
