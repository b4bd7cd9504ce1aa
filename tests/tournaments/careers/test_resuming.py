"""Ratings, records and leaderboards take up from what changed, and end as if begun from nothing."""

from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from random import Random

import pytest
from django.db.models.sql import compiler
from msgspec.structs import replace

from duellists.careers.ratings import RATINGS
from duellists.careers.records import BESTS
from duellists.careers.tallies import TALLIES
from duellists.charters.operations import approve_club, lift_suspension, suspend_club
from duellists.clubs.operations import found_club
from duellists.elsewhere.operations import disown_result, reclaim_result
from duellists.models.careers import ResultLine
from duellists.models.clubs import Club
from duellists.models.leaders import PersonalBests, RecordPart
from duellists.models.ratings import Rating
from duellists.models.roster import Disowned, Duellist
from duellists.roster.operations import rename_duellist
from eventlog import store, summaries
from eventlog.errors import Forbidden
from eventlog.models import StaleMark
from eventlog.operations import OPERATOR
from eventlog.rebuilding import rebuild
from eventlog.summaries import SITE
from eventlog.verifying import verify
from rules_engine.careers import ladders, ratings
from rules_engine.championship.programmes.programme import PlannedRound
from rules_engine.core.errors import Refused
from rules_engine.duel.rulings.on_results import DuelVoided
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tests import support
from tournaments.careers.handbook import records
from tournaments.careers.handbook.models import BoardEntry, BoardPart
from tournaments.careers.handbook.ranking import LEADERBOARDS
from tournaments.careers.identity.operations import (
    hide_name,
    merge_duellists,
    show_name,
    undo_merge,
)
from tournaments.championships.programmes.operations import set_details
from tournaments.duels.operations import correct_duel, record_duel, remove_duel
from tournaments.duels.repeats import RepeatAnswer
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from tournaments.rulings.hearing import Scope
from tournaments.rulings.operations import make_ruling

RESUMING = (RATINGS, BESTS, LEADERBOARDS)
ROUNDS = ("Dawn", "Noon", "Dusk")
FIRST_DAY = date(2036, 12, 28)


def record(club, championship, heading, lines):
    return record_duel(
        OPERATOR,
        club=club,
        championship=championship,
        heading=heading,
        lines=lines,
        repeat=RepeatAnswer(another=True),
    )


class Chance:
    """Makes changes at random to two clubs whose duellists meet, and one that awaits approval."""

    def __init__(self, seed):
        self.dice, self.made = Random(seed), Counter()
        for season, club, names in (
            ("Spring", "Tin Town", "Ada Bo Cy Di"),
            ("Autumn", "Far Town", "Ed Flo Gus"),
        ):
            rows = [f"{name}'s trial,{name},1" for name in names.split()]
            support.load("\n".join(["duel,duellist,place", *rows]), season, club)
        self.waiting = found_club(support.caller(support.account("nell")), name="New Town")
        record(self.waiting, None, self.heading(), self.lines(["Hal", "Ida"]))
        # Ids are random, and so is a hidden name, so choices are made in this order.
        approved = Duellist.objects.filter(club__approved=True).order_by("name")
        self.everyone = list(approved.values_list("id", flat=True))
        for _ in range(8):
            self.back_dated_duel()

    def change(self, name):
        """Tries again if it was refused, as a merge of two who have met is."""
        for _ in range(30):
            with suppress(Refused, Forbidden, IndexError):
                getattr(self, name)()
                self.made[name] += 1
                return

    def pick(self, rows, order="name"):
        return self.dice.choice(list(rows.order_by(order)))

    def duellists(self, count, **only):
        found = Duellist.objects.filter(**only).in_bulk()
        known = [found[id] for id in self.everyone if id in found]
        return self.dice.sample(known, min(count, len(known)))

    def duel(self):
        return self.pick(Duel.objects.all(), "opened")

    def heading(self, day=None):
        day = day or self.dice.choice([None, FIRST_DAY + timedelta(self.dice.randrange(7))])
        name, division = f"Heat {self.dice.randrange(10**9)}", self.dice.choice(["", "10", "15"])
        return Heading(name, self.dice.choice(ROUNDS), day, division=division)

    def lines(self, names=None):
        if names is None:
            chosen = self.duellists(self.dice.randint(2, 3))
            names = [f"{one.name} [{one.slug}]" for one in chosen]
        return [
            SheetLine(name, place, shots=4, hits=self.dice.randrange(4), kills=place % 2)
            for place, name in enumerate(names, 1)
        ]

    def new_duel(self, heading):
        season = self.pick(Championship.objects.all())
        record(
            season.club_id, self.dice.choice([season.id, season.id, None]), heading, self.lines()
        )

    def latest_duel(self):
        self.new_duel(self.heading(FIRST_DAY + timedelta(7 + self.made.total())))

    def back_dated_duel(self):
        self.new_duel(self.heading())

    def correction(self):
        duel = self.duel()
        heading = self.dice.choice([store.load(DUEL, duel.id).state.heading, self.heading()])
        correct_duel(OPERATOR, duel=duel.id, heading=heading, lines=self.lines())

    def renamed_round(self):
        duel = store.load(DUEL, self.duel().id)
        others = [name for name in (*ROUNDS, "1", "2") if name != duel.state.heading.round]
        heading = replace(duel.state.heading, round=self.dice.choice(others))
        correct_duel(OPERATOR, duel=duel.id, heading=heading, lines=duel.state.written)

    def reordered_rounds(self):
        stages = tuple(map(PlannedRound, self.dice.sample(ROUNDS, len(ROUNDS))))
        set_details(OPERATOR, championship=self.pick(Championship.objects.all()).id, stages=stages)

    def void(self):
        make_ruling(OPERATOR, scope=Scope.of(self.duel()), draft=DuelVoided(reason="Why"))

    def removal(self):
        remove_duel(OPERATOR, slug=self.duel().slug)

    def merge(self):
        absorbed, survivor = self.duellists(2, merged_into=None)
        merge_duellists(OPERATOR, duellist=absorbed.id, into=survivor.id)

    def unmerge(self):
        undo_merge(OPERATOR, duellist=self.duellists(1, merged_into__isnull=False)[0].id)

    def rename(self):
        name = f"{self.dice.choice('AMZ')}x {self.dice.randrange(10**9)}"
        rename_duellist(OPERATOR, duellist=self.duellists(1, merged_into=None)[0].id, name=name)

    def hiding(self):
        duellist = self.duellists(1, merged_into=None)[0]
        (show_name if duellist.hidden else hide_name)(OPERATOR, duellist=duellist.id)

    def disowning(self):
        line = self.dice.choice(list(ResultLine.objects.order_by("opened", "order")))
        disown_result(OPERATOR, duellist=line.duellist_id, duel=line.duel)

    def reclaiming(self):
        row = self.pick(Disowned.objects.all(), "pk")
        reclaim_result(OPERATOR, duellist=row.duellist_id, duel=row.duel)

    def suspension(self):
        club = self.pick(Club.objects.filter(approved=True))
        suspend_club(OPERATOR, club=club.id)

    def restoring(self):
        lift_suspension(OPERATOR, club=self.pick(Club.objects.filter(suspended=True)).id)

    def approval(self):
        approve_club(OPERATOR, club=self.waiting)


