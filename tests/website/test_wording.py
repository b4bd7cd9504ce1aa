"""Whatever can be stored can be put in words, and in words of its own.

Every event type must have a stored sample, so one that is added with no words fails here.
"""

from collections import defaultdict
from typing import get_args

from msgspec.structs import replace

from eventlog import codec
from rules_engine.duel import stream
from rules_engine.duel.arena import actions, events
from rules_engine.duel.arena.declaring import Telling
from rules_engine.duel.arena.registry import GAMES, AnyAction
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.play import COMMON, Play
from rules_engine.duel.rulings.on_plays import OnPlay
from rules_engine.duel.rulings.ruling import Ruling, Wording
from rules_engine.duel.scale import Scale
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.scoring.events import PlayRecorded
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.scoring.story import sentence
from tests.eventlog.test_codec import MEANINGS
from website.watching.replay import HAPPENED

NO_SAMPLE = "Add a sample to tests/data/events.jsonl, and to MEANINGS in test_codec.py."
BOARD = Scoreboard(Scale("Plain"), scenario_of(None))


class Names(dict):
    def __missing__(self, id):
        return "Ada"

    def get(self, id, default=None):
        return "Ada" if id else default


def words_by_type(samples, word):
    found = defaultdict(set)
    for sample in samples:
        found[type(sample)].add(word(sample))
    return found


def assert_all_differ(by_type):
    sentences = [one for found in by_type.values() for one in found]
    assert len(set(sentences)) == len(sentences)
    assert not [one for one in sentences if not one or "None" in one or "{" in one]


def test_every_ruling_has_words_of_its_own():
    def word(ruling):
        if isinstance(ruling, OnPlay):
            ruling = replace(ruling, was=Play("wrecked", "d1"))
        return ruling.in_words(Wording("the Cup", Names(), BOARD))

    worded = words_by_type((one for one in MEANINGS if isinstance(one, Ruling)), word)
    kinds = {one for one in codec.TYPES.values() if issubclass(one, Ruling)}
    assert set(worded) == kinds, NO_SAMPLE
    assert_all_differ(worded)


def test_every_event_of_a_duel_is_a_step_of_its_replay():
    # Plays and rulings have words of their own.
    assert set(HAPPENED) == set(stream.EVENTS) - {PlayRecorded}
    assert len(set(HAPPENED.values())) == len(HAPPENED)


def test_every_action_has_words_of_its_own():
    stored = (one for one in MEANINGS if isinstance(one, events.ActionPending | events.ActionTaken))
    samples = (event.action for event in stored if event.action)
    declared = GAMES["book"] | GAMES["map"]
    telling = Telling(Names(), Arena().rules, {})
    worded = words_by_type(
        samples, lambda one: declared[actions.tag_of(one)].sentence(one, telling)
    )
    assert set(worded) == set(get_args(AnyAction)), NO_SAMPLE
    assert_all_differ(worded)


def test_every_common_play_has_a_sentence_of_its_own():
    worded = {kind: {sentence(BOARD, Play(kind, "d1", "d2"), Names())} for kind in COMMON}
    assert_all_differ(worded)
    # A scale's own plays are given as a name and a label.
    assert not [kind for kind, (words,) in worded.items() if words.startswith("Ada:")]
