from fractions import Fraction

from rules_engine.duel.arena.luck import Luck, luck_in
from rules_engine.duel.deciding import actions
from rules_engine.duel.rulings.on_plays import PlayVoided
from rules_engine.duel.variants.odds import odds_chart
from tests.rules_engine.duel.arena.table import Table, fire, stated
from tests.rules_engine.given import fold, rule


def test_only_dice_that_were_rolled_and_still_stand_count():
    table = Table(speed=0)
    chance = table.asks(fire()).chance
    table.do(fire(), 12, 3)
    first = table.entry
    table.do(fire("b", "a"), stated(1), 3)
    table.end_turn()
    later = table.asks(fire()).chance
    table.do(fire(), 2)
    assert luck_in(table.duel.fight) == {"a": Luck(2, 1, chance + later)}
    fold(table.duel, actions.undo(table.duel, table.entry))
    assert luck_in(table.duel.fight) == {"a": Luck(1, 1, chance)}
    rule(table.duel, PlayVoided(first + 1))
    assert luck_in(table.duel.fight) == {}


def test_the_chart_sets_the_same_shot_on_both_sets_of_dice():
    rows = {row.modifiers: row for row in odds_chart(7)}
    assert rows[0][1:] == ((7, Fraction(7, 12)), (10, Fraction(1, 2)))
    assert rows[-7][1:] == ((14, 0), (3, Fraction(1, 216)))
    assert rows[6][1:] == ((1, Fraction(35, 36)), (16, Fraction(53, 54)))
