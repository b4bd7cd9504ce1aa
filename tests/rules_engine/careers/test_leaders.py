from datetime import date

import pytest

from rules_engine.careers.leaders import STATISTICS, Span, personal_bests, ranked
from rules_engine.careers.rivalry import Meetings, head_to_head
from rules_engine.championship.planned_settings import filed_as
from rules_engine.core.divisions import division_label
from rules_engine.duel.stream import DuelKind
from tests.rules_engine.given import finishes, line, results


def held(duels, category, statistic):
    """Each duellist's best, as printed, and each time that it was reached."""
    played, found = [result for results in duels for result in results], []
    for who in sorted({result.duellist for result in played}):
        bests = personal_bests(who, [result for result in played if result.duellist == who])
        if best := bests.get((category, statistic)):
            found += [(STATISTICS[statistic].printed(best.value), span) for span in best.spans]
    return found


def test_a_tie_shares_its_rank_and_skips_the_next():
    ranks = ranked({"a": 1, "b": 3, "c": 3})
    assert ranks == [(1, True, "b"), (1, True, "c"), (3, False, "a")]


def test_a_streak_outlasts_an_absence_but_not_a_draw():
    duels = finishes("ab", "ab", "ab", "ab", "ba", "ba")
    duels[1:1] = [results(line("a", "dns")), results(line("a", 2), kind=DuelKind.HIGHWAY)]
    duels[4] = results(line("a", 1), line("b", 1))
    assert held(duels, "streak", "wins") == [
        ("2", Span("a", None, "0", "1")),
        ("2", Span("b", None, "4", "5")),
    ]


def test_a_ratio_record_needs_enough_duels_in_which_it_was_counted():
    def night(**facts):
        return results(line("a", 1, **facts), played_on=date(2036, 1, 1))

    duels = [night(shots=2, hits=1)] * 4 + [night(kills=0)]
    assert held(duels, "season", "tha") == held(duels, "duel", "kills") == []
    assert held([*duels, night(shots=2, hits=2)], "season", "tha") == [(".600", Span("a", 2036))]


def test_meetings_are_the_duels_that_both_fought():
    duels = [
        *finishes("abc", "ba", "bc"),
        results(line("a", "dnf"), line("b", "dq"), line("c", "dns"), line("d", 1)),
        results(line("a", 1), line("b", 2), kind=DuelKind.HIGHWAY),
    ]
    met = head_to_head("a", duels)
    assert met == {"b": Meetings(1, 1, 1), "c": Meetings(ahead=1), "d": Meetings(behind=1)}


@pytest.mark.parametrize("raw", ["15", "Div 15", "division  15", "DIV.15", "Div15", "015"])
def test_a_division_has_one_label(raw):
    assert division_label(raw) == "15"


def test_other_names_are_kept_and_filed_without_regard_to_case():
    assert [division_label(raw) for raw in ("Division Open", "Divers")] == ["Open", "Divers"]
    assert filed_as("THE PIT OF O'HARE") == filed_as("the pit of o’hare") == "The Pit of O'hare"
