"""A sheet can show that its championship needs another table rule: low scores win, or some drop."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.text import and_list, counted, name_key
from tournaments.imports.preview import LEADER, Ranked
from tournaments.imports.sheets.duels import Sheet


def fitted_rule(rule: TableRule, sheet: Sheet, *, is_stated: bool) -> TableRule:
    """A rule that `is_stated`, in a file or on the site, changes only if the user says so."""
    if places := sheet.interview.options.places:
        rule = replace(rule, places=places)
    if sheet.is_download:
        return rule
    if rule.counts_scores and (low := _low_scores_lead(sheet)) not in (None, rule.lowest_wins):
        answer = sheet.interview.ask(
            "lowest-wins",
            f"In this sheet the better results have {'fewer' if low else 'more'} points. "
            "Does the lowest total win?",
            {"yes": "Yes, as in golf or sailing", "no": "No, the highest total wins"},
        )
        rule = replace(rule, lowest_wins=answer == "yes")
    best = sheet.own_table.best
    if best and best != rule.best and (not is_stated or _wants_best(best, rule, sheet)):
        rule = replace(rule, best=best)
    return rule


def _low_scores_lead(sheet: Sheet) -> bool | None:
    """Whether points run against places throughout, or with them. None if they do neither."""
    signs = set()
    for duel in sheet.duels:
        scored = [(e.place, e.points) for e in duel.lines if e.place and e.points is not None]
        for (place, points), (later, more) in combinations(sorted(scored), 2):
            if place != later and points != more:
                signs.add(more > points)
        if len(signs) > 1:
            return None
    return signs.pop() if signs else sheet.own_table.low_scores_lead or None


def _wants_best(best: int, rule: TableRule, sheet: Sheet) -> bool:
    now = f"the best {rule.best}" if rule.best else "every result"
    answer = sheet.interview.ask(
        "best",
        f"The sheet counts each player's best {counted(best, 'result')}, and this championship "
        f"counts {now}. Which is right?",
        {"sheet": f"Count the best {best}, as the sheet does", "rule": f"Go on counting {now}"},
    )
    return answer == "sheet"


def ask_about_leader(sheet: Sheet, table: Sequence[Ranked]) -> None:
    """A sheet of places may have totals from a scale of points that we have not been told."""
    answers = sheet.interview.options.answers
    if answers.get("best") == "rule" or answers.get("lowest-wins") == "no":
        return
    theirs = sheet.own_table.leaders
    ours = [row.name for row in table if row.rank == 1]
    if not (theirs and ours) or set(map(name_key, theirs)) & set(map(name_key, ours)):
        return
    # A name that was respelt or merged is not in the table as the sheet has it.
    if not set(map(name_key, theirs)) & {name_key(row.name) for row in table}:
        return
    sheet.interview.ask(
        LEADER,
        f"The sheet puts {and_list(theirs)} first, but under this championship's table rule "
        f"{and_list(ours)} would lead. If your club has its own points for places, give those. "
        "Or import the results as they are?",
        {"import": "Import them, and I will see to the table rule"},
    )