CHANGES = (
    *("latest_duel", "back_dated_duel", "correction", "renamed_round", "reordered_rounds"),
    *("void", "removal", "rename", "hiding", "disowning", "merge", "suspension", "approval"),
)
UNDOINGS = ("restoring", "unmerge", "reclaiming", "hiding")


def differing():
    """Among those that claim to be current."""
    return [one.name for one in RESUMING if not one.is_behind() and one.differing([SITE])]


def draft_of(summary):
    return summaries.draft(summary, [SITE] if summary.resume else summary.all_keys())


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(ladders, "IN_A_PART", 3)


@pytest.mark.parametrize("seed", range(4))
def test_resuming_at_any_moment_gives_what_a_whole_computation_does(db, small_parts, seed):
    chance = Chance(seed)
    dice, drafts = chance.dice, []
    summaries.catch_up()
    for change in (
        *dice.sample(CHANGES, len(CHANGES)),
        *dice.sample(UNDOINGS + CHANGES[:5], len(UNDOINGS) + 5),
    ):
        chance.change(change)
        assert not StaleMark.objects.filter(key=SITE, change=summaries.WHOLE).exists()
        # Workers that begin in any order, and finish late, twice or never.
        drafts += map(draft_of, dice.sample([TALLIES, *RESUMING], dice.randint(0, 2)))
        for drafted in dice.sample(drafts, min(len(drafts), 2)):
            if drafted.marks:
                summaries.publish(drafted)
        del drafts[:-4]
        if dice.random() < 0.6:
            summaries.catch_up()
            assert not StaleMark.objects.exists()
        assert differing() == [], change
    summaries.catch_up()
    assert set(chance.made) == {*CHANGES, *UNDOINGS}
    assert verify().faults == []


def sheet(names, days, club):
    """Each day's duel is won by the next duellist in turn."""
    rows = [
        f"{FIRST_DAY + timedelta(day)},Day {day},{name},{(day + n) % len(names) + 1},{n % 3}"
        for day in days
        for n, name in enumerate(names)
    ]
    return support.load("\n".join(["date,duel,duellist,place,kills", *rows]), club, club)


def duel_on(season, day, *names):
    lines = [SheetLine(name, place) for place, name in enumerate(names, 1)]
    heading = Heading(f"Extra {day}", played_on=FIRST_DAY + timedelta(day))
    return record(season.club_id, None, heading, lines)


@pytest.fixture
def work(monkeypatch):
    """Catches up, and gives the number of duels that were rated and of rows that were read."""
    done, update, fetch = Counter(), ratings._update, compiler.cursor_iter

    def rating(*args):
        done["rated"] += 1
        update(*args)

    def fetching(*args):
        for rows in fetch(*args):
            done["read"] += len(rows)
            yield rows

    def catch_up():
        done.clear()
        summaries.catch_up()
        return done["rated"], done["read"]

    monkeypatch.setattr(ratings, "_update", rating)
    monkeypatch.setattr(compiler, "cursor_iter", fetching)
    return catch_up


def test_the_work_after_one_duel_does_not_grow_with_the_site(db, work, monkeypatch):
    def crowd(club, duels):
        rows = [
            f"2036-06-01,Duel {n // 2},{club} {n},{n % 2 + 1},{n % 5}" for n in range(2 * duels)
        ]
        support.load("\n".join(["date,duel,duellist,place,kills", *rows]), club, club)

    def after_one_more(names):
        duel_on(sheet(names, range(10), f"{names[0]}'s Town"), 10, *names)
        return work()

    # Each rung is then a row, so reading a whole ladder would show.
    monkeypatch.setattr(ladders, "IN_A_PART", 1)
    crowd("Hamlet", 10)
    rated, read = after_one_more(["Ada", "Bo"])
    crowd("City", 190)
    rated_among_more, read_among_more = after_one_more(["Cy", "Di"])
    assert (rated, rated_among_more) == (1, 1)
    assert read_among_more < 2 * read


def test_a_back_dated_duel_is_followed_only_as_far_as_it_reaches(db, work):
    season = sheet(["Ada", "Bo"], [0, 2, 6], "Tin Town")
    for day, *names in ((3, "Cy", "Di"), (7, "Bo", "Cy"), (8, "Di", "Ed"), (9, "Cy", "Flo")):
        duel_on(season, day, *names)
    work()
    duel_on(season, 4, "Ada", "Gus")
    # Itself, then Ada and Bo on day 6, Bo and Cy on day 7, and Cy and Flo on day 9.
    assert work()[0] == 4
    assert differing() == []


def test_a_duel_moves_the_undated_one_that_follows_it(db):
    """Neither of Cy's results changes, but their order does, and so does the streak."""
    rows = "round,duel,duellist,place\n2,Second,Cy,2\n2,Second,Di,1"
    season = support.load(rows)
    duel_on(season, 0, "Cy", "Di")
    duel_on(season, 2, "Cy", "Di")
    summaries.catch_up()
    assert holders("streak", "wins") == ["Cy"]
    first = Heading("First", "1", FIRST_DAY + timedelta(1))
    record(season.club_id, season.id, first, [SheetLine("Ada", 1), SheetLine("Bo", 2)])
    summaries.catch_up()
    assert (holders("streak", "wins"), differing()) == ([], [])


def holders(category, statistic):
    book = {(entry.category, entry.statistic): entry.holders for entry in records.entries()}
    return [holder.duellist.name for holder in book.get((category, statistic), ())]


def test_a_record_that_is_lost_passes_to_the_next_best(db):
    support.load("duel,duellist,place,kills\nOne,Ada,1,3\nTwo,Cy,1,2\nThree,Bo,1,2\nFour,Di,1,1")
    assert holders("duel", "kills") == ["Ada"]
    remove_duel(OPERATOR, slug=support.duel("One").slug)
    summaries.catch_up()
    assert holders("duel", "kills") == ["Cy", "Bo"]


def test_a_draft_that_was_overtaken_is_not_stored_and_keeps_its_marks(season):
    duel_on(season, 0, "Ada", "Bo")
    first = draft_of(RATINGS)
    duel_on(season, 1, "Ada", "Cy")
    second = draft_of(RATINGS)
    assert [summaries.publish(one) for one in (first, second, first)] == [True, False, False]
    assert RATINGS.is_behind()
    summaries.catch_up()
    assert (support.duellist("Ada").rating.duels, differing()) == (4, [])


def test_very_many_changes_are_one_mark_to_start_again(season, monkeypatch):
    monkeypatch.setattr(summaries, "MOST_CHANGES", 2)
    duel_on(season, 0, "Ada", "Bo", "Cy")
    marks = StaleMark.objects.filter(summary=RATINGS.name)
    assert list(marks.values_list("change", flat=True)) == [summaries.WHOLE]
    summaries.catch_up()
    assert (RATINGS.is_behind(), verify().faults) == (False, [])


@pytest.mark.parametrize(
    ("model", "summary"),
    [
        (Rating, "ratings"),
        (RecordPart, "records"),
        (PersonalBests, "records"),
        (BoardPart, "boards"),
        (BoardEntry, "boards"),
    ],
)
def test_verify_checks_all_that_is_resumed_from_and_rebuild_mends_it(season, model, summary):
    model.objects.first().delete()
    assert f"The {summary} of site differ from the results. Run rebuild." in verify().faults
    rebuild()
    assert verify().faults == []


@pytest.mark.postgresql
def test_workers_that_race_writers_and_each_other_agree(committing, small_parts):
    season = sheet(["Ada", "Bo", "Cy"], range(3), "Tin Town")

    def write(days, *names):
        for day in days:
            duel_on(season, day, *names)

    def work():
        for _ in range(8):
            summaries.catch_up()

    later = partial(write, range(3, 9), "Ada", "Bo")
    earlier = partial(write, range(-1, -7, -1), "Cy", "Bo")
    assert support.together(later, earlier, work, work, work) == [None] * 5
    summaries.catch_up()
    assert (support.duellist("Bo").rating.duels, verify().faults) == (15, [])
